#include "scene/schema.h"

#include "core/text.h"
#include "scene/schema_text.h"

namespace sinew::scenes {
namespace {

void expand_references(Value& rules, const Value& definitions) {
  if (const std::string reference = text_at(rules, "$ref"); !reference.empty()) {
    rules.erase("$ref");
    Value target = member(definitions, reference.substr(reference.rfind('/') + 1));
    target.update(rules);
    rules = std::move(target);
  }
  if (!rules.is_structured()) return;
  for (Value& inner : rules) expand_references(inner, definitions);
}

tl::unexpected<Error> breaks_rule(std::string cause, std::string remedy) {
  return refuse(std::move(cause), std::move(remedy), ErrorCode::kMalformedFile);
}

bool is_of_type(const Value& value, const std::string& type) {
  if (type == "number") return value.is_number();
  if (type == "integer") return value.is_number() && std::floor(value.get<double>()) == value.get<double>();
  return type.empty() || type == value.type_name();
}

Status check_bounds(const Value& rules, double amount, const char* least, const char* most, std::string_view what) {
  const double low = number_at(rules, least, -HUGE_VAL);
  const double high = number_at(rules, most, HUGE_VAL);
  if (amount >= low && amount <= high) return {};
  return breaks_rule(fmt::format("{} is {}", what, amount),
                     fmt::format("Make it at {} {}", amount < low ? "least" : "most", amount < low ? low : high));
}

Status check_value(const Value& rules, const Value& value);

// The place is put together only on the way out of a failure.
Status inside(std::string_view step, Status status) {
  if (!status) status.error().place.insert(0, fmt::format("/{}", step));
  return status;
}

Status check_members(const Value& rules, const Value& value) {
  for (const Value& key : member(rules, "required")) {
    if (!value.contains(key.get_ref<const std::string&>())) return breaks_rule(dump(key) + " is missing", "Add it");
  }
  const Value& known = member(rules, "properties");
  const Value& others = member(rules, "additionalProperties");
  for (const auto& [key, inner] : members(value)) {
    const Value& own = member(known, key);
    if (own.is_null() && others.is_boolean()) {
      return breaks_rule(fmt::format("\"{}\" means nothing here", key),
                         known.empty() ? "Leave it out" : "Choose from " + list_in_words(keys_of(known), 30));
    }
    SINEW_CHECK(inside(key, check_value(own.is_null() ? others : own, inner)));
  }
  return {};
}

Status check_value(const Value& rules, const Value& value) {
  if (rules.is_null()) return {};
  if (const Value& choices = member(rules, "anyOf"); !choices.is_null()) {
    const auto allows = [&](const Value& choice) { return check_value(choice, value).has_value(); };
    return std::any_of(choices.begin(), choices.end(), allows) ? Status() : check_value(choices.back(), value);
  }
  if (const std::string type = text_at(rules, "type"); !is_of_type(value, type)) {
    return breaks_rule(fmt::format("{:.40} is no {}", dump(value), type), fmt::format("Give a JSON {}", type));
  }
  if (const Value& words = member(rules, "enum");
      !words.is_null() && std::count(words.begin(), words.end(), value) == 0) {
    return breaks_rule(fmt::format("{:.40} means nothing here", dump(value)),
                       "Choose from " + list_in_words(texts_at(rules, "enum"), 30));
  }
  if (value.is_number()) return check_bounds(rules, value.get<double>(), "minimum", "maximum", "it");
  if (value.is_string()) {
    const size_t size = value.get_ref<const std::string&>().size();
    return check_bounds(rules, static_cast<double>(size), "minLength", "maxLength", "its length");
  }
  if (!value.is_array()) return check_members(rules, value);
  SINEW_CHECK(check_bounds(rules, static_cast<double>(value.size()), "minItems", "maxItems", "its length"));
  const Value& item_rules = member(rules, "items");
  for (size_t i = 0; i < value.size(); ++i) {
    SINEW_CHECK(inside(std::to_string(i), check_value(item_rules, value[i])));
  }
  return {};
}

}  // namespace

const Value& schema() {
  static const Value expanded = [] {
    Value rules = Value::parse(schema_text());
    const Value definitions = rules["$defs"];
    expand_references(rules, definitions);
    return rules;
  }();
  return expanded;
}

Status check_against(const Value& rules, const Value& value, const std::string& place) {
  Status status = check_value(rules, value);
  if (!status) status.error().place.insert(0, place);
  return status;
}

Result<Request> read_request(Value value, std::string_view group, const std::string& tag) {
  const Value& all = member(schema(), group);
  const std::string name = text_at(value, tag);
  if (name.empty()) {
    return breaks_rule(fmt::format("this is no object with a member \"{}\"", tag),
                       "Add that, with one of " + list_in_words(keys_of(all), 60));
  }
  if (!all.contains(name)) return not_among(tag, name, keys_of(all));
  value.erase(tag);
  SINEW_CHECK(check_against(member(all, name), value, name));
  return Request{name, std::move(value)};
}

}  // namespace sinew::scenes
