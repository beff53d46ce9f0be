#include "formats/fbx/layer_element.h"

#include "sinew/core/trig.h"

namespace sinew::fbx {

Result<LayerElement> LayerElement::read(Document& document, const Record& record, const Layout& layout) {
  LayerElement element;
  element.width_ = layout.width;
  const std::string_view mapping = record["MappingInformationType"].string();
  if (mapping == "ByPolygonVertex" || mapping.empty()) {
    element.position_ = &Corner::index;
  } else if (mapping == "ByVertice" || mapping == "ByVertex" || mapping == "ByControlPoint") {
    element.position_ = &Corner::point;
  } else if (mapping == "ByPolygon") {
    element.position_ = &Corner::polygon;
  } else if (mapping != "AllSame") {
    return element;
  }
  SINEW_TRY(element.values_, document.numbers<float>(record[layout.values_name]));
  // Exporters mislabel the reference mode, so an index array counts wherever there is one.
  SINEW_TRY(element.indices_, document.numbers<int32_t>(record[layout.indices_name]));
  return element;
}

std::span<const float> LayerElement::at(const Corner& corner) const {
  size_t entry = position_ == nullptr ? 0 : corner.*position_;
  if (!indices_.empty()) {
    if (entry >= indices_.size() || indices_[entry] < 0) return {};
    entry = static_cast<size_t>(indices_[entry]);
  }
  if (entry >= values_.size() / width_) return {};
  return std::span(values_).subspan(entry * width_, width_);
}

float linear_from_srgb(float value) {
  if (value <= 0.04045f) return value / 12.92f;
  return static_cast<float>(strict::exp(2.4 * strict::log((value + 0.055) / 1.055)));
}

float srgb_from_linear(float value) {
  if (value <= 0.0031308f) return value * 12.92f;
  return static_cast<float>(1.055 * strict::exp(strict::log(value) / 2.4) - 0.055);
}

}  // namespace sinew::fbx
