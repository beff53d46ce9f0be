#include "sinew/asset/pose.h"

#include <algorithm>

namespace sinew {
namespace {

std::vector<Vec3> morphed_positions(const Primitive& primitive, std::span<const float> weights) {
  std::vector<Vec3> positions = primitive.positions;
  for (size_t morph = 0; morph < std::min(weights.size(), primitive.morphs.size()); ++morph) {
    if (weights[morph] == 0) continue;
    const std::vector<Vec3>& deltas = primitive.morphs[morph].positions;
    for (size_t v = 0; v < deltas.size(); ++v) positions[v] += deltas[v] * weights[morph];
  }
  return positions;
}

// A vertex with no weight follows `unskinned`.
Vec3 skin_vertex(const Primitive& primitive, size_t vertex, Vec3 position, std::span<const Affine> palette,
                 const Affine& unskinned) {
  Vec3 sum;
  float total = 0;
  for (size_t i = vertex * primitive.influences; i < (vertex + 1) * primitive.influences; ++i) {
    const float weight = primitive.weights[i];
    if (!(weight > 0) || primitive.joints[i] >= palette.size()) continue;
    sum += palette[primitive.joints[i]].point(position) * weight;
    total += weight;
  }
  return total > 0 ? sum / total : unskinned.point(position);
}

// Whether the joints that `placing` puts at their rest places reach over a good part of the skeleton.
bool spans_skeleton(const Affine& placing, const Skin& skin, std::span<const Vec3> bound,
                    std::span<const Affine> rest) {
  const auto size_m = [&](float tolerance_m) {
    Vec3 low_m = Vec3{1, 1, 1} * INFINITY;
    Vec3 high_m = -low_m;
    for (size_t joint = 0; joint < bound.size(); ++joint) {
      const Vec3 at_m = rest[skin.joints[joint]].translation;
      if (distance(placing.point(bound[joint]), at_m) > tolerance_m) continue;
      low_m = min_each(low_m, at_m);
      high_m = max_each(high_m, at_m);
    }
    return distance(low_m, high_m);
  };
  const float whole_m = size_m(INFINITY);
  return size_m(0.005f * whole_m) >= 0.35f * whole_m;
}

// A rest that is a frame of a clip leans and crouches, and so does any placing that is taken from
// it. Most files bind in the model's own space; if this one does, only its facing is kept.
Affine without_lean(const Affine& placing) {
  const bool is_upright = std::abs(length(placing.y) - 1) < 0.05f && placing.y.y > 0.5f && determinant(placing) > 0;
  if (!is_upright) return placing;
  const float quarters = std::round(twist_angle(rotation_of(placing), kUp) / radians(90.0f));
  return to_affine(Transform{.rotation = axis_angle(kUp, quarters * radians(90.0f))});
}

// How the mesh of a skin lies in the model. Each joint gives an answer; a rest pose that differs
// from the bind pose spoils some of them, so this takes the one that most others agree with.
Affine model_from_mesh(const Skin& skin, std::span<const Affine> rest) {
  constexpr size_t kMostCandidates = 64;
  std::vector<Vec3> bound;
  bound.reserve(skin.inverse_binds.size());
  for (const Affine& inverse_bind : skin.inverse_binds) bound.push_back(inverse(inverse_bind).translation);
  Affine best;
  float least_m = INFINITY;
  for (size_t joint = 0; joint < std::min(skin.joints.size(), kMostCandidates); ++joint) {
    const Affine candidate = rest[skin.joints[joint]] * skin.inverse_binds[joint];
    float sum_m = 0;
    for (size_t other = 0; other < skin.joints.size(); ++other) {
      sum_m += distance(candidate.point(bound[other]), rest[skin.joints[other]].translation);
    }
    if (sum_m < least_m) {
      least_m = sum_m;
      best = candidate;
    }
  }
  return spans_skeleton(best, skin, bound, rest) ? best : without_lean(best);
}

}  // namespace

NodePose rest_pose(const Asset& asset) {
  NodePose pose;
  pose.reserve(asset.nodes.size());
  for (const Node& node : asset.nodes) pose.push_back(node.rest);
  return pose;
}

Hierarchy::Hierarchy(std::span<const Node> nodes) : children_(nodes.size()) {
  for (const Node& node : nodes) {
    (node.parent == kNone ? order_ : children_[node.parent]).push_back(static_cast<int>(parents_.size()));
    parents_.push_back(node.parent);
  }
  for (size_t i = 0; i < order_.size(); ++i) {
    const std::vector<int>& children = children_[order_[i]];
    order_.insert(order_.end(), children.begin(), children.end());
  }
}

bool Hierarchy::is_below(int node, int ancestor) const {
  for (int above = parents_[node]; above != kNone; above = parents_[above]) {
    if (above == ancestor) return true;
  }
  return false;
}

void Hierarchy::to_model(std::span<const Transform> pose, std::span<Affine> out) const {
  for (const int node : order_) {
    const Affine local = to_affine(pose[node]);
    out[node] = parents_[node] == kNone ? local : out[parents_[node]] * local;
  }
}

std::vector<Affine> Hierarchy::to_model(std::span<const Transform> pose) const {
  std::vector<Affine> matrices(size());
  to_model(pose, matrices);
  return matrices;
}

std::vector<Affine> rest_matrices(const Asset& asset) { return Hierarchy(asset.nodes).to_model(rest_pose(asset)); }

std::vector<std::optional<Affine>> bind_matrices(const Asset& asset) {
  const std::vector<Affine> rest = rest_matrices(asset);
  std::vector<const Skin*> skins;
  skins.reserve(asset.skins.size());
  for (const Skin& skin : asset.skins) skins.push_back(&skin);
  std::ranges::stable_sort(skins, [](const Skin* a, const Skin* b) { return a->joints.size() > b->joints.size(); });

  std::vector<std::optional<Affine>> binds(asset.nodes.size());
  for (const Skin* skin : skins) {
    // A smaller skin is hung from a joint that a larger one has placed, so that the two agree.
    std::optional<Affine> placing;
    for (size_t joint = 0; joint < skin->joints.size() && !placing; ++joint) {
      if (const auto& known = binds[skin->joints[joint]]) placing = *known * skin->inverse_binds[joint];
    }
    if (!placing) placing = model_from_mesh(*skin, rest);
    for (size_t joint = 0; joint < skin->joints.size(); ++joint) {
      std::optional<Affine>& bind = binds[skin->joints[joint]];
      if (!bind) bind = *placing * inverse(skin->inverse_binds[joint]);
    }
  }
  return binds;
}

std::vector<PosedPrimitive> pose_meshes(const Asset& asset, std::span<const Affine> model_from_node) {
  std::vector<PosedPrimitive> all;
  for (size_t index = 0; index < asset.nodes.size(); ++index) {
    const Node& node = asset.nodes[index];
    if (node.mesh == kNone) continue;
    std::vector<Affine> palette;
    if (node.skin != kNone) {
      const Skin& skin = asset.skins[node.skin];
      for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
        palette.push_back(model_from_node[skin.joints[joint]] * skin.inverse_binds[joint]);
      }
    }
    const Mesh& mesh = asset.meshes[node.mesh];
    for (const Primitive& primitive : mesh.primitives) {
      std::vector<Vec3> positions =
          morphed_positions(primitive, node.morph_weights.empty() ? mesh.morph_weights : node.morph_weights);
      for (size_t v = 0; v < positions.size(); ++v) {
        positions[v] = skin_vertex(primitive, v, positions[v], palette, model_from_node[index]);
      }
      all.push_back({static_cast<int>(index), &primitive, std::move(positions)});
    }
  }
  return all;
}

int strongest_node(const Asset& asset, const PosedPrimitive& posed, size_t vertex) {
  int node = posed.node;
  if (asset.nodes[node].skin == kNone) return node;
  const std::vector<int>& joints = asset.skins[asset.nodes[node].skin].joints;
  const Primitive& primitive = *posed.primitive;
  float heaviest = 0;
  for (size_t i = vertex * primitive.influences; i < (vertex + 1) * primitive.influences; ++i) {
    if (!(primitive.weights[i] > heaviest) || primitive.joints[i] >= joints.size()) continue;
    heaviest = primitive.weights[i];
    node = joints[primitive.joints[i]];
  }
  return node;
}

std::optional<Bounds> bounds_of(std::span<const PosedPrimitive> posed) {
  std::optional<Bounds> bounds;
  for (const PosedPrimitive& part : posed) {
    for (const Vec3 point : part.positions_model_m) {
      bounds = bounds ? Bounds{min_each(bounds->low, point), max_each(bounds->high, point)} : Bounds{point, point};
    }
  }
  return bounds;
}

}  // namespace sinew
