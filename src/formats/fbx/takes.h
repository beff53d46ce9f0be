#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/fbx/curve.h"
#include "formats/fbx/objects.h"

namespace sinew::fbx {

/// The values of `TimeMode`, as frames a second. 0 stands for the custom rate.
inline constexpr std::array<double, 18> kTimeModeFps{30,         120, 100, 60,   50,         48, 30, 30, 30 / 1.001,
                                                     30 / 1.001, 25,  24,  1000, 24 / 1.001, 0,  96, 72, 60 / 1.001};

/// Where one layer keeps the curves of one property. A scalar uses the first component.
struct ChannelSet {
  std::array<const Record*, 3> curves{};
  std::array<std::optional<double>, 3> values;  ///< For the components that have no keys.
};

enum class LayerBlend : uint8_t { kAdd, kReplace, kMix };

struct Layer {
  const Object* object = nullptr;  ///< Null in version 6100.
  LayerBlend blend = LayerBlend::kReplace;
  double weight = 1;
  bool composes_rotation = true;  ///< As rotations, where otherwise Euler angles are added.
  bool multiplies_scale = true;
  std::map<std::pair<const Object*, std::string_view>, ChannelSet> channels;  ///< By owner and property.
};

/// An animation stack, or a take of version 6100. Its curves have not been read yet.
struct Take {
  const Record& record;
  std::string name;
  Properties properties;
  double ticks_per_s = kTicksPerSecond;
  double fps = 0;
  double begin_s = 0;
  double end_s = 0;
  std::vector<Layer> layers;

  bool animates(const Object& owner, std::string_view property) const;
};

/// Every take that has a key, in the file's order.
Result<std::vector<Take>> read_takes(Document& document, const ObjectGraph& graph);

}  // namespace sinew::fbx
