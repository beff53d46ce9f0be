#include <fmt/format.h>

#include "core/text.h"
#include "pipeline/graph/drawing.h"

namespace sinew {

void Svg::text(Vec2 at, std::string_view words, bool centred, std::string_view style) {
  std::string escaped;
  for (const char letter : printable(words)) {
    escaped +=
        letter == '<' || letter == '>' || letter == '&' ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  add(fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" {}>{}</text>)", at.x, at.y + 4,
                  centred ? "middle" : "start", style, escaped));
  cover({at.x + kLetterWidth * static_cast<float>(words.size()) / (centred ? 2.0f : 1.0f), at.y});
}

void Svg::cover(Vec2 corner) { size_ = {std::max(size_.x, corner.x), std::max(size_.y, corner.y)}; }

std::string Svg::finish() const {
  constexpr float kMargin = 24;
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" font-family="sans-serif" font-size="13">
<rect width="{0:.0f}" height="{1:.0f}" fill="white"/>
{2}</svg>
)",
      size_.x + kMargin, size_.y + kMargin, body_);
}

}  // namespace sinew
