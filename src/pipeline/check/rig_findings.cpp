#include "pipeline/check/rig_findings.h"

#include <fmt/format.h>

#include "core/text.h"
#include "humanoid/poser.h"
#include "pipeline/map_report.h"

namespace sinew::check {
namespace {

constexpr float kShortestPersonM = 0.3f;
constexpr float kTallestPersonM = 5;
constexpr float kUnevenScale = 1.01f;
constexpr float kLopsidedLength = 1.03f;

using Findings = std::vector<Finding>;

// Eyes, a jaw, an upper chest and some fingers are lacking in many good rigs, and no motion is lost with them.
void find_missing_bones(const HumanoidMap& map, Findings& findings) {
  std::vector<std::string> required, useful, unpaired;
  for (const Bone bone : kAllBones) {
    if (map.has(bone)) continue;
    const Bone left = on_side(Side::kLeft, bone);
    const bool is_useful =
        bone == Bone::kChest || bone == Bone::kNeck || left == Bone::kLeftToes || left == Bone::kLeftShoulder;
    if (map.has(mirror_of(bone))) {
      unpaired.emplace_back(name_of(bone));
    } else if (is_required(bone) || is_useful) {
      (is_useful ? useful : required).emplace_back(name_of(bone));
    }
  }
  if (std::ranges::none_of(kAllBones, [&](Bone bone) { return is_finger(bone) && map.has(bone); }))
    useful.emplace_back("fingers");
  const std::string remedy = "If the model has such a joint, map it with `sinew rig map`";
  if (!required.empty()) {
    findings.push_back({Severity::kWarning, "missing_bones",
                        fmt::format("there is no {}, which VRM and most engines require", list_in_words(required)),
                        remedy + "; otherwise add one"});
  }
  if (!unpaired.empty()) {
    findings.push_back({Severity::kWarning, "unpaired_bones",
                        fmt::format("only the other side has a bone for {}", list_in_words(unpaired, 4)), remedy});
  }
  if (!useful.empty()) {
    findings.push_back({Severity::kNote, "missing_optional_bones",
                        fmt::format("clips play more stiffly without {}", list_in_words(useful)), remedy});
  }
}

void find_doubtful_bones(const Asset& asset, const Mapping& mapping, Findings& findings) {
  std::vector<std::string> doubtful;
  for (const Bone bone : kAllBones) {
    if (mapping.map.has(bone) && mapping.confidence[bone] < kDoubtfulConfidence) {
      doubtful.push_back(fmt::format("{} for {}", node_label(asset, mapping.map[bone]), name_of(bone)));
    }
  }
  if (!doubtful.empty()) {
    findings.push_back({Severity::kWarning, "doubtful_bones",
                        "the map is unsure in taking " + list_in_words(doubtful, 4),
                        "Look with `sinew preview --skeleton`, and confirm or correct it with `sinew rig map`"});
  }
  for (const Warning& warning : mapping.warnings) {
    findings.push_back({Severity::kWarning, "doubtful_bones", warning.cause, warning.remedy});
  }
}

void find_odd_scale(const Asset& asset, const HumanoidRig& rig, float height_m, Findings& findings) {
  if (height_m < kShortestPersonM || height_m > kTallestPersonM) {
    findings.push_back({Severity::kWarning, "odd_size",
                        fmt::format("it is {:.3g} m tall, which suggests a wrong unit", height_m),
                        "Export it again in metres, unless that size is meant"});
  }
  std::vector<std::string> uneven, scaled;
  for (const int node : carrying_nodes(Hierarchy(asset.nodes), rig.map)) {
    const Vec3 scale = asset.nodes[node].rest.scale;
    const auto [least, most] = std::minmax({scale.x, scale.y, scale.z});
    if (least <= 0 || most > least * kUnevenScale) {
      uneven.push_back(node_label(asset, node));
    } else if (most > kUnevenScale || least < 1 / kUnevenScale) {
      scaled.push_back(fmt::format("{} by {:.3g}", node_label(asset, node), most));
    }
  }
  const std::string remedy = "Apply the scale in the modelling program, and export again";
  if (!uneven.empty()) {
    findings.push_back(
        {Severity::kWarning, "uneven_scale",
         fmt::format("an uneven or negative scale on {} distorts limbs as they turn", list_in_words(uneven, 4)),
         remedy});
  }
  if (!scaled.empty()) {
    findings.push_back(
        {Severity::kNote, "scaled_joints",
         fmt::format("the rest pose scales {}, and so whatever a game attaches there", list_in_words(scaled, 4)),
         remedy});
  }
}

void find_asymmetry(const HumanoidSkeleton& skeleton, Findings& findings) {
  const auto length_to = [&](Bone bone) {
    return distance(skeleton.joints_m[bone], skeleton.joints_m[*parent_of(bone)]);
  };
  constexpr std::array<std::pair<Bone, std::string_view>, 4> kSegments{{{Bone::kLeftLowerLeg, "thigh"},
                                                                        {Bone::kLeftFoot, "shin"},
                                                                        {Bone::kLeftLowerArm, "upper arm"},
                                                                        {Bone::kLeftHand, "forearm"}}};
  std::vector<std::string> lopsided;
  for (const auto& [far_joint, name] : kSegments) {
    const float left_m = length_to(far_joint), right_m = length_to(mirror_of(far_joint));
    const float ratio = std::max(left_m, right_m) / std::min(left_m, right_m);
    if (ratio > kLopsidedLength) {
      lopsided.push_back(
          fmt::format("the {} {} is {:.0f}% longer", left_m > right_m ? "left" : "right", name, 100 * (ratio - 1)));
    }
  }
  if (lopsided.empty()) return;
  findings.push_back({Severity::kWarning, "asymmetry", "the sides differ: " + list_in_words(lopsided),
                      "Mirror one side's joints onto the other, or check the map with `sinew rig map`"});
}

float standing_height_m(const Asset& asset, const HumanoidRig& rig) {
  std::vector<Affine> body_from_node = Hierarchy(asset.nodes).to_model(rig.standing);
  for (Affine& matrix : body_from_node) matrix = inverse(to_affine(rig.model_from_body)) * matrix;
  const std::optional<Bounds> bounds = bounds_of(pose_meshes(asset, body_from_node));
  return bounds ? bounds->high.y : rig.skeleton.joints_m[Bone::kHead].y;
}

}  // namespace

RigOutcome examine_rig(const Performer& character, const CheckLimits& limits) {
  const Asset& asset = character.asset();
  RigOutcome outcome{.is_humanoid = character.rig().has_value()};
  const Result<Mapping> mapping = require_humanoid(asset);
  if (mapping && character.rig()) {
    const float height_m = standing_height_m(asset, *character.rig());
    outcome.summary = fmt::format("{} · {:.2f} m", map_summary(*mapping), height_m);
    find_missing_bones(mapping->map, outcome.findings);
    find_doubtful_bones(asset, *mapping, outcome.findings);
    find_odd_scale(asset, *character.rig(), height_m, outcome.findings);
    find_asymmetry(character.rig()->skeleton, outcome.findings);
  } else if (!mapping) {
    outcome.summary = "no humanoid";
    outcome.findings.push_back({Severity::kWarning, "no_humanoid",
                                mapping.error().cause + "; feet and limbs are not measured", mapping.error().remedy});
  }
  examine_meshes(asset, limits, outcome);
  outcome.summary +=
      fmt::format(" · {} · {}", count_of(outcome.triangles, "triangle"), count_of(outcome.materials, "material"));
  std::ranges::stable_sort(outcome.findings, {}, &Finding::severity);
  return outcome;
}

}  // namespace sinew::check
