#include "formats/pictures.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <limits>
#include <memory>

#include "formats/gltf/container.h"

namespace sinew {

SharedBytes as_png_or_jpeg(const SharedBytes& picture) {
  constexpr int kMostSide = 16384;
  const std::string_view type = gltf::image_type_of(picture.view());
  if (type == "image/png" || type == "image/jpeg") return picture;
  if (picture.empty() || picture.size() > std::numeric_limits<int>::max()) return {};

  const auto size = static_cast<int>(picture.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(picture.view().data(), size, &width, &height, &channels) == 0) return {};
  // Run-length coding packs at most 128 pixels into two bytes. A header that claims far more is wrong.
  if (width > kMostSide || height > kMostSide || int64_t{width} * height > int64_t{size} * 1024) return {};
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(picture.view().data(), size, &width, &height, &channels, 0), stbi_image_free);
  if (!pixels) return {};

  Bytes png;
  const auto collect = [](void* out, void* data, int count) {
    const auto* first = static_cast<const uint8_t*>(data);
    static_cast<Bytes*>(out)->assign(first, first + count);
  };
  stbi_write_png_to_func(collect, &png, width, height, channels, pixels.get(), 0);
  return SharedBytes(std::move(png));
}

}  // namespace sinew
