#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>

#include "core/text.h"
#include "humanoid/mapping/families.h"
#include "humanoid/mapping/outline.h"
#include "sinew/asset/pose.h"
#include "sinew/humanoid/mapping.h"
#include "support/results.h"

namespace sinew::test {

void PrintTo(const RigFamily& family, std::ostream* out) { *out << family.name; }

namespace {

using ::testing::HasSubstr;

std::vector<Build> every_build(bool numbered) {
  std::vector<Build> builds;
  for (const bool skinned : {true, false}) {
    builds.push_back({.skinned = skinned, .numbered = numbered});
    builds.push_back({.skinned = skinned, .arms_down_deg = 45, .shuffled = true, .numbered = numbered});
    builds.push_back({.skinned = skinned, .arms_down_deg = 80, .misplaced = true, .numbered = numbered});
    builds.push_back({skinned, 30, true, true, true, numbered});
  }
  return builds;
}

// Each distinct fault, with the builds that show it. Empty if there is none.
template <typename Agrees>
std::string faults_in(std::string_view outline, const std::vector<Build>& builds, Agrees agrees) {
  std::map<std::string, std::vector<std::string>> faults;
  for (const Build& build : builds) {
    const OutlinedRig rig = build_outline(outline, build);
    Build named = build;
    named.numbered = false;
    const Asset names = build_outline(outline, named).asset;
    const auto label = [&](int node) { return node == kNone ? "unmapped" : node_label(names, node); };
    const Result<Mapping> found = require_humanoid(rig.asset);
    std::string fault = found ? "" : found.error().cause;
    for (const Bone bone : kAllBones) {
      if (!found || agrees(rig, found->map, bone, build)) continue;
      fault += fmt::format("{} is {}, not {}; ", name_of(bone), label(found->map[bone]), label(rig.map[bone]));
    }
    if (!fault.empty()) faults[fault].push_back(describe(build));
  }
  std::string text;
  for (const auto& [fault, where] : faults)
    text += fmt::format("\n{} ({} builds, first: {})", fault, where.size(), where.front());
  return text;
}

bool is_same_joint(const OutlinedRig& rig, const HumanoidMap& found, Bone bone, const Build&) {
  return found[bone] == rig.map[bone];
}

// With no names, two joints in one place cannot be told apart, nor the joints of the spine from
// each other, nor (with no skin either) a last bone from an end point.
bool is_same_place(const OutlinedRig& rig, const HumanoidMap& found, Bone bone, const Build& build) {
  const bool in_limb = is_required(bone) && side_of(bone) != Side::kMiddle;
  const bool whole_hand = rig.map.has(Bone::kLeftLittleDistal) && is_finger(bone);
  if (!in_limb && bone != Bone::kHips && !(build.skinned && (bone == Bone::kHead || whole_hand))) return true;
  if (!found.has(bone)) return false;
  const std::vector<Affine> placed = rest_matrices(rig.asset);
  return distance(placed[found[bone]].translation, placed[rig.map[bone]].translation) < 1e-3f;
}

class EveryFamily : public ::testing::TestWithParam<RigFamily> {};

TEST_P(EveryFamily, MapsEveryBoneAndNothingElse) {
  const std::string faults = faults_in(GetParam().outline, every_build(false), is_same_joint);
  EXPECT_TRUE(faults.empty()) << faults;
}

TEST(Detection, FindsEachFamilyByShapeWhenItsBonesAreNumbered) {
  for (const RigFamily& family : rig_families()) {
    if (family.needs == Needs::kNames) continue;
    std::vector<Build> builds = every_build(true);
    if (family.needs == Needs::kNamesOrSkin) std::erase_if(builds, [](const Build& build) { return !build.skinned; });
    const std::string faults = faults_in(family.outline, builds, is_same_place);
    EXPECT_TRUE(faults.empty()) << family.name << faults;
  }
}

TEST_P(EveryFamily, IsCalledByItsName) {
  const Mapping found = must(require_humanoid(build_outline(GetParam().outline).asset));
  EXPECT_EQ(found.family, GetParam().label);
  EXPECT_THAT(found.warnings, ::testing::IsEmpty());
}

// Exporters add namespaces and numbers, change the case, and replace what they cannot store.
TEST_P(EveryFamily, SurvivesWhatExportersDoToNames) {
  using Rename = std::string (*)(std::string name, size_t node);
  const std::array<Rename, 7> renames{
      [](std::string name, size_t) { return name.insert(0, "LittleBigFoot_LowPoly_"); },
      [](std::string name, size_t) { return name.assign(to_lower(name)); },
      [](std::string name, size_t) {
        std::erase_if(name, [](char c) { return c == ':' || c == '.'; });
        return name;
      },
      [](std::string name, size_t node) { return name.append(fmt::format("_0{}", node)); },
      [](std::string name, size_t) { return name.insert(0, "Hero:rig|"); },
      [](std::string name, size_t) { return name.insert(0, "DarkTail_"); },
      [](std::string name, size_t) {
        std::ranges::replace_if(name, [](char c) { return c == ':' || c == ' ' || c == '.'; }, '_');
        return name;
      }};
  for (const Rename rename : renames) {
    OutlinedRig rig = build_outline(GetParam().outline);
    for (size_t node = 0; node < rig.asset.nodes.size(); ++node)
      rig.asset.nodes[node].name = rename(rig.asset.nodes[node].name, node);
    const Mapping found = must(require_humanoid(rig.asset));
    std::string wrong;
    for (const Bone bone : kAllBones)
      wrong += found.map[bone] == rig.map[bone] ? "" : fmt::format(" {}", name_of(bone));
    EXPECT_TRUE(wrong.empty()) << "with names such as " << rig.asset.nodes[1].name << ":" << wrong;
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryFamily, ::testing::ValuesIn(rig_families()), ::testing::PrintToStringParamName());

constexpr std::string_view kDogWithHumanNames = R"(
Hips@0,0.5,-0.3
  Tail1@0,0.52,-0.38 > Tail2@0,0.55,-0.5 > Tail3@0,0.55,-0.62
  {Left|Right}UpLeg@0.07,0.48,-0.3 > {Left|Right}Leg@0.07,0.3,-0.24 > {Left|Right}Foot@0.07,0.15,-0.36
    {Left|Right}ToeBase@0.07,0.02,-0.33
  Spine@0,0.52,-0.15 > Spine1@0,0.52,0.02 > Spine2@0,0.52,0.2
    Neck@0,0.56,0.32 > Head@0,0.68,0.43 > Jaw@0,0.64,0.5
    {Left|Right}Shoulder@0.04,0.52,0.24 > {Left|Right}Arm@0.08,0.42,0.28 > {Left|Right}ForeArm@0.08,0.27,0.22
      {Left|Right}Hand@0.08,0.08,0.24 > {Left|Right}HandIndex1@0.08,0.02,0.28
)";

constexpr std::string_view kHorse = R"(
spine.004@0,1.35,-0.6
  spine.003@0,1.38,-0.8 > spine.002@0,1.25,-0.95 > spine.001@0,0.95,-1
  thigh.{L|R}@0.18,1.25,-0.6 > shin.{L|R}@0.18,0.9,-0.45 > foot.{L|R}@0.18,0.55,-0.7 > toe.{L|R}@0.18,0.15,-0.66
  spine.005@0,1.35,-0.25 > spine.006@0,1.35,0.1 > spine.007@0,1.38,0.4
    neck@0,1.45,0.6 > neck.001@0,1.7,0.8 > head@0,1.9,0.98
    shoulder.{L|R}@0.1,1.4,0.45 > front_thigh.{L|R}@0.18,1.1,0.6 > front_shin.{L|R}@0.18,0.85,0.45
      front_foot.{L|R}@0.18,0.45,0.48 > front_toe.{L|R}@0.18,0.12,0.48
)";

constexpr std::string_view kPigeon = R"(
Pelvis@0,0.2,-0.03
  Tail@0,0.19,-0.09 > TailFeathers@0,0.17,-0.18
  Thigh_{L|R}@0.03,0.19,-0.02 > Shin_{L|R}@0.035,0.13,0.02 > Foot_{L|R}@0.035,0.07,-0.02 > Toe_{L|R}@0.035,0.005,0
  Spine@0,0.215,0.02 > Chest@0,0.23,0.07
    Neck1@0,0.26,0.11 > Neck2@0,0.3,0.12 > Head@0,0.34,0.13 > Beak@0,0.335,0.17
    Wing1_{L|R}@0.04,0.24,0.07 > Wing2_{L|R}@0.12,0.245,0.04 > Wing3_{L|R}@0.22,0.245,0.06 > Wing4_{L|R}@0.34,0.24,0.02
)";

