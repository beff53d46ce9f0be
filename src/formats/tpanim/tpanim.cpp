#include "formats/tpanim/tpanim.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "formats/gltf/extras.h"
#include "formats/gltf/face_tracks.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/vrm.h"
#include "formats/gltf/writer.h"
#include "formats/zip/deflate.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/humanoid/rig.h"

namespace sinew {
namespace {

using gltf::Document;
using gltf::Object;
using gltf::Value;

Result<Asset> on_vrm_skeleton(const Asset& asset, const HumanoidMap& map, const std::string& path, Warnings& warnings) {
  const Clip& clip = asset.clips.front();
  SINEW_TRY(const HumanoidRig rig, make_rig(asset, map));
  HumanoidClip humanoid = to_humanoid_clip(asset, rig, clip);
  HumanoidMap held = map;
  for (const Bone eye : {Bone::kLeftEye, Bone::kRightEye}) {  // VRM Animation leaves these to its gaze.
    humanoid.skeleton.bones[eye] = false;
    held[eye] = kNone;
  }
  if (const std::vector<std::string> dropped = dropped_tracks(asset, held, clip); !dropped.empty()) {
    warnings.push_back({.file = path,
                        .cause = fmt::format("the humanoid form leaves out {}", list_in_words(dropped)),
                        .remedy = "Use `sinew clip extract --keep-skeleton` to keep every bone's tracks"});
  }
  return to_vrm_skeleton(asset, clip, humanoid);
}

Asset on_own_skeleton(const Asset& asset) {
  Asset bare = skeleton_of(asset);
  bare.clips = asset.clips;
  return bare;
}

std::string signature_of(const Asset& bare, bool is_humanoid) {
  std::string bones;
  for (const Node& node : bare.nodes) {
    bones += fmt::format("{}<{}\n", node.name, node.parent == kNone ? "" : bare.nodes[node.parent].name);
  }
  return fmt::format("{}-{}-{:08x}", is_humanoid ? "vrm1" : "sk1", bare.nodes.size(), crc32(as_bytes(bones)));
}

// The clip's facts move from its animation to the root, where the format has them.
void describe_as_tpanim(const Asset& bare, bool is_humanoid, Value& root) {
  const Clip& clip = bare.clips.front();
  const double fps = frame_rate_of(clip);
  Value description = Object{{"format", gltf::kTpanimVersion},
                             {"kind", "clip"},
                             {"skeleton", Object{{"sig", signature_of(bare, is_humanoid)}, {"humanoid", is_humanoid}}},
                             {"fps", fps},
                             {"frames", std::llround(clip.duration_s * fps)},
                             {"loop", clip.info.loop},
                             {"rootMotion", clip.info.root_motion == RootMotion::kInPlace ? "inplace" : "moving"}};
  ClipInfo rest = clip.info;
  if (!rest.provenance.empty()) {
    description["provenance"] = gltf::to_value(rest.provenance.back());
    rest.provenance.pop_back();
  }
  Value sinew = gltf::to_value(rest);
  for (const std::string_view stated_above : {"fps", "loop", "rootMotion"}) sinew.erase(stated_above);
  sinew["version"] = gltf::kSinewVersion;
  if (!is_humanoid) {
    Value model = gltf::model_extras(bare, {}, {});
    for (const std::string_view key : {"humanoid", "mapFixes"}) sinew.set(key, model[key]);
  }
  root["extras"] = Object{{std::string(gltf::kTpanimKey), description}, {std::string(gltf::kSinewKey), sinew}};
  gltf::set_sinew_extras(root.list("animations").front(), {});
}

// Nothing where the clip stays on its own skeleton.
Result<std::optional<Mapping>> choose_form(const Asset& asset, FileFormat format, const WriteOptions& options) {
  if (format == FileFormat::kTpanim) return options.keep_skeleton ? std::nullopt : find_humanoid(asset);
  if (options.keep_skeleton) {
    return fail({.code = ErrorCode::kInvalidArgument,
                 .file = options.path,
                 .cause = "VRM Animation holds the VRM humanoid, and cannot keep another skeleton",
                 .remedy = "End the name in .tpanim or .glb"});
  }
  Result<Mapping> mapping = require_humanoid(asset);
  if (mapping) return std::move(*mapping);
  mapping.error().cause = "VRM Animation is for humanoids only, and " + mapping.error().cause;
  mapping.error().remedy += "; or write a .tpanim or a .glb";
  return fail(std::move(mapping.error()));
}

}  // namespace

Asset to_vrm_skeleton(const Asset& asset, const Clip& clip, const HumanoidClip& motion) {
  constexpr float kRoundingM = 1e-5f;
  Asset converted = to_asset(motion);
  const auto is_same = [](const Node& a, const Node& b) {
    return a.name == b.name && a.parent == b.parent && a.rest.rotation == b.rest.rotation &&
           a.rest.scale == b.rest.scale && distance(a.rest.translation, b.rest.translation) < kRoundingM;
  };
  const auto is_allowed = [&](const Track& track) {
    return track.path == TrackPath::kRotation ||
           (track.path == TrackPath::kTranslation && asset.nodes[track.node].parent == kNone);
  };
  if (std::ranges::equal(asset.nodes, converted.nodes, is_same) && std::ranges::all_of(clip.tracks, is_allowed)) {
    converted.nodes = skeleton_of(asset).nodes;
    converted.clips.front().tracks = clip.tracks;
  }
  return converted;
}

bool is_tpanim_on_own_skeleton(const Asset& asset) {
  return asset.format == FileFormat::kTpanim && asset.source &&
         !gltf::Field(asset.source->json)["extensions"]["VRMC_vrm_animation"];
}

Result<WrittenAsset> write_clip_file(const Asset& asset, FileFormat format, const WriteOptions& options) {
  // A VRM Animation that is written back keeps its expressions and gaze.
  if (format == FileFormat::kVrma && asset.format == format && asset.source && asset.map_fixes.empty() &&
      asset.clips.front().source_index != kNone) {
    return write_gltf(asset, FileFormat::kGlb, options);
  }
  if (asset.nodes.empty()) {
    return fail({.code = ErrorCode::kMismatch,
                 .file = asset.path,
                 .cause = "it has no nodes, so its clip moves nothing that a clip file can hold",
                 .remedy = "Export it with its skeleton"});
  }
  SINEW_TRY(const std::optional<Mapping> mapping, choose_form(asset, format, options));
  Warnings warnings = mapping ? mapping->warnings : Warnings();
  SINEW_TRY(Asset bare,
            mapping ? on_vrm_skeleton(asset, mapping->map, options.path, warnings) : on_own_skeleton(asset));
  // The clip leaves its model behind, so it takes the model's licence and history unless it has its own.
  ClipInfo& info = bare.clips.front().info;
  info.licence = licence_of(asset, asset.clips.front());
  if (info.provenance.empty()) info.provenance = asset.provenance;
  bare.licence = info.licence;
  bare.provenance = info.provenance;
  const std::optional<HumanoidMap> vrm_map = mapping ? std::exchange(bare.declared_map, std::nullopt) : std::nullopt;

  Asset with_face = bare;
  const Value face_members = vrm_map ? gltf::add_face_tracks(with_face) : Value();
  if (vrm_map) info.face = {};

  Document document = gltf::make_document(with_face, options.path);
  document.warnings.insert(document.warnings.end(), warnings.begin(), warnings.end());
  if (vrm_map) gltf::write_vrm_animation(*vrm_map, document.json);
  for (const auto& [key, member] : face_members.members())
    document.json["extensions"]["VRMC_vrm_animation"][key] = member;
  if (format == FileFormat::kTpanim) describe_as_tpanim(bare, mapping.has_value(), document.json);
  return gltf::finish(std::move(document), true);
}

}  // namespace sinew
