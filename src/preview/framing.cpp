#include "preview/framing.h"

#include "preview/playback.h"

namespace sinew::preview {
namespace {

// Lengths here are shares of a figure's size, so that one framing can serve several figures.
constexpr float kTravelToFollow = 0.45f;
constexpr float kLeastCloseUp = 0.06f;
constexpr float kCloseUpMargin = 1.25f;
constexpr float kFollowWindowS = 0.7f;

/// The tightest view of some points. Each side of a camera's pyramid is pushed in until it meets one.
class Frustum {
 public:
  Frustum(float slope_x, float slope_y) : slope_x_(slope_x), slope_y_(slope_y) {}

  void include(Vec3 view_point) {
    const auto [x, y, z] = view_point;
    high_ = max_each(high_, {x / slope_x_ + z, y / slope_y_ + z, z});
    low_ = min_each(low_, {x / slope_x_ - z, y / slope_y_ - z, z});
  }

  Vec3 centre() const { return (high_ + low_) * Vec3{slope_x_, slope_y_, 1} / 2; }
  float distance() const { return std::max(high_.x - low_.x, high_.y - low_.y) / 2 - centre().z; }

 private:
  float slope_x_, slope_y_;
  Vec3 high_{-INFINITY, -INFINITY, -INFINITY};
  Vec3 low_{INFINITY, INFINITY, INFINITY};
};

bool is_detail(Bone bone) {
  const Bone left = on_side(Side::kLeft, bone);
  return is_finger(bone) || bone == Bone::kJaw || left == Bone::kLeftEye || left == Bone::kLeftToes;
}

// A close-up takes in what hangs from its bone, as far as the next main bone. A sword is no part of a hand.
std::vector<int> nodes_to_show(const Actor& actor) {
  const Figure& figure = *actor.figure;
  const Hierarchy hierarchy(figure.asset->nodes);
  if (actor.focus_node == kNone) return {hierarchy.order().begin(), hierarchy.order().end()};
  std::vector<bool> is_main(hierarchy.size());
  for (const Bone bone : kAllBones) {
    if (figure.map.has(bone)) is_main[figure.map[bone]] = !is_detail(bone);
  }
  std::vector<int> nodes{actor.focus_node};
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const int child : hierarchy.children(nodes[i])) {
      const bool is_prop =
          is_main[actor.focus_node] && figure.asset->nodes[child].mesh != kNone && !figure.asset->skins.empty();
      if (!is_main[child] && !is_prop) nodes.push_back(child);
    }
  }
  return nodes;
}

struct Outline {
  std::vector<Vec3> points;
  Vec3 anchor;  ///< What the camera follows.
};

Outline outline_at(const Actor& actor, std::span<const int> nodes, float time_s) {
  const Figure& figure = *actor.figure;
  const std::vector<Affine> body_from_node = nodes_at(actor, time_s);
  Outline outline;
  for (const int node : nodes) {
    for (const Vec3 point : figure.outlines[node])
      outline.points.push_back(body_from_node[node].point(point) / figure.size_m);
  }
  if (actor.focus_node != kNone) outline.points.push_back(body_from_node[actor.focus_node].translation / figure.size_m);
  std::erase_if(outline.points, [](Vec3 point) { return !is_finite(point); });
  if (outline.points.empty()) outline.points = {{0, 0, 0}, kUp};
  for (const Vec3 point : outline.points) outline.anchor += point / static_cast<float>(outline.points.size());
  if (actor.focus_node == kNone) {
    if (figure.map.has(Bone::kHips))
      outline.anchor = body_from_node[figure.map[Bone::kHips]].translation / figure.size_m;
    outline.anchor.y = 0;
  }
  return outline;
}

