#include "sinew/runtime/skinning.h"

#include <numbers>
#include <numeric>

#include "every_target.h"
#include "support/near.h"
#include "support/results.h"
#include "twin.h"

namespace sinew::test {
namespace {

class Skinning : public EveryTarget {};
SINEW_ON_EVERY_TARGET(Skinning);

constexpr auto kSkinToleranceM = static_cast<float>(kAgreementM);

struct RandomMesh {
  RandomMesh(size_t vertices, size_t influences_each) : influences(influences_each) {
    Dice dice(static_cast<uint32_t>(vertices));
    const Quat common = dice.rotation();  // Joints that share vertices are less than a half turn apart.
    for (int joint = 0; joint < 9; ++joint) {
      bones.push_back(
          {dice.vector(1), common * from_rotation_vector(dice.vector(0.8f)), Vec3{1, 1, 1} + dice.vector(0.3f)});
      palette.push_back(to_rows(to_affine(bones.back())));
    }
    for (size_t vertex = 0; vertex < vertices; ++vertex) {
      positions.push_back(dice.vector(1));
      normals.push_back(normalize(dice.vector(1)));
      bulges.push_back(vertex / 16 == 1 ? Vec3{} : dice.vector(0.2f));
      for (size_t i = 0; i < influences; ++i) {
        joints.push_back(dice.below(palette.size()));
        weights.push_back(i == 0 ? 0.5f : std::max(0.0f, dice.between(-1, 2)));
      }
    }
  }

  SkinnedMesh packed() const {
    return must(SkinnedMesh::make({positions, normals, influences, joints, weights, {{1, bulges, bulges}}}));
  }

  double share(size_t vertex, size_t i) const {
    const std::span<const float> own = std::span(weights).subspan(vertex * influences, influences);
    return own[i] / std::accumulate(own.begin(), own.end(), 0.0);
  }

  Affined linear_at(size_t vertex) const {
    Affined sum{{}, {}, {}, {}};
    for (size_t i = 0; i < influences; ++i) {
      const Affined m = to_affine(bones[joints[vertex * influences + i]].as<double>());
      const double w = share(vertex, i);
      sum = {sum.x + m.x * w, sum.y + m.y * w, sum.z + m.z * w, sum.translation + m.translation * w};
    }
    return sum;
  }

  Affined dual_quat_at(size_t vertex) const {
    BasicQuat<double> real{0, 0, 0, 0};
    BasicQuat<double> dual = real;
    Vec3d scale;
    for (size_t i = 0; i < influences; ++i) {
      const auto [t, q, s] = bones[joints[vertex * influences + i]].as<double>();
      real = real + q * share(vertex, i);
      dual = dual + BasicQuat<double>{t.x, t.y, t.z, 0} * q * share(vertex, i);
      scale += s * share(vertex, i);
    }
    const BasicQuat<double> moved = dual * inverse(real) * (1 / dot(real, real));
    return to_affine(Transformd{{moved.x, moved.y, moved.z}, normalize(real), scale});
  }

  size_t influences;
  std::vector<Transform> bones;
  std::vector<Matrix3x4> palette;
  std::vector<Vec3> positions, normals, bulges;
  std::vector<uint32_t> joints;
  std::vector<float> weights;
};

void expect_skinned_as_twin(const RandomMesh& mesh, bool as_dual_quats) {
  constexpr std::array kMorphWeights{9.0f, 0.5f};
  std::vector<Vec3> positions(mesh.positions.size());
  std::vector<Vec3> normals(positions.size());
  if (as_dual_quats) {
    std::vector<DualQuatJoint> palette(mesh.palette.size());
    to_dual_quats(mesh.palette, palette);
    skin_dual_quat(mesh.packed(), palette, {positions, normals, kMorphWeights});
  } else {
    skin_linear(mesh.packed(), mesh.palette, {positions, normals, kMorphWeights});
  }
  for (size_t vertex = 0; vertex < positions.size(); ++vertex) {
    const Affined m = as_dual_quats ? mesh.dual_quat_at(vertex) : mesh.linear_at(vertex);
    const Vec3 bulge = mesh.bulges[vertex] * kMorphWeights[1];
    const Vec3d normal = normalize(m.vector((mesh.normals[vertex] + bulge).as<double>()));
    ASSERT_TRUE(is_near(positions[vertex], m.point((mesh.positions[vertex] + bulge).as<double>()).as<float>(),
                        kSkinToleranceM));
    ASSERT_TRUE(is_near(normals[vertex], normal.as<float>(), 1e-5f));
  }
}

TEST_P(Skinning, MorphsAndSkinsAnyNumberOfVerticesAndInfluences) {
  for (const size_t vertices : {0, 1, 15, 16, 17, 100}) {
    for (const size_t influences : {1, 4, 11}) {
      const RandomMesh mesh(vertices, influences);
      expect_skinned_as_twin(mesh, false);
      expect_skinned_as_twin(mesh, true);
    }
  }
}

TEST_P(Skinning, DualQuaternionsKeepTheRadiusOfATwistedLimb) {
  const std::array positions{Vec3{0.1f, 0, 0}};
  const SkinnedMesh mesh = must(SkinnedMesh::make({positions, {}, 2, std::array{0U, 1U}, std::array{1.0f, 1.0f}}));
  const Transform twisted{.rotation = axis_angle(kUp, std::numbers::pi_v<float> * 2 / 3)};
  const std::array matrices{Matrix3x4{}, to_rows(to_affine(twisted))};
  std::array<DualQuatJoint, 2> dual_quats;
  to_dual_quats(matrices, dual_quats);
  std::array<Vec3, 1> out;

  skin_linear(mesh, matrices, {out});
  EXPECT_NEAR(length(out[0]), 0.05f, 1e-6f);  // The middle of a chord across 120 degrees.
  skin_dual_quat(mesh, dual_quats, {out});
  EXPECT_TRUE(is_near(out[0], {0.05f, 0, -0.05f * std::numbers::sqrt3_v<float>}, 1e-6f));
}

TEST_P(Skinning, ARangeTouchesOnlyItsVerticesAndAMorphWeightThatIsNoNumberCountsAsZero) {
  const RandomMesh mesh(70, 2);
  std::vector<Vec3> out(70);
  skin_linear(mesh.packed(), mesh.palette, {out, {}, std::array{0.0f, NAN}, {3, 53}});
  for (size_t vertex = 0; vertex < out.size(); ++vertex) {
    const Vec3d skinned = mesh.linear_at(vertex).point(mesh.positions[vertex].as<double>());
    EXPECT_TRUE(is_near(out[vertex], vertex >= 3 && vertex < 53 ? skinned.as<float>() : Vec3{}, kSkinToleranceM));
  }
}

TEST(SkinnedMesh, RefusesAVertexWithNoWeightAndListsOfUnequalLength) {
  const std::array<Vec3, 2> positions;
  const std::array joints{0U, 0U};
  EXPECT_EQ(error_of(SkinnedMesh::make({positions, {}, 1, joints, std::array{1.0f, 0.0f}})).place, "vertex 1");
  EXPECT_FALSE(SkinnedMesh::make({positions, {}, 2, joints, std::array{1.0f, 1.0f}}));
}

}  // namespace
}  // namespace sinew::test
