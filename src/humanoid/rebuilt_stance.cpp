#include "humanoid/rebuilt_stance.h"

#include "humanoid/poser.h"
#include "humanoid/stance.h"

namespace sinew {
namespace {

// Riggers lay joint axes along the body's own. A direction that averaging finds this near to an
// axis is that axis, plus the bias of the motion.
constexpr float kSnapDeg = 28;

struct Sample {
  PerBone<Vec3> joints_m;
  PerBone<Quat> rotations;

  Vec3 span(Bone from, Bone to) const { return joints_m[to] - joints_m[from]; }
  Vec3 across(Bone left) const { return normalize(span(mirror_of(left), left)); }
};

// Finds each bone's rotation in model space when standing.
class StanceBuilder {
 public:
  StanceBuilder(std::vector<Sample> samples, const BoneSet& present)
      : samples_(std::move(samples)), present_(present) {}

  PerBone<Quat> build() {
    raise_trunk();
    for (const Side side : kBothSides) {
      hang_leg(side);
      spread_arm(side);
    }
    level_feet();
    return standing_;
  }

 private:
  // The mean of a model-space vector as `bone` sees it.
  template <typename VectorOf>
  Vec3 seen_from(Bone bone, VectorOf vector_of) const {
    Vec3 sum;
    for (const Sample& sample : samples_) sum += inverse(sample.rotations[bone]) * vector_of(sample);
    return sum / static_cast<float>(samples_.size());
  }

  Vec3 towards(Bone bone, Bone child) const {
    return seen_from(bone, [&](const Sample& sample) { return sample.span(bone, child); });
  }

  // Holds a bone against its parent as the motion does on average.
  void follow_parent(Bone bone) {
    const Bone parent = *parent_among(bone, present_);
    Quat sum{0, 0, 0, 0};
    for (const Sample& sample : samples_)
      sum = sum + same_hemisphere(inverse(sample.rotations[parent]) * sample.rotations[bone], sum);
    standing_[bone] = standing_[parent] * normalize(sum);
  }

  void raise_trunk() {
    for (const Bone bone : {Bone::kHips, Bone::kSpine, Bone::kChest, Bone::kUpperChest, Bone::kNeck, Bone::kHead}) {
      if (!present_[bone]) continue;
      const Bone girdle = bone <= Bone::kSpine ? Bone::kLeftUpperLeg : Bone::kLeftUpperArm;
      const Vec3 left =
          snap_to_axis(seen_from(bone, [&](const Sample& sample) { return sample.across(girdle); }), kSnapDeg);
      const Vec3 up = seen_from(bone, [](const Sample& sample) { return trunk_direction(sample.joints_m); });
      standing_[bone] = align(left, snap_to_axis(reject(up, left), kSnapDeg), kLeft, kUp);
    }
    for (const Bone bone : {Bone::kLeftEye, Bone::kRightEye, Bone::kJaw}) follow_parent(bone);
  }

  // Points both bones of a limb along `goal`, rolled so that the joint between them hinges about
  // `hinge_goal`. Where it never bends, the hinge is taken to lie across the body.
  void lay_limb(Bone end, Vec3 goal, Vec3 hinge_goal) {
    const Bone lower = *parent_of(end);
    const Bone upper = *parent_of(lower);
    const auto hinge = [&](const Sample& sample) {
      const Vec3 along = normalize(sample.span(upper, lower));
      const Quat trunk = sample.rotations[Bone::kHips] * inverse(standing_[Bone::kHips]);
      const Vec3 unbent = shortest_arc(trunk * goal, along) * (trunk * hinge_goal);
      return cross(along, normalize(sample.span(lower, end))) + unbent * 0.15f;
    };
    standing_[upper] = align(towards(upper, lower), snap_to_axis(seen_from(upper, hinge), kSnapDeg), goal, hinge_goal);
    standing_[lower] = align(towards(lower, end), snap_to_axis(seen_from(lower, hinge), kSnapDeg), goal, hinge_goal);
  }

