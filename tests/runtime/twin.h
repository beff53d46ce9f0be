#pragma once

#include <gtest/gtest.h>

#include "made_up.h"

// What docs/runtime.md says that the runtime does, in plain doubles and with none of its code.
namespace sinew::test {

/// How near every instruction set must come.
inline constexpr double kAgreementM = 5e-5;

struct TwinPose {
  std::vector<Transformd> joints;
  std::vector<double> morphs;
};

TwinPose twin_rest(const MadeUp& made);
TwinPose twin_sample(const MadeUp& made, PackedClip clip, double time_s);
TwinPose twin_blend(const MadeUp& made, std::span<const Layer> layers, size_t joint_limit = kMostJoints);

void twin_towards(const TwinPose& target, double weight, const JointMask* mask, TwinPose& pose);
void twin_add(const TwinPose& from, const TwinPose& to, double weight, const JointMask* mask, TwinPose& pose);

std::vector<Affined> twin_model(const MadeUp& made, const TwinPose& pose);
std::vector<Affined> twin_skinning(std::span<const Affined> model, std::span<const SkinJoint> skin);

/// Compares the origin of each matrix, and the points 30 cm along its axes.
::testing::AssertionResult agree(std::span<const Matrix3x4> actual, std::span<const Affined> expected);
::testing::AssertionResult agree(std::span<const float> morphs, std::span<const double> expected);
::testing::AssertionResult agree(const MadeUp& made, const LocalPose& actual, const TwinPose& expected);

}  // namespace sinew::test