constexpr std::string_view kLizard = R"(
pelvis@0,0.1,-0.2
  tail_01@0,0.1,-0.3 > tail_02@0,0.08,-0.5 > tail_03@0,0.05,-0.7
  thigh_{l|r}@0.04,0.1,-0.2 > calf_{l|r}@0.15,0.11,-0.17 > foot_{l|r}@0.17,0.02,-0.22 > ball_{l|r}@0.2,0,-0.19
  spine_01@0,0.11,-0.1 > spine_02@0,0.11,0.02 > spine_03@0,0.11,0.13
    neck_01@0,0.11,0.2 > head@0,0.12,0.28
    upperarm_{l|r}@0.04,0.1,0.15 > lowerarm_{l|r}@0.14,0.1,0.11 > hand_{l|r}@0.15,0.02,0.16
)";

constexpr std::string_view kSpider = R"(
Body@0,0.3,0
  Abdomen@0,0.33,-0.15
  Thorax@0,0.3,0.1
    Head@0,0.3,0.2
    Leg1_1.{L|R}@0.06,0.3,0.14 > Leg1_2.{L|R}@0.25,0.5,0.35 > Leg1_3.{L|R}@0.4,0.25,0.55 > Leg1_4.{L|R}@0.45,0,0.6
    Leg2_1.{L|R}@0.08,0.3,0.08 > Leg2_2.{L|R}@0.35,0.5,0.18 > Leg2_3.{L|R}@0.6,0.25,0.25 > Leg2_4.{L|R}@0.65,0,0.27
  Leg3_1.{L|R}@0.08,0.3,0 > Leg3_2.{L|R}@0.35,0.5,-0.1 > Leg3_3.{L|R}@0.6,0.25,-0.2 > Leg3_4.{L|R}@0.65,0,-0.22
  Leg4_1.{L|R}@0.06,0.3,-0.06 > Leg4_2.{L|R}@0.25,0.5,-0.3 > Leg4_3.{L|R}@0.4,0.25,-0.5 > Leg4_4.{L|R}@0.45,0,-0.55
)";

