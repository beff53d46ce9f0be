#pragma once

#include <gtest/gtest.h>

#include <ostream>

#include "sinew/core/quaternion.h"

namespace sinew {

template <typename T>
std::ostream& operator<<(std::ostream& out, BasicVec3<T> v) {
  return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

template <typename T>
std::ostream& operator<<(std::ostream& out, BasicQuat<T> q) {
  return out << '(' << q.x << ", " << q.y << ", " << q.z << ", " << q.w << ')';
}

namespace test {

/// `EXPECT_TRUE(is_near(knee_m, {0, 0.5f, 0}, 1e-5f));`
inline ::testing::AssertionResult is_near(Vec3 actual, Vec3 expected, float tolerance) {
  if (distance(actual, expected) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << actual << " is " << distance(actual, expected) << " from " << expected;
}

inline ::testing::AssertionResult is_near(Quat actual, Quat expected, float tolerance_deg) {
  const float apart_deg = degrees(angle_between(actual, expected));
  if (apart_deg <= tolerance_deg) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << actual << " is " << apart_deg << " degrees from " << expected;
}

}  // namespace test
}  // namespace sinew
