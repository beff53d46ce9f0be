#pragma once

#include <map>
#include <string>

#include "core/text.h"

namespace sinew {

/// Hands out names of which no two are the same, even in another letter case.
class UniqueNames {
 public:
  /// `wanted` if it is free, or else `wanted`, the separator and the lowest number from 2 that is.
  std::string claim(const std::string& wanted, const std::string& separator = "_") {
    const auto [entry, is_free] = last_numbers_.try_emplace(to_lower(wanted), 1);
    if (is_free) return wanted;
    while (true) {
      std::string numbered = wanted + separator + std::to_string(++entry->second);
      if (last_numbers_.try_emplace(to_lower(numbered), 1).second) return numbered;
    }
  }

 private:
  std::map<std::string, int> last_numbers_;
};

}  // namespace sinew
