#include "pipeline/check/rig_findings.h"

#include <gmock/gmock.h>

#include "sinew/library/builtins.h"
#include "support/results.h"

namespace sinew::test {
namespace {

using ::testing::HasSubstr;

// Each test does one kind of damage to a sound character.
class RigFindings : public ::testing::Test {
 protected:
  std::vector<check::Finding> findings() const {
    return check::examine_rig(must(Performer::make(model)), limits).findings;
  }

  // Such as "error: the cause", or nothing if that kind is not found.
  std::string found(std::string_view kind) const {
    for (const check::Finding& finding : findings()) {
      EXPECT_FALSE(finding.remedy.empty());
      if (finding.kind == kind) return std::string(name_of(finding.severity)) + ": " + finding.cause;
    }
    return "";
  }

  Transform& rest_of(const char* name) { return model.nodes.at(find_node(model, name)).rest; }
  std::span<float> weights_of(size_t vertex) { return std::span(mesh.weights).subspan(4 * vertex, 4); }

  Asset model = must(make_builtin("mannequin"));
  Primitive& mesh = model.meshes[0].primitives[0];
  CheckLimits limits;
};

TEST_F(RigFindings, TheBuiltInsHaveNone) {
  EXPECT_TRUE(findings().empty());
  model = must(make_builtin("brute"));
  EXPECT_TRUE(findings().empty());
}

TEST_F(RigFindings, CountsUnweightedAndUnnormalisedVerticesApart) {
  for (const size_t vertex : {1, 2, 3}) std::ranges::fill(weights_of(vertex), 0.0f);
  weights_of(9)[0] += 0.5f;
  weights_of(10)[0] += 0.004f;  // What rounding to bytes leaves.
  EXPECT_THAT(found("unweighted_vertices"), HasSubstr("error: 3 vertices"));
  EXPECT_THAT(found("unnormalised_weights"), HasSubstr("warning: 1 vertex"));
}

TEST_F(RigFindings, NamesTheJointThatRestsFurthestFromItsBindPose) {
  rest_of("leftToes").rotation = axis_angle(kLeft, radians(30.0f));
  EXPECT_THAT(found("bind_differs_from_rest"), HasSubstr("in 1 joint, most in leftToes (30°"));
}

TEST_F(RigFindings, AModelInCentimetresIsTooTall) {
  rest_of("hips").scale *= 100;
  rest_of("hips").translation *= 100;
  EXPECT_THAT(found("odd_size"), HasSubstr("179 m tall"));
  EXPECT_THAT(found("scaled_joints"), HasSubstr("hips by 100"));
}

TEST_F(RigFindings, AnUnevenScaleIsNamed) {
  rest_of("head").scale.y = 1.2f;
  EXPECT_THAT(found("uneven_scale"), HasSubstr("on head"));
}

TEST_F(RigFindings, TellsWhichSideIsLonger) {
  Vec3& wrist_m = rest_of("rightHand").translation;
  model.skins.clear();
  for (Node& node : model.nodes) node.mesh = node.skin = kNone;
  wrist_m *= 1.2f;
  EXPECT_THAT(found("asymmetry"), HasSubstr("the right forearm is 20% longer"));
}

TEST_F(RigFindings, TellsAMissingPairFromAMissingHalf) {
  for (const Bone bone : {Bone::kLeftToes, Bone::kRightToes, Bone::kLeftShoulder}) {
    model.map_fixes.push_back({bone, kNone});
  }
  EXPECT_THAT(found("missing_optional_bones"), HasSubstr("without leftToes and rightToes"));
  EXPECT_THAT(found("unpaired_bones"), HasSubstr("leftShoulder"));
}

TEST_F(RigFindings, TheAvatarBudgetWarnsAndALimitOfOnesOwnFails) {
  model.materials.emplace_back();
  Primitive copy = mesh;
  copy.material = 1;
  model.meshes[0].primitives.push_back(std::move(copy));
  EXPECT_THAT(found("triangle_budget"), ::testing::MatchesRegex("warning: .* over the avatar budget of 10000"));
  EXPECT_THAT(found("material_budget"), HasSubstr("warning: it has 2 materials"));
  limits.triangles = 15'000;
  limits.materials = 2;
  EXPECT_THAT(found("triangle_budget"), HasSubstr("error"));
  EXPECT_EQ(found("material_budget"), "");
}

}  // namespace
}  // namespace sinew::test
