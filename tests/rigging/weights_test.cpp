#include "sinew/rigging/weights.h"

#include <gmock/gmock.h>

#include "rigging/models.h"
#include "sinew/native/host.h"
#include "sinew/rigging/bones.h"
#include "sinew/rigging/brush.h"

namespace sinew::test {
namespace {

constexpr int kLeftLeg = 7;
constexpr int kRightLeg = 8;

Primitive& primitive_of(Asset& asset, int node) { return asset.meshes[asset.nodes[node].mesh].primitives[0]; }

size_t vertex_near(Asset& asset, int node, Vec3 point) {
  const std::vector<Vec3>& all = primitive_of(asset, node).positions;
  return std::ranges::min_element(all, {}, [&](Vec3 at) { return distance(at, point); }) - all.begin();
}

float weight_near(Asset& asset, int node, Vec3 point, const std::string& bone) {
  return weight_on(asset, node, vertex_near(asset, node, point), bone);
}

Asset weighted_legs() {
  Asset asset = uneven_legs();
  must(auto_weights(asset));
  return asset;
}

// The thick leg's inner side is nearer to the thin leg's bones than to its own.
void expect_legs_keep_to_their_bones(Asset& asset) {
  EXPECT_TRUE(has_sound_weights(asset));
  for (const auto& [node, side] : {std::pair<int, std::string>(kLeftLeg, ".l"), {kRightLeg, ".r"}}) {
    const std::vector<Vec3>& points = primitive_of(asset, node).positions;
    for (size_t v = 0; v < points.size(); ++v) {
      const float shin = weight_on(asset, node, v, "shin" + side);
      ASSERT_NEAR(shin + weight_on(asset, node, v, "thigh" + side) + weight_on(asset, node, v, "hips"), 1, 1e-6)
          << points[v];
      if (std::abs(points[v].y - 0.5f) > 0.25f) {
        ASSERT_NEAR(shin, points[v].y < 0.5f ? 1 : 0, 0.05) << points[v];
      }
    }
  }
}

TEST(AutoWeights, NeverCrossAGapOfTwoMillimetres) {
  Asset asset = weighted_legs();
  expect_legs_keep_to_their_bones(asset);
  EXPECT_NEAR(weight_near(asset, kLeftLeg, {0.241f, 0.5f, 0}, "shin.l"), 0.5, 0.15);
}

TEST(AutoWeights, BearHolesSeamsAndDoubledOrFlippedFaces) {
  Asset asset = uneven_legs();
  for (Mesh& mesh : asset.meshes) {
    const Primitive whole = std::exchange(mesh.primitives[0], {});
    Primitive& soup = mesh.primitives[0];
    for (size_t triangle = 0; triangle < whole.triangles.size() / 3; ++triangle) {
      const size_t copies = triangle % 11 == 0 ? 0 : (triangle % 5 == 0 ? 2 : 1);
      for (size_t corner = 0; corner < 3 * copies; ++corner) {
        const bool is_flipped = (triangle + corner / 3) % 3 != 0;
        soup.triangles.push_back(static_cast<uint32_t>(soup.positions.size()));
        soup.positions.push_back(
            whole.positions[whole.triangles[triangle * 3 + (is_flipped ? 2 - corner % 3 : corner % 3)]]);
      }
    }
  }
  must(auto_weights(asset));
  expect_legs_keep_to_their_bones(asset);
}

TEST(AutoWeights, ClothesAndButtonsMoveWithTheSkinBeneath) {
  Asset asset = uneven_legs();
  asset.nodes[kRightLeg].mesh = asset.nodes[kRightLeg].skin = kNone;
  asset.nodes[4].rest.translation.x = -0.5f;
  asset.skins[0].inverse_binds.clear();
  for (const int joint : asset.skins[0].joints)
    asset.skins[0].inverse_binds.push_back(inverse(rest_matrices(asset)[joint]));
  const int trousers = add_skinned(asset, "trousers", tube({0.121f, 0.2f, 0}, 0.13f, 0.6f));
  const int button = add_skinned(asset, "button", tube({0.121f, 0.52f, 0.137f}, 0.005f, 0.02f));
  must(auto_weights(asset));
  for (const float y : {0.3f, 0.44f, 0.52f, 0.6f}) {
    EXPECT_NEAR(weight_near(asset, trousers, {0.121f, y, 1}, "shin.l"),
                weight_near(asset, kLeftLeg, {0.121f, y, 1}, "shin.l"), 0.05);
  }
  const float under = weight_near(asset, trousers, {0.121f, 0.52f, 1}, "shin.l");
  EXPECT_GT(under, 0.2f);
  EXPECT_NEAR(weight_on(asset, button, 0, "shin.l"), under, 0.05);
}

TEST(AutoWeights, ASmallPieceRoundABoneOfItsOwnStaysWithIt) {
  Asset asset = uneven_legs();
  const int toe = must(add_bone(asset, 2, "toe", {0.121f, 0.098f, 0}));
  must(add_bone(asset, toe, "toe_end", {0.121f, 0.078f, 0}));
  const int piece = add_skinned(asset, "piece", tube({0.121f, 0.077f, 0}, 0.01f, 0.02f));
  must(auto_weights(asset));
  EXPECT_GT(weight_near(asset, piece, {1, 0.09f, 0}, "toe"), 0.9f);
}

TEST(AutoWeights, ReachAMeshThatNoBoneIsInside) {
  Asset asset = uneven_legs();
  for (Mesh& mesh : asset.meshes) {
    for (Vec3& point : mesh.primitives[0].positions) point.z += 0.2f;
  }
  must(auto_weights(asset));
  EXPECT_TRUE(has_sound_weights(asset));
  EXPECT_GT(weight_near(asset, kLeftLeg, {0.25f, 0.2f, 0.2f}, "shin.l"), 0.8f);
  EXPECT_GT(weight_near(asset, kLeftLeg, {0.25f, 0.75f, 0.2f}, "thigh.l"), 0.8f);
}

TEST(AutoWeights, GiveControlsAndAGroundRootNothing) {
  Asset asset = walking_mannequin();
  const int hips = must(find_bone(asset, "hips"));
  const int shin = must(find_bone(asset, "leftLowerLeg"));
  const int root = static_cast<int>(asset.nodes.size());
  asset.nodes.push_back({.name = "base", .parent = asset.nodes[hips].parent});
  asset.nodes[hips].parent = root;
  asset.skins[0].joints.push_back(root);
  asset.skins[0].inverse_binds.emplace_back();
  must(add_bone(asset, shin, "knee_pole.l", rest_matrices(asset)[shin].translation + kForward * 0.04f));
  must(auto_weights(asset));
  const int body = static_cast<int>(std::ranges::find(asset.nodes, 0, &Node::mesh) - asset.nodes.begin());
  for (size_t v = 0; v < primitive_of(asset, body).positions.size(); ++v) {
    ASSERT_EQ(weight_on(asset, body, v, "base") + weight_on(asset, body, v, "knee_pole.l"), 0);
  }
}

TEST(AutoWeights, OnADenseMeshAgreeWithThoseOnASparseOne) {
  Asset sparse = weighted_legs();
  Asset dense = uneven_legs();
  Primitive& leg = primitive_of(dense, kLeftLeg) = tube({}, 0.12f, 48);  // 38,000 vertices, once squeezed.
  for (Vec3& point : leg.positions) point = {point.x + 0.121f, point.y / 60 + 0.1f, point.z};
  must(auto_weights(dense));
  for (const float y : {0.3f, 0.42f, 0.46f, 0.56f, 0.6f}) {
    EXPECT_NEAR(weight_near(dense, kLeftLeg, {1, y, 0}, "shin.l"), weight_near(sparse, kLeftLeg, {1, y, 0}, "shin.l"),
                0.08)
        << y;
  }
}

TEST(AutoWeights, IgnoreTheOldWeightsAndTheNumberOfThreads) {
  Asset once = weighted_legs();
  Asset twice = once;
  must(auto_weights(twice, {.parallel_for = native_host().parallel_for}));
  EXPECT_EQ(primitive_of(once, kLeftLeg).joints, primitive_of(twice, kLeftLeg).joints);
  EXPECT_THAT(primitive_of(once, kLeftLeg).weights,
              ::testing::Pointwise(::testing::FloatNear(1e-4f), primitive_of(twice, kLeftLeg).weights));
}

TEST(AutoWeights, CanBeCancelledAtEveryStepAndThenChangeNothing) {
  for (int steps = 0;; ++steps) {
    Asset asset = uneven_legs();
    int left = steps;
    const auto done =
        auto_weights(asset, {.progress = [&](uint64_t, uint64_t, std::string_view) { return left-- > 0; }});
    if (done) {
      EXPECT_GT(steps, 4);
      break;
    }
    EXPECT_EQ(done.error().code, ErrorCode::kCancelled);
    EXPECT_EQ(primitive_of(asset, kLeftLeg).influences, 1U);
  }
}

TEST(AutoWeights, NeedAMeshAndBones) {
  Asset empty = uneven_legs();
  for (Mesh& mesh : empty.meshes) mesh.primitives[0].triangles.clear();
  EXPECT_THAT(error_of(auto_weights(empty)).cause, ::testing::HasSubstr("empty"));
  Asset bare = bare_mesh(uneven_legs(), rest_pose(uneven_legs()));
  EXPECT_THAT(error_of(auto_weights(bare)).remedy, ::testing::HasSubstr("rig auto"));
}

TEST(SmoothWeights, TurnAStepIntoASlopeOnItsOwnLeg) {
  Asset asset = uneven_legs();
  Primitive& leg = primitive_of(asset, kLeftLeg);
  for (size_t v = 0; v < leg.positions.size(); ++v) leg.joints[v] = leg.positions[v].y < 0.51f ? 2 : 1;
  must(smooth_weights(asset, {.passes = 4}));
  const auto shin_at = [&](float y) { return weight_near(asset, kLeftLeg, {0.002f, y, 0}, "shin.l"); };
  EXPECT_NEAR(shin_at(0.5f) + shin_at(0.52f), 1, 1e-4);
  EXPECT_GT(shin_at(0.52f), 0.25f);
  EXPECT_EQ(shin_at(0.3f), 1);
  EXPECT_EQ(weight_near(asset, kRightLeg, {0, 0.5f, 0}, "hips"), 1);
}

TEST(NormaliseWeights, KeepTheLargestFourAndReportTheRest) {
  Asset asset = uneven_legs();
  Primitive& leg = primitive_of(asset, kLeftLeg);
  leg.influences = 6;
  leg.joints.clear();
  leg.weights.clear();
  for (size_t v = 0; v < leg.positions.size(); ++v) {
    leg.joints.insert(leg.joints.end(), {0, 1, 2, 3, 4, 5});
    leg.weights.insert(leg.weights.end(), {0.1f, 0.8f, 0.4f, 0.1f, 0.4f, 0.2f});
  }
  std::fill_n(leg.weights.begin() + 6 * 100, 6, 0.0f);
  const NormaliseSummary summary = must(normalise_weights(asset));
  EXPECT_TRUE(has_sound_weights(asset));
  EXPECT_NEAR(weight_on(asset, kLeftLeg, 100, "thigh.l"), 0.8 / 1.8, 1e-6);
  EXPECT_EQ(summary.unweighted, 1U);
  EXPECT_EQ(summary.limited, leg.positions.size() - 1);
  EXPECT_NEAR(summary.worst_sum_error, 1, 1e-6);
  EXPECT_NEAR(summary.worst_dropped, 0.1, 1e-6);
  EXPECT_GT(summary.worst_shift_m, 0.001f);
}

TEST(MirrorWeights, GiveTheRightLegTheLeftOnesWithTwinBones) {
  Asset asset = uneven_legs();
  must(mirror_bones(asset, Side::kLeft));
  primitive_of(asset, kRightLeg) = tube({-0.121f, 0.1f, 0}, 0.12f, 0.8f);
  Primitive& left = primitive_of(asset, kLeftLeg);
  for (size_t v = 0; v < left.positions.size(); ++v) left.joints[v] = left.positions[v].x > 0.2f ? 2 : 1;
  must(mirror_weights(asset, Side::kLeft));
  EXPECT_NEAR(weight_near(asset, kRightLeg, {-1, 0.5f, 0}, "shin.r"), 1, 1e-4);
  EXPECT_NEAR(weight_near(asset, kRightLeg, {-0.121f, 0.5f, 1}, "thigh.r"), 1, 1e-4);
  EXPECT_EQ(weight_near(asset, kLeftLeg, {1, 0.5f, 0}, "shin.l"), 1);
}

TEST(CopyWeights, DressAModelInItsOwnBetweenItsVertices) {
  Asset asset = weighted_legs();
  const int boot = add_skinned(asset, "boot", tube({0.121f, 0.41f, 0}, 0.125f, 0.1f));
  asset.nodes[boot].skin = kNone;
  EXPECT_TRUE(must(copy_weights(asset, asset, std::array{boot})).empty());
  const auto skin_at = [&](float y) { return weight_near(asset, kLeftLeg, {1, y, 0}, "shin.l"); };
  EXPECT_NEAR(weight_near(asset, boot, {1, 0.47f, 0}, "shin.l"), (skin_at(0.46f) + skin_at(0.48f)) / 2, 1e-3);
}

TEST(CopyWeights, SendThoseOfAMissingBoneToItsParent) {
  Asset asset = uneven_legs();
  must(rename_bone(asset, 2, "peg"));
  const Warnings warnings = must(copy_weights(asset, weighted_legs()));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(warnings[0].cause, ::testing::HasSubstr("shin.l"));
  EXPECT_NEAR(weight_near(asset, kLeftLeg, {1, 0.2f, 0}, "thigh.l"), 1, 1e-6);
  EXPECT_NEAR(weight_near(asset, kRightLeg, {-1, 0.2f, 0}, "shin.r"), 1, 1e-6);
}

TEST(WeightBrush, PaintsAlongTheSurfaceAndFadesToItsRim) {
  Asset asset = uneven_legs();
  WeightBrush brush = must(WeightBrush::make(asset));
  const Vec3 centre{0.001f, 0.5f, 0};
  for (const VertexIndex& index : must(brush.dab({2, centre, 0.08f, 0.6f}))) {
    ASSERT_EQ(index.mesh, 0);  // The other leg is 2 mm away.
    ASSERT_LT(distance(asset.meshes[0].primitives[0].positions[index.vertex], centre), 0.08f);
  }
  EXPECT_NEAR(weight_near(asset, kLeftLeg, centre, "shin.l"), 0.6, 1e-4);
  EXPECT_NEAR(weight_near(asset, kLeftLeg, centre + kUp * 0.04f, "shin.l"), 0.3, 1e-4);
  EXPECT_TRUE(has_sound_weights(asset));
  EXPECT_EQ(error_of(brush.dab({2, centre, -1})).code, ErrorCode::kInvalidArgument);
  EXPECT_THAT(error_of(brush.dab({2, centre * 100})).cause, ::testing::HasSubstr("far outside"));
  EXPECT_EQ(error_of(brush.dab({kLeftLeg, centre})).code, ErrorCode::kNotFound);
}

TEST(WeightBrush, ErasesToTheParentAndAStrokeCanBeUndone) {
  Asset asset = weighted_legs();
  const Primitive before = primitive_of(asset, kLeftLeg);
  WeightBrush brush = must(WeightBrush::make(asset));
  const Vec3 centre{0.241f, 0.2f, 0};
  for (int i = 0; i < 2; ++i) must(brush.dab({2, centre, 0.05f, 0.5f, true}));
  EXPECT_NEAR(weight_near(asset, kLeftLeg, centre, "thigh.l"), 0.75, 1e-4);
  Stroke stroke = brush.end_stroke();
  swap_stroke(asset, stroke);
  EXPECT_EQ(primitive_of(asset, kLeftLeg).weights, before.weights);
  EXPECT_EQ(primitive_of(asset, kLeftLeg).joints, before.joints);
  swap_stroke(asset, stroke);
  EXPECT_NEAR(weight_near(asset, kLeftLeg, centre, "thigh.l"), 0.75, 1e-4);
  EXPECT_TRUE(brush.end_stroke().vertices.empty());
}

TEST(WeightBrush, ErasingOnLeavesNoTrace) {
  Asset asset = weighted_legs();
  WeightBrush brush = must(WeightBrush::make(asset));
  const Vec3 centre{0.241f, 0.2f, 0};
  for (int i = 0; i < 7; ++i) must(brush.dab({2, centre, 0.05f, 0.5f, true}));
  EXPECT_EQ(weight_near(asset, kLeftLeg, centre, "shin.l"), 0);
  EXPECT_TRUE(has_sound_weights(asset));
}

TEST(TestPose, BendsAKneeBackwards) {
  const Asset asset = uneven_legs();
  EXPECT_TRUE(is_near(place_of(asset, "shin_end.l", test_pose(asset, 2, 90)), {0.121f, 0.5f, -0.4f}, 1e-5f));
}

}  // namespace
}  // namespace sinew::test
