#include "retarget/quality/smoothness.h"

namespace sinew::quality {
namespace {

// The limb segments come first. The far joint of each is the next bone in the order of `Bone`.
constexpr std::array kWatchedBones{Bone::kLeftUpperLeg, Bone::kLeftLowerLeg, Bone::kRightUpperLeg, Bone::kRightLowerLeg,
                                   Bone::kLeftUpperArm, Bone::kLeftLowerArm, Bone::kRightUpperArm, Bone::kRightLowerArm,
                                   Bone::kLeftFoot,     Bone::kRightFoot,    Bone::kLeftHand,      Bone::kRightHand,
                                   Bone::kHips,         Bone::kHead};

constexpr float kCosineOfHalfFlip = 0.5f;  // A flip is 120 degrees.
constexpr float kFastSourceTurnDeg = 75;

Bone far_joint_of(Bone segment) { return kAllBones[static_cast<size_t>(segment) + 1]; }

float jerk_deg(Vec3 before, Vec3 now, Vec3 after) { return degrees(length(before + after - now * 2)); }

// Zero at and beyond the clip's ends. `frame` may have wrapped below zero.
template <typename Direction>
float jerk_at(size_t frame, size_t frame_count, Direction direction_at) {
  if (frame == 0 || frame >= frame_count - 1) return 0;
  return jerk_deg(direction_at(frame - 1), direction_at(frame), direction_at(frame + 1));
}

// A bone's turn with no regard to its parent's, which is all that is needed here and far cheaper than a pose.
Quat source_turn(const HumanoidClip& source, Bone bone, float time_s) {
  const size_t last = source.frames.size() - 1;
  const float place = source.duration_s > 0 ? std::min(time_s / source.duration_s, 1.0f) * static_cast<float>(last) : 0;
  const auto first = static_cast<size_t>(place);
  return nlerp(source.frames[first].turns[bone], source.frames[std::min(first + 1, last)].turns[bone],
               place - static_cast<float>(first));
}

}  // namespace

SmoothnessWatcher::SmoothnessWatcher(const HumanoidMap& map, const HumanoidClip* source, FrameGrid grid)
    : map_(map), source_(source), grid_(grid), flips_(grid.count) {
  static_assert(kWatchedBones.size() == kWatchedCount);
}

void SmoothnessWatcher::mark_nodes(const HumanoidMap& map, std::vector<bool>& flags) {
  for (const Bone bone : kWatchedBones) flags[map[bone]] = true;
}

bool SmoothnessWatcher::source_turns_fast(Bone bone, size_t frame) const {
  return source_ != nullptr &&
         degrees(angle_between(source_turn(*source_, bone, grid_.time_s(frame - 1)),
                               source_turn(*source_, bone, grid_.time_s(frame)))) > kFastSourceTurnDeg;
}

void SmoothnessWatcher::watch(size_t frame, std::span<const Affine> body_from_node) {
  for (size_t i = 0; i < kWatchedCount; ++i) {
    const Bone bone = kWatchedBones[i];
    const Affine& matrix = body_from_node[map_[bone]];
    if (i < kLimbCount) {
      directions_[i].push_back(normalize(body_from_node[map_[far_joint_of(bone)]].translation - matrix.translation));
    }
    const Quat turn = rotation_of(matrix);
    const bool flips =
        frame > 0 && std::abs(dot(turn, last_turns_[i])) < kCosineOfHalfFlip && !source_turns_fast(bone, frame);
    flips_.add(frame, flips ? 1 : 0, map_[bone]);
    last_turns_[i] = turn;
  }
}

// With a source, its own jerk at about this time. With none, the limb's just before and after: a
// fast move is rough for several frames, but a pop stands alone.
float SmoothnessWatcher::excused_jerk_deg(size_t limb, size_t frame) const {
  if (source_ == nullptr) {
    const auto own = [&](size_t at) {
      return jerk_at(at, grid_.count, [&](size_t f) { return directions_[limb][f]; });
    };
    return std::max({own(frame - 3), own(frame - 2), own(frame + 2), own(frame + 3)});
  }
  const Bone bone = kWatchedBones[limb];
  const Vec3 along = normalize(source_->skeleton.joints_m[far_joint_of(bone)] - source_->skeleton.joints_m[bone]);
  const auto theirs = [&](size_t at) {
    return jerk_at(at, grid_.count, [&](size_t f) { return source_turn(*source_, bone, grid_.time_s(f)) * along; });
  };
  return std::max({theirs(frame - 1), theirs(frame), theirs(frame + 1)});
}

void SmoothnessWatcher::report(ClipQuality& quality) const {
  constexpr float kUnseenDeg = 0.05f;
  Readings pops(grid_.count);
  for (size_t limb = 0; limb < kLimbCount; ++limb) {
    const std::vector<Vec3>& path = directions_[limb];
    for (size_t frame = 1; frame + 1 < grid_.count; ++frame) {
      const float jerk = jerk_deg(path[frame - 1], path[frame], path[frame + 1]);
      pops.add(frame, jerk > kUnseenDeg ? std::max(0.0f, jerk - excused_jerk_deg(limb, frame)) : 0,
               map_[kWatchedBones[limb]]);
    }
  }
  quality.flaws[Flaw::kPops] = pops.worst();
  quality.flaws[Flaw::kFlips] = flips_.frames_above_zero();
}

}  // namespace sinew::quality