constexpr std::string_view kShark = R"(
Root@0,0.5,0
  Spine1@0,0.5,0.3 > Spine2@0,0.5,0.6
    Head@0,0.5,0.9 > Jaw@0,0.42,1
    Fin1.{L|R}@0.15,0.42,0.6 > Fin2.{L|R}@0.35,0.35,0.5 > Fin3.{L|R}@0.55,0.3,0.35
  Tail1@0,0.5,-0.3
    Tail2@0,0.5,-0.6 > Tail3@0,0.5,-0.9 > Tail4@0,0.6,-1.2
    PelvicFin1.{L|R}@0.08,0.42,-0.3 > PelvicFin2.{L|R}@0.15,0.37,-0.38
)";

constexpr std::string_view kTyrannosaur = R"(
Hips@0,2,0
  Tail1@0,2,-0.6 > Tail2@0,1.9,-1.5 > Tail3@0,1.8,-2.5
  Thigh.{L|R}@0.4,1.9,0 > Shin.{L|R}@0.45,1.2,0.35 > Foot.{L|R}@0.45,0.5,-0.15 > Toe.{L|R}@0.45,0.05,0.1
  Spine@0,2.1,0.5 > Chest@0,2.2,1.1
    Neck@0,2.35,1.6 > Head@0,2.7,2
    UpperArm.{L|R}@0.35,1.9,1.4 > ForeArm.{L|R}@0.4,1.65,1.4 > Hand.{L|R}@0.4,1.55,1.6
)";

