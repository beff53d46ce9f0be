#include "formats/euler.h"

#include <array>

#include "support/near.h"

namespace sinew {
namespace {

using test::is_near;

constexpr std::array kEveryOrder{RotationOrder::kXyz, RotationOrder::kXzy, RotationOrder::kYzx,
                                 RotationOrder::kYxz, RotationOrder::kZxy, RotationOrder::kZyx};

TEST(Euler, TheFirstAxisOfTheOrderActsFirst) {
  // A quarter turn about X takes +Y to +Z, and one about Y takes that to +X. About Y first, +Y stays.
  const Vec3d angles_rad{kPi / 2, kPi / 2, 0};
  EXPECT_TRUE(is_near(from_euler(angles_rad, RotationOrder::kXyz).as<float>() * kUp, {1, 0, 0}, 1e-6f));
  EXPECT_TRUE(is_near(from_euler(angles_rad, RotationOrder::kYxz).as<float>() * kUp, {0, 0, 1}, 1e-6f));
}

TEST(Euler, AnglesComeBackAlongACurveThatWindsAndPassesGimbalLock) {
  for (const RotationOrder order : kEveryOrder) {
    Vec3d previous_rad;
    for (int step = 0; step < 400; ++step) {
      const Vec3d angles_rad = Vec3d{0.031, -0.047, 0.023} * static_cast<double>(step);
      previous_rad = to_euler(from_euler(angles_rad, order), order, previous_rad);
      ASSERT_LT(distance(previous_rad, angles_rad), 1e-9) << "step " << step;
    }
  }
}

TEST(Euler, AtGimbalLockTheAnglesStayWhereTheyWere) {
  for (const RotationOrder order : kEveryOrder) {
    for (int axis = 0; axis < 3; ++axis) {
      for (const double lock_rad : {kPi / 2, -kPi / 2}) {
        Vec3d angles_rad{0.3, -0.7, 1.1};
        angles_rad[axis] = lock_rad;
        const Quatd rounded = from_euler(angles_rad, order).as<float>().as<double>();
        EXPECT_LT(distance(to_euler(rounded, order, angles_rad), angles_rad), 1e-5);
      }
    }
  }
}

}  // namespace
}  // namespace sinew