  void hang_leg(Side side) {
    const Bone foot = on_side(side, Bone::kLeftFoot);
    const Bone toes = on_side(side, Bone::kLeftToes);
    lay_limb(foot, -kUp, kLeft);
    follow_parent(foot);
    // A foot lies flat when its ankle is lowest, provided that the body is on its feet.
    std::vector<Sample> planted = samples_;
    std::erase_if(planted, [&](const Sample& sample) { return normalize(sample.span(foot, Bone::kHips)).y < 0.7f; });
    if (planted.empty()) return follow_parent(toes);
    std::ranges::stable_sort(planted, {}, [&](const Sample& sample) { return sample.joints_m[foot].y; });
    planted.resize((planted.size() + 11) / 12);
    StanceBuilder flat(std::move(planted), present_);
    const Vec3 up = flat.seen_from(foot, [](const Sample&) { return kUp; });
    const Vec3 forward = present_[toes] ? towards(foot, toes) : inverse(standing_[foot]) * kForward;
    flat.standing_[foot] = standing_[foot] = align(up, forward, kUp, kForward);
    flat.follow_parent(toes);
    standing_[toes] = flat.standing_[toes];
  }

  // A foot that is on tiptoe all through the clip takes its pitch from the other.
  void level_feet() {
    if (!present_[Bone::kLeftToes] || !present_[Bone::kRightToes]) return;
    const auto forward = [&](Side side) {
      const Bone foot = on_side(side, Bone::kLeftFoot);
      return normalize(standing_[foot] * towards(foot, on_side(side, Bone::kLeftToes)));
    };
    const Side flatter = forward(Side::kLeft).y > forward(Side::kRight).y ? Side::kLeft : Side::kRight;
    const Bone steeper = mirror_of(on_side(flatter, Bone::kLeftFoot));
    standing_[steeper] = shortest_arc(forward(side_of(steeper)), forward(flatter)) * standing_[steeper];
  }

  void spread_arm(Side side) {
    const float sign = side == Side::kLeft ? 1 : -1;
    const Bone hand = on_side(side, Bone::kLeftHand);
    follow_parent(on_side(side, Bone::kLeftShoulder));
    lay_limb(hand, kLeft * sign, kUp * -sign);
    follow_parent(hand);
    const Quat hand_from_model = inverse(standing_[hand]);
    standing_[hand] = align(snap_to_axis(hand_from_model * kLeft, kSnapDeg),
                            snap_to_axis(hand_from_model * kUp, kSnapDeg), kLeft, kUp);
    for (const Finger finger : kAllFingers) {
      for (int segment = 0; segment < 3; ++segment) follow_parent(finger_bone(side, finger, segment));
    }
  }

  std::vector<Sample> samples_;
  BoneSet present_;
  PerBone<Quat> standing_;
};

Sample take_sample(const Hierarchy& hierarchy, const HumanoidMap& map, const NodePose& pose) {
  Sample sample{.joints_m = mapped_joints(map, hierarchy.to_model(pose))};
  const std::vector<Quat> rotations = model_rotations(hierarchy, pose);
  for (const Bone bone : kAllBones) {
    if (map.has(bone)) sample.rotations[bone] = rotations[map[bone]];
  }
  return sample;
}

// With no rest pose to tell, a rig faces -Z if its motion starts that way and stays so. Sideways is
// never assumed: fighters and strafers stand like that.
bool faces_backwards(std::span<const Sample> samples) {
  const auto left_of = [](const Sample& sample) {
    return sample.across(Bone::kLeftUpperLeg) + sample.across(Bone::kLeftUpperArm);
  };
  Vec3 mean;
  for (const Sample& sample : samples) mean += left_of(sample);
  return normalize(left_of(samples.front())).x < -0.4f && normalize(mean).x < -0.4f;
}

}  // namespace

NodePose rebuild_stance(const Hierarchy& hierarchy, const HumanoidMap& map, std::span<const NodePose> samples) {
  std::vector<Sample> taken;
  taken.reserve(samples.size());
  for (const NodePose& pose : samples) taken.push_back(take_sample(hierarchy, map, pose));
  // Unmapped joints between the mapped ones keep the pose of one sample, so take the straightest.
  const auto base =
      std::ranges::min_element(taken, {}, [](const Sample& sample) { return measure_stance(sample.joints_m).flaw; });
  const PerBone<Quat> standing = StanceBuilder(taken, map.bones()).build();

  HumanoidPose change{.hips_m = {0, base->joints_m[Bone::kHips].y, 0}};
  const Quat facing = faces_backwards(taken) ? Quat{0, 1, 0, 0} : Quat{};
  for (const Bone bone : kAllBones) change.turns[bone] = facing * standing[bone] * inverse(base->rotations[bone]);
  NodePose pose = samples[base - taken.begin()];
  Poser(hierarchy, map, pose).apply(change, pose);
  return pose;
}

}  // namespace sinew
