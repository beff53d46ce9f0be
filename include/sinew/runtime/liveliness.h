#pragma once

#include "sinew/body/liveliness.h"
#include "sinew/runtime/character.h"

namespace sinew {

/// A packed character has a morph of this name, followed by an expression's, for each expression.
/// It moves no vertex: it carries the expression through clips, blends and blend trees.
inline constexpr std::string_view kExpressionMorphPrefix = "expression:";
/// Two more carry the gaze, in radians to the left and downwards.
inline constexpr std::string_view kGazeYawMorph = "gaze:yaw";
inline constexpr std::string_view kGazePitchMorph = "gaze:pitch";

/// What was packed with the character, in terms of its joints and morphs. Empty if nothing was.
Result<Liveliness> load_liveliness(PackedCharacter character, std::string_view file = {});

/// The character's file with `liveliness`, which is in terms of its joints and morphs.
Bytes with_liveliness(PackedCharacter character, const Liveliness& liveliness);

}  // namespace sinew