// A straight line through the neighbours in time, which unlike their mean does not lag at the ends.
Vec3 smoothed(std::span<const Vec3> path, std::span<const float> times_s, size_t frame) {
  float weights = 0, offsets = 0, squares = 0;
  Vec3 sum, moment;
  for (size_t i = 0; i < path.size(); ++i) {
    const float offset = times_s[i] - times_s[frame];
    const float weight = smoothstep(kFollowWindowS, 0, std::abs(offset));
    if (weight == 0) continue;
    weights += weight;
    offsets += weight * offset;
    squares += weight * offset * offset;
    sum += (path[i] - path[frame]) * weight;
    moment += (path[i] - path[frame]) * (weight * offset);
  }
  const float spread = weights * squares - offsets * offsets;
  return spread > 1e-6f ? path[frame] + (sum * squares - moment * offsets) / spread : path[frame];
}

std::vector<Vec3> camera_path(const std::vector<Vec3>& anchors, std::span<const float> times_s, bool is_close_up) {
  if (is_close_up) return anchors;
  Bounds range{anchors.front(), anchors.front()};
  for (const Vec3 anchor : anchors) range = {min_each(range.low, anchor), max_each(range.high, anchor)};
  std::vector<Vec3> path(anchors.size(), lerp(range.low, range.high, 0.5f));
  if (distance(range.low, range.high) < kTravelToFollow) return path;
  for (size_t frame = 0; frame < path.size(); ++frame) path[frame] = smoothed(anchors, times_s, frame);
  return path;
}

// Gives the camera's path, and widens the frustum to hold the actor as seen from it.
std::vector<Vec3> follow(const Actor& actor, std::span<const float> times_s, const ViewAxes& axes, Frustum& frustum) {
  const std::vector<int> nodes = nodes_to_show(actor);
  const bool is_close_up = actor.focus_node != kNone;
  std::vector<Vec3> anchors;
  for (const float time_s : times_s) anchors.push_back(outline_at(actor, nodes, time_s).anchor);
  std::vector<Vec3> path = camera_path(anchors, times_s, is_close_up);
  for (size_t frame = 0; frame < times_s.size(); ++frame) {
    for (const Vec3 point : outline_at(actor, nodes, times_s[frame]).points) {
      frustum.include(axes.to_view(point - path[frame]));
    }
    frustum.include(axes.to_view(anchors[frame] - path[frame]));  // The floor under a jump stays in view.
  }
  if (is_close_up) {
    for (const Vec3 direction : {kLeft, -kLeft, kUp, -kUp}) frustum.include(direction * kLeastCloseUp);
  }
  return path;
}

}  // namespace

std::vector<std::vector<Camera>> plan_cameras(std::span<const Actor> actors, const Shot& shot) {
  Camera camera{
      .axes = ViewAxes::from_angles(shot.yaw_deg, shot.pitch_deg), .width = shot.width, .height = shot.height};
  const auto slope = [&](int side_px, float share) {
    return static_cast<float>(side_px) * share / 2 / camera.focal_px();
  };
  // Whole figures share the last frustum. A close-up has its own, as one hand may be five times another.
  std::vector<Frustum> frustums(actors.size() + 1,
                                {slope(shot.width, 0.9f), slope(shot.height, shot.labels ? 0.82f : 0.88f)});
  const auto frustum_of = [&](size_t i) -> Frustum& {
    return frustums[actors[i].focus_node != kNone ? i : actors.size()];
  };
  std::vector<std::vector<Vec3>> paths(actors.size());
  for (size_t i = 0; i < actors.size(); ++i) paths[i] = follow(actors[i], shot.times_s, camera.axes, frustum_of(i));

  std::vector<std::vector<Camera>> cameras(actors.size());
  for (size_t i = 0; i < actors.size(); ++i) {
    const float size_m = actors[i].figure->size_m;
    const Frustum& frustum = frustum_of(i);
    const float margin = actors[i].focus_node != kNone ? kCloseUpMargin : 1;
    camera.distance_m = std::max(frustum.distance(), 0.01f) * size_m * margin / shot.zoom;
    for (const Vec3 place : paths[i]) {
      camera.target_m = (place + camera.axes.from_view(frustum.centre())) * size_m;
      cameras[i].push_back(camera);
    }
  }
  return cameras;
}

}  // namespace sinew::preview
