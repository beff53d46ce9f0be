#include "motion/packing/liveliness.h"

#include <algorithm>

#include "sinew/asset/sampling.h"
#include "sinew/body/face_sampling.h"
#include "sinew/runtime/liveliness.h"

namespace sinew::packing {
namespace {

std::vector<float> face_key_times(const Clip& clip) {
  const FaceKeys& face = clip.info.face;
  // A gaze turns along an arc, which its two angles follow only in short steps.
  std::vector<float> times_s = face.gaze.size() > 1 ? baking_grid(clip).times_s() : std::vector<float>{0};
  for (const GazeKey& key : face.gaze) times_s.push_back(key.time_s);
  for (const ExpressionTrack& track : face.expressions) {
    for (const ExpressionKey key : track.keys) times_s.push_back(key.time_s);
  }
  for (float& time_s : times_s) time_s = std::clamp(time_s, 0.0f, clip.duration_s);
  std::ranges::sort(times_s);
  const auto is_same = [](float a_s, float b_s) { return b_s - a_s < 1e-5f; };
  times_s.erase(std::ranges::unique(times_s, is_same).begin(), times_s.end());
  return times_s;
}

float carried_value(const FaceKeys& face, std::string_view carrier, float time_s) {
  if (carrier == kGazeYawMorph) return gaze_along(gaze_at(face.gaze, time_s) * kForward).yaw_rad;
  if (carrier == kGazePitchMorph) return gaze_along(gaze_at(face.gaze, time_s) * kForward).pitch_rad;
  const auto track =
      std::ranges::find(face.expressions, carrier.substr(kExpressionMorphPrefix.size()), &ExpressionTrack::name);
  return track == face.expressions.end() ? 0 : weight_at(*track, time_s);
}

}  // namespace

void mark_lively_nodes(const Asset& asset, std::vector<bool>& used) {
  if (!asset.liveliness) return;
  Liveliness moving{asset.liveliness->colliders, asset.liveliness->springs, asset.liveliness->constraints};
  for_each_node(moving, [&](int node) {
    if (static_cast<size_t>(node) < used.size()) used[node] = true;
  });
}

void add_face_carriers(const Asset& asset, Skeleton& skeleton) {
  std::vector<std::string>& names = skeleton.character.morph_names;
  if (asset.liveliness) {
    for (const Expression& expression : asset.liveliness->expressions) {
      names.push_back(std::string(kExpressionMorphPrefix) + expression.name);
    }
    if (asset.liveliness->gaze) names.insert(names.end(), {std::string(kGazeYawMorph), std::string(kGazePitchMorph)});
  }
  skeleton.character.rest_morphs.resize(names.size());
  skeleton.first_morph_of_node.push_back(names.size());
}

std::optional<Track> face_carrier_track(const Skeleton& skeleton, const Clip& clip) {
  const size_t node = skeleton.joint_of_node.size();
  if (clip.info.face.empty() || skeleton.first_morph_of_node.size() <= node) return std::nullopt;
  const auto carriers = std::span(skeleton.character.morph_names).subspan(skeleton.first_morph_of_node[node]);
  if (carriers.empty()) return std::nullopt;
  Track track{.node = static_cast<int>(node), .path = TrackPath::kMorphWeights, .times_s = face_key_times(clip)};
  for (const float time_s : track.times_s) {
    for (const std::string& carrier : carriers) track.values.push_back(carried_value(clip.info.face, carrier, time_s));
  }
  return track;
}

Liveliness on_skeleton(const Liveliness& liveliness, const Skeleton& skeleton) {
  const auto is_node = [&](int node) { return static_cast<size_t>(node) < skeleton.joint_of_node.size(); };
  Liveliness packed = liveliness;
  for (Expression& expression : packed.expressions) {
    std::erase_if(expression.morphs, [&](const MorphBind& bind) {
      const std::vector<size_t>& first = skeleton.first_morph_of_node;
      return !is_node(bind.node) || static_cast<size_t>(bind.morph) >= first[bind.node + 1] - first[bind.node];
    });
    for (MorphBind& bind : expression.morphs) {
      bind = {kNone, static_cast<int>(skeleton.first_morph_of_node[bind.node]) + bind.morph, bind.weight};
    }
  }
  for_each_node(packed, [&](int& node) { node = is_node(node) ? skeleton.joint_of_node[node] : kNone; });
  std::erase_if(packed.constraints, [](const Constraint& one) { return one.node == kNone || one.source == kNone; });
  for (Spring& spring : packed.springs) {
    std::erase_if(spring.joints,
                  [](const SpringJoint& joint) { return joint.node == kNone || joint.node == joint.tail; });
    std::erase_if(spring.colliders, [&](int index) {
      return static_cast<size_t>(index) >= packed.colliders.size() || packed.colliders[index].node == kNone;
    });
  }
  return packed;
}

}  // namespace sinew::packing
