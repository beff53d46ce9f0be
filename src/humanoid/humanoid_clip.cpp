#include "sinew/humanoid/humanoid_clip.h"

namespace sinew {

float HumanoidSkeleton::leg_m() const {
  float sum_m = 0;
  for (const Side side : kBothSides) {
    const Vec3 knee = joints_m[on_side(side, Bone::kLeftLowerLeg)];
    sum_m += distance(joints_m[on_side(side, Bone::kLeftUpperLeg)], knee) +
             distance(knee, joints_m[on_side(side, Bone::kLeftFoot)]);
  }
  return sum_m / 2;
}

PerBone<Vec3> joint_positions(const HumanoidSkeleton& skeleton, const HumanoidPose& pose) {
  PerBone<Vec3> joints;
  for (const Bone bone : kAllBones) {
    const std::optional<Bone> parent = parent_of(bone);
    joints[bone] = parent
                       ? joints[*parent] + pose.turns[*parent] * (skeleton.joints_m[bone] - skeleton.joints_m[*parent])
                       : pose.hips_m;
  }
  return joints;
}

PerBone<Quat> local_turns(const HumanoidPose& pose) {
  PerBone<Quat> local;
  for (const Bone bone : kAllBones) {
    const std::optional<Bone> parent = parent_of(bone);
    if (!parent) {
      local[bone] = pose.turns[bone];
    } else if (pose.turns[bone] != pose.turns[*parent]) {
      local[bone] = normalize(inverse(pose.turns[*parent]) * pose.turns[bone]);
    }
  }
  return local;
}

HumanoidPose pose_from_local_turns(const PerBone<Quat>& local, Vec3 hips_m) {
  HumanoidPose pose{.hips_m = hips_m};
  for (const Bone bone : kAllBones) {
    const std::optional<Bone> parent = parent_of(bone);
    pose.turns[bone] = parent ? pose.turns[*parent] * local[bone] : local[bone];
  }
  return pose;
}

HumanoidPose blend(const HumanoidPose& from, const HumanoidPose& to, float share) {
  PerBone<Quat> local = local_turns(from);
  const PerBone<Quat> end = local_turns(to);
  for (const Bone bone : kAllBones) local[bone] = slerp(local[bone], end[bone], share);
  return pose_from_local_turns(local, lerp(from.hips_m, to.hips_m, share));
}

HumanoidPose sample(const HumanoidClip& clip, float time_s) {
  if (!(time_s > 0)) return clip.frames.front();
  if (time_s >= clip.duration_s) return clip.frames.back();
  const double position = static_cast<double>(time_s) / clip.duration_s * static_cast<double>(clip.frames.size() - 1);
  const auto frame = static_cast<size_t>(position);
  if (frame + 1 >= clip.frames.size()) return clip.frames.back();
  return blend(clip.frames[frame], clip.frames[frame + 1], static_cast<float>(position - static_cast<double>(frame)));
}

Asset to_asset(const HumanoidClip& clip) {
  const HumanoidSkeleton& skeleton = clip.skeleton;
  const std::vector<float> times_s = clip.grid().times_s();
  Asset asset{.path = clip.name, .licence = clip.info.licence};
  Clip keys{.name = clip.name, .duration_s = clip.duration_s, .info = clip.info};
  HumanoidMap map;
  std::vector<Quat> rotations(clip.frames.size());
  for (const Bone bone : kAllBones) {
    if (!skeleton.bones[bone]) continue;
    const std::optional<Bone> parent = parent_among(bone, skeleton.bones);
    map[bone] = static_cast<int>(asset.nodes.size());
    asset.nodes.push_back(
        {.name = std::string(name_of(bone)),
         .parent = parent ? map[*parent] : kNone,
         .rest = {.translation = skeleton.joints_m[bone] - (parent ? skeleton.joints_m[*parent] : Vec3{})}});
    std::ranges::transform(clip.frames, rotations.begin(), [&](const HumanoidPose& pose) {
      return normalize(parent ? inverse(pose.turns[*parent]) * pose.turns[bone] : pose.turns[bone]);
    });
    keys.tracks.push_back(make_track(map[bone], times_s, rotations));
  }
  std::vector<Vec3> hips_m(clip.frames.size());
  std::ranges::transform(clip.frames, hips_m.begin(), &HumanoidPose::hips_m);
  keys.tracks.push_back(make_track(map[Bone::kHips], TrackPath::kTranslation, times_s, hips_m));
  asset.declared_map = map;
  asset.clips.push_back(std::move(keys));
  return asset;
}

}  // namespace sinew
