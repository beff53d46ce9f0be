#include "formats/gltf/face_tracks.h"

#include <algorithm>
#include <set>

#include "formats/gltf/vrm/liveliness.h"
#include "sinew/asset/sampling.h"

namespace sinew::gltf {
namespace {

// Times at which straight lines follow the track.
std::vector<float> linear_times(const Track& track) {
  constexpr float kStepS = 1e-3f;
  constexpr int kPiecesOfCurve = 8;
  std::vector<float> times_s{track.times_s.front()};
  for (size_t key = 1; key < track.times_s.size(); ++key) {
    const float from_s = track.times_s[key - 1];
    const float to_s = track.times_s[key];
    if (track.interpolation == Interpolation::kStep) times_s.push_back(std::max(from_s, to_s - kStepS));
    for (int piece = 1; piece < kPiecesOfCurve && track.interpolation == Interpolation::kCubicSpline; ++piece) {
      times_s.push_back(from_s + (to_s - from_s) * static_cast<float>(piece) / kPiecesOfCurve);
    }
    times_s.push_back(to_s);
  }
  times_s.erase(std::ranges::unique(times_s).begin(), times_s.end());
  return times_s;
}

// Calls `add(time_s, value)` for each key of the node's track.
template <typename Add>
void for_each_face_key(const Clip& clip, int node, TrackPath path, Add add) {
  for (const Track& track : clip.tracks) {
    if (track.node != node || track.path != path) continue;
    for (const float time_s : linear_times(track)) {
      std::array<float, 4> value{};
      sample_track(track, time_s, std::span(value).first(track.width()));
      add(time_s, value);
    }
  }
}

template <typename Key>
void put_in_order(std::vector<Key>& keys) {
  std::erase_if(keys, [](const Key& key) { return key.time_s < 0; });
  std::ranges::stable_sort(keys, {}, &Key::time_s);
  keys.erase(std::ranges::unique(keys, {}, &Key::time_s).begin(), keys.end());
}

template <typename Key, typename Values>
Object add_face_node(Asset& asset, const std::string& name, TrackPath path, std::vector<Key> keys, Values values_of) {
  Track track{.node = static_cast<int>(asset.nodes.size()), .path = path};
  put_in_order(keys);
  for (const Key& key : keys) {
    track.times_s.push_back(key.time_s);
    for (const float value : values_of(key)) track.values.push_back(value);
  }
  asset.nodes.push_back({.name = name});
  if (!keys.empty()) asset.clips.front().tracks.push_back(track);
  return {{"node", track.node}};
}

}  // namespace

void read_face_tracks(const Field& root, Asset& asset) {
  const Field extension = root["extensions"]["VRMC_vrm_animation"];
  if (!extension) return;
  const HumanoidMap map = asset.declared_map.value_or(HumanoidMap{});
  std::set<int> nodes;
  const auto face_node = [&](const Field& field) {
    const int node = field["node"].index(asset.nodes.size());
    return std::ranges::count(map.nodes.values, node) > 0 ? kNone : *nodes.insert(node).first;
  };
  for (Clip& clip : asset.clips) {
    FaceKeys face;
    for (const std::string_view group : {"preset", "custom"}) {
      for (const auto& [name, field] : extension["expressions"][group].members()) {
        ExpressionTrack track{std::string(name)};
        for_each_face_key(clip, face_node(field), TrackPath::kTranslation,
                          [&](float time_s, const auto& v) { track.keys.push_back({time_s, v[0]}); });
        if (!track.keys.empty()) face.expressions.push_back(std::move(track));
      }
    }
    for_each_face_key(clip, face_node(extension["lookAt"]), TrackPath::kRotation, [&](float time_s, const auto& v) {
      face.gaze.push_back({time_s, normalize(Quat{v[0], v[1], v[2], v[3]})});
    });
    std::erase_if(clip.tracks, [&](const Track& track) { return nodes.contains(track.node); });
    if (!face.empty()) clip.info.face = std::move(face);
  }
}

Value add_face_tracks(Asset& asset) {
  const FaceKeys face = std::exchange(asset.clips.front().info.face, {});
  Value members;
  for (const ExpressionTrack& track : face.expressions) {
    members["expressions"][is_preset_expression(track.name) ? "preset" : "custom"][track.name] =
        add_face_node(asset, "expression " + track.name, TrackPath::kTranslation, track.keys,
                      [](ExpressionKey key) { return std::array{key.weight, 0.0f, 0.0f}; });
  }
  if (face.gaze.empty()) return members;
  members["lookAt"] = add_face_node(asset, "gaze", TrackPath::kRotation, face.gaze, [](const GazeKey& key) {
    return std::array{key.turn.x, key.turn.y, key.turn.z, key.turn.w};
  });
  return members;
}

Value to_value(const FaceKeys& face) {
  Value value;
  for (const ExpressionTrack& track : face.expressions) {
    for (const ExpressionKey key : track.keys) value["expressions"][track.name].push(Array{key.time_s, key.weight});
  }
  for (const auto& [time_s, turn] : face.gaze) value["gaze"].push(Array{time_s, turn.x, turn.y, turn.z, turn.w});
  return value;
}

FaceKeys read_face_keys(const Field& field) {
  FaceKeys face;
  for (const auto& [name, list] : field["expressions"].members()) {
    ExpressionTrack track{std::string(name)};
    for (const Field& key : list.items()) track.keys.push_back({key.at(0).real(), key.at(1).real()});
    put_in_order(track.keys);
    if (!track.keys.empty()) face.expressions.push_back(std::move(track));
  }
  for (const Field& key : field["gaze"].items()) {
    face.gaze.push_back(
        {key.at(0).real(), normalize(Quat{key.at(1).real(), key.at(2).real(), key.at(3).real(), key.at(4).real(1)})});
  }
  put_in_order(face.gaze);
  return face;
}

}  // namespace sinew::gltf
