#include "retarget/plain_fit.h"

namespace sinew {
namespace {

// One bone of the character's trunk, as a blend of two of the source's.
struct TrunkBlend {
  Bone bone = Bone::kSpine;
  Bone below = Bone::kHips;
  Bone above = Bone::kHips;
  float share = 0;
};

std::vector<Bone> spine_of(const BoneSet& bones) {
  std::vector<Bone> chain{Bone::kHips};
  for (const Bone bone : {Bone::kSpine, Bone::kChest, Bone::kUpperChest}) {
    if (bones[bone]) chain.push_back(bone);
  }
  return chain;
}

// The topmost bones carry the arms, so they turn alike, and those below are spread evenly.
std::vector<TrunkBlend> plan_trunk(const BoneSet& source, const BoneSet& target) {
  const std::vector<Bone> from = spine_of(source);
  const std::vector<Bone> to = spine_of(target);
  std::vector<TrunkBlend> blends;
  for (size_t i = 1; i < to.size() && from != to; ++i) {
    const size_t scaled = i * (from.size() - 1);
    const size_t below = scaled / (to.size() - 1);
    const float share = static_cast<float>(scaled % (to.size() - 1)) / static_cast<float>(to.size() - 1);
    blends.push_back({to[i], from[below], from[std::min(below + 1, from.size() - 1)], share});
  }
  if (target[Bone::kNeck] && !source[Bone::kNeck]) blends.push_back({Bone::kNeck, from.back(), Bone::kHead, 0.5f});
  return blends;
}

}  // namespace

HumanoidClip fit_plainly(HumanoidClip clip, const HumanoidSkeleton& skeleton, const BoneSet& movable) {
  const float ratio = skeleton.leg_m() / clip.skeleton.leg_m();
  const std::vector<TrunkBlend> blends = plan_trunk(clip.skeleton.bones, movable);
  std::vector<std::pair<Bone, Bone>> followers;
  for (const Bone bone : kAllBones) {
    if (!movable[bone] && bone != Bone::kHips) followers.emplace_back(bone, *parent_of(bone));
  }
  const Vec3 offset_m = skeleton.joints_m[Bone::kHips] - clip.skeleton.joints_m[Bone::kHips] * ratio;

  for (HumanoidPose& pose : clip.frames) {
    std::array<Quat, 4> trunk;
    for (size_t i = 0; i < blends.size(); ++i)
      trunk[i] = nlerp(pose.turns[blends[i].below], pose.turns[blends[i].above], blends[i].share);
    for (size_t i = 0; i < blends.size(); ++i) pose.turns[blends[i].bone] = trunk[i];
    for (const auto& [bone, parent] : followers) pose.turns[bone] = pose.turns[parent];
    pose.hips_m = pose.hips_m * ratio + offset_m;
  }
  clip.skeleton = skeleton;
  clip.info.ground_velocity_m_s *= ratio;
  clip.info.body.clear();
  return clip;
}

BoneSet undriven_bones(const HumanoidSkeleton& source) {
  BoneSet undriven;
  for (const Bone bone : kAllBones) undriven[bone] = !source.bones[bone] && bone > Bone::kHead;
  undriven[Bone::kLeftEye] = undriven[Bone::kRightEye] = true;
  return undriven;
}

}  // namespace sinew
