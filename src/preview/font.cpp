#include "preview/font.h"

#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "preview/canvas.h"
#include "sinew/core/vector.h"

namespace sinew::preview {
namespace {

constexpr float kBaseline = 3;
constexpr float kCapitalHeight = 10;
constexpr float kLetterGap = 2.6f;
constexpr char kBox = 127;

// The glyphs from ' ' on, as pen strokes parted by spaces. A point is two hex digits, x and y, with
// the baseline at 3, small letters up to a and capitals up to d. '~' marks the control point of a
// quadratic curve; between two of them the curve passes through their middle.
// clang-format off
constexpr std::array<std::string_view, 96> kGlyphs{
    "", "0d07 0303", "0d0a 3d3a", "3d13 7d53 1a8a 0676", "6c~1e~09~67~5204 3e32", "138d 1d~3d~39~09~0d1d 77~97~93~63~6777",
    "83~1a~1d~5d~5a~07~03~6378", "0d0a", "3e~0b~0431", "0e~3b~3401", "3d37 0c68 6c08", "3a34 0767", "1401", "0747", "0303", "025e",
    "3d~6d~6a~66~63~03~06~0a~0d3d", "1b4d43", "0b~1d~6d~690363", "0c~1d~6d~6828~68~63~1304", "535d0676",
    "6d1d08~29~69~63~1304", "5d~0d~05~03~63~69~1907", "0d6d23", "38~68~6d~0d~08~68~63~03~0838", "13~63~6b~6d~0d~07~5769",
    "1919 1313", "1919 1401", "6b0763", "0969 0565", "0b6703", "0b~1d~5d~5a~2927 2323",
    "6a~2b~24~566a~64~95~9d~0d~0272", "034d83 1676", "030d3d~6d~6838~78~733303 0838", "7b~6d~0d~03~6375",
    "030d2d~7d~732303", "6d0d0363 0858", "6d0d03 0858", "7b~6d~0d~03~637477 7747", "0d03 7d73 0878", "0d03", "4d46~43~1304",
    "0d03 7d06 2873", "0d0363", "030d448d83", "030d737d", "4d~8d~83~03~0d4d", "030d3d~7d~773707", "4d~8d~83~03~0d4d 5582",
    "030d3d~7d~783808 3873", "6c~5d~0d~09~67~63~1304", "0d8d 4d43", "0d07~03~73777d", "0d438d", "0d336c93cd", "0d73 7d03",
    "0d488d 4843", "0d7d0373", "3e0e0131", "0e52", "0e3e3101", "093d69", "0262", "0d2b",
    "19~2a~5a5753 57~07~03~3355", "0d03 08~1a~6a~63~1305", "59~4a~0a~03~4354", "6d63 68~5a~0a~03~5365", "0767~6a~0a~03~4354",
    "4d~2d2b23 0a4a", "6a63~60~2011 68~5a~0a~03~5365", "0d03 08~2a~6a6763", "0a03 0d0d", "2a22~2000 2d2d", "0d03 5a05 2753", "0d03",
    "0a03 08~1a~4a4743 48~5a~8a8783", "0a03 08~2a~6a6763", "3a~6a~63~03~0a3a", "0a00 08~1a~6a~63~1305", "6a60 68~5a~0a~03~5365",
    "0a03 07~1a4a", "59~4a~0a~07~56~53~1304", "1c15~1343 0a4a", "0a06~03~4365 6a63", "0a336a", "0a234a638a", "0a63 6a03",
    "0a33 6a33~2000", "0a5a0353", "4e~2e~2808~28~2141", "0e01", "0e~2e~2848~28~2101", "07~29~4668", "030b6b6303"};
// clang-format on

float hex_digit(char digit) { return static_cast<float>(digit <= '9' ? digit - '0' : digit - 'a' + 10); }

struct PenPoint {
  Vec3 place;
  bool is_control = false;
};

using Stroke = std::vector<Vec3>;

Stroke flatten(const std::vector<PenPoint>& points) {
  constexpr int kSteps = 6;
  Stroke stroke;
  for (size_t i = 0; i < points.size(); ++i) {
    if (!points[i].is_control) {
      stroke.push_back(points[i].place);
      continue;
    }
    const Vec3 from = stroke.back();
    const Vec3 control = points[i].place;
    const Vec3 to = lerp(control, points[i + 1].place, points[i + 1].is_control ? 0.5f : 1.0f);
    for (int step = 1; step <= kSteps; ++step) {
      const float share = static_cast<float>(step) / kSteps;
      stroke.push_back(lerp(lerp(from, control, share), lerp(control, to, share), share));
    }
  }
  return stroke;
}

struct Glyph {
  std::vector<Stroke> strokes;
  float advance = 0;
};

Glyph glyph_of(char letter) {
  Glyph glyph;
  std::vector<PenPoint> points;
  float width = letter == ' ' ? 2 : 0;
  for (std::string_view code = kGlyphs[letter - ' ']; !code.empty();) {
    const bool is_control = code.front() == '~';
    if (is_control || code.front() == ' ') code.remove_prefix(1);
    points.push_back({{hex_digit(code[0]), hex_digit(code[1]) - kBaseline, 0}, is_control});
    width = std::max(width, points.back().place.x);
    code.remove_prefix(2);
    if (code.empty() || code.front() == ' ') glyph.strokes.push_back(flatten(std::exchange(points, {})));
  }
  // Digits share one width, so that a running time stands still.
  glyph.advance = (letter >= '0' && letter <= '9' ? 6 : std::max(width, letter == ':' ? 2.0f : 0)) + kLetterGap;
  return glyph;
}

std::string drawable_letters(std::string_view text) {
  constexpr size_t kMostLetters = 400;
  std::string letters;
  for (const char letter : text.substr(0, kMostLetters)) {
    const auto byte = static_cast<uint8_t>(letter);
    const bool continues_character = (byte & 0xC0U) == 0x80;
    if (!continues_character) letters += byte >= ' ' && byte < kBox ? letter : kBox;
  }
  return letters;
}

std::string shortened(const std::string& letters, float most_width) {
  std::vector<float> widths{0};  // Of the first so many letters.
  for (const char letter : letters) widths.push_back(widths.back() + glyph_of(letter).advance);
  if (widths.back() <= most_width) return letters;
  const float half = (most_width - 3 * kLetterGap) / 2;
  const auto head = std::ranges::upper_bound(widths, half) - widths.begin();
  const auto tail = std::ranges::lower_bound(widths, widths.back() - half) - widths.begin();
  return half < 0 ? "" : letters.substr(0, head - 1) + "..." + letters.substr(tail);
}

/// How much of each pixel of a strip of the picture is inked.
class InkStrip {
 public:
  InkStrip(int width, int top, int bottom) : width_(width), top_(top), bottom_(bottom), ink_(width * (bottom - top)) {}

