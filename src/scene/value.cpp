#include "scene/value.h"

#include "core/text.h"
#include "formats/json_fault.h"
#include "sinew/motion/parts.h"

namespace sinew::scenes {
namespace {

// Copying and comparing recurse, so depth is checked before anything is built.
bool nests_within(std::string_view text, int deepest) {
  int depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"') quoted = !quoted;
    if (quoted) {
      if (letter == '\\') ++i;
    } else if (letter == '[' || letter == '{') {
      if (++depth > deepest) return false;
    } else if (letter == ']' || letter == '}') {
      --depth;
    }
  }
  return true;
}

}  // namespace

Result<Value> parse(std::string_view text, const std::string& file, int deepest) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (!nests_within(text, deepest)) {
    return fail(
        {ErrorCode::kLimitExceeded, file, "", fmt::format("the JSON nests more than {} deep", deepest), "Flatten it"});
  }
  try {
    return Value::parse(text);
  } catch (const Value::parse_error& error) {
    return fail(json_fault(text, error.byte, file));
  } catch (const Value::exception&) {
    return fail({ErrorCode::kMalformedFile, file, "", "it holds a number that is too large", "Give a smaller one"});
  }
}

std::string dump(const Value& value, int indent) {
  return value.dump(indent, ' ', false, Value::error_handler_t::replace);
}

Json to_report_json(const Value& value) {
  if (value.is_object()) {
    Json::Object all;
    for (const auto& [key, item] : members(value)) all.emplace_back(key, to_report_json(item));
    return all;
  }
  if (value.is_array()) {
    Json::Array all;
    for (const Value& item : value) all.push_back(to_report_json(item));
    return all;
  }
  if (value.is_string()) return value.get<std::string>();
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number_integer()) return value.get<int64_t>();
  return value.is_number() ? Json(value.get<double>()) : Json();
}

Value from_report_json(const Json& json) { return parse(to_string(json), {}, 2 * kDeepestStored).value_or(Value()); }

const Value::object_t& members(const Value& object) {
  static const Value::object_t none;
  return object.is_object() ? object.get_ref<const Value::object_t&>() : none;
}

const Value& member(const Value& object, std::string_view key) {
  static const Value nothing;
  const Value::object_t& all = members(object);
  const auto found = all.find(key);
  return found == all.end() ? nothing : found->second;
}

Value pick(const Value& object, std::initializer_list<std::string_view> keys) {
  Value picked = Value::object();
  for (const std::string_view key : keys) {
    if (const Value& value = member(object, key); !value.is_null()) picked[std::string(key)] = value;
  }
  return picked;
}

std::string text_at(const Value& object, std::string_view key, std::string_view fallback) {
  const Value& value = member(object, key);
  return value.is_string() ? value.get<std::string>() : std::string(fallback);
}

double number_at(const Value& object, std::string_view key, double fallback) {
  const Value& value = member(object, key);
  return value.is_number() ? value.get<double>() : fallback;
}

float float_at(const Value& object, std::string_view key, float fallback) {
  return static_cast<float>(number_at(object, key, fallback));
}

uint64_t count_at(const Value& object, std::string_view key) {
  return static_cast<uint64_t>(std::clamp(number_at(object, key), 0.0, 0x1p53));
}

bool flag_at(const Value& object, std::string_view key, bool fallback) {
  const Value& value = member(object, key);
  return value.is_boolean() ? value.get<bool>() : fallback;
}

std::vector<std::string> texts_at(const Value& object, std::string_view key) {
  std::vector<std::string> texts;
  for (const Value& item : member(object, key)) {
    if (item.is_string()) texts.push_back(item.get<std::string>());
  }
  return texts;
}

namespace {

bool holds_numbers(const Value& value, size_t count) {
  return value.is_array() && value.size() == count &&
         std::all_of(value.begin(), value.end(), [](const Value& item) { return item.is_number(); });
}

}  // namespace

Vec3 to_vec3(const Value& value, Vec3 fallback) {
  if (value.is_number()) return Vec3{1, 1, 1} * value.get<float>();
  if (!holds_numbers(value, 3)) return fallback;
  return {value[0].get<float>(), value[1].get<float>(), value[2].get<float>()};
}

Quat to_rotation(const Value& value) {
  if (!holds_numbers(value, 4)) return to_quat(EulerDegrees{to_vec3(value)});
  const Quat given{value[0].get<float>(), value[1].get<float>(), value[2].get<float>(), value[3].get<float>()};
  return std::abs(dot(given, given) - 1) < 1e-5f ? given : normalize(given);
}

Value to_value(float number) {
  return std::isfinite(number) ? Value::parse(fmt::format("{}", number + 0.0f)) : Value(0);
}

Value to_value(Vec3 vector) { return Value::array({to_value(vector.x), to_value(vector.y), to_value(vector.z)}); }

Value to_value(Quat rotation) {
  Value numbers = to_value(rotation.xyz());
  numbers.push_back(to_value(rotation.w));
  return numbers;
}

tl::unexpected<Error> refuse(std::string cause, std::string remedy, ErrorCode code) {
  return fail({.code = code, .cause = std::move(cause), .remedy = std::move(remedy)});
}

tl::unexpected<Error> not_among(std::string_view kind, std::string_view name, const std::vector<std::string>& names) {
  return refuse(fmt::format("there is no {} \"{}\"", kind, name),
                names.empty() ? "Add one first" : "Choose from " + list_in_words(names, 60), ErrorCode::kNotFound);
}

std::vector<std::string> keys_of(const Value& object) {
  std::vector<std::string> keys;
  for (const auto& [key, value] : members(object)) keys.push_back(key);
  return keys;
}

}  // namespace sinew::scenes
