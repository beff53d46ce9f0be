#pragma once

#include <random>

#include "runtime/writer.h"
#include "sinew/runtime/pose.h"
#include "support/near.h"
#include "support/results.h"

namespace sinew::test {

/// A packed character made of joints alone, each after its parent.
class TestRig {
 public:
  explicit TestRig(std::vector<packed::JointData> joints, const std::vector<std::string>& morphs = {})
      : bytes_(packed::write_character({std::move(joints), morphs, std::vector<float>(morphs.size())})) {}

  /// A root, and then `bones` more joints in a row, each `step` from the last.
  static TestRig row(size_t bones, Vec3 step, Transform root = {}) {
    std::vector<packed::JointData> joints{{"root", kNone, 0, root}};
    for (int i = 0; i < static_cast<int>(bones); ++i)
      joints.push_back({"bone" + std::to_string(i + 1), i, i + 1, {step}});
    return TestRig(std::move(joints));
  }

  PackedCharacter character() const { return must(PackedCharacter::load(bytes_)); }

 private:
  Bytes bytes_;
};

/// Where a joint is, by matrices in double.
inline Vec3 place_in(const LocalPose& pose, int joint) {
  Vec3d point;
  for (; joint != kNone; joint = pose.character().parent(joint)) {
    point = to_affine(pose.transform(joint).as<double>()).point(point);
  }
  return point.as<float>();
}

inline std::vector<Transform> transforms_of(const LocalPose& pose) {
  std::vector<Transform> all(pose.character().joint_count());
  for (size_t joint = 0; joint < all.size(); ++joint) all[joint] = pose.transform(joint);
  return all;
}

/// Gives the same numbers with every standard library.
class Chance {
 public:
  float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8U) * 0x1p-24f; }
  Vec3 vector(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
  Vec3 direction() { return normalize(vector(1), kUp); }
  Quat rotation(float most_rad = 3.1f) { return from_rotation_vector(direction() * between(0, most_rad)); }

 private:
  std::mt19937 engine_{1};  // NOLINT(cert-msc51-cpp)
};

}  // namespace sinew::test
