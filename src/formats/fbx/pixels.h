#pragma once

#include <optional>
#include <string_view>

#include "sinew/core/bytes.h"

namespace sinew::fbx {

/// A decoded picture: four bytes a pixel, RGBA, from the top left.
struct Pixels {
  int width = 1;
  int height = 1;
  Bytes rgba = Bytes(4, 255);

  size_t count() const { return rgba.size() / 4; }
};

/// "image/png", "image/jpeg", or nothing for any other content.
std::string_view web_image_type(ByteView bytes);

/// Reads PNG, JPEG, TGA, BMP, PSD and GIF. Nothing for other or damaged data.
std::optional<Pixels> decode_pixels(ByteView bytes);

/// Whether `decode_pixels` knows the format and the size is credible. Decodes nothing.
bool is_readable_picture(ByteView bytes);

/// Whether the picture's header leaves room for transparency. Decodes nothing.
bool may_have_alpha(ByteView bytes);

SharedBytes encode_png(const Pixels& pixels);
/// One channel as a grey picture.
SharedBytes encode_grey_png(const Pixels& pixels, size_t channel);

/// Copies one channel, stretched to the size of `to`.
void copy_channel(const Pixels& from, size_t from_channel, Pixels& to, size_t to_channel);

}  // namespace sinew::fbx
