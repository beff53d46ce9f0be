#include "pipeline/clip/extract_shard.h"

#include <map>
#include <set>

#include "asset/paths.h"
#include "core/text.h"

namespace sinew {
namespace {

std::string folded_stem(const std::string& input) { return to_lower(safe_file_name(clip_file_stem(input))); }

// A name is its stem, or that and a space and more. So "walk" may take "walk 2" or "walk - fast" from another input.
std::string shortest_rival(const std::string& stem, const std::set<std::string>& stems) {
  for (size_t space = stem.find(' '); space != std::string::npos; space = stem.find(' ', space + 1)) {
    if (stems.contains(stem.substr(0, space))) return stem.substr(0, space);
  }
  return stem;
}

}  // namespace

std::string clip_file_stem(const std::string& input) {
  return stem_of(input.starts_with("builtin:") ? input.substr(input.find(':') + 1) : input);
}

std::vector<std::string> share_of_inputs(std::span<const std::string> inputs, Shard shard) {
  std::set<std::string> stems;
  for (const std::string& input : inputs) stems.insert(folded_stem(input));
  std::map<std::string, size_t> groups;
  std::vector<std::string> share;
  for (const std::string& input : inputs) {
    const size_t group = groups.try_emplace(shortest_rival(folded_stem(input), stems), groups.size()).first->second;
    if (shard.takes(group)) share.push_back(input);
  }
  return share;
}

}  // namespace sinew
