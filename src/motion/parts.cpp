#include "sinew/motion/parts.h"

#include <fmt/format.h>

#include <map>

#include "core/text.h"
#include "motion/keys.h"
#include "sinew/asset/pose.h"
#include "sinew/core/limits.h"

namespace sinew {
namespace {

using PartTurn = std::variant<EulerDegrees, Quat>;

constexpr float kMostPartDeg = 3.6e6f;  // Ten thousand turns.

Quat quat_of(const PartTurn& turn) {
  const auto* euler = std::get_if<EulerDegrees>(&turn);
  return euler != nullptr ? to_quat(*euler) : normalize(std::get<Quat>(turn));
}

// The turns after `from`, up to and with `to`, evenly spaced.
std::vector<Quat> split_turn(const PartTurn& from, const PartTurn& to) {
  const auto* first = std::get_if<EulerDegrees>(&from);
  const auto* last = std::get_if<EulerDegrees>(&to);
  const bool by_angles = first != nullptr && last != nullptr;
  float span_deg = degrees(angle_between(quat_of(from), quat_of(to)));
  float piece_deg = 90;
  if (by_angles) {
    const Vec3 change = last->angles - first->angles;
    const float sum_deg = std::abs(change.x) + std::abs(change.y) + std::abs(change.z);
    // A turn about several axes at once is a curve, which needs shorter pieces.
    if (sum_deg > std::max({std::abs(change.x), std::abs(change.y), std::abs(change.z)}))
      piece_deg = sum_deg > 90 ? 30 : 90;
    span_deg = sum_deg;
  }
  const int pieces = std::max(1, static_cast<int>(std::ceil(span_deg / piece_deg - 1e-4f)));
  std::vector<Quat> turns;
  for (int piece = 1; piece <= pieces; ++piece) {
    const float share = static_cast<float>(piece) / static_cast<float>(pieces);
    turns.push_back(by_angles ? to_quat({lerp(first->angles, last->angles, share)})
                              : slerp(quat_of(from), quat_of(to), share));
  }
  return turns;
}

Track part_rotations(int node, std::span<const PartKey> given, Quat base) {
  Track track{node, TrackPath::kRotation};
  const PartKey* before = nullptr;
  for (const PartKey& key : given) {
    if (!key.rotation) continue;
    const std::vector<Quat> turns = split_turn(*(before != nullptr ? before : &key)->rotation, *key.rotation);
    const float span_s = before != nullptr ? key.time_s - before->time_s : 0;
    for (size_t i = 0; i < turns.size(); ++i) {
      const float left = static_cast<float>(turns.size() - 1 - i) / static_cast<float>(turns.size());
      keys::append_key(track, key.time_s - span_s * left, keys::value_of(normalize(base * turns[i])));
    }
    before = &key;
  }
  return track;
}

// What is wrong with keys that are in order of time, or nothing.
std::string fault_of_keys(std::span<const PartKey> given) {
  if (given.empty()) return "it has no keys";
  for (const PartKey& key : given) {
    if (!key.position_m && !key.rotation && !key.scale) return fmt::format("the key at {} s sets nothing", key.time_s);
    const auto* euler = key.rotation ? std::get_if<EulerDegrees>(&*key.rotation) : nullptr;
    const auto* quat = key.rotation ? std::get_if<Quat>(&*key.rotation) : nullptr;
    if (!is_finite(key.position_m.value_or(Vec3{})) || !is_finite(key.scale.value_or(Vec3{})) ||
        (euler != nullptr && !(length(euler->angles) <= kMostPartDeg)) ||
        (quat != nullptr && !std::isnormal(dot(*quat, *quat)))) {
      return fmt::format("the key at {} s has a value that is out of range", key.time_s);
    }
    for (const PartKey* other = &key + 1; other != given.data() + given.size() && other->time_s == key.time_s;
         ++other) {
      if ((key.position_m && other->position_m) || (key.rotation && other->rotation) || (key.scale && other->scale)) {
        return fmt::format("two keys set the same thing at {} s", key.time_s);
      }
    }
  }
  return {};
}

Status add_part_tracks(const Asset& asset, int node, std::vector<PartKey> given, bool absolute, Clip& clip) {
  const bool is_timed = std::ranges::all_of(
      given, [](const PartKey& key) { return key.time_s >= 0 && key.time_s <= Limits{}.duration_s; });
  if (is_timed) std::ranges::stable_sort(given, {}, &PartKey::time_s);
  if (std::string fault = is_timed ? fault_of_keys(given) : "a key's time is out of range"; !fault.empty()) {
    return fail({ErrorCode::kInvalidArgument, "", fmt::format("part \"{}\"", asset.nodes[node].name), std::move(fault),
                 "Give each key its own time in seconds, from 0 on, and a position, a rotation or a scale"});
  }
  const Transform base = absolute ? Transform{} : asset.nodes[node].rest;
  Vec3 units_per_m{1, 1, 1};
  if (const int parent = asset.nodes[node].parent; parent != kNone && !absolute) {
    const Affine space = rest_matrices(asset)[parent];
    const auto units = [](Vec3 axis) { return length(axis) > 1e-12f ? 1 / length(axis) : 1; };
    units_per_m = {units(space.x), units(space.y), units(space.z)};
  }
  std::array tracks{Track{node, TrackPath::kTranslation}, part_rotations(node, given, base.rotation),
                    Track{node, TrackPath::kScale}};
  for (const PartKey& key : given) {
    if (key.position_m)
      keys::append_key(tracks[0], key.time_s, keys::value_of(base.translation + *key.position_m * units_per_m));
    if (key.scale) keys::append_key(tracks[2], key.time_s, keys::value_of(base.scale * *key.scale));
  }
  for (Track& track : tracks) {
    if (!track.times_s.empty()) clip.tracks.push_back(std::move(track));
  }
  clip.duration_s = std::max(clip.duration_s, given.back().time_s);
  return {};
}

}  // namespace

Quat to_quat(EulerDegrees euler) {
  const Vec3d angles = euler.angles.as<double>();
  return (axis_angle(Vec3d{1, 0, 0}, radians(angles.x)) * axis_angle(Vec3d{0, 1, 0}, radians(angles.y)) *
          axis_angle(Vec3d{0, 0, 1}, radians(angles.z)))
      .as<float>();
}

Result<int> find_part(const Asset& asset, std::string_view name, const HumanoidMap& map) {
  if (const int node = name.empty() ? kNone : find_node(asset, name); node != kNone) return node;
  if (const std::optional<Bone> bone = bone_named(name); bone && map.has(*bone)) return map[*bone];
  std::vector<std::string> names;
  for (size_t node = 0; node < asset.nodes.size(); ++node) {
    names.push_back(node_label(asset, static_cast<int>(node)));
    if (names.back() == name) return static_cast<int>(node);
  }
  return fail({.code = ErrorCode::kNotFound,
               .file = asset.path,
               .cause = fmt::format("there is no part \"{}\"", name),
               .remedy = names.empty() ? "Choose a model that has parts" : "Choose from " + list_in_words(names, 200)});
}

Result<Clip> animate_parts(const Asset& asset, const PartAnimation& animation) {
  if (animation.tracks.empty()) {
    return fail({.code = ErrorCode::kInvalidArgument,
                 .cause = "the animation has no tracks",
                 .remedy = "Add one, with the name of a part and its keys"});
  }
  std::map<int, std::vector<PartKey>> by_node;  // A part may have a track for each of its properties.
  for (const PartTrack& track : animation.tracks) {
    SINEW_TRY(const int node, find_part(asset, track.part));
    by_node[node].insert(by_node[node].end(), track.keys.begin(), track.keys.end());
  }
  Clip clip{.name = animation.clip, .info = {.loop = animation.loop}};
  for (auto& [node, given] : by_node) {
    SINEW_CHECK(add_part_tracks(asset, node, std::move(given), animation.absolute, clip));
  }
  return clip;
}

}  // namespace sinew