constexpr std::string_view kHandAlone = R"(
Forearm@lowerArm > Hand@hand
  Thumb1@t1 > Thumb2@t2 > Thumb3@t3 > Thumb4!t4
  [Index|Middle|Ring|Pinky]0@f0 > [Index|Middle|Ring|Pinky]1@f1 > [Index|Middle|Ring|Pinky]2@f2
    [Index|Middle|Ring|Pinky]3@f3 > [Index|Middle|Ring|Pinky]4!f4
)";

class NoHumanoid : public ::testing::TestWithParam<RigFamily> {};

TEST_P(NoHumanoid, IsRefusedWithNamesOrWithout) {
  for (unsigned bits = 0; bits < 8; ++bits) {
    const Build build{.skinned = (bits & 1U) != 0, .misplaced = (bits & 2U) != 0, .numbered = (bits & 4U) != 0};
    EXPECT_FALSE(find_humanoid(build_outline(GetParam().outline, build).asset).has_value()) << describe(build);
  }
}

INSTANTIATE_TEST_SUITE_P(, NoHumanoid,
                         ::testing::Values(RigFamily{"Dog", "", kDogWithHumanNames}, RigFamily{"Horse", "", kHorse},
                                           RigFamily{"Pigeon", "", kPigeon}, RigFamily{"Lizard", "", kLizard},
                                           RigFamily{"Spider", "", kSpider}, RigFamily{"Shark", "", kShark},
                                           RigFamily{"Tyrannosaur", "", kTyrannosaur},
                                           RigFamily{"Hand", "", kHandAlone}),
                         ::testing::PrintToStringParamName());

TEST(Detection, MapsHomeMadeRigs) {
  for (const RigFamily& rig : home_made_rigs()) {
    const std::string faults = faults_in(rig.outline, every_build(false), is_same_joint);
    EXPECT_TRUE(faults.empty()) << rig.name << faults;
  }
}

TEST(Detection, TakesATipThatMovesSkinForABone) {
  const OutlinedRig rig = build_outline(R"(
Pelvis=hips
  LegTop.{L|R}=upperLeg > LegBottom.{L|R}=lowerLeg > Foot.{L|R}=foot > FootTip.{L|R}=toes
  SpineBottom=spine > SpineTop=chest@upperChest
    Neck=neck > Head=head
    ArmTop.{L|R}=upperArm > ArmBottom.{L|R}=lowerArm > Hand.{L|R}=hand
      ThumbBase.{L|R}=t1 > ThumbMid.{L|R}=t2 > ThumbTip.{L|R}!t3
      IndexBase.{L|R}=f1 > IndexMid.{L|R}=f2 > IndexTip.{L|R}=f3
)");
  EXPECT_EQ(must(require_humanoid(rig.asset)).map, rig.map);
}

TEST(Detection, TakesAnUprightBirdsWingsForNoArms) {
  const OutlinedRig owl = build_outline(R"(
Hips@hips
  Thigh.{L|R}@upperLeg > Shin.{L|R}@lowerLeg > Foot.{L|R}@foot > Toe.{L|R}@toes
  Spine@spine > Chest@upperChest
    Neck@neck > Head@head > Beak@chin
    Wing1.{L|R}@upperArm > Wing2.{L|R}@lowerArm > Wing3.{L|R}@hand
)");
  EXPECT_THAT(error_of(require_humanoid(owl.asset)).cause, HasSubstr("no pair of arms"));
}

TEST(Detection, SaysWhyAnAnimalIsNoHumanoid) {
  const Error error = error_of(require_humanoid(build_outline(kDogWithHumanNames).asset));
  EXPECT_THAT(error.cause, HasSubstr("all fours"));
  EXPECT_THAT(error.remedy, HasSubstr("sinew rig map"));
}

