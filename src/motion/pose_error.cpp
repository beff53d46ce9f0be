#include "motion/pose_error.h"

#include <algorithm>

#include "motion/keys.h"

namespace sinew {
namespace {

// Flesh is taken to lie at least this far from a joint, in body sizes, so that a twist counts on a
// bare skeleton too.
constexpr float kFleshShare = 0.03f;

void enclose(Bounds& bounds, Vec3 point) { bounds = {min_each(bounds.low, point), max_each(bounds.high, point)}; }

void enclose_primitive(const Asset& asset, size_t node, const Primitive& primitive, std::span<Bounds> shells) {
  const int skin_index = asset.nodes[node].skin;
  if (skin_index == kNone || primitive.influences == 0) {
    for (const Vec3 position : primitive.positions) enclose(shells[node], position);
    return;
  }
  const Skin& skin = asset.skins[skin_index];
  for (size_t i = 0; i < primitive.weights.size(); ++i) {
    const size_t joint = primitive.joints[i];
    if (!(primitive.weights[i] > 0) || joint >= skin.joints.size()) continue;
    enclose(shells[skin.joints[joint]], skin.inverse_binds[joint].point(primitive.positions[i / primitive.influences]));
  }
}

// A box round all that each node moves. A skinned vertex is a mean of points in such boxes, so it
// strays no further than their corners do.
std::vector<Bounds> shells_of(const MotionRig& rig) {
  const Asset& asset = *rig.asset;
  std::vector<Bounds> shells;
  for (size_t node = 0; node < asset.nodes.size(); ++node) {
    const float scale = length(rig.reference[node].x);
    const float flesh = scale > 0 ? kFleshShare * rig.size_m / scale : 0;
    shells.push_back({Vec3{-1, -1, -1} * flesh, Vec3{1, 1, 1} * flesh});
  }
  for (size_t node = 0; node < asset.nodes.size(); ++node) {
    if (asset.nodes[node].mesh == kNone) continue;
    for (const Primitive& primitive : asset.meshes[asset.nodes[node].mesh].primitives)
      enclose_primitive(asset, node, primitive, shells);
  }
  return shells;
}

float furthest_corner_m(const Bounds& shell, const Affine& a, const Affine& b) {
  const Affine apart{a.x - b.x, a.y - b.y, a.z - b.z, a.translation - b.translation};
  float most = 0;
  for (const float x : {shell.low.x, shell.high.x}) {
    for (const float y : {shell.low.y, shell.high.y}) {
      const Vec3 edge = apart.translation + apart.x * x + apart.y * y;
      const Vec3 low = edge + apart.z * shell.low.z;
      const Vec3 high = edge + apart.z * shell.high.z;
      most = std::max({most, dot(low, low), dot(high, high)});
    }
  }
  return std::sqrt(most);
}

Transform with_value(Transform local, TrackPath path, std::span<const float> value) {
  if (path == TrackPath::kRotation) {
    local.rotation = keys::as_quat(value);
  } else {
    (path == TrackPath::kTranslation ? local.translation : local.scale) = keys::as_vec3(value);
  }
  return local;
}

}  // namespace

PoseError::PoseError(const MotionRig& rig, const Clip& clip, std::span<const float> times_s)
    : tree_(rig.tree), shells_(shells_of(rig)) {
  NodePose pose = rest_pose(*rig.asset);
  for (const float time_s : times_s) {
    sample_clip(clip, time_s, pose);
    poses_.push_back(pose);
    originals_.push_back(tree_.to_model(pose));
  }
}

float PoseError::error_with_m(const Track& track, size_t frame, std::span<const float> value, float limit_m) const {
  const NodePose& pose = poses_[frame];
  // From the top down, as the originals were, so that rounding alone makes no error.
  const auto model_from = [&](const auto& self, int node, const Transform& local) -> Affine {
    const int parent = tree_.parent(node);
    return parent == kNone ? to_affine(local) : self(self, parent, pose[parent]) * to_affine(local);
  };
  return error_below_m(track.node, frame,
                       model_from(model_from, track.node, with_value(pose[track.node], track.path, value)), limit_m);
}

void PoseError::change(const Track& track, size_t frame, std::span<const float> value) {
  poses_[frame][track.node] = with_value(poses_[frame][track.node], track.path, value);
}

float PoseError::worst_error_m() const {
  float worst_m = 0;
  for (size_t frame = 0; frame < poses_.size(); ++frame) {
    const std::vector<Affine> now = tree_.to_model(poses_[frame]);
    for (size_t node = 0; node < now.size(); ++node) {
      worst_m = std::max(worst_m, furthest_corner_m(shells_[node], now[node], originals_[frame][node]));
    }
  }
  return worst_m;
}

float PoseError::error_below_m(int node, size_t frame, const Affine& model_from_node, float limit_m) const {
  float error_m = furthest_corner_m(shells_[node], model_from_node, originals_[frame][node]);
  for (const int child : tree_.children(node)) {
    if (error_m > limit_m) break;
    error_m =
        std::max(error_m, error_below_m(child, frame, model_from_node * to_affine(poses_[frame][child]), limit_m));
  }
  return error_m;
}

std::vector<float> morph_reaches_m(const MotionRig& rig, int node, size_t count) {
  const Asset& asset = *rig.asset;
  const Node& holder = asset.nodes[node];
  std::vector<float> reaches_m(count, kFleshShare * rig.size_m);
  if (holder.mesh == kNone) return reaches_m;
  const Skin* skin =
      holder.skin == kNone || asset.skins[holder.skin].joints.empty() ? nullptr : &asset.skins[holder.skin];
  const Affine model_from_mesh =
      skin != nullptr ? rig.reference[skin->joints[0]] * skin->inverse_binds[0] : rig.reference[node];
  for (const Primitive& primitive : asset.meshes[holder.mesh].primitives) {
    for (size_t morph = 0; morph < std::min(count, primitive.morphs.size()); ++morph) {
      for (const Vec3 shift : primitive.morphs[morph].positions) {
        reaches_m[morph] = std::max(reaches_m[morph], length(model_from_mesh.vector(shift)));
      }
    }
  }
  return reaches_m;
}

}  // namespace sinew
