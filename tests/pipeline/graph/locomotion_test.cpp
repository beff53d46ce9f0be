#include <gmock/gmock.h>

#include "graph/running.h"
#include "sinew/formats/graph_file.h"
#include "sinew/library/builtins.h"
#include "sinew/library/packs.h"
#include "sinew/motion/mirror.h"
#include "sinew/motion/travel.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/graph_binding.h"
#include "support/places.h"

namespace sinew::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsSupersetOf;

class Preset : public ::testing::Test {
 protected:
  Preset() { host.data_folder = folder_.path(); }

  std::vector<std::string> cast_of(Asset& character, const LocomotionOptions& options = {}) const {
    std::vector<std::string> cast;
    for (const LocomotionClip& clip : must(add_locomotion(host, character, options)).clips) {
      cast.push_back(clip.role + "=" + (clip.origin.empty() ? clip.clip : clip.origin));
    }
    return cast;
  }

  Host host = native_host();

 private:
  TemporaryFolder folder_;
};

TEST_F(Preset, AFreshHumanoidJumpsFallsAndLandsByHowItMoves) {
  Asset character = must(make_builtin("mannequin"));
  EXPECT_THAT(cast_of(character), ElementsAre("idle=builtin:idle", "walk=builtin:walk", "run=builtin:run",
                                              "jump=builtin:jump", "fall=builtin:fall"));
  const BoundGraph bound = must(bind_graph(character, must(read_graph(as_bytes(character.graph), "")), ""));
  EXPECT_TRUE(bound.warnings.empty());
  const auto log_of = [&](float speed_m_s, float take_off_m_s, bool trigger) {
    Running run(bound.graph.definition(), {bound.graph.clips().begin(), bound.graph.clips().end()});
    for (int frame = 0; frame < 240; ++frame) {
      const float vy_m_s = take_off_m_s - 9.81f * static_cast<float>(frame - 10) / 60;
      run.graph.observe(run.state, {{0, std::abs(vy_m_s) <= take_off_m_s ? vy_m_s : 0, speed_m_s}}, 1.0f / 60);
      run.set("jump", trigger && frame == 10 ? 1 : 0).step(1.0f / 60);
    }
    return run.log;
  };
  EXPECT_EQ(log_of(0, 4, false), "+Move -Move +Jump +Fall -Jump -Fall +Land +Move -Land ");
  EXPECT_EQ(log_of(3, 4, true), "+Move -Move +Jump +Fall -Jump -Fall +Move ");
  EXPECT_EQ(log_of(0, 0, true), "+Move -Move +Jump -Jump +Land +Move -Land ");
}

TEST_F(Preset, PicksClipsByMotionWhereNamesTellNothing) {
  Asset character = must(make_builtin("mannequin"));
  cast_of(character);
  std::ranges::reverse(character.clips);
  for (size_t i = 0; i < character.clips.size(); ++i) character.clips[i].name = "Take " + std::to_string(i);
  EXPECT_THAT(cast_of(character), IsSupersetOf({"idle=Take 4", "walk=Take 3", "run=Take 2"}));
}

TEST_F(Preset, BorrowedClipsAreNamedInTheCaseOfTheCharactersOwn) {
  Asset lent = must(make_builtin("mannequin"));
  cast_of(lent);
  // Each pair is a built-in, and the name under which the character has it.
  const auto names_beside = [&](const std::vector<std::pair<std::string, std::string>>& own) {
    Asset character = must(make_builtin("mannequin"));
    for (const auto& [builtin, name] : own) {
      character.clips.push_back(*must(find_clip(lent, builtin)));
      character.clips.back().name = name;
      character.clips.back().info.provenance.clear();
    }
    cast_of(character);
    EXPECT_TRUE(must(bind_graph(character, must(read_graph(as_bytes(character.graph), "")), "")).warnings.empty());
    std::string names;
    for (const Clip& clip : character.clips) names += clip.name + ";";
    return names;
  };
  EXPECT_EQ(names_beside({{"Walk", "walk"}}), "walk;idle;run;jump;fall;");
  EXPECT_EQ(names_beside({{"Walk", "Walk"}}), "Walk;Idle;Run;Jump;Fall;");
  EXPECT_EQ(names_beside({{"Walk", "take_12"}}), "take_12;Idle;Run;Jump;Fall;");
  // This "idle" travels, so another is borrowed.
  EXPECT_EQ(names_beside({{"Walk", "walk"}, {"Walk", "idle"}}), "walk;idle;idle (2);run;jump;fall;");
}

TEST_F(Preset, FindsFootfallsAndTravelWhicheverWayAClipWasMade) {
  Asset character = must(make_builtin("mannequin"));
  cast_of(character);
  const MotionRig rig = must(make_motion_rig(character));
  character.clips.push_back(make_moving(rig, *must(find_clip(character, "Walk"))));
  character.clips.back().name = "Walk on";
  character.clips.back().info = {};
  const BlendTree tree{.name = "T",
                       .parameter = "x",
                       .spacing = Spacing::kEven,
                       .children = {{{.clip = "Walk"}}, {{.clip = "Walk", .mirror = true}}, {{.clip = "Walk on"}}}};
  const BoundGraph bound = must(bind_graph(character, playing_tree({tree}), ""));
  const std::span<const ClipFacts> facts = bound.graph.clips();
  for (const ClipFacts& clip : facts) {
    ASSERT_EQ(clip.footfalls_s.size(), 2U) << clip.name;
    EXPECT_NEAR(clip.path.back().z_m - clip.path.front().z_m, facts[0].velocity_m_s.y * clip.duration_s, 0.01f)
        << clip.name;
  }
  // The built-in walk has its left foot down for the first 0.6 of a cycle.
  EXPECT_NEAR(facts[0].footfalls_s[0] / facts[0].duration_s, 0.3f, 0.05f);
  EXPECT_NEAR(facts[1].footfalls_s[0] / facts[1].duration_s, 0.8f, 0.05f);
  EXPECT_NEAR(facts[2].footfalls_s[0] / facts[2].duration_s, 0.3f, 0.05f);
  EXPECT_FALSE(travel_of(rig, bound.clips[2]).leaves);
}

TEST_F(Preset, TakesARealCharactersOwnClipsAndStrafesIfItCan) {
  SINEW_NEEDS_SHARED();
  Asset knight = load_corpus("characters/kaykit/Knight.glb");
  EXPECT_THAT(cast_of(knight), IsSupersetOf({"idle=Idle", "walk=Walking_A", "run=Running_A", "jump=Jump_Start",
                                             "fall=Jump_Idle", "land=Jump_Land", "strafe=Running_Strafe_Left",
                                             "strafe=Running_Strafe_Right", "back=Walking_Backwards"}));
  const BoundGraph bound = must(bind_graph(knight, must(read_graph(as_bytes(knight.graph), "")), ""));
  Running run(bound.graph.definition(), {bound.graph.clips().begin(), bound.graph.clips().end()});
  run.graph.observe(run.state, {kLeft * 3}, 0);
  EXPECT_GT(run.step(0).work("Running_Strafe_Left").weight, 0.5f);

  Asset fox = load_corpus("nonhumanoid/fox/Fox.gltf");
  EXPECT_THAT(cast_of(fox), ElementsAre("idle=Survey", "walk=Walk", "run=Run"));
}

}  // namespace
}  // namespace sinew::test
