#pragma once

#include <vector>

#include "sinew/asset/mesh.h"
#include "sinew/core/result.h"

namespace sinew::preview {

/// An image at its own size and at every half of it.
class MipMap {
 public:
  /// The error holds only a cause and a remedy.
  static Result<MipMap> decode(ByteView bytes);

  /// Linear RGBA, filtered for a pixel that covers `uv_area` of the unit square.
  Vec4 sample(const Texture& texture, Vec2 uv, float uv_area) const;

  bool is_opaque() const { return is_opaque_; }

 private:
  struct Level {
    int width = 0;
    int height = 0;
    Bytes rgba;
  };

  static Level halved(int width, int height, const uint8_t* rgba);

  std::vector<Level> levels_;
  bool is_opaque_ = true;
};

}  // namespace sinew::preview
