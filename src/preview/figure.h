#pragma once

#include <optional>
#include <vector>

#include "preview/stick_figure.h"
#include "sinew/preview/film.h"

namespace sinew {

struct Figure {
  const Asset* asset = nullptr;
  HumanoidMap map;
  Affine body_from_model;
  float size_m = 1;  ///< A humanoid's height, or else the longest side.
  bool has_mesh = false;
  std::vector<std::optional<preview::MipMap>> images;
  std::vector<preview::Look> looks;  ///< One for each material, then the default.
  std::optional<preview::StickFigure> sticks;
  /// For each node, in its own space, the outermost points of what it moves. A camera is aimed by these.
  std::vector<std::vector<Vec3>> outlines;
};

}  // namespace sinew
