#pragma once

#include "formats/fbx/credits.h"
#include "formats/fbx/layout.h"

// FBX has no humanoid map. A model's own and the user's fixes travel as user properties of the
// scene's info, such as "Sinew|map|hips" and "Sinew|fix|leftHand", whose texts name the models.
namespace sinew::fbx {

TextProperties map_properties(const Asset& asset, const Layout& layout);

/// A name that no node has, as after renaming in another program, is passed over.
void read_stored_map(const Properties& properties, Asset& asset);

}  // namespace sinew::fbx
