#pragma once

#include <span>

#include "sinew/asset/pose.h"
#include "sinew/core/progress.h"

// Each of these leaves a vertex at most four weights, which sum to 1, and gives vertices that lie
// at one place the same. After an error the asset is as it was.
namespace sinew {

struct AutoWeightOptions {
  Progress progress;
  ParallelFor parallel_for = serial_for;  ///< The result does not depend on it.
};

struct AutoWeightSummary {
  size_t vertices = 0;
  size_t bones = 0;  ///< Those that were given weight.
  /// Vertices of parts that surround no bone, which were weighted by distance through the body.
  size_t through_volume = 0;
};

/// Weights every mesh anew, in its bind pose. A mesh that hangs from a bone without a skin, as a
/// sword does, is left alone.
Result<AutoWeightSummary> auto_weights(Asset& asset, const AutoWeightOptions& options = {});

struct SmoothOptions {
  int passes = 2;
  float strength = 0.5f;  ///< How far a pass moves a vertex's weights towards its neighbours', up to 1.
};

/// Blurs the weights along the surface.
Status smooth_weights(Asset& asset, const SmoothOptions& options = {});

struct NormaliseSummary {
  size_t vertices = 0;
  size_t limited = 0;         ///< Had more than four weights.
  size_t unweighted = 0;      ///< Had none, and took those of the nearest surface that has.
  float worst_sum_error = 0;  ///< How far from 1 the weights of a weighted vertex summed.
  float worst_dropped = 0;    ///< The largest share of one vertex's weight that was cut.
  float worst_shift_m = 0;    ///< How far that moves a vertex, with every joint bent by 20 degrees.
};

/// Keeps the four largest weights of each vertex.
Result<NormaliseSummary> normalise_weights(Asset& asset);

/// Gives one half of the model the mirrored weights of the half on side `from`.
Status mirror_weights(Asset& asset, Side from);

/// Gives each vertex the weights of the nearest point on `donor`, with both in their bind poses, and
/// lined up by their joints if they differ in place, heading or size. Bones match by name, or else as
/// humanoid bones. `meshes` lists the nodes to change, and with none, all do. To dress a model in its
/// own weights, pass it as the donor too: the listed nodes then give nothing. The warnings name the
/// bones that have no match, or lie far from it.
Result<Warnings> copy_weights(Asset& asset, const Asset& donor, std::span<const int> meshes = {});

/// The rest pose with one bone bent across its length, for judging its weights.
NodePose test_pose(const Asset& asset, int bone, float angle_deg);

}  // namespace sinew
