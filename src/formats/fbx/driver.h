#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "formats/euler.h"
#include "formats/fbx/takes.h"

namespace sinew::fbx {

Quatd from_degrees(Vec3d angles_deg, RotationOrder order = RotationOrder::kXyz);

/// A property through one take: its curves on every layer, blended. A scalar is the x of a vector.
class Driver {
 public:
  /// Rotations and scales have their own ways of blending.
  enum class Quantity : uint8_t { kPlain, kRotation, kScale };

  struct Target {
    const Object& owner;
    std::string_view property;
    Vec3d rest;
    Quantity quantity = Quantity::kPlain;
    RotationOrder order = RotationOrder::kXyz;
  };

  /// A property that nothing animates.
  explicit Driver(Vec3d value = {}) : rest_(value) {}
  /// `take` must outlive the driver.
  static Result<Driver> read(Document& document, const Take& take, const Target& target);

  bool varies() const { return !layers_.empty(); }
  Vec3d at(double time_s) const;
  /// Adds the curves that change.
  void list_curves(std::vector<const Curve*>& curves) const;

 private:
  struct Contribution {
    const Layer* layer = nullptr;
    bool is_base = false;
    Vec3d values;
    std::array<Curve, 3> curves;
    Curve weight_percent;
  };

  Vec3d blend(Vec3d below, const Contribution& contribution, double time_s) const;

  Vec3d rest_;
  Quantity quantity_ = Quantity::kPlain;
  RotationOrder order_ = RotationOrder::kXyz;
  std::vector<Contribution> layers_;
};

}  // namespace sinew::fbx
