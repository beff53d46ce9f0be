#include <fmt/format.h>

#include <algorithm>

#include "formats/gltf/extras.h"
#include "formats/gltf/face_tracks.h"
#include "formats/gltf/licence_text.h"

namespace sinew::gltf {
namespace {

void check_version(const Field& version, int known, std::string_view what) {
  if (version.number() <= known) return;
  version.reject(fmt::format("this is version {} of {}, and this Sinew reads up to {}", version.number(), what, known),
                 ErrorCode::kUnsupported, "Update Sinew");
}

Licence read_licence(const Field& field) {
  Licence licence{.name = field["name"].text(),
                  .url = field["url"].text(),
                  .title = field["title"].text(),
                  .copyright = field["copyright"].text(),
                  .needs_credit = field["needsCredit"].flag(),
                  .non_commercial = field["nonCommercial"].flag(),
                  .no_modification = field["noModification"].flag(),
                  .no_redistribution = field["noRedistribution"].flag()};
  for (const Field& author : field["authors"].items()) licence.authors.push_back(author.text());
  return licence;
}

ProvenanceStep read_step(const Field& field) {
  return {.tool = field["tool"].text(),
          .model = field["model"].text(),
          .version = field["version"].text(),
          .licence = field["licence"].text(),
          .prompt = field["prompt"].text(),
          .date = field["date"].text(),
          .source = field["source"].text()};
}

std::vector<ProvenanceStep> read_steps(const Field& list) {
  std::vector<ProvenanceStep> steps;
  for (const Field& step : list.items()) steps.push_back(read_step(step));
  return steps;
}

std::vector<Contact> read_contacts(const Field& list) {
  std::vector<Contact> contacts;
  for (const Field& field : list.items()) {
    const std::optional<ContactPart> part = contact_part_named(field["part"].view());
    const float start_s = field["start"].real(-1);
    const float end_s = field["end"].real(-1);
    if (part && start_s >= 0 && end_s >= start_s) {
      contacts.push_back({*part, start_s, end_s});
    } else {
      field.warn("a contact that names no part or no span of time is left out", "Extract the clip again");
    }
  }
  return contacts;
}

std::vector<BodyVolume> read_body(const Field& list) {
  std::vector<BodyVolume> body;
  for (const Field& field : list.items()) {
    const std::optional<Bone> bone = bone_named(field["bone"].view());
    if (!bone || field["low"].size() != kVolumeAxisCount || field["high"].size() != kVolumeAxisCount) {
      field.warn("a body volume that is incomplete is left out", "Extract the clip again");
      continue;
    }
    BodyVolume& volume = body.emplace_back(BodyVolume{.bone = *bone});
    field["low"].reals(volume.low_m);
    field["high"].reals(volume.high_m);
  }
  return body;
}

// `timing` holds the rate, the loop flag and the root motion, which a .tpanim keeps apart.
ClipInfo read_clip_info(const Field& field, const Field& timing) {
  constexpr double kSlowestFps = 0.001;
  constexpr double kFastestFps = 100'000;
  const double fps = timing["fps"].number();
  ClipInfo info{.fps = fps >= kSlowestFps && fps <= kFastestFps ? fps : 0,
                .loop = timing["loop"].flag(),
                .root_motion = timing["rootMotion"].view() == "inplace" ? RootMotion::kInPlace : RootMotion::kMoving,
                .ground_velocity_m_s = field["groundVelocity"].vec3(),
                .body = read_body(field["body"]),
                .face = read_face_keys(field["face"]),
                .licence = read_licence(field["licence"]),
                .provenance = read_steps(field["provenance"])};
  if (field["contacts"]) info.contacts = read_contacts(field["contacts"]);
  for (const Field& event : field["events"].items())
    info.events.push_back({event["time"].real(), event["name"].text()});
  return info;
}

// Other tools keep extras while they renumber nodes, so the name has the last word.
int read_node_reference(const Field& field, const Asset& asset) {
  const int node = field["node"].index(asset.nodes.size());
  const std::string_view name = field["name"].view();
  if (node != kNone && asset.nodes[node].name == name) return node;
  const int named = name.empty() ? kNone : find_node(asset, name);
  if (named == kNone) field.warn("the stored humanoid map names a node that is gone", "Set it with `sinew rig map`");
  return named;
}

void read_maps(const Field& sinew, Asset& asset) {
  HumanoidMap map;
  for (const Bone bone : kAllBones) {
    const Field field = sinew["humanoid"][name_of(bone)];
    const int node = field ? read_node_reference(field, asset) : kNone;
    if (std::ranges::count(map.nodes.values, node) == 0) map[bone] = node;
  }
  if (map.count() > 0) asset.declared_map = map;

  BoneSet seen;
  for (const Field& field : sinew["mapFixes"].items()) {
    const std::optional<Bone> bone = bone_named(field["bone"].view());
    if (!bone || std::exchange(seen[*bone], true)) continue;
    const int node = field["node"] ? read_node_reference(field, asset) : kNone;
    if (node != kNone || !field["node"]) asset.map_fixes.push_back({*bone, node});
  }
}

void read_tpanim(const Field& tpanim, const Field& sinew, const Limits& limits, Asset& asset) {
  asset.format = FileFormat::kTpanim;
  ClipInfo info = read_clip_info(sinew, tpanim);
  if (tpanim["provenance"]) info.provenance.push_back(read_step(tpanim["provenance"]));
  if (info.licence == Licence{}) info.licence = asset.licence;
  if (info.licence.name.empty() && !sinew) {
    const Licence named = licence_named(tpanim["provenance"]["licence"].view());
    if (!named.name.empty()) info.licence = named;
  }
  asset.licence = info.licence;
  asset.provenance = info.provenance;
  if (asset.clips.empty()) return;

  Clip& clip = asset.clips.front();
  clip.info = std::move(info);
  // Sinew's keys reach the end of the clip, which whole frames can only come near.
  if (sinew || clip.info.fps == 0) return;
  const double stated_s = tpanim["frames"].number() / clip.info.fps;
  if (stated_s > clip.duration_s && stated_s <= limits.duration_s) clip.duration_s = static_cast<float>(stated_s);
}

}  // namespace

void check_extras_versions(const Field& root) {
  const Field extras = root.lenient()["extras"];
  check_version(extras[kTpanimKey]["format"], kTpanimVersion, "the .tpanim format");
  check_version(extras[kSinewKey]["version"], kSinewVersion, "Sinew's extras");
  for (const Field& animation : root.lenient()["animations"].items()) {
    check_version(animation["extras"][kSinewKey]["version"], kSinewVersion, "Sinew's extras");
  }
}

void read_extras(const Field& root, const Limits& limits, Asset& asset) {
  for (Clip& clip : asset.clips) {
    const Field field = root["animations"].at(clip.source_index)["extras"][kSinewKey];
    clip.info = read_clip_info(field, field);
  }
  const Field sinew = root["extras"][kSinewKey];
  read_maps(sinew, asset);
  if (const Field tpanim = root["extras"][kTpanimKey]; tpanim["kind"].view() == "clip") {
    return read_tpanim(tpanim, sinew, limits, asset);
  }
  if (sinew["licence"]) asset.licence = read_licence(sinew["licence"]);
  asset.provenance = read_steps(sinew["provenance"]);
  asset.graph = sinew["graph"].json();
}

}  // namespace sinew::gltf
