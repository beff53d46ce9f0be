#include <array>

#include "formats/gltf/extras.h"
#include "formats/gltf/face_tracks.h"

namespace sinew::gltf {
namespace {

template <typename T, typename Convert>
Value list_of(const std::vector<T>& items, Convert convert) {
  Array list;
  list.reserve(items.size());
  for (const T& item : items) list.emplace_back(convert(item));
  return list;
}

Value steps_value(const std::vector<ProvenanceStep>& steps) {
  return list_of(steps, [](const ProvenanceStep& step) { return to_value(step); });
}

Value contact_value(const Contact& contact) {
  return Object{{"part", name_of(contact.part)}, {"start", contact.start_s}, {"end", contact.end_s}};
}

Value volume_value(const BodyVolume& volume) {
  return Object{{"bone", name_of(volume.bone)}, {"low", array_of(volume.low_m)}, {"high", array_of(volume.high_m)}};
}

Value event_value(const ClipEvent& event) { return Object{{"time", event.time_s}, {"name", event.name}}; }

Value node_reference(const Asset& asset, int node) {
  if (node == kNone) return Object{};
  return Object{{"node", node}, {"name", asset.nodes[node].name}};
}

}  // namespace

Value to_value(const Licence& licence) {
  Value value;
  value.set("name", licence.name);
  value.set("url", licence.url);
  value.set("title", licence.title);
  value.set("authors", Array(licence.authors.begin(), licence.authors.end()));
  value.set("copyright", licence.copyright);
  if (licence.needs_credit) value["needsCredit"] = true;
  if (licence.non_commercial) value["nonCommercial"] = true;
  if (licence.no_modification) value["noModification"] = true;
  if (licence.no_redistribution) value["noRedistribution"] = true;
  return value;
}

Value to_value(const ProvenanceStep& step) {
  Value value = Object{};
  value.set("tool", step.tool);
  value.set("model", step.model);
  value.set("version", step.version);
  value.set("licence", step.licence);
  value.set("prompt", step.prompt);
  value.set("date", step.date);
  value.set("source", step.source);
  return value;
}

Value to_value(const ClipInfo& info) {
  Value value;
  if (info.fps > 0) value["fps"] = info.fps;
  if (info.loop) value["loop"] = true;
  if (info.root_motion == RootMotion::kInPlace) value["rootMotion"] = "inplace";
  if (const Vec3 v = info.ground_velocity_m_s; v != Vec3{}) value["groundVelocity"] = Array{v.x, v.y, v.z};
  if (info.contacts) value["contacts"] = list_of(*info.contacts, contact_value);  // Empty means that there are none.
  value.set("body", list_of(info.body, volume_value));
  value.set("events", list_of(info.events, event_value));
  value.set("face", to_value(info.face));
  value.set("licence", to_value(info.licence));
  value.set("provenance", steps_value(info.provenance));
  return value;
}

Value model_extras(const Asset& asset, const std::optional<HumanoidMap>& stated_map, const Licence& stated_licence) {
  Value value;
  if (asset.licence != stated_licence) value.set("licence", to_value(asset.licence));
  value.set("provenance", steps_value(asset.provenance));
  if (asset.declared_map && asset.declared_map != stated_map) {
    for (const Bone bone : kAllBones) {
      value["humanoid"].set(name_of(bone), node_reference(asset, (*asset.declared_map)[bone]));
    }
  }
  value.set("mapFixes", list_of(asset.map_fixes, [&](const MapFix& fix) {
              Value item = node_reference(asset, fix.node);
              item["bone"] = name_of(fix.bone);
              return item;
            }));
  Warnings mended;
  if (Result<Value> graph = parse_json(asset.graph, asset.path, Limits{}.depth, mended)) value["graph"] = *graph;
  return value;
}

void set_sinew_extras(Value& owner, Value content) {
  if (content.members().empty()) {
    if (!Field(owner)["extras"][kSinewKey]) return;
    owner["extras"].erase(kSinewKey);
    if (owner["extras"].members().empty()) owner.erase("extras");
    return;
  }
  Value& extras = owner["extras"];
  if (!extras.is_null() && extras.get<Object>() == nullptr) extras = Object{{"original", extras}};
  content["version"] = kSinewVersion;
  extras[kSinewKey] = std::move(content);
}

}  // namespace sinew::gltf
