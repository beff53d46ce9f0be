#pragma once

#include <gtest/gtest.h>

#include "runtime/simd.h"
// Highway comes after its settings.
#include <hwy/targets.h>

namespace sinew::test {

/// Runs a test once for each instruction set that the runtime was built for and this machine has.
class EveryTarget : public ::testing::TestWithParam<int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

}  // namespace sinew::test

#define SINEW_ON_EVERY_TARGET(suite)                                                            \
  INSTANTIATE_TEST_SUITE_P(On, suite, ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()), \
                           [](const auto& target) { return std::string(hwy::TargetName(target.param)); })
