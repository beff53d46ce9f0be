#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/text.h"
#include "formats/gltf/json.h"
#include "graph/fields.h"

namespace sinew::graphs {

/// Reads JSON that people write into anything that has `fields`. It stops at the first fault, and a
/// member that is not understood is one, since it is most likely a misspelling.
class MemberReader {
 public:
  explicit MemberReader(std::string path) : path_(std::move(path)) {}

  Result<gltf::Value> parse(ByteView bytes) const;

  template <typename T>
  Result<T> read(const gltf::Value& json) {
    T value{};
    take(json, value);
    if (error_) return fail(*error_);
    return value;
  }

  /// For `fields`.
  void operator()(std::string_view name, auto& value) {
    known_.back().emplace_back(name);
    const gltf::Value* member = objects_.back()->find(name);
    if (member != nullptr && !member->is_null()) take_at(fmt::format(".{}", name), *member, value);
  }

 private:
  void take_at(const std::string& step, const gltf::Value& json, auto& value) {
    if (error_) return;
    place_ += step;
    take(json, value);
    place_.resize(place_.size() - step.size());
  }

  void take(const gltf::Value& json, std::string& text);
  void take(const gltf::Value& json, bool& truth);
  void take(const gltf::Value& json, float& number);
  void take(const gltf::Value& json, Vec2& point);
  void take(const gltf::Value& json, Vec3& point);
  void take(const gltf::Value& json, GraphCondition& condition);
  void take(const gltf::Value& json, std::vector<std::pair<std::string, float>>& named);

  template <typename T>
  void take(const gltf::Value& json, std::optional<T>& value) {
    take(json, value.emplace());
  }

  template <typename T>
  void take(const gltf::Value& json, std::vector<T>& list) {
    if (json.get<gltf::Array>() == nullptr) return expected("a list", "Write it in [ ]");
    for (const gltf::Value& item : json.items()) {
      const std::string step = fmt::format("[{}]", list.size());
      take_at(step, item, list.emplace_back());
    }
  }

  template <typename T>
  void take(const gltf::Value& json, T& value) {
    if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(choose(json, names_of(value)));
    } else if (open(json)) {
      fields(*this, value);
      close();
    }
  }

  size_t choose(const gltf::Value& json, std::span<const std::string_view> words);
  void take_numbers(const gltf::Value& json, std::span<float* const> numbers);
  bool open(const gltf::Value& json);
  void close();
  void expected(std::string_view kind, std::string remedy);
  void refuse(std::string cause, std::string remedy);

  std::string path_;
  std::string place_;
  std::optional<Error> error_;
  std::vector<const gltf::Value*> objects_;
  std::vector<std::vector<std::string>> known_;
};

}  // namespace sinew::graphs
