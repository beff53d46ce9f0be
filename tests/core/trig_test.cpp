#include "sinew/core/trig.h"

#include <gtest/gtest.h>

#include <cmath>

namespace sinew {
namespace {

constexpr double kTolerance = 4e-15;  // A few units in the last place of a double near 1.

TEST(StrictTrig, SineAndCosineAgreeWithTheCLibrary) {
  for (int i = -5000; i <= 5000; ++i) {
    const double angle = i * 0.0137;
    EXPECT_NEAR(strict::sin(angle), std::sin(angle), kTolerance) << angle;
    EXPECT_NEAR(strict::cos(angle), std::cos(angle), kTolerance) << angle;
  }
}

TEST(StrictTrig, InversesAgreeWithTheCLibraryInEveryQuadrant) {
  for (int i = -100; i <= 100; ++i) {
    const double x = i / 100.0;
    EXPECT_NEAR(strict::asin(x), std::asin(x), kTolerance) << x;
    EXPECT_NEAR(strict::acos(x), std::acos(x), kTolerance) << x;
    for (const double y : {-3.0, -0.01, 0.0, 0.4, 1e6}) EXPECT_NEAR(strict::atan2(y, x), std::atan2(y, x), kTolerance);
  }
}

TEST(StrictTrig, ACosineJustOverOneGivesNoNan) { EXPECT_EQ(strict::acos(1 + 1e-9), 0); }

TEST(StrictTrig, ExpAndLogAgreeWithTheCLibrary) {
  for (int i = -300; i <= 300; ++i) {
    const double power = i * 0.173;
    EXPECT_NEAR(strict::exp(power) / std::exp(power), 1, kTolerance) << power;
    EXPECT_NEAR(strict::log(std::exp(power)), power, 10 * kTolerance) << power;
  }
}

}  // namespace
}  // namespace sinew
