#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sinew/core/transform.h"
#include "sinew/pipeline/report.h"

// JSON as the scene holds it. Members are sorted, so equal values give equal text.
namespace sinew::scenes {

using Value = nlohmann::json;

/// What a command or a peer may nest. What is stored wraps that in a few levels more.
inline constexpr int kDeepestCommand = 100;
inline constexpr int kDeepestStored = 128;

Result<Value> parse(std::string_view text, const std::string& file = {}, int deepest = kDeepestCommand);
std::string dump(const Value& value, int indent = -1);
Json to_report_json(const Value& value);
Value from_report_json(const Json& json);

/// Null if there is no such member, or `object` is no object.
const Value& member(const Value& object, std::string_view key);
/// The members of an object, and none of any other value.
const Value::object_t& members(const Value& object);
/// Those of the named members that `object` has.
Value pick(const Value& object, std::initializer_list<std::string_view> keys);

// Each of these gives the fallback for a member that is absent or of another type.
std::string text_at(const Value& object, std::string_view key, std::string_view fallback = {});
double number_at(const Value& object, std::string_view key, double fallback = 0);
float float_at(const Value& object, std::string_view key, float fallback = 0);
uint64_t count_at(const Value& object, std::string_view key);
bool flag_at(const Value& object, std::string_view key, bool fallback = false);
std::vector<std::string> texts_at(const Value& object, std::string_view key);

/// Three numbers, or one for all three.
Vec3 to_vec3(const Value& value, Vec3 fallback = {});
/// Three angles in degrees, or a quaternion.
Quat to_rotation(const Value& value);
/// With no more digits than give the same floats back.
Value to_value(float number);
Value to_value(Vec3 vector);
Value to_value(Quat rotation);

/// An error in a request that is sound in form.
tl::unexpected<Error> refuse(std::string cause, std::string remedy, ErrorCode code = ErrorCode::kMismatch);
/// "there is no KIND "NAME"", with the names that there are.
tl::unexpected<Error> not_among(std::string_view kind, std::string_view name, const std::vector<std::string>& names);
std::vector<std::string> keys_of(const Value& object);

}  // namespace sinew::scenes
