#include "sinew/pipeline/report.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "pipeline/error_codes.h"

namespace sinew {
namespace {

using Document = nlohmann::ordered_json;

Document to_document(const Json& json) {
  const auto convert = []<typename T>(const T& value) -> Document {
    if constexpr (std::is_same_v<T, Json::Array>) {
      Document items = Document::array();
      for (const Json& item : value) items.push_back(to_document(item));
      return items;
    } else if constexpr (std::is_same_v<T, Json::Object>) {
      Document members = Document::object();
      for (const auto& [key, member] : value) members[key] = to_document(member);
      return members;
    } else {
      return value;
    }
  };
  return std::visit(convert, json.value());
}

// 0.1f would otherwise be written as 0.10000000149011612.
double shortest_double(float number) {
  return std::isfinite(number) ? Document::parse(fmt::format("{}", number)).get<double>() : number;
}

}  // namespace

Json::Json() = default;
Json::Json(const char* text) : value_(std::string(text)) {}
Json::Json(std::string text) : value_(std::move(text)) {}
Json::Json(std::string_view text) : value_(std::string(text)) {}
Json::Json(float number) : value_(shortest_double(number)) {}
Json::Json(double number) : value_(number) {}
Json::Json(bool truth) : value_(truth) {}
Json::Json(Array items) : value_(std::move(items)) {}
Json::Json(Object members) : value_(std::move(members)) {}
Json::Json(const std::vector<std::string>& texts) : value_(Array(texts.begin(), texts.end())) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::add(std::string key, Json member) {
  if (!std::holds_alternative<Object>(value_)) value_ = Object{};
  std::get<Object>(value_).emplace_back(std::move(key), std::move(member));
  return *this;
}

std::string to_string(const Json& json) {
  return to_document(json).dump(2, ' ', false, Document::error_handler_t::replace);
}

Json to_json(const Warning& warning) {
  return Json::Object{
      {"file", warning.file}, {"place", warning.place}, {"cause", warning.cause}, {"remedy", warning.remedy}};
}

Json to_json(const Error& error) {
  Json json = to_json(Warning{error.file, error.place, error.cause, error.remedy});
  json.add("code", kErrorCodeNames.at(static_cast<size_t>(error.code)));
  return json;
}

Json to_json(const Report& report) {
  Json::Array warnings;
  for (const Warning& warning : report.warnings) warnings.push_back(to_json(warning));
  Json::Array errors;
  for (const Error& error : report.errors) errors.push_back(to_json(error));
  Json json = report.json;
  json.add("warnings", std::move(warnings)).add("errors", std::move(errors));
  return json;
}

}  // namespace sinew
