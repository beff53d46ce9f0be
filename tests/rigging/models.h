#pragma once

#include <gtest/gtest.h>

#include "sinew/asset/pose.h"
#include "support/near.h"
#include "support/results.h"

namespace sinew::test {

/// A closed upright tube from `foot` up, in rings 2 cm apart.
Primitive tube(Vec3 foot, float radius_m, float height_m);

/// Hips at 1 m, and on each side a thigh from 0.9 m, a shin from 0.5 m and an end at 0.1 m. The legs
/// are tubes 2 mm apart, the left one 12 cm in radius and the right one 3 cm. All is weighted to the hips.
Asset uneven_legs();

/// Adds a mesh on a new node, with the first skin and no weights. Gives the node.
int add_skinned(Asset& asset, const std::string& name, Primitive primitive);

/// The built-in mannequin with the built-in walk.
const Asset& walking_mannequin();

/// Only the meshes of a model, as they lie in a pose.
Asset bare_mesh(const Asset& asset, const NodePose& pose);

/// Every vertex of every mesh.
std::vector<Vec3> vertices_in(const Asset& asset, const NodePose& pose);
std::vector<Vec3> rest_vertices(const Asset& asset);
NodePose pose_at(const Asset& asset, size_t clip, float time_s);

/// Where the named node is.
Vec3 place_of(const Asset& asset, const std::string& name, const NodePose& pose);

float weight_on(const Asset& asset, int node, size_t vertex, const std::string& bone);

float largest_gap(const std::vector<Vec3>& a, const std::vector<Vec3>& b);

/// At most four weights a vertex, summing to 1, and the same wherever vertices lie at one place.
::testing::AssertionResult has_sound_weights(const Asset& asset);

/// Written as a GLB and read again.
Asset reread(const Asset& asset);

}  // namespace sinew::test
