#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "sinew/asset/asset.h"

namespace sinew {

struct Dab {
  int bone = kNone;
  Vec3 centre_model_m;     ///< On the model at rest. The nearest point is taken, and one far off is refused.
  float radius_m = 0.05f;  ///< Along the surface, so paint never jumps to the limb beside.
  float strength = 0.5f;   ///< At the centre, from 0 to 1. It fades to nothing at the rim.
  bool erase = false;      ///< Hands the weight to the vertex's other bones, or else to the bone's parent.
};

struct VertexIndex {
  int mesh = kNone;
  uint32_t primitive = 0;
  uint32_t vertex = 0;
};

/// The weights that some vertices had.
struct Stroke {
  std::vector<VertexIndex> vertices;
  std::vector<uint16_t> joints;  ///< `Primitive::influences` for each vertex, in turn.
  std::vector<float> weights;
};

/// Paints an asset's weights in place. Making one reads the whole model; a dab then costs only as
/// much as the vertices under it.
class WeightBrush {
 public:
  /// `asset` must outlive the brush. Its weights may change meanwhile, but nothing else of it.
  static Result<WeightBrush> make(Asset& asset);

  WeightBrush(WeightBrush&& other) noexcept;
  WeightBrush& operator=(WeightBrush&& other) noexcept;
  ~WeightBrush();

  /// Gives the vertices that changed, until the next call.
  Result<std::span<const VertexIndex>> dab(const Dab& dab);

  /// What the dabs since the last call have overwritten.
  Stroke end_stroke();

 private:
  class Canvas;
  explicit WeightBrush(std::unique_ptr<Canvas> canvas);

  std::unique_ptr<Canvas> canvas_;
};

/// Trades the stroke's weights with the asset's: once undoes the stroke, and twice redoes it.
void swap_stroke(Asset& asset, Stroke& stroke);

}  // namespace sinew
