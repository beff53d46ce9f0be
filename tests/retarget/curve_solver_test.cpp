#include "retarget/curve_solver.h"

#include <gtest/gtest.h>

namespace sinew {
namespace {

TEST(CurveSolver, TheStraightestCurveThroughTwoPinsIsALine) {
  CurveSolver solver({{11, 1}}, 1);
  solver.want_smooth(1);
  solver.want_value(0, 0, 2, 1000);
  solver.want_value(10, 0, 7, 1000);
  const std::vector<float> curve = solver.solve();
  for (size_t frame = 0; frame <= 10; ++frame) EXPECT_NEAR(curve[frame], 2 + 0.5f * frame, 1e-2f);
}

TEST(CurveSolver, WishesAtOddsMeetAtTheirWeightedMeanAndABoundCountsOnlyWhenBroken) {
  CurveSolver solver({{2, 1}}, 1);
  for (const size_t frame : {0, 1}) {
    solver.want_value(frame, 0, 0, 3);
    solver.want_value(frame, 0, 4, 1);
  }
  solver.want_at_least(0, {1}, -5, 1e5f);
  solver.want_at_least(1, {1}, 3, 1e5f);
  const std::vector<float> curve = solver.solve();
  EXPECT_NEAR(curve[0], 1, 1e-4f);
  EXPECT_NEAR(curve[1], 3, 1e-3f);
}

TEST(CurveSolver, ALoopSpreadsAPinEvenlyToBothSidesOfItsSeam) {
  CurveSolver solver({{31, 1}, true}, 1);
  solver.want_smooth(0.1f);
  for (size_t frame = 0; frame < 30; ++frame) solver.want_value(frame, 0, frame == 1 ? 1 : 0, frame == 1 ? 100 : 1);
  const std::vector<float> curve = solver.solve();
  EXPECT_EQ(curve[0], curve[30]);
  EXPECT_GT(curve[28], 0.1f);
  EXPECT_NEAR(curve[28], curve[4], 1e-4f);
}

}  // namespace
}  // namespace sinew
