#include "formats/unity/tiny_project.h"
#include "sinew/graph/check.h"

namespace sinew::test {
namespace {

class UnityLayers : public TinyUnityProject {
 protected:
  // A mask with the forearm on and the hand off.
  UnityImport import_masked(const std::string& parts) {
    layer = "m_Mask: {fileID: 9}";
    return must(import(one_state() + object(319, 9,
                                            "m_Mask: '" + parts +
                                                "', m_Elements: [{m_Path: '', m_Weight: 1}, {m_Path: Arm/Forearm/Hand, "
                                                "m_Weight: 0}, {m_Path: Arm/Forearm, m_Weight: 1}]")));
  }

  UnityImport import_transitions(const std::string& first, const std::string& second) const {
    return must(import(one_state("m_Transitions: [{fileID: 3}, {fileID: 4}]") + object(1101, 3, first) +
                       object(1101, 4, second)));
  }
};

// `m_Mask` as Unity writes it, from a digit for each value of `AvatarMaskBodyPart`: the root, the body, the head,
// two legs, two arms, two sets of fingers and four IK goals.
std::string mask_digits(std::string_view switches) {
  std::string digits;
  for (const char on : switches) digits.append("0").append(1, on).append("000000");
  return digits;
}

TEST_F(UnityLayers, AMasksPartsComeInUnitysOrder) {
  using enum BodyPart;
  EXPECT_EQ(import_masked(mask_digits("0110011110011")).definition.layers.at(0).mask,
            (LayerMask{{kBody, kHead, kLeftArm, kRightArm, kLeftFingers, kRightFingers, kMorphs}}));
  EXPECT_EQ(import_masked(mask_digits("1001001101000")).definition.layers.at(0).mask,
            (LayerMask{{kRoot, kLeftLeg, kRightArm, kLeftFingers, kMorphs}}));
}

TEST_F(UnityLayers, ATransformIsOnAboveHalfWeight) {
  layer = "m_Mask: {fileID: 9}";
  const std::string mask = object(319, 9, "m_Elements: [{m_Path: A, m_Weight: 0.5}, {m_Path: B, m_Weight: 0.6}]");
  EXPECT_EQ(must(import(one_state() + mask)).definition.layers.at(0).mask, (LayerMask{{BodyPart::kMorphs}, {"B"}}));
}

// A mask made for a generic rig leaves every part on.
TEST_F(UnityLayers, AMaskThatChoosesNoBodyPartsIsItsTransforms) {
  for (const std::string& parts : {mask_digits("1111111111111"), mask_digits("0000000000000"), std::string()}) {
    EXPECT_EQ(import_masked(parts).definition.layers.at(0).mask, (LayerMask{{BodyPart::kMorphs}, {"Forearm"}}));
  }
}

TEST_F(UnityLayers, AMaskOfBothKindsKeepsItsPartsAndSaysSo) {
  const UnityImport done = import_masked(mask_digits("0010000000000"));
  EXPECT_EQ(done.definition.layers.at(0).mask, (LayerMask{{BodyPart::kHead, BodyPart::kMorphs}}));
  EXPECT_THAT(notes_of(done), ::testing::HasSubstr("both body parts and transforms"));
}

TEST_F(UnityLayers, AMaskThatIsLostOrIsNoMaskLeavesTheWholeBody) {
  for (const char* mask : {"m_Mask: {fileID: 31900000, guid: abc}", "m_Mask: {fileID: 2}"}) {
    layer = mask;
    const UnityImport done = must(import(one_state()));
    EXPECT_EQ(done.definition.layers.at(0).mask, std::nullopt);
    EXPECT_THAT(notes_of(done), ::testing::HasSubstr("whole body"));
  }
}

TEST_F(UnityLayers, ASoloSilencesItsSiblings) {
  const UnityImport done = import_transitions(
      "m_IsExit: 1, m_HasExitTime: 1",
      "m_Solo: 1, m_IsExit: 1, m_Conditions: [{m_ConditionMode: 6, m_ConditionEvent: x, m_EventTreshold: 3}]");
  ASSERT_EQ(first_state(done).transitions.size(), 1U);
  EXPECT_EQ(first_state(done).transitions[0].route, (GraphRoute{"(exit)", {{"x", Comparison::kEqual, 3}}}));
  EXPECT_THAT(notes_of(done), ::testing::HasSubstr("solo"));
}

TEST_F(UnityLayers, TransitionsWithNoCauseOrAnUnknownOneAreLeftOut) {
  const UnityImport done =
      import_transitions("m_IsExit: 1", "m_IsExit: 1, m_Conditions: [{m_ConditionMode: 99, m_ConditionEvent: x}]");
  EXPECT_TRUE(first_state(done).transitions.empty());
  EXPECT_THAT(notes_of(done), ::testing::HasSubstr("neither a condition nor an exit time"));
  EXPECT_THAT(notes_of(done), ::testing::HasSubstr("unknown kind of condition"));
}

TEST_F(UnityLayers, GoingToTheLayersOwnMachineIsLeavingIt) {
  const UnityImport done =
      import_transitions("m_DstStateMachine: {fileID: 1}, m_HasExitTime: 1", "m_IsExit: 1, m_HasExitTime: 1");
  EXPECT_EQ(first_state(done).transitions.at(0), first_state(done).transitions.at(1));
}

TEST_F(UnityLayers, AnActiveParameterTakesThePlaceOfTheFixedValue) {
  const std::string fixed = "m_Mirror: 1, m_CycleOffset: 0.25, m_MirrorParameter: x, m_CycleOffsetParameter: x";
  EXPECT_EQ(first_state(must(import(one_state(fixed)))), (MachineState{"A", {.cycle_offset = 0.25f, .mirror = true}}));
  EXPECT_EQ(
      first_state(must(import(one_state(fixed + ", m_MirrorParameterActive: 1, m_CycleOffsetParameterActive: 1")))),
      (MachineState{.name = "A", .offset_parameter = "x", .mirror_parameter = "x"}));
}

TEST_F(UnityLayers, TagsAndScriptsAreListedWhereTheyAre) {
  EXPECT_THAT(notes_of(must(import(one_state("m_Tag: Busy")))), ::testing::HasSubstr(R"("A": these have tags)"));
  const std::string scripts = R"(layer "Base": these have scripts)";
  EXPECT_THAT(notes_of(must(import(object(1107, 1, "m_StateMachineBehaviours: [{fileID: 5}]")))),
              ::testing::HasSubstr(scripts));
  layer = "m_Behaviours: [{m_State: {fileID: 2}}]";
  EXPECT_THAT(notes_of(must(import(one_state()))), ::testing::HasSubstr(scripts));
}

TEST_F(UnityLayers, OneSyncedToALayerThatIsGonePlaysItsOwnMachine) {
  layer = "m_SyncedLayerIndex: 4";
  EXPECT_EQ(first_state(must(import(one_state()))).name, "A");
}

TEST_F(UnityLayers, EachMachineComesOnceAndHasItsOwnExits) {
  const UnityImport done =
      must(import(object(1107, 1,
                         "m_ChildStateMachines: [{m_StateMachine: {fileID: 2}}, {m_StateMachine: {fileID: 3}}, "
                         "{m_StateMachine: {fileID: 2}}, {m_StateMachine: {fileID: 1}}], "
                         "m_StateMachineTransitions: [{first: {fileID: 3}, second: [{fileID: 4}]}]") +
                  object(1107, 2, "m_Name: Ground") + object(1107, 3, "m_Name: Air") +
                  object(1109, 4, "m_DstStateMachine: {fileID: 2}")));
  EXPECT_EQ(done.definition.layers.at(0).machine.machines,
            (std::vector<StateMachine>{{.name = "Ground"}, {.name = "Air", .exits = {{"Ground"}}}}));
}

TEST_F(UnityLayers, TheNestingOfMachinesIsLimited) {
  std::string machines;
  for (int id = 1; id <= static_cast<int>(kDeepestGraph) + 2; ++id) {
    machines += object(1107, id, "m_ChildStateMachines: [{m_StateMachine: {fileID: " + std::to_string(id + 1) + "}}]");
  }
  EXPECT_THAT(error_of(import(machines)).cause, ::testing::HasSubstr("too deep"));
}

}  // namespace
}  // namespace sinew::test
