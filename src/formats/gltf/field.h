#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/gltf/json.h"
#include "sinew/body/humanoid_map.h"
#include "sinew/core/vector.h"

namespace sinew::gltf {

/// What is wrong with one document: its first error, and each kind of warning once.
class Faults {
 public:
  Faults(const Value& root, std::string path) : root_(root), path_(std::move(path)) {}

  Status status() const;
  Warnings warnings() const;

 private:
  friend class Field;

  const Value& root_;
  std::string path_;
  std::optional<Error> error_;
  std::vector<std::pair<Warning, size_t>> counted_warnings_;
};

/// A place in a document, which may be missing. Null counts as missing, and a missing place gives
/// the fallback. So does a value of the wrong kind, after noting an error that names the place.
/// Reading thus goes on safely after an error; the caller asks `Faults` at the end.
class Field {
 public:
  Field() = default;
  /// Notes no errors.
  explicit Field(const Value& value) : value_(&value) {}
  explicit Field(Faults& faults) : value_(&faults.root_), faults_(&faults), strict_(true) {}

  explicit operator bool() const { return value_ != nullptr && !value_->is_null(); }
  /// Whether the document has had no error so far.
  bool ok() const { return faults_ == nullptr || !faults_->error_; }

  /// The same place, where wrong values in and below it are passed over.
  Field lenient() const;
  /// Notes an error if the place is missing.
  const Field& required() const;

  /// `key` must outlive the result.
  Field operator[](std::string_view key) const;
  Field at(size_t index) const;
  size_t size() const;
  std::vector<Field> items() const;
  std::vector<std::pair<std::string_view, Field>> members() const;

  bool flag(bool fallback = false) const;
  double number(double fallback = 0) const;
  /// Finite.
  float real(float fallback = 0) const;
  /// A whole number from 0 to 2^40, so that sizes can be added and scaled with no overflow.
  uint64_t count(uint64_t fallback = 0) const;
  /// An index below `size`, or `kNone`. Some exporters write -1 for none.
  int index(size_t size) const;
  /// The item of `list` that this index names.
  Field in(const Field& list) const;
  std::string_view view(std::string_view fallback = {}) const;
  std::string text() const { return std::string(view()); }
  /// Whatever stands here as compact JSON, or nothing.
  std::string json() const;
  /// A list of exactly `out.size()` numbers. `out` holds the fallbacks.
  void reals(std::span<float> out) const;
  Vec3 vec3(Vec3 fallback = {}) const;
  Vec4 vec4(Vec4 fallback = {}) const;

  /// Notes an error at this place, even where it is lenient.
  void reject(std::string cause, ErrorCode code = ErrorCode::kMalformedFile, std::string remedy = {}) const;
  void warn(std::string cause, std::string remedy) const;

 private:
  Field child(const Value* value, std::string_view key) const;
  void expected(std::string_view kind) const;
  std::string place() const;

  const Value* value_ = nullptr;
  const Value* owner_ = nullptr;  ///< With `key_`, names a place that is missing.
  std::string_view key_;
  Faults* faults_ = nullptr;
  bool strict_ = false;
};

}  // namespace sinew::gltf
