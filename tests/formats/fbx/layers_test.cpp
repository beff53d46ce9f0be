#include <gmock/gmock.h>

#include "formats/fbx/tiny_fbx.h"
#include "support/near.h"
#include "support/played.h"

namespace sinew::test {
namespace {

class FbxLayers : public ::testing::Test {
 protected:
  int64_t layer_over_base(const FbxProperties& properties) {
    const int64_t layer = file.add("AnimationLayer", "Upper", "", properties);
    file.connect(layer, file.last_stack);
    return layer;
  }

  Vec3 tip_at(float time_s) const { return played_place(must(file.read(FbxForm::kBinary)), "tip", time_s); }

  TinyFbx file;
  int64_t arm = file.model("arm");
  int64_t tip = file.model("tip", arm, {{"Lcl Translation", {1, 0, 0}}});
  int64_t base = file.take("Layered", 0, 1);
};

TEST_F(FbxLayers, ScalesMultiplyAddOrReplace) {
  const std::vector<std::tuple<FbxProperties, double, float>> cases{
      {{}, 9, 2 * 9},
      {{{"Weight", {50}}}, 9, 2 * 3},
      {{{"Weight", {50}}}, 0, 0},
      {{{"Weight", {0}}}, 9, 2},
      {{{"Weight", {50}}, {"ScaleAccumulationMode", {1}}}, 9, 2 + 4.5f},
      {{{"BlendMode", {1}}}, 9, 9},
      {{{"BlendMode", {2}}}, 9, 9}};
  file.animate(base, arm, "Lcl Scaling", "X", {{0, 2}});
  const TinyFbx plain = file;
  for (const auto& [properties, scale, answer] : cases) {
    file = plain;
    file.animate(layer_over_base(properties), arm, "Lcl Scaling", "X", {{0, scale}});
    EXPECT_NEAR(tip_at(0).x, answer, 1e-4f);
  }
}

// As in ufbx 0.23.
TEST_F(FbxLayers, HalfAPassThroughTakesTheGeometricMeanOfScalesUnlessTheyAdd) {
  file.animate(base, arm, "Lcl Scaling", "X", {{0, 2}});
  const TinyFbx plain = file;
  for (const auto& [mode, scale, answer] :
       std::vector<std::tuple<int, double, float>>{{0, 8, 4}, {0, -8, -4}, {1, 8, 5}}) {
    file = plain;
    const int64_t upper = layer_over_base({{"BlendMode", {2}}, {"Weight", {50}}, {"ScaleAccumulationMode", {mode}}});
    file.animate(upper, arm, "Lcl Scaling", "X", {{0, scale}});
    EXPECT_NEAR(tip_at(0).x, answer, 1e-4f);
  }
}

TEST_F(FbxLayers, AnglesMayBeAddedOneByOne) {
  file.animate(base, arm, "Lcl Rotation", "X", {{0, 90}});
  file.animate(layer_over_base({{"RotationAccumulationMode", {1}}}), arm, "Lcl Rotation", "Z", {{0, 90}});
  EXPECT_TRUE(is_near(tip_at(0), {0, 1, 0}, 1e-5f));
}

TEST_F(FbxLayers, HalfAPassThroughTurnsHalfway) {
  file.animate(base, arm, "Lcl Rotation", "Z", {{0, 60}});
  file.animate(layer_over_base({{"BlendMode", {2}}, {"Weight", {50}}}), arm, "Lcl Rotation", "Z", {{0, 120}});
  EXPECT_TRUE(is_near(tip_at(0), {0, 1, 0}, 1e-5f));
}

TEST_F(FbxLayers, AKeyedWeightFadesItsLayerIn) {
  const int64_t upper = layer_over_base({});
  file.animate(upper, arm, "Lcl Translation", "Y", {{0, 10}});
  file.animate(upper, upper, "Weight", "Weight", {{0, 0}, {1, 100}});
  EXPECT_TRUE(is_near(tip_at(0.2f), {1, 2, 0}, 1e-5f));
}

TEST_F(FbxLayers, AWeightWithoutACurveStaysAsStated) {
  const int64_t upper = layer_over_base({{"Weight", {30}}});
  const int64_t weight = file.add("AnimationCurveNode", "", "", {{"d", {0}}, {"d|Weight", {30}}});
  file.connect(weight, upper);
  file.connect(weight, upper, "Weight");
  file.animate(upper, arm, "Lcl Translation", "Y", {{0, 10}});
  EXPECT_TRUE(is_near(tip_at(0), {1, 3, 0}, 1e-5f));
}

}  // namespace
}  // namespace sinew::test
