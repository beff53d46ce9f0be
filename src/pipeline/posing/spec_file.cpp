#include "pipeline/posing/spec_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "core/text.h"

namespace sinew::spec {
namespace {

constexpr const char* kHowToTurn =
    "Give three angles in degrees, with a point as in [0, 22.5, 0], or a unit quaternion as x, y, z, w";

// JavaScript writes NaN as null, which must not pass for 0.
void reject_null_items(const Field& field) {
  for (const Field& item : field.items()) {
    if (!item) reject(field, "this list holds a null", "Give a value in its place");
    reject_null_items(item);
  }
  for (const auto& [key, member] : field.members()) reject_null_items(member);
}

}  // namespace

Result<std::string> text_of(const Host& host, const std::string& path) {
  SINEW_TRY(const SharedBytes bytes, host.files->read(path, host.limits));
  return decode_text(bytes.view());
}

Status parse(std::string_view text, const std::string& path, const std::function<void(const Field&)>& read) {
  constexpr int kSpecVersion = 1;
  const std::string general_remedy = "Mend it; docs/posing.md describes this file";
  Warnings mended;
  Result<gltf::Value> json = gltf::parse_json(text, path, Limits{}.depth, mended);
  if (!json) {
    json.error().remedy += "; docs/posing.md describes this file";
    return fail(std::move(json.error()));
  }
  if (!mended.empty())
    return fail(
        {ErrorCode::kMalformedFile, path, "", "this is not valid JSON: a number is NaN or infinite", general_remedy});
  gltf::Faults faults(*json, path);
  const Field root(faults);
  if (root["version"].count(kSpecVersion) > kSpecVersion) {
    root["version"].reject("the file is for a later version of Sinew", ErrorCode::kUnsupported, "Update Sinew");
  }
  reject_null_items(root.lenient());
  read(root);
  Status status = faults.status();
  if (!status && status.error().remedy.find("glTF") != std::string::npos) status.error().remedy = general_remedy;
  return status;
}

void reject(const Field& field, std::string cause, std::string remedy) {
  field.reject(std::move(cause), ErrorCode::kMalformedFile, std::move(remedy));
}

Field required(const Field& field) {
  if (!field) reject(field, "this is missing", "Add it; docs/posing.md describes this file");
  return field;
}

void allow_only(const Field& object, std::initializer_list<std::string_view> keys) {
  for (const auto& [key, member] : object.members()) {
    if (std::ranges::count(keys, key) > 0) continue;
    const std::vector<std::string> names(keys.begin(), keys.end());
    reject(member, fmt::format("\"{}\" means nothing here", key), "Choose from " + list_in_words(names, 20));
  }
}

float time_of(const Field& key) {
  const float time_s = key["t"].real();
  if (time_s < 0 || time_s > Limits{}.duration_s) {
    reject(key["t"], "this time is out of range", fmt::format("Give seconds from 0 to {}", Limits{}.duration_s));
  }
  return time_s;
}

Status check_typed_quaternion(Quat typed) {
  constexpr double kNought = 1e-6;
  constexpr double kShortest = 0.5;
  constexpr float kLargestPart = 1.1f;
  const double size = std::sqrt(dot(typed.as<double>(), typed.as<double>()));
  const float largest = std::max({std::abs(typed.x), std::abs(typed.y), std::abs(typed.z), std::abs(typed.w)});
  if (size >= kShortest && largest <= kLargestPart) return {};
  if (size < kNought) {
    return fail({.code = ErrorCode::kInvalidArgument,
                 .cause = "a quaternion of zero is no rotation",
                 .remedy = "For no turn give [0, 0, 0, 1], or three angles in degrees"});
  }
  return fail({.code = ErrorCode::kInvalidArgument,
               .cause = fmt::format("four numbers are a quaternion, whose length should be 1 but is {:.3g}{}", size,
                                    size > 1 ? "; an angle may have a decimal comma" : ""),
               .remedy = kHowToTurn});
}

std::variant<EulerDegrees, Quat> rotation_of(const Field& field) {
  if (field.size() == 3) return EulerDegrees{field.vec3()};
  const Vec4 v = field.size() == 4 ? field.vec4() : Vec4{};
  const Quat given{v.x, v.y, v.z, v.w};
  if (field.size() != 4) {
    reject(field, "this is no rotation", kHowToTurn);
  } else if (const Status status = check_typed_quaternion(given); !status) {
    reject(field, status.error().cause, status.error().remedy);
  }
  return given;
}

std::optional<std::vector<float>> numbers_in(std::string_view text, size_t count) {
  std::istringstream stream{std::string(text) + ','};
  stream.imbue(std::locale::classic());
  std::vector<float> numbers(count);
  for (float& number : numbers) {
    char comma = 0;
    if (!(stream >> number >> comma) || comma != ',') return std::nullopt;
  }
  return stream.peek() == EOF ? std::optional(numbers) : std::nullopt;
}

}  // namespace sinew::spec
