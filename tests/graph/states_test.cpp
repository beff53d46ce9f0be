#include <gmock/gmock.h>

#include <limits>
#include <random>

#include "graph/running.h"
#include "sinew/graph/check.h"

namespace sinew::test {
namespace {

GraphDefinition with_states(std::vector<MachineState> states) {
  return {.parameters = {{"p", ParameterType::kYesNo},
                         {"q", ParameterType::kYesNo},
                         {"go", ParameterType::kTrigger},
                         {"n"}},
          .layers = {layer_of(std::move(states))}};
}

TEST(States, TheFirstTransitionWhoseConditionsAllHoldIsTaken) {
  GraphTransition both = when("p", "B");
  both.route.conditions.push_back({"n", Comparison::kGreater, 2});
  GraphDefinition graph =
      with_states({clip_state("A", {both, when("p", "C")}), clip_state("B"), clip_state("C"), clip_state("D")});
  graph.layers[0].any_state = {when("q", "D")};
  EXPECT_EQ(Running(graph).set("n", 3).step(0).now(), "A");
  EXPECT_EQ(Running(graph).set("p").set("n", 3).step(0).now(), "B");
  EXPECT_EQ(Running(graph).set("p").set("n", 2).step(0).now(), "C");
  EXPECT_EQ(Running(graph).set("p").set("q").step(0).step(1).step(1).log, "+A -A +D ")
      << "Any State goes first, and once";
}

TEST(States, AFadeIsLinearAndBothStatesPlayOn) {
  GraphTransition fade{.route = {"B", {{"p"}}}, .fade = 0.25f, .relative_fade = true, .offset = 0.5f};
  Running run(with_states({clip_state("A", {fade}), clip_state("B")}), {{"A", 4}});
  run.step(1).set("p").step(0.25f);
  EXPECT_FLOAT_EQ(run.work("A").weight, 0.75f);
  EXPECT_FLOAT_EQ(run.work("A").time_s, 1.25f);
  EXPECT_FLOAT_EQ(run.work("B").time_s, 0.75f);
  EXPECT_EQ(run.log, "+A +B ");
  EXPECT_EQ(run.step(0.75f).log, "+A +B -A ");
  EXPECT_EQ(run.frame.clips().size(), 1U);
}

TEST(States, AnExitTimeIsAnEdgeThatRecursUpToOneAndComesOnceAbove) {
  GraphDefinition graph = with_states({clip_state("A", {when("p", "B")}), clip_state("B")});
  std::optional<float>& exit_time = graph.layers[0].machine.states[0].transitions[0].exit_time;
  exit_time = 0.5f;
  Running run(graph);
  EXPECT_EQ(run.step(0.6f).set("p").step(0.8f).now(), "A");
  EXPECT_NEAR(run.step(0.3f).work("B").time_s, 0.2f, 1e-6) << "It is taken in the middle of the step";
  exit_time = 0;
  EXPECT_EQ(Running(graph).set("p").step(0.9f).now(), "A");
  exit_time = 2.5f;
  EXPECT_EQ(Running(graph).set("p").step(2.4f).now(), "A");
  EXPECT_EQ(Running(graph).set("p").step(2.6f).now(), "B");
  EXPECT_EQ(Running(graph).step(2.6f).set("p").step(9).now(), "A");
}

TEST(States, ATriggerWaitsUntilItIsTakenAndEveryLayerSeesIt) {
  GraphDefinition graph = with_states({clip_state("A", {when("p", "B")}), clip_state("B", {when("go", "A")})});
  graph.layers.push_back(graph.layers[0]);
  Running run(graph);
  EXPECT_EQ(run.set("go").step(1).set("p").step(1).now(), "B");
  run.set("p", 0).step(1);
  EXPECT_EQ(run.now(0), "A");
  EXPECT_EQ(run.now(1), "A");
  EXPECT_EQ(run.set("p").step(1).step(1).now(), "B");
}

TEST(States, InterruptionSaysWhoseTransitionsCutAFadeShort) {
  const auto after = [](Interruption by, bool ordered = false) {
    GraphTransition fade = when("p", "B", 1);
    fade.interruption = by;
    fade.ordered = ordered;
    Running run(with_states({clip_state("A", {fade, when("q", "S", 1)}), clip_state("B", {when("q", "D", 1)}),
                             clip_state("S"), clip_state("D")}));
    run.set("p").step(0.5f).set("q").step(0.25f);
    EXPECT_EQ(run.frame.layers()[0].held, run.now() == "B" ? 0 : 0.75f);
    return std::string(run.now());
  };
  EXPECT_EQ(after(Interruption::kNever), "B");
  EXPECT_EQ(after(Interruption::kSource), "S");
  EXPECT_EQ(after(Interruption::kDestination), "D");
  EXPECT_EQ(after(Interruption::kSourceFirst), "S");
  EXPECT_EQ(after(Interruption::kDestinationFirst), "D");
  EXPECT_EQ(after(Interruption::kSource, true), "B");
}

TEST(States, ASubMachineIsEnteredAndLeftByItsRoutes) {
  GraphDefinition graph = with_states({clip_state("A", {when("go", "M")}), clip_state("After")});
  const GraphTransition out = when("go", std::string(kExitState));
  graph.layers[0].machine.machines = {{.name = "M",
                                       .entry = {{"Y", {{"p"}}}},
                                       .exits = {{"After", {{"q"}}}},
                                       .states = {clip_state("X", {out}), clip_state("Y", {out})}}};
  Running run(graph);
  EXPECT_EQ(run.set("go").step(0).now(), "X");
  EXPECT_EQ(run.set("go").step(0).now(), "A");
  EXPECT_EQ(run.set("p").set("go").step(0).now(), "Y");
  EXPECT_EQ(run.set("q").set("go").step(0).now(), "After");
}

TEST(States, PlayFadesToAStateAndLeavesALoopThatIsPlayingAlone) {
  Running run(with_states({clip_state("A"), clip_state("B")}));
  run.step(0);
  for (int i = 0; i < 3; ++i) {
    run.graph.play(run.state, run.graph.find_state("B"), 1);
    run.step(0.25f);
  }
  EXPECT_FLOAT_EQ(run.work("B").weight, 0.75f);
  EXPECT_FLOAT_EQ(run.work("B").time_s, 0.75f);
}

GraphDefinition observing() {
  return {.from_motion = true,
          .parameters = {{"speed"}, {"vy"}, {"grounded", ParameterType::kYesNo, 1}, {"strafe"}, {"forward"}}};
}

TEST(Observing, GivesTheVelocityAsTheCharacterSeesIt) {
  Running run(observing());
  run.graph.observe(run.state, {{3, 1, 4}, radians(90.0f), false}, 0.1f);  // Facing +X, so +Z is to its right.
  EXPECT_THAT(run.state.values, ::testing::Pointwise(::testing::FloatNear(1e-5f), std::vector<float>{5, 1, 0, 4, 3}));
  GraphDefinition manual = observing();
  manual.from_motion = false;
  Running off(manual);
  off.graph.observe(off.state, {{3, 1, 4}}, 0.1f);
  EXPECT_EQ(off.state, off.graph.start());
}

TEST(Observing, AJumpIsAirborneThroughItsApexAndASlopeIsNot) {
  constexpr float kStepS = 1.0f / 60;
  Running run(observing());
  const auto is_grounded = [&](float vy_m_s) {
    run.graph.observe(run.state, {{0, vy_m_s, 5}}, kStepS);
    return run.state.values[2] == 1;
  };
  for (const float slope_m_s : {0.0f, 2.0f, 2.0f, 2.0f, 0.0f, -2.0f, -2.0f, 0.0f}) EXPECT_TRUE(is_grounded(slope_m_s));
  is_grounded(4);
  for (int i = 1; i < 48; ++i) EXPECT_FALSE(is_grounded(4 - 9.81f * kStepS * static_cast<float>(i))) << i;
  EXPECT_TRUE(is_grounded(0));
  for (int i = 1; i < 8; ++i) is_grounded(-9.81f * kStepS * static_cast<float>(i));
  EXPECT_FALSE(is_grounded(-1.3f)) << "It has walked off a ledge";
}

// A graph with something of everything, and inputs from a seed.
class Replay : public ::testing::Test {
 protected:
  static GraphDefinition busy_graph() {
    GraphTransition inertial{.route = {"Only", {{"go"}}}, .inertial = true};
    GraphTransition timed{
        .route = {"B"}, .exit_time = 0.6f, .keep_step = true, .interruption = Interruption::kSourceFirst};
    GraphDefinition graph =
        playing_tree({{.name = "T",
                       .type = BlendType::kFreeformDirectional,
                       .parameter = "x",
                       .parameter_y = "y",
                       .match_speed = true,
                       .children = {{.motion = {.tree = "D"}},
                                    {.motion = {.clip = "A"}, .position = {0, 1}},
                                    {.motion = {.clip = "B", .speed = -1}, .position = {1, 0}}}},
                      {.name = "D",
                       .type = BlendType::kDirect,
                       .children = {{.motion = {.clip = "A", .speed = 0}, .parameter = "x"}, {.parameter = "y"}}}});
    graph.parameters = {{"x", ParameterType::kNumber, 0, 0.1f}, {"y"}, {"go", ParameterType::kTrigger}};
    std::vector<MachineState>& states = graph.layers[0].machine.states;
    states[0].transitions = {timed, when("go", "B", 0.3f)};
    states.push_back(clip_state("B", {inertial, {.route = {"Only"}, .fade = 0, .exit_time = 1}}));
    states.back().speed_parameter = "y";
    graph.layers.push_back(graph.layers[0]);
    return graph;
  }

