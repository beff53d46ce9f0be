#pragma once

#include <array>
#include <span>

#include "sinew/asset/mesh.h"

namespace sinew::rigging {

inline constexpr size_t kMostInfluences = 4;

struct Influence {
  int node = kNone;
  float weight = 0;
};

/// The bones that move one point. It has room to spare for mixing, and forgets the least when full.
class Blend {
 public:
  std::span<const Influence> items() const { return std::span(items_).first(count_); }
  std::span<Influence> items() { return std::span(items_).first(count_); }
  bool empty() const { return count_ == 0; }
  float weight_of(int node) const;

  void add(int node, float weight);
  void add(const Blend& other, float share);

  /// Keeps the largest, in falling order, and makes them sum to 1.
  void limit(size_t most = kMostInfluences);

 private:
  std::array<Influence, 8> items_;
  uint32_t count_ = 0;
};

/// The blend at a point of a triangle.
Blend blend_at(std::span<const Blend> blends, const std::array<uint32_t, 3>& corners, Vec3 shares);

Blend read_blend(const Primitive& primitive, size_t vertex, const Skin& skin);

}  // namespace sinew::rigging
