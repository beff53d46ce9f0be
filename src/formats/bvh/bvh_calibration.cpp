#include "formats/bvh/bvh_calibration.h"

#include <algorithm>

#include "sinew/asset/pose.h"
#include "sinew/asset/sampling.h"

namespace sinew {
namespace {

// The first row and a few that show how fast the take moves.
std::vector<NodePose> opening_rows(const Asset& asset) {
  constexpr size_t kRows = 6;
  const Clip& clip = asset.clips.front();
  const FrameGrid grid = FrameGrid::at_rate(clip.info.fps, clip.duration_s);
  std::vector<NodePose> rows(std::min(grid.count, kRows), rest_pose(asset));
  for (size_t row = 0; row < rows.size(); ++row) sample_clip(clip, grid.time_s(row), rows[row]);
  return rows;
}

float summed_turn_deg(const NodePose& from, const NodePose& to) {
  float sum_rad = 0;
  for (size_t node = 0; node < from.size(); ++node) sum_rad += angle_between(from[node].rotation, to[node].rotation);
  return degrees(sum_rad);
}

bool opens_with_jump(std::span<const NodePose> rows) {
  constexpr float kLeastJumpDeg = 45;
  constexpr float kTimesTheTake = 3.5f;
  if (rows.size() < 3) return false;
  float fastest_deg = 0;
  for (size_t row = 2; row < rows.size(); ++row) {
    fastest_deg = std::max(fastest_deg, summed_turn_deg(rows[row - 1], rows[row]));
  }
  return summed_turn_deg(rows[0], rows[1]) > std::max(kLeastJumpDeg, kTimesTheTake * fastest_deg);
}

// Whether nearly all the joints that are turned in the second row are not in the first. A door that
// snaps open is an animation, so it takes several.
bool is_zero_pose(const NodePose& first, const NodePose& second) {
  constexpr int kFewestJoints = 4;
  const auto turned = [](const NodePose& pose) {
    return std::ranges::count_if(pose, [](const Transform& local) { return angle_of(local.rotation) > radians(0.1f); });
  };
  return turned(second) >= kFewestJoints && 3 * turned(first) <= turned(second);
}

bool is_standing_t_pose(std::span<const Affine> model_from_node, const HumanoidMap& map) {
  const auto line = [&](Bone from, Bone to) {
    return normalize(model_from_node[map[to]].translation - model_from_node[map[from]].translation);
  };
  const auto points = [&](Bone from, Bone to, Vec3 direction) {
    constexpr float kCosOf25Deg = 0.906f;
    return dot(line(from, to), direction) > kCosOf25Deg;
  };
  const Vec3 left = normalize(reject(line(Bone::kRightUpperLeg, Bone::kLeftUpperLeg), kUp));
  return points(Bone::kHips, Bone::kHead, kUp) && std::ranges::all_of(kBothSides, [&](Side side) {
           const auto limb = [&](Bone root, Bone middle, Bone tip, Vec3 direction) {
             return points(on_side(side, root), on_side(side, middle), direction) &&
                    points(on_side(side, middle), on_side(side, tip), direction);
           };
           return limb(Bone::kLeftUpperLeg, Bone::kLeftLowerLeg, Bone::kLeftFoot, -kUp) &&
                  limb(Bone::kLeftUpperArm, Bone::kLeftLowerArm, Bone::kLeftHand, side == Side::kLeft ? left : -left);
         });
}

}  // namespace

void replace_calibration_row(Asset& asset, const HumanoidMap* map) {
  const std::vector<NodePose> rows = opening_rows(asset);
  if (!opens_with_jump(rows)) return;
  const bool t_pose = map != nullptr && is_standing_t_pose(Hierarchy(asset.nodes).to_model(rows[0]), *map);
  if (!t_pose && !is_zero_pose(rows[0], rows[1])) return;

  if (t_pose && !is_standing_t_pose(rest_matrices(asset), *map)) {
    for (size_t node = 0; node < asset.nodes.size(); ++node) asset.nodes[node].rest.rotation = rows[0][node].rotation;
  }
  for (Track& track : asset.clips.front().tracks) {
    const size_t width = track.width();
    std::ranges::copy(std::span(track.values).subspan(width, width), track.values.begin());
  }
  asset.warnings.push_back({.file = asset.path,
                            .place = "frame 1",
                            .cause = std::string("this is a calibration ") + (t_pose ? "T-pose" : "pose") +
                                     " and no part of the take, so the second frame is played in its place",
                            .remedy = "Nothing is needed: the clip keeps its length"});
}

}  // namespace sinew