  void add_line(Vec3 from, Vec3 to, float radius) {
    const Vec3 low = min_each(from, to) - Vec3{radius + 1, radius + 1, 0};
    const Vec3 high = max_each(from, to) + Vec3{radius + 1, radius + 1, 0};
    const Vec3 along = to - from;
    for (int y = std::max(top_, static_cast<int>(low.y)); y < std::min(bottom_, static_cast<int>(high.y) + 1); ++y) {
      for (int x = std::max(0, static_cast<int>(low.x)); x < std::min(width_, static_cast<int>(high.x) + 1); ++x) {
        const Vec3 offset = Vec3{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f, 0} - from;
        const float share = std::clamp(dot(offset, along) / std::max(dot(along, along), 1e-6f), 0.0f, 1.0f);
        float& ink = ink_[(y - top_) * width_ + x];
        ink = std::max(ink, std::min(1.0f, radius + 0.5f - distance(offset, along * share)));
      }
    }
  }

  void print_on(Picture& picture, Vec3 srgb) const {
    for (size_t i = 0; i < ink_.size(); ++i) {
      if (ink_[i] == 0) continue;
      for (int channel = 0; channel < 3; ++channel) {
        uint8_t& value = picture.rgb[offset_of(picture, 0, top_) + i * 3 + channel];
        value = static_cast<uint8_t>(std::lround(std::lerp(static_cast<float>(value), srgb[channel], ink_[i])));
      }
    }
  }

 private:
  int width_, top_, bottom_;
  std::vector<float> ink_;
};

}  // namespace

void draw_text(std::string_view text, const TextLine& line, Picture& picture) {
  const float scale = line.capital_height / kCapitalHeight;
  const auto row = [&](float above) {
    return std::clamp(static_cast<int>(line.baseline - above * line.capital_height), 0, picture.height);
  };
  InkStrip strip(picture.width, row(1.4f), row(-0.6f));
  // Strokes on the baseline run through the middle of a row of pixels, and so stay sharp.
  Vec3 pen{line.left, std::floor(line.baseline) + 0.5f, 0};
  for (const char letter : shortened(drawable_letters(text), line.most_width / scale)) {
    const Glyph glyph = glyph_of(letter);
    const auto place = [&](Vec3 point) { return pen + point * Vec3{scale, -scale, 0}; };
    for (const Stroke& stroke : glyph.strokes) {
      const bool is_dot = stroke.size() == 2 && stroke[0] == stroke[1];
      const float radius = scale * (is_dot ? 0.95f : 0.65f);
      for (size_t i = 1; i < stroke.size(); ++i) strip.add_line(place(stroke[i - 1]), place(stroke[i]), radius);
    }
    pen.x += glyph.advance * scale;
  }
  // A plate in the colour of the sky keeps the text legible over a close-up.
  InkStrip plate(picture.width, row(1.6f), row(-0.6f));
  const Vec3 middle{0, -0.4f * line.capital_height, 0};
  if (pen.x > line.left)
    plate.add_line(Vec3{line.left + 4 * scale, pen.y, 0} + middle, pen + middle - kLeft * (6 * scale), 9 * scale);
  plate.print_on(picture, {212, 218, 226});
  strip.print_on(picture, {44, 52, 66});
}

}  // namespace sinew::preview
