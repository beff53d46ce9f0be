#include "scene/graph_editing/paths.h"

#include <map>

#include "core/text.h"

namespace sinew::scenes {
namespace {

std::vector<std::string> lists_within(const std::string& kind) {
  static const std::map<std::string, std::vector<std::string>> lists{
      {"", {"parameters", "trees", "layers", "events"}},
      {"trees", {"children"}},
      {"layers", {"states", "machines", "anyState", "entry", "exits"}},
      {"machines", {"states", "machines", "entry", "exits"}},
      {"states", {"transitions"}},
  };
  const auto found = lists.find(kind);
  return found == lists.end() ? std::vector<std::string>() : found->second;
}

Result<size_t> index_in_list(const GraphSpot& spot, const Value& step, bool may_be_end) {
  const size_t size = spot.list->size();
  if (step.is_number()) {
    const auto index = step.get<size_t>();
    if (index < size || (may_be_end && index == size)) return index;
    return refuse(fmt::format("\"{}\" has no item {}, as it holds {}", spot.kind, index, count_of(size, "item")),
                  "Count from 0", ErrorCode::kNotFound);
  }
  std::vector<std::string> names;
  for (const Value& item : *spot.list) {
    if (step == names.emplace_back(text_at(item, "name"))) return names.size() - 1;
  }
  return not_among(fmt::format("item of \"{}\" named", spot.kind), step.get<std::string>(), names);
}

}  // namespace

Result<GraphSpot> find_spot(Value& graph, const Value& path, bool may_be_end) {
  GraphSpot spot;
  for (const Value& step : path) {
    if (spot.list != nullptr && !spot.index) {
      SINEW_TRY(spot.index, index_in_list(spot, step, may_be_end && spot.path.size() + 1 == path.size()));
      spot.path.push_back(*spot.index);
      continue;
    }
    const std::vector<std::string> lists = lists_within(spot.kind);
    spot.kind = step.is_string() ? step.get<std::string>() : dump(step);
    if (std::ranges::count(lists, spot.kind) == 0) return not_among("list here named", spot.kind, lists);
    Value& owner = spot.index ? (*spot.list)[*spot.index] : graph;
    spot.list = &*owner.emplace(spot.kind, Value::array()).first;
    spot.index.reset();
    spot.path.push_back(spot.kind);
  }
  return spot;
}

std::string free_name(const std::string& stem, const std::vector<std::string>& taken) {
  std::string name = stem;
  for (int number = 2; std::ranges::count(taken, name) > 0; ++number) name = fmt::format("{} {}", stem, number);
  return name;
}

}  // namespace sinew::scenes
