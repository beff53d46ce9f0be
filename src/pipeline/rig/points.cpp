#include "pipeline/rig/points.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "pipeline/wrong_request.h"

namespace sinew::rig_edit {

Result<Vec3> parse_point(std::string_view text) {
  Vec3 point;
  std::string_view rest = text;
  for (int axis = 0; axis < 3; ++axis) {
    const size_t end = axis < 2 ? rest.find(',') : rest.size();
    std::string_view word = trim(rest.substr(0, end));
    if (word.starts_with('+')) word.remove_prefix(1);
    const auto [stop, error] = fast_float::from_chars(word.data(), word.data() + word.size(), point[axis]);
    if (end == std::string_view::npos || error != std::errc() || stop != word.data() + word.size() ||
        !std::isfinite(point[axis])) {
      return wrong_request("", fmt::format("\"{}\" is no point", text),
                           "Give three numbers in metres, such as 0.1,1.4,0");
    }
    rest.remove_prefix(std::min(rest.size(), end + 1));
  }
  return point;
}

Result<Vec3> parse_direction(const std::string& text) {
  const std::string word = to_lower(text.starts_with('+') || text.starts_with('-') ? text.substr(1) : text);
  if (word != "x" && word != "y" && word != "z") return parse_point(text);
  Vec3 direction;
  direction[word[0] - 'x'] = text.starts_with('-') ? -1 : 1;
  return direction;
}

Json point_json(Vec3 point) { return Json::Array{point.x, point.y, point.z}; }

std::string point_text(Vec3 point) {
  const auto tidy = [](float metres) { return std::round(metres * 1e4f) / 1e4f + 0.0f; };
  return fmt::format("{},{},{}", tidy(point.x), tidy(point.y), tidy(point.z));
}

}  // namespace sinew::rig_edit
