#include "runtime/fit.h"

#include "runtime/container.h"

namespace sinew::packed {
namespace {

// The planes of a pose of up to 64 joints, which fits on the stack.
constexpr size_t kSmallPoseJoints = kBoneGroups * kGroupSize;
using SmallPose = std::array<float, kBoneGroups * kFloatsPerGroup>;

alignas(Plane) constexpr SmallPose kIdentityPose = [] {
  SmallPose planes{};
  for (size_t joint = 0; joint < kSmallPoseJoints; ++joint) {
    for (const size_t plane : {3, 7, 8, 9}) planes[place_of(joint) + plane * kGroupSize] = 1;
  }
  return planes;
}();

constexpr size_t index_of(Bone bone) { return static_cast<size_t>(bone); }

constexpr size_t kBonesBeforeFingers = index_of(Bone::kLeftThumbMetacarpal);

// The hips and those of the three spine bones that a body has.
struct Trunk {
  template <typename Has>
  explicit Trunk(Has has) {
    for (const Bone bone : {Bone::kSpine, Bone::kChest, Bone::kUpperChest}) {
      if (has(bone)) bones[++top] = bone;
    }
  }

  friend bool operator==(const Trunk&, const Trunk&) = default;

  std::array<Bone, 4> bones{};
  size_t top = 0;
};

// One pose of a humanoid clip on its way to a character.
class FittedPose {
 public:
  FittedPose(const ClipHeader& clip, float time_s, const FitTable& table)
      : source_(clip.source.in(&clip).front()), table_(table) {
    merge_clip(clip, time_s, kIdentityPose.data(), {.pose = local_.data(), .joint_count = kBoneCount});
    const Trunk from([&](Bone bone) { return source_.has[bone] == kHasBone; });
    const Trunk to([&](Bone bone) { return table.bones[bone].joint != kNone; });
    const bool gains_neck = table.bones[Bone::kNeck].joint != kNone && source_.has[Bone::kNeck] != kHasBone;
    const bool trunks_differ = from != to || gains_neck;
    const size_t needed = std::max<size_t>(table.turns_needed, trunks_differ ? kBonesBeforeFingers : 1);
    find_turns(needed);
    place_hips();
    if (trunks_differ) spread_trunk(from, to, gains_neck);
    turn_from_anchors(needed);
    sandwich_rotations(table.before.data(), table.after.data(), kBoneCount, local_.data());
  }

  // Poses the bones among joints `first` to `first + 63`.
  void write(size_t first, float* planes) const {
    for (const Bone bone : kAllBones) {
      const FitBone& fit = table_.bones[bone];
      const size_t joint = static_cast<size_t>(fit.joint) - first;
      if (joint >= kSmallPoseJoints || source_.has[bone] == 0) continue;
      write_quat(read_quat(&local_[place_of(index_of(bone))]), planes + place_of(joint));
      if (fit.parent != kNone && fit.anchor == fit.parent) continue;
      Transform local = read_transform(planes, joint);
      local.translation = translation_of(fit);
      write_transform(local, joint, planes);
    }
  }

 private:
  void find_turns(size_t count) {
    turns_[0] = read_quat(local_.data());
    for (size_t bone = 1; bone < count; ++bone) {
      turns_[bone] = turns_[index_of(*parent_of(kAllBones[bone]))] * read_quat(&local_[place_of(bone)]);
    }
  }

  void place_hips() {
    const Proportions& from = source_.proportions;
    const Proportions& to = table_.proportions;
    const Vec3 travel_m = read_transform(local_.data(), 0).translation - from.hips_m;
    hips_m_ = to.hips_m + travel_m * (to.leg_m / from.leg_m);
  }

