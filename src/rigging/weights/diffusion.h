#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sinew::rigging {

/// A path for heat between two points.
struct Conductor {
  uint32_t a = 0;
  uint32_t b = 0;
  double strength = 0;
};

/// Heat in balance on a graph, each point of which is also tied to a temperature of its own.
class Diffusion {
 public:
  /// Every one of `ties` is positive, and no conductor is negative.
  Diffusion(std::span<const Conductor> conductors, std::span<const double> ties);
  ~Diffusion();

  /// `heat` holds each point's tie times its own temperature, and is given the balance.
  /// It may be called from several threads at once.
  void settle(std::span<double> heat) const;

 private:
  struct Factors;
  std::unique_ptr<Factors> factors_;
};

}  // namespace sinew::rigging
