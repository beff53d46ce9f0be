#include "asset/limit_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text.h"
#include "sinew/asset/limit_setting.h"

namespace sinew {
namespace {

constexpr std::array<std::string_view, 7> kLimitNames{"file-size", "inflated-size", "nesting", "nodes",
                                                      "vertices",  "keys",          "duration"};

// Readers recurse, so nesting beyond this could overflow a stack. The others keep indices within 32 bits.
constexpr std::array<uint64_t, 7> kHighestLimits{uint64_t{1} << 40U, uint64_t{1} << 40U, 2048,     1'000'000'000,
                                                 4'000'000'000,      uint64_t{1} << 40U, 1'000'000};

// 0 for text that is no whole number with an optional K, M or G, which a size may follow with B or iB.
uint64_t amount_in(std::string_view text, uint64_t thousand) {
  uint64_t amount = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), amount).ptr;
  std::string suffix = to_lower(trim(text.substr(static_cast<size_t>(end - text.data()))));
  if (thousand == 1024 && suffix.ends_with('b')) suffix.resize(suffix.size() - (suffix.ends_with("ib") ? 2 : 1));
  if (suffix.empty()) return amount;
  const size_t power = suffix.size() == 1 ? std::string_view("kmg").find(suffix.front()) : std::string_view::npos;
  if (power == std::string_view::npos || amount > UINT32_MAX) return 0;
  for (size_t i = 0; i <= power; ++i) amount *= thousand;
  return amount;
}

}  // namespace

std::string or_raise(Limit limit, std::string_view advice) {
  return fmt::format("{}, or raise the limit \"{}\"", advice, kLimitNames.at(static_cast<size_t>(limit)));
}

Status set_limit(Limits& limits, std::string_view setting) {
  const size_t equals = std::min(setting.find('='), setting.size());
  const auto index =
      static_cast<size_t>(std::ranges::find(kLimitNames, trim(setting.substr(0, equals))) - kLimitNames.begin());
  if (index == kLimitNames.size() || equals == setting.size()) {
    return fail({.code = ErrorCode::kInvalidArgument,
                 .cause = fmt::format("\"{}\" sets no limit", setting),
                 .remedy = fmt::format("Write NAME=NUMBER, with one of the names {}", fmt::join(kLimitNames, ", "))});
  }
  const auto limit = static_cast<Limit>(index);
  const uint64_t amount = amount_in(trim(setting.substr(equals + 1)), limit <= Limit::kInflatedSize ? 1024 : 1000);
  if (amount == 0 || amount > kHighestLimits.at(index)) {
    return fail(
        {.code = ErrorCode::kInvalidArgument,
         .cause = fmt::format("\"{}\" is out of range", setting),
         .remedy = fmt::format("Give a whole number from 1 to {}. It may end in K, M or G", kHighestLimits.at(index))});
  }
  switch (limit) {
    case Limit::kFileSize:
      limits.file_bytes = amount;
      break;
    case Limit::kInflatedSize:
      limits.inflated_bytes = amount;
      break;
    case Limit::kNesting:
      limits.depth = static_cast<uint32_t>(amount);
      break;
    case Limit::kNodes:
      limits.nodes = static_cast<uint32_t>(amount);
      break;
    case Limit::kVertices:
      limits.vertices = amount;
      break;
    case Limit::kKeys:
      limits.keys = amount;
      break;
    case Limit::kDuration:
      limits.duration_s = static_cast<double>(amount);
      break;
  }
  return {};
}

}  // namespace sinew
