#pragma once

#include <span>
#include <string>
#include <vector>

#include "sinew/asset/provenance.h"

// The licence of a work that is made of others. Where their terms differ, its name is theirs joined
// by AND, and its title says whose is which: "Walks by Ann (CC0-1.0) + run.fbx (no licence stated)".
namespace sinew {

/// With no title of its own, a work goes by the file that it first came from.
Licence titled_licence(Licence licence, std::span<const ProvenanceStep> history);

/// Has every condition of either. A part whose licence is unknown never passes under the other's.
Licence join_licences(Licence first, const Licence& second);

bool is_joint(const Licence& licence);

/// Whether the work, or a part of it, states no licence.
bool lacks_licence(const Licence& licence);

/// The titles of those parts, or the work's own.
std::vector<std::string> unlicensed_titles(const Licence& licence);

/// Gives the name, link and terms of `named` to whatever lacks a licence. All that is stated stays.
void fill_licence(const Licence& named, Licence& licence);

}  // namespace sinew
