#include "formats/gltf/vrm.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "formats/gltf/vrm/liveliness.h"
#include "formats/gltf/vrm/meta.h"

namespace sinew::gltf {
namespace {

constexpr std::string_view kAnimationExtension = "VRMC_vrm_animation";

using NamedBones = std::vector<std::pair<std::string_view, Field>>;

// VRM 0.x counts a thumb as proximal, intermediate, distal; 1.0 as metacarpal, proximal, distal.
std::optional<Bone> bone_in_vrm0(std::string_view name) {
  if (name == "leftThumbProximal") return Bone::kLeftThumbMetacarpal;
  if (name == "leftThumbIntermediate") return Bone::kLeftThumbProximal;
  if (name == "rightThumbProximal") return Bone::kRightThumbMetacarpal;
  if (name == "rightThumbIntermediate") return Bone::kRightThumbProximal;
  return bone_named(name);
}

std::optional<HumanoidMap> read_human_bones(const Field& list, bool is_vrm0, size_t node_count) {
  NamedBones bones = list.members();
  for (const Field& item : list.items()) bones.emplace_back(item["bone"].view(), item);
  // Drafts of 1.0 kept the old names.
  const bool old_thumbs = is_vrm0 || list["leftThumbIntermediate"] || list["rightThumbIntermediate"];
  HumanoidMap map;
  for (const auto& [name, item] : bones) {
    const std::optional<Bone> bone = old_thumbs ? bone_in_vrm0(name) : bone_named(name);
    const int node = item["node"].index(node_count);
    if (!bone || map.has(*bone) || item["node"].number(-1) == -1) continue;
    if (node == kNone || std::ranges::count(map.nodes.values, node) > 0) {
      item.warn("a humanoid bone names a node that is missing or taken, and is left out",
                "Check the map with `sinew rig map`");
      continue;
    }
    map[*bone] = node;
  }
  return map.count() > 0 ? std::optional(map) : std::nullopt;
}

}  // namespace

std::optional<FileFormat> vrm_format_of(const Field& root) {
  const Field extensions = root["extensions"];
  if (extensions["VRMC_vrm"]) return FileFormat::kVrm1;
  if (extensions["VRM"]) return FileFormat::kVrm0;
  if (extensions[kAnimationExtension]) return FileFormat::kVrma;
  return std::nullopt;
}

bool has_liveliness(const Field& root) {
  const Field extensions = root["extensions"];
  if (extensions["VRMC_vrm"] || extensions["VRM"] || extensions[kSpringExtension]) return true;
  return std::ranges::any_of(root["nodes"].items(), [](const Field& node) {
    return static_cast<bool>(node["extensions"][kConstraintExtension]);
  });
}

void check_vrm_versions(const Field& root) {
  for (const std::string_view name : {std::string_view("VRMC_vrm"), kAnimationExtension}) {
    const Field version = root.lenient()["extensions"][name]["specVersion"];
    const std::string_view major = version.view().substr(0, version.view().find('.'));
    if (major.empty() || major == "0" || major == "1") continue;
    version.reject(fmt::format("this is version {} of {}, and Sinew reads 1.0", version.view(), name),
                   ErrorCode::kUnsupported, "Update Sinew, or export the file as version 1.0");
  }
}

void read_vrm(const Field& root, Asset& asset) {
  const std::optional<FileFormat> format = vrm_format_of(root);
  if (!format) return;
  asset.format = *format;
  const bool is_vrm0 = format == FileFormat::kVrm0;
  const bool is_animation = format == FileFormat::kVrma;
  const Field extension = root["extensions"][is_animation ? kAnimationExtension : (is_vrm0 ? "VRM" : "VRMC_vrm")];
  asset.declared_map = read_human_bones(extension["humanoid"]["humanBones"], is_vrm0, asset.nodes.size());
  if (is_animation) return;
  if (!extension["meta"]) return;
  Licence licence = is_vrm0 ? read_vrm0_meta(extension["meta"]) : read_vrm1_meta(extension["meta"]);
  if (licence.copyright.empty()) licence.copyright = asset.licence.copyright;
  asset.licence = std::move(licence);
}

void write_vrm_animation(const HumanoidMap& map, Value& root) {
  Value& extension = root["extensions"][kAnimationExtension];
  extension["specVersion"] = "1.0";
  for (const Bone bone : kAllBones) {
    if (map.has(bone)) extension["humanoid"]["humanBones"][name_of(bone)]["node"] = map[bone];
  }
  root["extensionsUsed"].push(kAnimationExtension);
}

}  // namespace sinew::gltf
