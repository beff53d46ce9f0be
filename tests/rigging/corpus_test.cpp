#include <gmock/gmock.h>

#include "rigging/models.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "sinew/rigging/auto_rig.h"
#include "support/places.h"

namespace sinew::test {
namespace {

// The vertices that the artist gave mostly to one shin, and that the artist's other leg leaves still.
void expect_other_shin_stays(const Asset& artist, const Asset& weighted, const HumanoidMap& map) {
  const std::vector<Vec3> artist_still = rest_vertices(artist);
  const std::vector<Vec3> still = rest_vertices(weighted);
  for (const Side side : kBothSides) {
    NodePose pose = rest_pose(artist);
    for (const Bone bone : {Bone::kLeftUpperLeg, Bone::kLeftLowerLeg})
      pose[map[on_side(side, bone)]].rotation = axis_angle(kLeft, 1);
    const std::vector<Vec3> artist_bent = vertices_in(artist, pose);
    const std::vector<Vec3> bent = vertices_in(weighted, pose);
    const int other_shin = map[mirror_of(on_side(side, Bone::kLeftLowerLeg))];
    size_t index = 0;
    for (const PosedPrimitive& part : pose_meshes(artist, rest_matrices(artist))) {
      for (size_t v = 0; v < part.positions_model_m.size(); ++v, ++index) {
        if (strongest_node(artist, part, v) != other_shin || artist_bent[index] != artist_still[index]) continue;
        ASSERT_EQ(bent[index], still[index]);
      }
    }
  }
}

TEST(CorpusWeights, SucceedOnEveryCharacterAndKeepTheShinsApart) {
  SINEW_NEEDS_SHARED();
  const Host host = native_host();
  const std::vector<std::string> files = must(expand_folders(host, std::array{shared_path("corpus/characters")}));
  ASSERT_GT(files.size(), 30U);
  for (const std::string& file : files) {
    SCOPED_TRACE(file);
    const Asset artist = must(load_asset(host, file));
    Asset weighted = artist;
    must(auto_weights(weighted));
    EXPECT_TRUE(has_sound_weights(weighted));
    expect_other_shin_stays(artist, weighted, must(require_humanoid(artist)).map);
  }
}

TEST(CorpusSkeletons, NoAnimalIsTakenForABiped) {
  SINEW_NEEDS_SHARED();
  for (const std::string name :
       {"Trex.fbx", "bird-animations.glb", "dragon-animations.glb", "fox/Fox.gltf", "robot_arm.fbx",
        "snake-animations.glb", "spider-animations.glb", "unirig_giraffe.fbx"}) {
    const Result<FittedSkeleton> fitted = fit_skeleton(load_corpus("nonhumanoid/" + name));
    EXPECT_THAT(fitted ? "" : fitted.error().cause, ::testing::HasSubstr("no biped")) << name;
  }
}

}  // namespace
}  // namespace sinew::test
