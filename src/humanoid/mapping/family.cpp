#include <algorithm>
#include <array>

#include "core/text.h"
#include "humanoid/mapping/detect.h"
#include "humanoid/mapping/names.h"

namespace sinew::mapping {
namespace {

struct Mark {
  Bone bone = Bone::kHips;
  std::string_view text;  ///< Part of the bone's name, in lower case. Empty matches anything.
};

struct Family {
  std::string_view name;
  std::array<Mark, 3> marks;
};

using enum Bone;

// The first family whose marks are all there is taken.
constexpr Family kFamilies[] = {
    {"Mixamo", {{{kHips, "mixamorig"}}}},
    {"VRoid", {{{kHips, "j_bip_"}}}},
    {"Character Creator", {{{kHips, "cc_base_"}}}},
    {"Source", {{{kHips, "valvebiped"}}}},
    {"3ds Max Biped", {{{kLeftUpperLeg, "bip"}, {kLeftLowerLeg, "calf"}}}},
    {"3ds Max CAT", {{{kLeftHand, "palm"}, {kLeftShoulder, "collarbone"}}}},
    {"Rigify", {{{kLeftUpperLeg, "def-"}}}},
    {"Rigify", {{{kLeftUpperArm, "upper_arm."}, {kLeftLowerLeg, "shin."}}}},
    {"Auto-Rig Pro", {{{kHead, "head.x"}}}},
    {"MikuMikuDance", {{{kHead, "頭"}, {kLeftFoot, "足首"}}}},
    {"Daz", {{{kLeftUpperArm, "shldr"}}}},
    {"Daz", {{{kHips, "hip"}, {kLeftLowerLeg, "l_shin"}, {kUpperChest, "spine4"}}}},
    {"Advanced Skeleton", {{{kHips, "root_m"}}}},
    {"mGear", {{{kHips, "_c0_"}}}},
    {"Second Life", {{{kHips, "mpelvis"}}}},
    {"XPS", {{{kLeftUpperLeg, "leg left thigh"}}}},
    {"ARKit", {{{kLeftUpperLeg, "left_upleg_joint"}}}},
    {"Kinect", {{{kHips, "spinebase"}, {kLeftUpperLeg, "hipleft"}}}},
    {"Xsens", {{{kSpine, "l5"}, {kUpperChest, "t8"}}}},
    {"Synty", {{{kLeftIndexProximal, "indexfinger_"}}}},
    {"Unreal", {{{kHips, "pelvis"}, {kLeftUpperLeg, "thigh_l"}, {kLeftUpperArm, "upperarm_l"}}}},
    {"KayKit", {{{kLeftUpperLeg, "upperleg.l"}, {kLeftHand, "wrist.l"}}}},
    {"Quaternius", {{{kLeftUpperLeg, "upperleg.l"}, {kHips, "body"}}}},
    {"MakeHuman", {{{kLeftUpperLeg, "upperleg01"}}}},
    {"MakeHuman", {{{kLeftLowerLeg, "loleg"}}}},
    {"Roblox", {{{kHips, "lowertorso"}}}},
    {"SMPL", {{{kHips, "pelvis"}, {kLeftUpperLeg, "hip"}, {kLeftShoulder, "collar"}}}},
    {"Meshy", {{{kLeftUpperLeg, "leftupleg"}, {kSpine, "spine02"}}}},
    {"Kenney", {{{kLeftUpperLeg, "leftupleg"}, {kUpperChest, "upperchest"}}}},
    {"CMU", {{{kSpine, "lowerback"}}}},
    {"HumanIK", {{{kLeftUpperLeg, "leftupleg"}, {kLeftLowerArm, "leftforearm"}}}},
    {"Biovision", {{{kLeftUpperLeg, "lefthip"}, {kLeftLowerLeg, "leftknee"}}}},
    {"VRM", {{{kLeftUpperLeg, "leftupperleg"}, {kLeftLowerArm, "leftlowerarm"}}}},
};

}  // namespace

std::string family_of(const Asset& asset, const HumanoidMap& map) {
  const auto is_there = [&](const Mark& mark) {
    if (mark.text.empty()) return true;
    return map.has(mark.bone) && to_lower(asset.nodes[map[mark.bone]].name).find(mark.text) != std::string::npos;
  };
  for (const Family& family : kFamilies) {
    if (std::ranges::all_of(family.marks, is_there)) return std::string(family.name);
  }
  const std::array telling{asset.nodes[map[kHead]], asset.nodes[map[kLeftHand]], asset.nodes[map[kLeftFoot]]};
  const bool named =
      std::ranges::any_of(read_names(telling), [](const BoneName& name) { return name.part != Part::kUnknown; });
  return named ? "Custom names" : "Unnamed bones";
}

}  // namespace sinew::mapping
