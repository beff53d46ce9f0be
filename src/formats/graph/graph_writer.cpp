#include <algorithm>
#include <set>

#include "formats/gltf/json.h"
#include "graph/fields.h"
#include "sinew/formats/graph_file.h"

namespace sinew {
namespace {

using gltf::Value;

std::string compact(const Value& json) {
  std::string text;
  json.write(text);
  return text;
}

// Turns anything that has `fields` into JSON.
class MemberWriter {
 public:
  explicit MemberWriter(const GraphDefinition& definition) {
    for (const GraphParameter& parameter : definition.parameters) {
      if (parameter.type == ParameterType::kYesNo) yes_or_no_.insert(parameter.name);
    }
  }

  void operator()(std::string_view name, const auto& value) {
    Value member = to_value(value);
    objects_.back().emplace_back(name, std::move(member));
  }

  template <typename T>
  Value to_value(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      return graphs::word_for(value);
    } else if constexpr (std::is_constructible_v<Value, T>) {
      return value;
    } else {
      return without_defaults(members_of(value), members_of(T{}));
    }
  }

 private:
  template <typename T>
  Value to_value(const std::vector<T>& list) {
    gltf::Array items;
    for (const T& item : list) items.push_back(to_value(item));
    return items;
  }

  template <typename T>
  Value to_value(const std::optional<T>& value) {
    return value ? to_value(*value) : Value();
  }

  static Value to_value(Vec2 point) { return gltf::Array{point.x, point.y}; }

  Value to_value(const GraphCondition& condition) {
    if (condition == GraphCondition{condition.parameter}) return condition.parameter;
    const bool is_truth = yes_or_no_.contains(condition.parameter) && (condition.value == 0 || condition.value == 1);
    return gltf::Array{condition.parameter, to_value(condition.comparison),
                       is_truth ? Value(condition.value != 0) : Value(condition.value)};
  }

  gltf::Object members_of(const auto& value) {
    objects_.emplace_back();
    graphs::fields(*this, value);
    gltf::Object members = std::move(objects_.back());
    objects_.pop_back();
    return members;
  }

  static Value without_defaults(gltf::Object members, const gltf::Object& defaults) {
    gltf::Object kept;
    for (size_t i = 0; i < members.size(); ++i) {
      const bool is_default = members[i].second.items().size() == defaults[i].second.items().size() &&
                              compact(members[i].second) == compact(defaults[i].second);
      if (!is_default || members[i].first == "type") kept.push_back(std::move(members[i]));
    }
    return kept;
  }

  std::set<std::string> yes_or_no_;
  std::vector<gltf::Object> objects_;
};

bool holds_objects(const Value& json) {
  const auto is_or_holds = [](const Value& inner) { return inner.get<gltf::Object>() || holds_objects(inner); };
  return std::ranges::any_of(json.items(), is_or_holds) ||
         std::ranges::any_of(json.members(), is_or_holds, &Value::Member::second);
}

// Each object that holds no other, such as a child or a transition, has one line.
void write_indented(const Value& json, size_t depth, std::string& out) {
  const bool is_object = json.get<gltf::Object>() != nullptr;
  if (!is_object && json.get<gltf::Array>() == nullptr) return json.write(out);
  const bool breaks = holds_objects(json);
  const auto line = [&](size_t level) { return breaks ? "\n" + std::string(2 * level, ' ') : ""; };
  out += is_object ? '{' : '[';
  for (size_t i = 0; i < json.items().size() + json.members().size(); ++i) {
    out += (i == 0 ? "" : (breaks ? "," : ", ")) + line(depth + 1);
    if (is_object) out += compact(json.members()[i].first) + ": ";
    write_indented(is_object ? json.members()[i].second : json.items()[i], depth + 1, out);
  }
  out += line(depth) + (is_object ? '}' : ']');
}

}  // namespace

std::string write_graph(const GraphDefinition& definition) {
  gltf::Object members = *MemberWriter(definition).to_value(definition).get<gltf::Object>();
  members.insert(members.begin(), {"version", graphs::kGraphVersion});
  std::string text;
  write_indented(std::move(members), 0, text);
  return text + "\n";
}

}  // namespace sinew
