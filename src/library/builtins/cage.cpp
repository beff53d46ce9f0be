#include "library/builtins/cage.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace sinew::builtins {
namespace {

constexpr size_t kInfluences = 4;

// A weighted mean of vertices.
struct VertexMean {
  Cage::Vertex sum;
  float weight = 0;

  void add(const Cage::Vertex& vertex, float share) {
    sum.position += vertex.position * share;
    for (const Bone bone : kAllBones) sum.shares[bone] += vertex.shares[bone] * share;
    weight += share;
  }

  Cage::Vertex value() const {
    VertexMean scaled;
    if (weight > 0) scaled.add(sum, 1 / weight);
    return scaled.sum;
  }
};

BoneShares mirror_shares(const BoneShares& shares) {
  BoneShares mirrored;
  for (const Bone bone : kAllBones) mirrored[mirror_of(bone)] = shares[bone];
  return mirrored;
}

std::vector<Vec3> smooth_normals(const Cage& cage) {
  std::vector<Vec3> normals(cage.vertices.size());
  for (const Cage::Face& face : cage.faces) {
    const auto corner = [&](size_t i) { return cage.vertices[face.corners[i % face.corners.size()]].position; };
    for (size_t i = 1; i <= face.corners.size(); ++i) {
      normals[face.corners[i % face.corners.size()]] += cross(corner(i + 1) - corner(i), corner(i - 1) - corner(i));
    }
  }
  for (Vec3& normal : normals) normal = normalize(normal, kUp);
  return normals;
}

void append_influences(const BoneShares& shares, const PerBone<uint16_t>& joint_of_bone, Primitive& primitive) {
  std::array<Bone, kBoneCount> bones = kAllBones;
  std::ranges::partial_sort(bones, bones.begin() + kInfluences,
                            [&](Bone a, Bone b) { return shares[a] != shares[b] ? shares[a] > shares[b] : a < b; });
  const std::span strongest = std::span(bones).first(kInfluences);
  float total = 0;
  for (const Bone bone : strongest) total += shares[bone];
  for (const Bone bone : strongest) {
    primitive.joints.push_back(shares[bone] > 0 ? joint_of_bone[bone] : 0);
    primitive.weights.push_back(shares[bone] / total);
  }
}

}  // namespace

BoneShares along_chain(std::initializer_list<Bone> chain, float position) {
  BoneShares shares;
  float index = 0;
  for (const Bone bone : chain) shares[bone] += std::max(0.0f, 1 - std::abs(position - index++));
  return shares;
}

BoneShares mix(const BoneShares& from, const BoneShares& to, float share) {
  BoneShares mixed;
  for (const Bone bone : kAllBones) mixed[bone] = from[bone] * (1 - share) + to[bone] * share;
  return mixed;
}

int Cage::add_vertex(Vec3 position, const BoneShares& shares) {
  vertices.push_back({position, shares});
  return static_cast<int>(vertices.size()) - 1;
}

Cage::Loop Cage::add_ring(const Oval& oval, int count, const BoneShares& shares, double start_deg) {
  const double step = 2 * kPi / count;
  const double shrink = (3 + strict::cos(step)) / 4;  // What one subdivision does to a regular polygon.
  Loop ring;
  for (int i = 0; i < count; ++i) {
    const double c = strict::cos(radians(start_deg) + i * step);
    const double s = strict::sin(radians(start_deg) + i * step);
    const double box = 1 / std::sqrt(std::sqrt(c * c * c * c + s * s * s * s));
    const double radius = (1 + (box - 1) * oval.squareness) / shrink;
    ring.push_back(add_vertex(
        oval.centre + oval.u * static_cast<float>(c * radius) + oval.v * static_cast<float>(s * radius), shares));
  }
  return ring;
}

void Cage::add_quad(const Loop& from, const Loop& to, size_t i, Vec3 color) {
  const size_t next = (i + 1) % from.size();
  faces.push_back({{from[i], from[next], to[next], to[i]}, color});
}

void Cage::bridge(const Loop& from, const Loop& to, Vec3 color) {
  for (size_t i = 0; i < from.size(); ++i) add_quad(from, to, i, color);
}

