#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sinew/humanoid/rig.h"

namespace sinew::quality {

/// One vertex of a character that stands in its reference pose.
struct StandingVertex {
  const PosedPrimitive* part = nullptr;
  uint32_t index = 0;
  Vec3 place_m;                 ///< In body space.
  std::optional<Bone> carrier;  ///< The nearest humanoid bone at or above the node that moves it most.
};

/// A character's mesh as one list of vertices.
struct StandingMesh {
  StandingMesh(const Asset& character, const HumanoidRig& rig);
  StandingMesh(const StandingMesh&) = delete;
  StandingMesh& operator=(const StandingMesh&) = delete;

  const Asset& asset;
  std::vector<Affine> body_from_node;
  std::vector<PosedPrimitive> parts;
  std::vector<StandingVertex> vertices;
  std::vector<std::array<uint32_t, 3>> triangles;  ///< Counter-clockwise, also under a mirroring node.
};

/// Chosen vertices, posed without the rest of their mesh. They follow the nodes, as in an engine, so
/// they also show what a fit got wrong on its way from humanoid bones to nodes.
class VertexSet {
 public:
  void add(const Asset& asset, const StandingVertex& vertex);
  /// `offset` is in the node's own space.
  void add_rigid(int node, Vec3 offset);

  size_t size() const { return ends_.size(); }
  /// Sets the flag of each node that moves a point.
  void mark_nodes(std::vector<bool>& flags) const;
  void pose(std::span<const Affine> body_from_node, std::vector<Vec3>& places_m) const;

 private:
  struct Pull {
    int node;
    float weight;
    Vec3 offset;
  };
  std::vector<Pull> pulls_;
  std::vector<uint32_t> ends_;  // Of each point's pulls.
};

}  // namespace sinew::quality
