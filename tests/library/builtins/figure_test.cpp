#include "library/builtins/figure.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "sinew/asset/pose.h"
#include "sinew/library/builtins.h"
#include "support/near.h"
#include "support/results.h"

namespace sinew::test {
namespace {

class BuiltinFigure : public ::testing::TestWithParam<const char*> {
 protected:
  const Asset figure = must(make_builtin(GetParam()));
  const Primitive& skin = figure.meshes.at(0).primitives.at(0);
};

TEST_P(BuiltinFigure, KeepsToTheAvatarBudget) {
  EXPECT_LT(skin.triangles.size() / 3, 10'000U);
  EXPECT_EQ(figure.materials.size(), 1U);
  EXPECT_EQ(skin.colors.size(), skin.positions.size());
}

TEST_P(BuiltinFigure, IsClosedAndFacesOutwards) {
  std::map<std::array<float, 6>, int> edges;
  double volume_m3 = 0;
  for (size_t i = 0; i < skin.triangles.size(); i += 3) {
    const auto corner = [&](size_t k) { return skin.positions[skin.triangles[i + k % 3]]; };
    volume_m3 += dot(corner(0), cross(corner(1), corner(2))) / 6;
    for (size_t k = 0; k < 3; ++k) {
      const Vec3 a = corner(k);
      const Vec3 b = corner(k + 1);
      ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
      --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
  }
  EXPECT_TRUE(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));
  EXPECT_GT(volume_m3, 0.05);  // A person of 50 kg.
}

TEST_P(BuiltinFigure, StandsOnFlatSolesAsItWasBound) {
  const std::vector<Vec3> posed = pose_meshes(figure, rest_matrices(figure)).at(0).positions_model_m;
  float heel_m = 0;
  float toe_m = 0;
  for (size_t i = 0; i < posed.size(); ++i) {
    ASSERT_TRUE(is_near(posed[i], skin.positions[i], 1e-5f));
    ASSERT_GE(skin.positions[i].y, 0);
    if (skin.positions[i].y > 0) continue;
    heel_m = std::min(heel_m, posed[i].z);
    toe_m = std::max(toe_m, posed[i].z);
  }
  EXPECT_LT(heel_m, -0.04f);
  EXPECT_GT(toe_m, 0.17f);
}

TEST_P(BuiltinFigure, EveryBoneMovesSkinAndWeightsSumToOne) {
  std::set<int> moving;
  for (size_t first = 0; first < skin.weights.size(); first += skin.influences) {
    float sum = 0;
    for (size_t i = first; i < first + skin.influences; ++i) {
      sum += skin.weights[i];
      if (skin.weights[i] > 0.3f) moving.insert(figure.skins[0].joints[skin.joints[i]]);
    }
    ASSERT_NEAR(sum, 1, 1e-6f);
  }
  for (const Bone bone : kAllBones) {
    EXPECT_EQ(moving.contains((*figure.declared_map)[bone]), bone != Bone::kJaw) << name_of(bone);
  }
}

INSTANTIATE_TEST_SUITE_P(Both, BuiltinFigure, ::testing::Values("mannequin", "brute"));

TEST(Figure, HasTheLengthsAndRestPoseThatWereAskedFor) {
  const Asset figure = builtins::make_figure(
      {.shin_m = 0.3f, .thigh_m = 0.6f, .upper_arm_m = 0.4f, .arm_drop_deg = 30, .style = builtins::RigStyle::kUnreal});
  const std::vector<Affine> rest = rest_matrices(figure);
  const auto at = [&](const char* name) { return rest.at(find_node(figure, name)).translation; };

  EXPECT_TRUE(is_near(at("calf_l") - at("foot_l"), {0, 0.3f, 0}, 1e-5f));
  EXPECT_TRUE(is_near(at("thigh_r") - at("calf_r"), {0, 0.6f, 0}, 1e-5f));
  EXPECT_TRUE(is_near(at("lowerarm_l") - at("upperarm_l"), {0.2f * std::sqrt(3.0f), -0.2f, 0}, 1e-5f));
  EXPECT_TRUE(is_near(figure.nodes[find_node(figure, "lowerarm_l")].rest.translation, {0.4f, 0, 0}, 1e-5f));
}

TEST(Builtins, AreAllPublicDomainAndSayWhereTheyCameFrom) {
  for (const std::string& name : builtin_names()) {
    const Asset asset = must(make_builtin(name));
    EXPECT_EQ(asset.licence.name, "CC0-1.0");
    EXPECT_EQ(asset.provenance.at(0).source, "builtin:" + name);
  }
}

TEST(Builtins, AnUnknownNameListsTheKnownOnes) {
  EXPECT_EQ(error_of(make_builtin("dance")).remedy,
            "Choose from mannequin, brute, idle, walk, run, jump, fall and wave");
}

}  // namespace
}  // namespace sinew::test
