#include "preview/color.h"

namespace sinew::preview {

const std::array<float, 256>& linear_from_srgb() {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> lights{};
    for (size_t byte = 0; byte < lights.size(); ++byte) {
      const double value = static_cast<double>(byte) / 255;
      lights[byte] = static_cast<float>(value <= 0.04045 ? value / 12.92
                                                         : strict::exp(2.4 * strict::log((value + 0.055) / 1.055)));
    }
    return lights;
  }();
  return table;
}

SrgbEncoder::SrgbEncoder() {
  const std::array<float, 256>& lights = linear_from_srgb();
  size_t byte = 0;
  for (size_t step = 0; step <= kSteps; ++step) {
    while (byte < 255 && static_cast<float>(step) / kSteps > (lights[byte] + lights[byte + 1]) / 2) ++byte;
    bytes_[step] = static_cast<uint8_t>(byte);
  }
}

const SrgbEncoder& srgb_encoder() {
  static const SrgbEncoder encoder;
  return encoder;
}

}  // namespace sinew::preview
