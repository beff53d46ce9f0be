#pragma once

#include <gtest/gtest.h>

#include "runtime/simd.h"
// Highway comes after its settings.
#include <hwy/targets.h>

namespace sinew::test {

#ifdef HWY_COMPILE_ONLY_STATIC
inline std::vector<int64_t> targets_to_test() { return {HWY_STATIC_TARGET}; }
inline void use_target(int64_t /*target*/) {}
#else
inline std::vector<int64_t> targets_to_test() { return hwy::SupportedAndGeneratedTargets(); }
inline void use_target(int64_t target) { hwy::SetSupportedTargetsForTest(target); }
#endif

/// Runs a test once for each instruction set that the runtime was built for and this machine has.
class EveryTarget : public ::testing::TestWithParam<int64_t> {
 protected:
  void SetUp() override { use_target(GetParam()); }
  void TearDown() override { use_target(0); }
};

}  // namespace sinew::test

#define SINEW_ON_EVERY_TARGET(suite)                                          \
  INSTANTIATE_TEST_SUITE_P(On, suite, ::testing::ValuesIn(targets_to_test()), \
                           [](const auto& target) { return std::string(hwy::TargetName(target.param)); })
