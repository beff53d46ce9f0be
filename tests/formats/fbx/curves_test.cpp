#include <gmock/gmock.h>

#include <bit>
#include <cmath>

#include "formats/fbx/tiny_fbx.h"
#include "support/played.h"

// ufbx 0.23 gives the same answers, except where a test says otherwise.
namespace sinew::test {
namespace {

float fbx_curve_at(float time_s, const std::vector<FbxKey>& keys, const FbxRecords& more = {}) {
  TinyFbx file;
  file.animate(file.take("Slide", 0, 5), file.model("slider"), "Lcl Translation", "X", keys, more);
  return played_place(must(file.read(FbxForm::kBinary)), "slider", time_s).x;
}

TEST(FbxCurves, ClampingLevelsAKeyOnlyBesideAnEqualOne) {
  constexpr int64_t kClamp = 0x3108;
  EXPECT_NEAR(fbx_curve_at(1.5f, {{0, 0, kClamp}, {1, 1, kClamp}, {2, 1, kClamp}, {3, 0, kClamp}}), 1, 1e-5f);
  EXPECT_NEAR(fbx_curve_at(1.5f, {{0, 0, kClamp}, {1, 1, kClamp}, {2, 4, kClamp}, {3, 9, kClamp}}), 2.25f, 1e-5f);
}

TEST(FbxCurves, ProgressiveClampingLimitsASlopeToThriceTheGentlerSecant) {
  constexpr int64_t kProgressive = 0x6108;
  // The slopes 0 and 3 give t³.
  EXPECT_NEAR(fbx_curve_at(0.5f, {{0, 0, kProgressive}, {1, 1, kProgressive}, {2, 11, kProgressive}}), 0.125f, 1e-5f);
}

TEST(FbxCurves, ProgressiveClampingLevelsAKeyWithAHandleOfNoLength) {
  constexpr int64_t kWeightedRight = 0x1006108;
  // The slopes 0 and 0 give 3t² - 2t³.
  EXPECT_NEAR(fbx_curve_at(0.5f, {{0, 0, 0x6108}, {1, 1, kWeightedRight}, {2, 11, 0x6108}}), 0.5f, 1e-5f);
}

TEST(FbxCurves, AWeightLeftOnAStraightOrSteppedKeyDoesNotLimitTheNext) {
  const std::vector<float> longest{0, 0, std::bit_cast<float>(9999U << 16U), 0};
  for (const int64_t flags : {0x2000004, 0x2000002}) {
    // A cubic's middle lies (m0 - m1) / 8 above its chord. Here m0 is 3 and m1 is 0.
    EXPECT_NEAR(fbx_curve_at(1.5f, {{0, 0, flags, longest}, {1, 1, 0x6108}, {2, 11, 0x6108}}), 6.375f, 1e-5f);
  }
}

TEST(FbxCurves, AFullBiasTakesOneSecantAsTheSlope) {
  const auto middle = [](float bias) {
    return fbx_curve_at(1.5f, {{0, 0, 0x108}, {1, 1, 0x108, {bias, 0, 0, 0}}, {2, 4, 0x108}});
  };
  // A cubic's middle lies (m0 - m1) / 8 above its chord, and m1 is 3.
  EXPECT_NEAR(middle(100), 2.5f, 1e-5f);
  EXPECT_NEAR(middle(-100), 2.25f, 1e-5f);
}

// Sinew's own rule. ufbx passes the NaN on, which no pose could use.
TEST(FbxCurves, ASlopeThatIsNoNumberIsLevel) {
  EXPECT_NEAR(fbx_curve_at(0.5f, {{0, 0, 0x408, {NAN, 3, 0, 0}}, {1, 1}}), 0.125f, 1e-5f);
}

TEST(FbxCurves, TheyGoOnBeforeTheirKeysAsTheyAreTold) {
  for (const auto& [type, answer] : std::map<char, float>{{'R', 0.2f}, {'M', 0.8f}, {'K', -0.8f}, {'A', -0.8f}}) {
    EXPECT_NEAR(fbx_curve_at(0.2f, {{1, 0}, {2, 1}}, {{"Pre-Extrapolation", {}, {{"Type", {type}}}}}), answer, 1e-5f)
        << type;
  }
}

TEST(FbxCurves, TheyHoldAfterTheirLastRepetition) {
  for (const int count : {0, 1, 2}) {
    const FbxRecord after{"Post-Extrapolation", {}, {{"Type", {'A'}}, {"Repetition", {count}}}};
    EXPECT_NEAR(fbx_curve_at(4.5f, {{0, 0}, {1, 1}}, {after}), 1 + count, 1e-5f);
  }
}

TEST(FbxCurves, OneWithoutKeysLeavesTheStaticValue) {
  TinyFbx file;
  const int64_t slider = file.model("slider", 0, {{"Lcl Translation", {0, 7, 0}}});
  const int64_t layer = file.take("Slide", 0, 1);
  file.animate(layer, slider, "Lcl Translation", "X", {{0, 0}, {1, 1}});
  file.animate(layer, slider, "Lcl Translation", "Y", {});
  EXPECT_EQ(played_place(must(file.read(FbxForm::kBinary)), "slider", 1), (Vec3{1, 7, 0}));
}

}  // namespace
}  // namespace sinew::test
