#pragma once

#include <string>
#include <utility>
#include <vector>

#include "formats/fbx/objects.h"
#include "sinew/asset/provenance.h"

// FBX has no fields for a licence or for provenance, so they travel as user properties of the
// scene's info and of each stack, with names such as "Sinew|licence|url" and "Sinew|step0|tool".
namespace sinew::fbx {

using TextProperties = std::vector<std::pair<std::string, std::string>>;

TextProperties credit_properties(const Licence& licence, const std::vector<ProvenanceStep>& provenance);

void read_credits(const Properties& properties, Licence& licence, std::vector<ProvenanceStep>& provenance);

}  // namespace sinew::fbx