TEST(Detection, FindsTheRiderOnAHorse) {
  OutlinedRig rig = build_outline(outline_of("Mixamo"), {.skinned = false});
  const int first = static_cast<int>(rig.asset.nodes.size());
  const Asset horse = build_outline(kHorse, {.skinned = false}).asset;
  for (Node node : horse.nodes) {
    if (node.parent != kNone) node.parent += first;
    rig.asset.nodes.push_back(node);
  }
  rig.asset.nodes[0].parent = first + find_node(horse, "spine.006");
  rig.asset.nodes[0].rest.translation.y = -0.7f;
  EXPECT_EQ(must(require_humanoid(rig.asset)).map, rig.map);
}

TEST(Detection, TakesTheCopyOfALegThatMovesTheSkin) {
  const OutlinedRig rig = build_outline(R"(
腰=hips
  上半身=spine
    首=neck > 頭=head
    {左|右}肩=shoulder > {左|右}腕=upperArm > {左|右}ひじ=lowerArm > {左|右}手首=hand
  下半身@spine
    {左|右}足!upperLeg > {左|右}ひざ!lowerLeg > {左|右}足首!foot > {左|右}つま先!toeTip
    {左|右}足D=upperLeg > {左|右}ひざD=lowerLeg > {左|右}足首D=foot > {左|右}足先EX=toes
)");
  EXPECT_EQ(must(require_humanoid(rig.asset)).map, rig.map);
}

TEST(Detection, LooksForTheRestAroundAFewFixes) {
  Asset dog = build_outline(kDogWithHumanNames).asset;
  dog.map_fixes = {{Bone::kHips, find_node(dog, "Hips")}, {Bone::kLeftHand, find_node(dog, "LeftHand")}};
  const Mapping found = must(require_humanoid(dog));
  EXPECT_EQ(found.origins[Bone::kLeftHand], MapOrigin::kFixed);
  EXPECT_EQ(found.map[Bone::kRightLowerArm], find_node(dog, "RightForeArm"));
}

TEST(Detection, MendsAFilesOwnMapOnlyWhereItIsUnsound) {
  OutlinedRig rig = build_outline(outline_of("Mixamo"));
  rig.map[Bone::kLeftToes] = kNone;
  rig.asset.declared_map = rig.map;
  EXPECT_EQ(must(require_humanoid(rig.asset)).map, rig.map);

  (*rig.asset.declared_map)[Bone::kLeftFoot] = rig.map[Bone::kHead];
  const Mapping mended = must(require_humanoid(rig.asset));
  EXPECT_EQ(mended.map[Bone::kLeftFoot], rig.map[Bone::kLeftFoot]);
  EXPECT_EQ(mended.origins[Bone::kHead], MapOrigin::kDeclared);
  EXPECT_EQ(mended.warnings.size(), 1U);
}

TEST(Detection, BelievesTheFeetWhereTheSidesAreNamedAsSeenFromTheFront) {
  OutlinedRig rig = build_outline(outline_of("Mixamo"));
  for (const Bone bone : kAllBones) {
    if (side_of(bone) == Side::kLeft && rig.map.has(bone))
      std::swap(rig.asset.nodes[rig.map[bone]].name, rig.asset.nodes[rig.map[mirror_of(bone)]].name);
  }
  const Mapping found = must(require_humanoid(rig.asset));
  EXPECT_EQ(found.map, rig.map);
  ASSERT_EQ(found.warnings.size(), 1U);
  EXPECT_THAT(found.warnings[0].cause, HasSubstr("sides were exchanged"));
}

TEST(Detection, IsSurerOfNamedBonesThanOfNumberedOnes) {
  const Mapping named = must(require_humanoid(build_outline(outline_of("Mixamo")).asset));
  const Mapping numbered = must(require_humanoid(build_outline(outline_of("Mixamo"), {.numbered = true}).asset));
  EXPECT_GT(named.confidence[Bone::kLeftHand], numbered.confidence[Bone::kLeftHand]);
  EXPECT_EQ(numbered.family, "Unnamed bones");
}

}  // namespace
}  // namespace sinew::test
