#pragma once

#include "motion/packing/skeleton.h"
#include "sinew/body/liveliness.h"

namespace sinew::packing {

/// Marks the nodes that swing, collide or are constrained, which must be joints.
void mark_lively_nodes(const Asset& asset, std::vector<bool>& used);

/// Appends the morphs that carry expressions and gaze through clips, as those of a node after the last.
void add_face_carriers(const Asset& asset, Skeleton& skeleton);

/// A track of those morphs for a clip's face keys, if it has any that the character can show.
std::optional<Track> face_carrier_track(const Skeleton& skeleton, const Clip& clip);

/// In terms of joints and morphs. What names a node that is gone is left out.
Liveliness on_skeleton(const Liveliness& liveliness, const Skeleton& skeleton);

}  // namespace sinew::packing
