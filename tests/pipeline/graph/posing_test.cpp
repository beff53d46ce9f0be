#include <atomic>
#include <cstdlib>

#include "graph/running.h"
#include "sinew/formats/graph_file.h"
#include "sinew/graph/animator.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/library/builtins.h"
#include "sinew/pipeline/graph_binding.h"

namespace {
std::atomic<size_t> allocations = 0;
}

[[gnu::noinline]] void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

namespace sinew::test {
namespace {

// The mannequin with two morphs, and clips that each twist a few bones by plain angles.
class GraphPosing : public ::testing::Test {
 protected:
  GraphPosing() {
    const auto face = static_cast<int>(std::ranges::find(model_.nodes, 0, &Node::mesh) - model_.nodes.begin());
    model_.meshes[0].morph_names = {"smile", "blink"};
    model_.clips = {twisting("Arms", {Bone::kLeftUpperArm, Bone::kRightUpperArm}, 40, 40),
                    twisting("Nod", {Bone::kHead}, 20, 20),
                    twisting("All", {Bone::kLeftUpperArm, Bone::kRightUpperArm, Bone::kHead}, -20, -20),
                    twisting("Sweep", {Bone::kHead}, 10, 30),
                    {"Smile", 1, {{face, TrackPath::kMorphWeights, Interpolation::kLinear, {0}, {1, 0}}}},
                    {"Blink", 1, {{face, TrackPath::kMorphWeights, Interpolation::kLinear, {0}, {0, 0.8f}}}}};
  }

  void load(const std::string& members) {
    model_.graph = R"({"parameters": [{"name": "a"}, {"name": "b"}], )" + members + "}";
    const HumanoidRig rig = must(make_rig(model_, *model_.declared_map));
    Warnings warnings;
    bytes_ = must(pack_graph(model_, must(pack_character(model_, {.rig = &rig})), {.error_mm = 0.01f}, warnings));
    pose.emplace(must(PackedCharacter::load(bytes_)));
    animator.emplace(must(Animator::load(pose->character())));
  }

  void show(float step_s, float a = 0, float b = 0) {
    animator->set("a", a);
    animator->set("b", b);
    animator->step(step_s);
    animator->pose(*pose);
  }

  float twist_deg(Bone bone) const {
    const int joint = pose->character().joint_of(bone);
    return degrees(twist_angle(inverse(pose->character().rest(joint).rotation) * pose->rotation(joint), kUp));
  }

  // Blending quaternions in a straight line is up to half a degree from blending these angles.
  static constexpr float kNearDeg = 0.6f;
  std::optional<LocalPose> pose;
  std::optional<Animator> animator;

 private:
  Clip twisting(std::string name, const std::vector<Bone>& bones, float from_deg, float to_deg) const {
    Clip clip{std::move(name), 1};
    for (const Bone bone : bones) {
      const int node = (*model_.declared_map)[bone];
      const auto turned = [&](float angle_deg) {
        return model_.nodes[node].rest.rotation * axis_angle(kUp, radians(angle_deg));
      };
      clip.tracks.push_back(make_track(node, std::vector{0.0f, 1.0f}, std::vector{turned(from_deg), turned(to_deg)}));
    }
    return clip;
  }

  Asset model_ = must(make_builtin("mannequin"));
  Bytes bytes_;
};

TEST_F(GraphPosing, ADirectTreeAddsUpAndFillsFromTheDefaults) {
  load(R"("trees": [{"name": "T", "type": "direct", "children": [{"clip": "Arms", "parameter": "a"},
           {"clip": "Nod", "parameter": "b"}, {"clip": "Smile", "parameter": "a"}, {"clip": "Blink", "parameter": "b"}]}],
          "layers": [{"states": [{"name": "S", "tree": "T"}]}])");
  show(0, 0.5f, 1.25f);
  EXPECT_NEAR(twist_deg(Bone::kLeftUpperArm), 20, kNearDeg);
  EXPECT_NEAR(twist_deg(Bone::kHead), 20, kNearDeg);
  EXPECT_NEAR(pose->morph_weights()[0], 0.5f, 0.005f);
  EXPECT_NEAR(pose->morph_weights()[1], 1, 0.005f);
  show(0);
  EXPECT_NEAR(twist_deg(Bone::kHead), 0, 0.01f);
}

TEST_F(GraphPosing, ALayerChangesOnlyWhatItAnimatesAndItsMaskAllows) {
  load(R"("layers": [{"states": [{"name": "S", "clip": "All"}]}, {"states": [{"name": "S", "clip": "Smile"}]},
           {"states": [{"name": "S", "clip": "Blink"}], "weight": 0.5},
           {"states": [{"name": "Off", "transitions": [{"to": "On", "when": ["a"], "fade": 1}]}, {"name": "On", "clip": "Arms"}],
            "mask": {"parts": ["leftArm", "head"]}}])");
  show(0);
  EXPECT_NEAR(twist_deg(Bone::kLeftUpperArm), -20, kNearDeg) << "An empty state lets the layers below through";
  show(0.5f, 1);
  EXPECT_NEAR(twist_deg(Bone::kLeftUpperArm), 10, kNearDeg);
  EXPECT_NEAR(twist_deg(Bone::kRightUpperArm), -20, kNearDeg);
  EXPECT_NEAR(twist_deg(Bone::kHead), -20, kNearDeg);
  EXPECT_NEAR(pose->morph_weights()[0], 1, 0.005f);
  EXPECT_NEAR(pose->morph_weights()[1], 0.4f, 0.005f);
}

