#include "formats/fbx/driver.h"

#include <algorithm>
#include <cmath>

namespace sinew::fbx {
namespace {

// Keeps the sign, so that a mirror survives blending.
Vec3d signed_power(Vec3d base, double exponent) {
  if (exponent == 1) return base;
  if (exponent == 0) return {1, 1, 1};
  for (int axis = 0; axis < 3; ++axis) {
    if (base[axis] != 0)
      base[axis] = std::copysign(strict::exp(exponent * strict::log(std::abs(base[axis]))), base[axis]);
  }
  return base;
}

}  // namespace

Quatd from_degrees(Vec3d angles_deg, RotationOrder order) {
  return angles_deg == Vec3d{} ? Quatd{} : from_euler(angles_deg * radians(1.0), order);
}

Result<Driver> Driver::read(Document& document, const Take& take, const Target& target) {
  Driver driver(target.rest);
  driver.quantity_ = target.quantity;
  driver.order_ = target.order;
  for (const Layer& layer : take.layers) {
    const auto found = layer.channels.find({&target.owner, target.property});
    if (found == layer.channels.end()) continue;
    const ChannelSet& set = found->second;
    Contribution contribution{.layer = &layer, .is_base = &layer == &take.layers.front()};
    const bool adds = !contribution.is_base && layer.blend == LayerBlend::kAdd;
    const double neutral = target.quantity == Quantity::kScale && layer.multiplies_scale ? 1 : 0;
    for (int axis = 0; axis < 3; ++axis) {
      contribution.values[axis] = set.values[axis].value_or(adds ? neutral : target.rest[axis]);
      if (set.curves[axis] == nullptr) continue;
      SINEW_TRY(contribution.curves[axis], read_curve(document, *set.curves[axis], take.ticks_per_s));
    }
    const auto weight = layer.channels.find({layer.object, "Weight"});
    if (!contribution.is_base && weight != layer.channels.end() && weight->second.curves[0] != nullptr) {
      SINEW_TRY(contribution.weight_percent, read_curve(document, *weight->second.curves[0], take.ticks_per_s));
    }
    driver.layers_.push_back(std::move(contribution));
  }
  std::vector<const Curve*> changing;
  driver.list_curves(changing);
  if (changing.empty()) return Driver(driver.at(0));
  return driver;
}

Vec3d Driver::blend(Vec3d below, const Contribution& contribution, double time_s) const {
  Vec3d value = contribution.values;
  for (int axis = 0; axis < 3; ++axis) {
    if (!contribution.curves[axis].keys.empty()) value[axis] = contribution.curves[axis].at(time_s);
  }
  const Layer& layer = *contribution.layer;
  if (contribution.is_base || layer.blend == LayerBlend::kReplace) return value;

  const Curve& percent = contribution.weight_percent;
  const double weight = percent.keys.empty() ? layer.weight : std::clamp(percent.at(time_s) / 100, 0.0, 1.0);
  const bool adds = layer.blend == LayerBlend::kAdd;
  if (quantity_ == Quantity::kRotation && layer.composes_rotation) {
    const Quatd under = from_degrees(below, order_);
    const Quatd over = from_degrees(value, order_);
    return to_euler(adds ? under * slerp(Quatd{}, over, weight) : slerp(under, over, weight), order_) * degrees(1.0);
  }
  if (quantity_ == Quantity::kScale && layer.multiplies_scale) {
    return signed_power(below, adds ? 1 : 1 - weight) * signed_power(value, weight);
  }
  return adds ? below + value * weight : lerp(below, value, weight);
}

Vec3d Driver::at(double time_s) const {
  Vec3d value = rest_;
  for (const Contribution& contribution : layers_) value = blend(value, contribution, time_s);
  return value;
}

void Driver::list_curves(std::vector<const Curve*>& curves) const {
  for (const Contribution& contribution : layers_) {
    for (const Curve& curve : contribution.curves) {
      if (curve.varies()) curves.push_back(&curve);
    }
    if (contribution.weight_percent.varies()) curves.push_back(&contribution.weight_percent);
  }
}

}  // namespace sinew::fbx