  // The topmost bones turn alike, and those below are spread evenly.
  void spread_trunk(const Trunk& from, const Trunk& to, bool gains_neck) {
    std::array<Quat, 5> source;
    for (size_t i = 0; i <= from.top; ++i) source[i] = turns_[index_of(from.bones[i])];
    for (size_t i = 1; i <= to.top; ++i) {
      const size_t below = i * from.top / to.top;
      const float share = static_cast<float>(i * from.top % to.top) / static_cast<float>(to.top);
      turns_[index_of(to.bones[i])] = nlerp(source[below], source[below + 1], share);
    }
    if (gains_neck) turns_[index_of(Bone::kNeck)] = nlerp(source[from.top], turns_[index_of(Bone::kHead)], 0.5f);
  }

  void turn_from_anchors(size_t count) {
    for (size_t bone = 0; bone < count; ++bone) {
      const FitBone& fit = table_.bones.values[bone];
      if (fit.joint == kNone) continue;
      const Quat turn = fit.anchor == kNone ? turns_[bone] : inverse(turn_of(fit.anchor)) * turns_[bone];
      write_quat(turn, &local_[place_of(bone)]);
    }
  }

  Quat turn_of(int bone) const { return turns_[static_cast<size_t>(bone)]; }
  const FitBone& fit_of(int bone) const { return table_.bones.values[static_cast<size_t>(bone)]; }

  Vec3 position_of(const FitBone& fit) const {
    Vec3 position_m = hips_m_;
    for (const FitBone* bone = &fit; bone->parent != kNone; bone = &fit_of(bone->parent)) {
      position_m += turn_of(bone->parent) * (bone->position_m - fit_of(bone->parent).position_m);
    }
    return position_m;
  }

  Vec3 translation_of(const FitBone& fit) const {
    Vec3 place_m = position_of(fit);
    if (fit.anchor != kNone) {
      const FitBone& anchor = fit_of(fit.anchor);
      place_m = anchor.position_m + inverse(turn_of(fit.anchor)) * (place_m - position_of(anchor));
    }
    return fit.parent_from_body.point(place_m);
  }

  alignas(Plane) SmallPose local_;
  const HumanoidSource& source_;
  const FitTable& table_;
  std::array<Quat, kBoneCount> turns_;  // In body space.
  Vec3 hips_m_;
};

bool are_sound(const Proportions& body) {
  return std::isnormal(body.leg_m) && body.leg_m > 0 && is_finite(body.hips_m);
}

}  // namespace

bool is_sound(const HumanoidSource& source) noexcept { return are_sound(source.proportions); }

bool is_sound(const FitTable& table, size_t joint_count) noexcept {
  const auto is_within = [](int index, size_t count) { return index >= kNone && index < static_cast<int>(count); };
  for (size_t bone = 0; bone < kBoneCount; ++bone) {
    const FitBone& fit = table.bones.values[bone];
    if (!is_within(fit.joint, joint_count) || !is_within(fit.anchor, kBoneCount) || !is_within(fit.parent, bone) ||
        !is_finite(fit.position_m) || !all_finite(to_rows(fit.parent_from_body).values)) {
      return false;
    }
  }
  return are_sound(table.proportions) && table.turns_needed <= kBoneCount && all_finite(table.before) &&
         all_finite(table.after);
}

void merge_fitted_clip(const ClipHeader& clip, float time_s, const CharacterHeader& character,
                       const MergeTarget& target) noexcept {
  const FittedPose fitted(clip, time_s, character.fit.in(&character).front());
  const std::span<const float> rest = character.fit_rest.in(&character);
  for (size_t first = 0; first < target.joint_count; first += kSmallPoseJoints) {
    const size_t place = place_of(first);
    alignas(Plane) SmallPose planes;
    std::copy_n(&rest[place], std::min(planes.size(), rest.size() - place), planes.begin());
    fitted.write(first, planes.data());

    MergeTarget part = target;
    part.joint_count = std::min(kSmallPoseJoints, target.joint_count - first);
    part.pose += place;
    part.reference += place;
    part.totals += first;
    if (part.mask != nullptr) part.mask += first;
    merge_pose(planes.data(), part);
  }
}

}  // namespace sinew::packed
