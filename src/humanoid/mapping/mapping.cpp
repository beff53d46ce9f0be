#include "sinew/humanoid/mapping.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "humanoid/mapping/detect.h"

namespace sinew {
namespace {

// VRM demands a spine too, but a trunk of one piece can be moved without.
bool is_essential(Bone bone) { return is_required(bone) && bone != Bone::kSpine; }

std::vector<std::string> missing_essentials(const HumanoidMap& map) {
  std::vector<std::string> missing;
  for (const Bone bone : kAllBones) {
    if (is_essential(bone) && !map.has(bone)) missing.emplace_back(name_of(bone));
  }
  return missing;
}

bool is_at_or_below(const Asset& asset, int node, int ancestor) {
  while (node != kNone && node != ancestor) node = asset.nodes[node].parent;
  return node != kNone;
}

bool uses_node(const HumanoidMap& map, int node) { return std::ranges::count(map.nodes.values, node) > 0; }

// A node serves one bone, so whichever had it loses it.
void assign(Mapping& mapping, Bone bone, int node, MapOrigin origin, float confidence) {
  for (const Bone other : kAllBones) {
    if (other != bone && (node == kNone || mapping.map[other] != node)) continue;
    mapping.map[other] = kNone;
    mapping.origins[other] = MapOrigin::kUnmapped;
    mapping.confidence[other] = 0;
  }
  mapping.map[bone] = node;
  if (node == kNone) return;
  mapping.origins[bone] = origin;
  mapping.confidence[bone] = confidence;
}

// Why a declared bone cannot be as declared, given those accepted so far. Empty if it can.
std::string flaw_in_declared(const Asset& asset, const HumanoidMap& accepted, Bone bone, int node) {
  if (uses_node(accepted, node)) return "which is already another bone";
  const std::optional<Bone> parent = parent_among(bone, accepted.bones());
  if (parent && is_at_or_below(asset, accepted[*parent], node))
    return fmt::format("which lies above its {}", name_of(*parent));
  return {};
}

Mapping sound_part_of_declared(const Asset& asset) {
  Mapping mapping;
  std::array bones = kAllBones;
  std::ranges::stable_partition(bones, is_essential);
  for (const Bone bone : bones) {
    const int node = (*asset.declared_map)[bone];
    if (node == kNone) continue;
    const std::string flaw = flaw_in_declared(asset, mapping.map, bone, node);
    if (flaw.empty()) {
      assign(mapping, bone, node, MapOrigin::kDeclared, 1);
      continue;
    }
    mapping.warnings.push_back({.file = asset.path,
                                .place = std::string(name_of(bone)),
                                .cause = fmt::format("the file's map names \"{}\", {}, so that entry is ignored",
                                                     node_label(asset, node), flaw),
                                .remedy = "Choose the joint with `sinew rig map`"});
  }
  return mapping;
}

std::vector<MapFix> pins_of(const HumanoidMap& map) {
  std::vector<MapFix> pins;
  for (const Bone bone : kAllBones) {
    if (is_essential(bone) && map.has(bone)) pins.push_back({bone, map[bone]});
  }
  return pins;
}

// The file's own map, completed by detection where it lacks what a humanoid needs.
Mapping completed_declared(const Asset& asset) {
  Mapping mapping = sound_part_of_declared(asset);
  if (missing_essentials(mapping.map).empty()) return mapping;
  const Result<Mapping> detected = mapping::detect_humanoid(asset, pins_of(mapping.map));
  for (const Bone bone : kAllBones) {
    if (!detected || mapping.map.has(bone) || !detected->map.has(bone)) continue;
    if (is_essential(bone) || !uses_node(mapping.map, detected->map[bone])) {
      assign(mapping, bone, detected->map[bone], MapOrigin::kDetected, detected->confidence[bone]);
    }
  }
  return mapping;
}

// Fixes guide detection only where it found nobody, or another character than the one they name.
Result<Mapping> detected_with_fixes(const Asset& asset) {
  HumanoidMap fixed;
  for (const MapFix& fix : asset.map_fixes) fixed[fix.bone] = fix.node;
  const std::vector<MapFix> pins = pins_of(fixed);
  Result<Mapping> detected = mapping::detect_humanoid(asset);
  if (pins.empty()) return detected;
  if (detected) {
    const int found = detected->map[Bone::kHips];
    const int meant = fixed[Bone::kHips];
    if (meant == kNone || is_at_or_below(asset, found, meant) || is_at_or_below(asset, meant, found)) return detected;
  }
  const Result<Mapping> guided = mapping::detect_humanoid(asset, pins);
  return guided ? *guided : detected.value_or(Mapping{});
}

}  // namespace

Result<Mapping> require_humanoid(const Asset& asset, const MappingOptions& options) {
  Mapping found;
  if (options.detect_only) {
    SINEW_TRY(found, mapping::detect_humanoid(asset));
  } else {
    SINEW_TRY(found, asset.declared_map ? Result<Mapping>(completed_declared(asset)) : detected_with_fixes(asset));
    for (const MapFix& fix : asset.map_fixes) assign(found, fix.bone, fix.node, MapOrigin::kFixed, 1);
  }
  if (const std::vector<std::string> missing = missing_essentials(found.map); !missing.empty()) {
    return fail(mapping::no_humanoid(asset, "its map has no joint for " + list_in_words(missing, kBoneCount)));
  }
  found.family = mapping::family_of(asset, found.map);
  return found;
}

std::optional<Mapping> find_humanoid(const Asset& asset, const MappingOptions& options) {
  Result<Mapping> found = require_humanoid(asset, options);
  return found ? std::optional(std::move(*found)) : std::nullopt;
}

std::string_view name_of(MapOrigin origin) {
  constexpr std::array<std::string_view, 4> kNames{"unmapped", "detected", "declared", "fixed"};
  return kNames[static_cast<size_t>(origin)];
}

}  // namespace sinew
