#include "formats/fbx/pixels.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <climits>
#include <memory>

namespace sinew::fbx {
namespace {

struct PictureHeader {
  int width = 0;
  int height = 0;
  int channels = 0;
};

std::optional<PictureHeader> picture_header(ByteView bytes) {
  constexpr uint64_t kMostPixels = uint64_t{16384} * 16384;
  PictureHeader header;
  if (bytes.empty() || bytes.size() > INT_MAX ||
      stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &header.width, &header.height,
                            &header.channels) == 0) {
    return std::nullopt;
  }
  // The decoder fills a picture that is cut short with zeros, so a size is held to what the bytes could hold.
  const uint64_t most_pixels_a_byte = web_image_type(bytes).empty() ? 128 : 8 * 1032;
  const uint64_t pixels = static_cast<uint64_t>(std::abs(int64_t{header.height})) * static_cast<uint32_t>(header.width);
  if (pixels == 0 || pixels > kMostPixels || pixels > bytes.size() * most_pixels_a_byte) return std::nullopt;
  return header;
}

SharedBytes write_png(const Pixels& size, int channels, const Bytes& data) {
  Bytes png;
  const auto append = [](void* target, void* part, int length) {
    auto& out = *static_cast<Bytes*>(target);
    out.insert(out.end(), static_cast<uint8_t*>(part), static_cast<uint8_t*>(part) + length);
  };
  stbi_write_png_to_func(append, &png, size.width, size.height, channels, data.data(), size.width * channels);
  return SharedBytes(std::move(png));
}

}  // namespace

std::string_view web_image_type(ByteView bytes) {
  if (as_text(bytes).starts_with("\x89PNG")) return "image/png";
  if (as_text(bytes).starts_with("\xFF\xD8\xFF")) return "image/jpeg";
  return {};
}

std::optional<Pixels> decode_pixels(ByteView bytes) {
  if (!picture_header(bytes)) return std::nullopt;
  Pixels pixels;
  int channels = 0;
  const std::unique_ptr<uint8_t, void (*)(void*)> data(
      stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &pixels.width, &pixels.height, &channels, 4),
      stbi_image_free);
  if (!data) return std::nullopt;
  pixels.rgba.assign(data.get(), data.get() + size_t{4} * pixels.width * pixels.height);
  return pixels;
}

bool is_readable_picture(ByteView bytes) { return picture_header(bytes).has_value(); }

bool may_have_alpha(ByteView bytes) {
  const std::optional<PictureHeader> header = picture_header(bytes);
  return header && header->channels % 2 == 0;
}

SharedBytes encode_png(const Pixels& pixels) { return write_png(pixels, 4, pixels.rgba); }

SharedBytes encode_grey_png(const Pixels& pixels, size_t channel) {
  Bytes grey(pixels.count());
  for (size_t i = 0; i < grey.size(); ++i) grey[i] = pixels.rgba[4 * i + channel];
  return write_png(pixels, 1, grey);
}

void copy_channel(const Pixels& from, size_t from_channel, Pixels& to, size_t to_channel) {
  const auto width = static_cast<size_t>(to.width);
  const auto height = static_cast<size_t>(to.height);
  for (size_t y = 0; y < height; ++y) {
    const size_t from_row = y * from.height / height * from.width;
    for (size_t x = 0; x < width; ++x) {
      to.rgba[4 * (y * width + x) + to_channel] = from.rgba[4 * (from_row + x * from.width / width) + from_channel];
    }
  }
}

}  // namespace sinew::fbx
