#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sinew/asset/pose.h"

namespace sinew::rigging {

/// How a model lies over another that it takes weights from, with both in their bind poses.
struct Overlay {
  /// Absent where the two already share a place, a heading and a size.
  std::optional<Transform> donor_from_model;
  /// By node of the donor: whether its match then still lies far from it.
  std::vector<bool> lies_apart;
};

/// `matches` has for each node of the donor the model's own, or `kNone`.
Overlay lay_over(const Asset& model, const Asset& donor, std::span<const int> matches);

}  // namespace sinew::rigging