  static Running start() {
    return Running(busy_graph(),
                   {{"A", 0.8f, {0, 1}, {{}, {0.1f, 0.3f, 0.2f}, {0.3f, 0.8f, 0.5f}}, {0.1f, 0.6f}, {{0.3f, "step"}}},
                    {"B", 1.1f, {0, 2}, {{}, {0, 2.2f}}, {0.9f, 1.4f}}});
  }

  static void drive(Running& run, uint32_t seed, std::span<const float> values) {
    std::mt19937 dice(seed);
    const auto pick = [&] { return values[dice() % values.size()]; };
    run.set("x", pick()).set("y", pick());
    if (dice() % 4 == 0) run.set("go");
    run.step(pick() / 8);
  }
};

TEST_F(Replay, FromASavedStateGivesIdenticalBits) {
  const std::vector<float> values{0, 0.13f, 0.5f, -0.7f, 1, 1.9f};
  Running first = start();
  for (uint32_t saved_at = 0; saved_at < 600; saved_at += 20) {
    Running peer = start();
    peer.state = must(peer.graph.restore(first.graph.save(first.state)));
    for (uint32_t i = saved_at; i < saved_at + 20; ++i) {
      drive(first, i, values);
      drive(peer, i, values);
      ASSERT_EQ(peer.graph.save(peer.state), first.graph.save(first.state)) << i;
      ASSERT_TRUE(std::ranges::equal(peer.frame.clips(), first.frame.clips())) << i;
      ASSERT_TRUE(std::ranges::equal(peer.frame.events(), first.frame.events())) << i;
      ASSERT_EQ(peer.frame.root_motion(), first.frame.root_motion()) << i;
    }
  }
  EXPECT_THAT(first.log, ::testing::AllOf(::testing::HasSubstr("-B"), ::testing::HasSubstr("!step")));
}

TEST_F(Replay, WildInputsLeaveSoundWork) {
  using Floats = std::numeric_limits<float>;
  const std::vector<float> values{0,     0.4f, Floats::quiet_NaN(), Floats::infinity(), Floats::max(), Floats::lowest(),
                                  1e-42f};
  Running run = start();
  for (uint32_t i = 0; i < 200; ++i) {
    drive(run, i, values);
    for (const ClipWork& work : run.frame.clips()) {
      ASSERT_TRUE(work.time_s >= 0 && work.time_s <= 1.1f && work.weight >= 0 && std::isfinite(work.weight + work.rate))
          << i;
    }
    const RootStep root = run.frame.root_motion();
    ASSERT_TRUE(std::isfinite(root.x_m) && std::isfinite(root.z_m) && std::isfinite(root.turn_rad)) << i;
    ASSERT_EQ(must(run.graph.restore(run.graph.save(run.state))), run.state) << i;
  }
}

TEST_F(Replay, ADamagedStateIsRefusedOrHarmless) {
  Running run = start();
  const Bytes saved = run.graph.save(run.set("go").step(0.1f).state);
  EXPECT_EQ(error_of(Running(observing()).graph.restore(saved)).code, ErrorCode::kMismatch);
  for (size_t i = 0; i < saved.size(); ++i) {
    EXPECT_FALSE(run.graph.restore(ByteView(saved).first(i)));
    Bytes damaged = saved;
    damaged[i] ^= 0x41U;
    const Result<GraphState> state = run.graph.restore(damaged);
    if (!state) continue;
    run.state = *state;
    for (const ClipWork& work : run.step(0.1f).frame.clips())
      EXPECT_TRUE(std::isfinite(work.time_s + work.weight)) << i;
  }
}

std::string findings_in(const GraphDefinition& graph) {
  const std::vector<ClipFacts> clips{{"A"}, {"B"}};
  const GraphFindings findings = check_graph(graph, &clips, "g.json");
  std::string text;
  for (const Error& error : findings.errors) text += "error " + error.place + ": " + error.cause + ";";
  for (const Warning& warning : findings.warnings) text += "warning " + warning.place + ": " + warning.cause + ";";
  EXPECT_EQ(Graph::compile(graph, clips).has_value(), findings.errors.empty());
  return text;
}

TEST(GraphCheck, NamesTheNodeOfEachFault) {
  const GraphDefinition sound =
      playing_tree({{.name = "T", .parameter = "x", .children = {at_threshold("A", 0), at_threshold("B", 1)}}});
  const auto after = [&](auto change) {
    GraphDefinition graph = sound;
    change(graph.trees[0], graph.layers[0].machine);
    return findings_in(graph);
  };
  EXPECT_EQ(findings_in(sound), "");
  EXPECT_EQ(after([](auto& tree, auto&) { tree.parameter = "z"; }), R"(error tree "T": there is no parameter "z";)");
  EXPECT_EQ(after([](auto& tree, auto&) { tree.children[1].motion.clip = "C"; }),
            R"(error tree "T", child 2: there is no clip "C";)");
  EXPECT_EQ(after([](auto& tree, auto&) { tree.children[1].motion = {.tree = "T"}; }),
            R"(error tree "T": it contains itself, by the cycle "T" > "T";)");
  EXPECT_EQ(after([](auto& tree, auto&) { tree.children[1].threshold = 0; }),
            R"(warning tree "T": children 1 and 2 have equal thresholds;)");
  EXPECT_EQ(after([](auto& tree, auto&) { tree.children[1].threshold = NAN; }),
            R"(error tree "T", child 2: "threshold" is out of range;)");
  EXPECT_EQ(after([](auto& tree, auto&) {
              tree = {"T", BlendType::kFreeformDirectional, "x", "y"};
              tree.children = {{.position = {0, 1}}};
            }),
            R"(warning tree "T": this Freeform Directional tree has no centre;)");
  EXPECT_EQ(after([](auto&, auto& machine) { machine.states.push_back({"Lost"}); }),
            R"(warning layer 1, state "Lost": this state is unreachable;)");
  EXPECT_EQ(after([](auto&, auto& machine) { machine.states[0].transitions = {when("x", "Gone")}; }),
            R"(error layer 1, state "Only": there is no state "Gone" in this layer;)");
}

TEST(GraphCheck, RefusesTreesThatMultiplyOrNestWithoutBound) {
  for (const int depth : {25, 500}) {
    std::vector<BlendTree> trees;
    for (int i = 0; i < depth; ++i) {
      const GraphMotion next{.tree = i + 1 < depth ? "T" + std::to_string(i + 1) : ""};
      trees.push_back({.name = "T" + std::to_string(i), .parameter = "x", .children = {{next, 0}, {next, 1}}});
    }
    EXPECT_EQ(error_of(Graph::compile(playing_tree(trees), {})).code, ErrorCode::kLimitExceeded);
  }
}

}  // namespace
}  // namespace sinew::test
