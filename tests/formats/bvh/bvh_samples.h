#pragma once

#include <string>
#include <vector>

#include "formats/bvh/bvh.h"
#include "support/played.h"
#include "support/results.h"

namespace sinew::test {

inline Result<Asset> read_bvh_text(const std::string& text, const Limits& limits = {}) {
  return read_asset(SharedBytes(to_bytes(text)), {.path = "takes/walk.bvh", .limits = limits});
}

inline Vec3 rest_place(const Asset& asset, const std::string& name) {
  return rest_matrices(asset).at(find_node(asset, name)).translation;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace sinew::test
