// Generated characters and poses, and a plain way to see where a clip puts them.
#pragma once

#include <functional>

#include "library/builtins/figure.h"
#include "sinew/asset/pose.h"
#include "sinew/retarget/retarget.h"

namespace sinew::test {

/// Bodies that are far from the mannequin and from each other: a brute, a child with a huge head
/// and big shoes, and a lanky one on high soles.
std::vector<builtins::Proportions> unusual_proportions();

/// A figure whose map is declared, as a generated figure's is, with `clip` fitted to it.
Asset wearing(Asset character, const Asset& source, Fit fit);

/// The mannequin with a clip of these poses, at 30 frames a second.
Asset posed_mannequin(float duration_s, const std::function<HumanoidPose(float time_s)>& pose_at);

/// `model_from_node` at a time of the model's last clip.
std::vector<Affine> matrices_at(const Asset& model, float time_s);

/// Where a bone of the declared map is at a time of the model's last clip.
Vec3 joint_at(const Asset& model, Bone bone, float time_s);

/// Thigh plus shin.
float leg_of(const Asset& model);

/// The posed triangles whose first corners follow, more than any other bone, one that is `wanted`.
std::vector<std::array<Vec3, 3>> skin_at(const Asset& model, float time_s, const std::function<bool(Bone)>& wanted);

/// The same character with every joint's axes turned at random, below a root that is scaled by
/// 0.01, has Z up and faces another way. Its clips are dropped.
Asset disguised(Asset model, float facing_deg);

}  // namespace sinew::test