TEST_F(GraphPosing, AnAdditiveLayerCountsFromItsFirstFrameOrFromRest) {
  for (const auto& [blend, added_deg] : {std::pair("additive", 10.0f), std::pair("additiveFromRest", 20.0f)}) {
    load(R"("layers": [{"states": [{"name": "S", "clip": "All"}]},
             {"states": [{"name": "S", "clip": "Sweep"}], "weightParameter": "a", "blend": ")" +
         std::string(blend) + "\"}]");
    show(0.5f, 0.5f);
    EXPECT_NEAR(twist_deg(Bone::kHead), -20 + added_deg / 2, kNearDeg) << blend;
  }
}

TEST_F(GraphPosing, AnInterruptedFadeGoesOnFromThePoseThatItHad) {
  load(R"("layers": [{"states": [{"name": "A", "clip": "All", "transitions": [{"to": "B", "when": ["a"], "fade": 1}]},
           {"name": "B", "clip": "Arms"}, {"name": "C", "clip": "Nod"}], "anyState": [{"to": "C", "when": ["b"], "fade": 1}]}])");
  show(0.75f, 1);
  EXPECT_NEAR(twist_deg(Bone::kLeftUpperArm), 25, kNearDeg);
  show(0.5f, 0, 1);
  EXPECT_NEAR(twist_deg(Bone::kLeftUpperArm), 12.5f, kNearDeg);
}

TEST_F(GraphPosing, AnInertialTransitionKeepsPoseAndVelocityAndPlaysOneClip) {
  load(
      R"("layers": [{"states": [{"name": "A", "clip": "Sweep", "transitions": [{"to": "B", "when": ["a"], "fade": 0.5, "inertial": true}]},
           {"name": "B", "clip": "All"}]}])");
  show(0.5f);
  const float before_deg = twist_deg(Bone::kHead);
  show(0.001f, 1);
  EXPECT_EQ(animator->frame().clips().size(), 1U);
  EXPECT_NEAR((twist_deg(Bone::kHead) - before_deg) / 0.001f, 20, 2) << "degrees a second";
  show(0.48f);
  EXPECT_NEAR(twist_deg(Bone::kHead), -20, 0.05f);
}

TEST_F(GraphPosing, ClipsPlayByNameWithNoGraph) {
  load(R"("layers": [{"states": [{"name": "A", "clip": "All"}, {"name": "B", "clip": "Arms"}]}])");
  animator.emplace(must(Animator::of_clips(pose->character(), must(load_graph_clips(pose->character())))));
  show(0);
  EXPECT_FALSE(animator->play("Missing"));
  EXPECT_TRUE(animator->play("Arms", 1));
  show(0.5f);
  EXPECT_NEAR(twist_deg(Bone::kLeftUpperArm), 10, kNearDeg);
}

TEST_F(GraphPosing, WildInputsLeaveASoundPoseAndNothingAllocates) {
  load(
      R"("trees": [{"name": "T", "type": "direct", "children": [{"clip": "Sweep", "parameter": "a"}, {"clip": "Smile", "parameter": "b"}]}],
          "layers": [{"states": [{"name": "A", "tree": "T", "speedParameter": "b", "transitions": [{"to": "B", "when": ["a"], "inertial": true}]},
                                 {"name": "B", "clip": "Arms", "mirror": true, "transitions": [{"to": "A", "when": ["b"]}]}]},
                     {"states": [{"name": "S", "tree": "T"}], "blend": "additive"}],
          "events": [{"clip": "Sweep", "time": 0.1, "name": "tick"}])");
  const std::array values{0.0f, 0.02f, NAN, 1e38f, -INFINITY};
  const size_t before = allocations;
  bool is_sound = true;
  for (size_t i = 0; i < 125; ++i) {
    show(values[i % 5], values[i / 5 % 5], values[i / 25]);
    for (size_t joint = 0; joint < pose->character().joint_count(); ++joint) {
      const Transform local = pose->transform(joint);
      is_sound = is_sound && std::abs(dot(local.rotation, local.rotation) - 1) < 1e-3f && length(local.translation) < 2;
    }
    is_sound = is_sound && std::isfinite(pose->morph_weights()[0]);
  }
  EXPECT_EQ(allocations - before, 0U);
  EXPECT_TRUE(is_sound);
}

}  // namespace
}  // namespace sinew::test
