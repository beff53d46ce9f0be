#pragma once

#include <string_view>

#include "sinew/preview/picture.h"

namespace sinew::preview {

struct TextLine {
  float left = 0;  ///< In pixels.
  float baseline = 0;
  float capital_height = 10;
  float most_width = 0;  ///< Longer text loses its middle.
};

/// Writes UTF-8 text in dark ink. A character beyond ASCII is drawn as a box.
void draw_text(std::string_view text, const TextLine& line, Picture& picture);

}  // namespace sinew::preview
