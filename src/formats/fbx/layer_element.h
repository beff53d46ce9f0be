#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "formats/fbx/document.h"

namespace sinew::fbx {

/// One corner of one polygon, by each of the numbers that a layer element may go by.
struct Corner {
  size_t index = 0;
  size_t point = 0;
  size_t polygon = 0;
};

/// Normals, UVs, colours or material slots of a mesh, in any mapping and reference mode.
class LayerElement {
 public:
  struct Layout {
    std::string_view values_name;
    std::string_view indices_name;  ///< Empty where the values are never indexed.
    size_t width = 1;
  };

  /// An element that is missing, or mapped by edge, comes back empty.
  static Result<LayerElement> read(Document& document, const Record& record, const Layout& layout);

  bool empty() const { return values_.empty(); }
  /// Empty where the file has no value for this corner.
  std::span<const float> at(const Corner& corner) const;

 private:
  size_t Corner::* position_ = nullptr;  // Null where one value serves all.
  size_t width_ = 1;
  std::vector<float> values_;
  std::vector<int32_t> indices_;
};

/// The sRGB transfer function and its inverse. FBX holds vertex colours in sRGB.
float linear_from_srgb(float value);
float srgb_from_linear(float value);

}  // namespace sinew::fbx
