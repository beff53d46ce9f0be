#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "sinew/asset/mesh.h"

namespace sinew::builtins {

/// How much each bone moves a vertex. The entries sum to 1.
using BoneShares = PerBone<float>;

/// Skinning at a fractional `position` in a chain: 0.5 is shared by its first two bones.
BoneShares along_chain(std::initializer_list<Bone> chain, float position = 0);

BoneShares mix(const BoneShares& from, const BoneShares& to, float share);

/// The outline `centre + u cos + v sin`. A tube of these grows along `u x v`.
struct Oval {
  Vec3 centre;
  Vec3 u;
  Vec3 v;
  float squareness = 0;  ///< From 0, an ellipse, to 1, a rounded box.
};

/// A coarse skinned polygon mesh that subdivision makes smooth.
struct Cage {
  using Loop = std::vector<int>;

  struct Vertex {
    Vec3 position;
    BoneShares shares;
  };

  struct Face {
    Loop corners;  ///< Counter-clockwise from outside.
    Vec3 color;
  };

  std::vector<Vertex> vertices;
  std::vector<Face> faces;

  int add_vertex(Vec3 position, const BoneShares& shares);
  /// `count` vertices, far enough out that the smooth surface follows the oval.
  Loop add_ring(const Oval& oval, int count, const BoneShares& shares, double start_deg = 0);
  /// The quad between entry `i` of two loops and the next. The loops turn right-handed about the
  /// direction from `from` to `to`.
  void add_quad(const Loop& from, const Loop& to, size_t i, Vec3 color);
  void bridge(const Loop& from, const Loop& to, Vec3 color);
  /// A closed tube through the loops.
  void add_tube(std::span<const Loop> loops, Vec3 color);
  /// An ellipsoid with the half axes `oval.u`, `oval.v` and `axis`.
  void add_blob(const Oval& oval, Vec3 axis, const BoneShares& shares, Vec3 color);
  /// Adds the mirror image in x = 0. Vertices on that plane join the two halves.
  void add_mirror_image();
};

/// One step of Catmull-Clark subdivision, of positions and skinning alike. The cage must be closed.
Cage subdivide(const Cage& cage);

/// Triangles with smooth normals, crisp borders between colours, and four influences a vertex.
Primitive to_primitive(const Cage& cage, const PerBone<uint16_t>& joint_of_bone);

}  // namespace sinew::builtins