void Cage::add_tube(std::span<const Loop> loops, Vec3 color) {
  faces.push_back({{loops.front().rbegin(), loops.front().rend()}, color});
  for (size_t i = 1; i < loops.size(); ++i) bridge(loops[i - 1], loops[i], color);
  faces.push_back({loops.back(), color});
}

void Cage::add_blob(const Oval& oval, Vec3 axis, const BoneShares& shares, Vec3 color) {
  constexpr int kSides = 6;
  const std::array loops{add_ring({oval.centre - axis, oval.u, oval.v}, kSides, shares),
                         add_ring({oval.centre + axis, oval.u, oval.v}, kSides, shares)};
  add_tube(loops, color);
}

void Cage::add_mirror_image() {
  constexpr float kOnPlaneM = 1e-6f;
  std::vector<int> twins(vertices.size());
  for (size_t i = 0; i < twins.size(); ++i) {
    const Vertex vertex = vertices[i];
    if (std::abs(vertex.position.x) < kOnPlaneM) {
      vertices[i] = {vertex.position * Vec3{0, 1, 1}, mix(vertex.shares, mirror_shares(vertex.shares), 0.5f)};
      twins[i] = static_cast<int>(i);
    } else {
      twins[i] = add_vertex(vertex.position * Vec3{-1, 1, 1}, mirror_shares(vertex.shares));
    }
  }
  for (Face face : std::vector(faces)) {
    std::reverse(face.corners.begin() + 1, face.corners.end());
    for (int& corner : face.corners) corner = twins[corner];
    faces.push_back(std::move(face));
  }
}

Cage subdivide(const Cage& cage) {
  // The new vertices: one for each old vertex, then each face, then each edge.
  std::vector<VertexMean> points(cage.vertices.size() + cage.faces.size());
  std::map<std::pair<int, int>, int> edge_points;
  const auto edge_point = [&](int a, int b) {
    const auto [entry, is_new] = edge_points.try_emplace(std::minmax(a, b), static_cast<int>(points.size()));
    if (is_new) points.emplace_back();
    return entry->second;
  };

  Cage fine;
  std::vector<float> valences(cage.vertices.size());
  auto centre = static_cast<int>(cage.vertices.size());
  for (const auto& [corners, color] : cage.faces) {
    for (const int corner : corners) points[centre].add(cage.vertices[corner], 1);
    const Cage::Vertex middle = points[centre].value();
    for (size_t i = 0; i < corners.size(); ++i) {
      const int corner = corners[i];
      const int next = corners[(i + 1) % corners.size()];
      const int after = edge_point(corner, next);
      const int before = edge_point(corner, corners[(i + corners.size() - 1) % corners.size()]);
      points[after].add(middle, 1);
      points[after].add(cage.vertices[corner], 1);
      points[corner].add(middle, 1);
      points[corner].add(cage.vertices[next], 1);
      ++valences[corner];
      fine.faces.push_back({{corner, after, centre, before}, color});
    }
    ++centre;
  }
  for (size_t i = 0; i < valences.size(); ++i) points[i].add(cage.vertices[i], valences[i] * (valences[i] - 2));
  for (const VertexMean& point : points) fine.vertices.push_back(point.value());
  return fine;
}

Primitive to_primitive(const Cage& cage, const PerBone<uint16_t>& joint_of_bone) {
  const std::vector<Vec3> normals = smooth_normals(cage);
  Primitive primitive{.influences = kInfluences};
  std::map<std::tuple<int, float, float, float>, uint32_t> written;
  const auto vertex_for = [&](int corner, Vec3 color) {
    const auto [entry, is_new] = written.try_emplace({corner, color.x, color.y, color.z}, written.size());
    if (is_new) {
      primitive.positions.push_back(cage.vertices[corner].position);
      primitive.normals.push_back(normals[corner]);
      primitive.colors.push_back({color.x, color.y, color.z, 1});
      append_influences(cage.vertices[corner].shares, joint_of_bone, primitive);
    }
    return entry->second;
  };
  for (const auto& [corners, color] : cage.faces) {
    for (size_t i = 2; i < corners.size(); ++i) {
      for (const int corner : {corners[0], corners[i - 1], corners[i]}) {
        primitive.triangles.push_back(vertex_for(corner, color));
      }
    }
  }
  return primitive;
}

}  // namespace sinew::builtins
