#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/fbx/objects.h"
#include "formats/fbx/polygons.h"

namespace sinew::fbx {

/// A blend shape. It becomes one morph.
struct Shape {
  const Record* record = nullptr;
  std::string name;
  double full_percent = 100;         ///< The value of its channel at which it shows fully.
  std::vector<float> mask_percents;  ///< Blender's vertex group: empty, or one for each of its points.
};

/// One slider, with one shape or with several that it passes through in turn.
struct ShapeChannel {
  const Object* owner = nullptr;  ///< Takes animate this object's `property`.
  std::string_view property;
  double percent = 0;
  std::vector<Shape> shapes;  ///< By rising `full_percent`.

  /// Appends the weight of each shape at this value of the slider.
  void append_weights(double at_percent, std::vector<float>& weights) const;
};

Result<std::vector<ShapeChannel>> read_shape_channels(Document& document, const ObjectGraph& graph,
                                                      const Object& geometry);

/// Adds every shape to the mesh as a morph.
Status add_morphs(Document& document, std::span<const ShapeChannel> channels, const Placement& placement,
                  SplitMesh& split);

}  // namespace sinew::fbx
