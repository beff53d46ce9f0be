#include <gtest/gtest.h>

#include "sinew/core/transform.h"
#include "support/near.h"
#include "support/seeded.h"

namespace sinew {
namespace {

using test::is_near;

TEST(Quaternion, TurnsByTheRightHandRuleWithTheRightFactorFirst) {
  const Quat about_y = axis_angle(kUp, radians(90.0f));
  const Quat about_z = axis_angle(kForward, radians(90.0f));
  EXPECT_TRUE(is_near(about_y * kForward, kLeft, 1e-6f));
  EXPECT_TRUE(is_near((about_z * about_y) * kForward, kUp, 1e-6f));
}

TEST(Quaternion, SlerpGoesTheShortWayAtAnEvenSpeedWhateverTheSign) {
  const Quat from = axis_angle(kUp, radians(20.0f));
  const Quat to = axis_angle(kUp, radians(180.0f));
  for (const Quat end : {to, -to})
    EXPECT_TRUE(is_near(slerp(from, end, 0.25f), axis_angle(kUp, radians(60.0f)), 1e-3f));
}

TEST(Quaternion, ShortestArcJoinsAnyTwoDirectionsOppositeOnesToo) {
  test::Seeded random(1);
  for (int i = 0; i < 300; ++i) {
    const Vec3 from = random.direction();
    const Vec3 to = i % 3 == 0 ? -from : random.direction();
    const Quat arc = shortest_arc(from * 3, to);
    EXPECT_TRUE(is_near(arc * from, to, 1e-4f));
    EXPECT_NEAR(angle_of(arc), angle_between(from, to), 1e-4f);
  }
}

TEST(Quaternion, TwistIsRecoveredFromUnderAnySwing) {
  test::Seeded random(2);
  for (int i = 0; i < 300; ++i) {
    const Vec3 axis = random.direction();
    const float twist_rad = random.between(-3, 3);
    const Quat swing = axis_angle(normalize(cross(axis, random.direction())), random.between(0, 2.5f));
    EXPECT_NEAR(twist_angle(swing * axis_angle(axis, twist_rad), axis), twist_rad, 1e-3f);
  }
}

TEST(Transform, ScalesThenRotatesThenTranslates) {
  const Transform transform{{1, 2, 3}, axis_angle(kForward, radians(90.0f)), {2, 1, 1}};
  EXPECT_TRUE(is_near(to_affine(transform).point({1, 0, 0}), {1, 4, 3}, 1e-6f));
}

TEST(Transform, AMatrixComesApartAndInvertsMirroredOnesToo) {
  test::Seeded random(3);
  for (int i = 0; i < 300; ++i) {
    const Vec3 scale{random.between(0.1f, 3), random.between(0.1f, 3) * (i % 2 == 0 ? 1 : -1), random.between(0.1f, 3)};
    const Affine matrix = to_affine(Transform{random.point(2), random.turn(), scale});
    const Vec3 point = random.point(1);
    EXPECT_TRUE(is_near(to_affine(to_transform(matrix)).point(point), matrix.point(point), 1e-4f));
    EXPECT_TRUE(is_near(inverse(matrix).point(matrix.point(point)), point, 1e-4f));
  }
}

TEST(Transform, AnAxisScaledToNothingLeavesTheRotationKnown) {
  const Quat turn = axis_angle(normalize(Vec3{1, 2, 3}), 1);
  EXPECT_TRUE(is_near(rotation_of(to_affine(Transform{{}, turn, {1, 0, 1}})), turn, 1e-3f));
}

}  // namespace
}  // namespace sinew
