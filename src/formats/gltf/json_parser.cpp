#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "asset/limit_names.h"
#include "core/text.h"
#include "formats/encoding.h"
#include "formats/gltf/json.h"
#include "formats/json_fault.h"

namespace sinew::gltf {
namespace {

// Receives nlohmann's events. Values wait on one stack until their list closes, so that each list
// is allocated once, at its size.
class TreeBuilder {
 public:
  explicit TreeBuilder(uint32_t most_depth) : most_depth_(most_depth) {}

  bool null() { return add(Value()); }
  bool boolean(bool truth) { return add(truth); }
  bool number_integer(int64_t number) { return add(number); }
  bool number_unsigned(uint64_t number) { return add(number); }
  bool number_float(double number, const std::string& /*digits*/) { return add(number); }
  bool string(const std::string& text) { return add(text); }
  bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_array(size_t /*size*/) { return open(); }
  bool start_object(size_t /*size*/) { return open(); }

  bool key(const std::string& name) {
    keys_.push_back(name);
    return true;
  }

  bool end_array() {
    const auto first = values_.begin() + starts_.back();
    return close(Array(std::make_move_iterator(first), std::make_move_iterator(values_.end())));
  }

  bool end_object() {
    const size_t count = values_.size() - starts_.back();
    const size_t first_key = keys_.size() - count;
    Object members;
    members.reserve(count);
    for (size_t i = 0; i < count; ++i) {
      members.emplace_back(std::move(keys_[first_key + i]), std::move(values_[starts_.back() + i]));
    }
    keys_.resize(first_key);
    return close(std::move(members));
  }

  bool parse_error(size_t position, const std::string& /*token*/, const std::exception& /*error*/) {
    fault_position_ = position;
    return false;
  }

  Result<Value> parse(std::string_view text, const std::string& path) {
    if (nlohmann::json::sax_parse(text.data(), text.data() + text.size(), this)) return std::move(values_.front());
    if (starts_.size() > most_depth_) {
      return fail({.code = ErrorCode::kLimitExceeded,
                   .file = path,
                   .cause = fmt::format("its JSON is nested more than {} deep", most_depth_),
                   .remedy = or_raise(Limit::kNesting, "Export it again without custom properties")});
    }
    return fail(json_fault(text, fault_position_, path));
  }

 private:
  bool add(Value value) {
    values_.push_back(std::move(value));
    return true;
  }

  bool open() {
    starts_.push_back(values_.size());
    return starts_.size() <= most_depth_;
  }

  bool close(Value list) {
    values_.resize(starts_.back());
    starts_.pop_back();
    return add(std::move(list));
  }

  uint32_t most_depth_;
  size_t fault_position_ = 0;
  std::vector<Value> values_;
  std::vector<std::string> keys_;
  std::vector<size_t> starts_;
};

// Python and C# print these words where a number should be.
std::string with_null_for_nan(std::string_view text) {
  constexpr std::array<std::string_view, 3> kWords{"NaN", "Infinity", "-Infinity"};
  std::string mended;
  bool in_string = false;
  while (!text.empty()) {
    const auto word = std::ranges::find_if(kWords, [&](std::string_view start) { return text.starts_with(start); });
    if (!in_string && word != kWords.end()) {
      mended += "null";
      text.remove_prefix(word->size());
      continue;
    }
    if (text.front() == '"') in_string = !in_string;
    const std::string_view letters = text.substr(0, text.front() == '\\' ? 2 : 1);
    mended += letters;
    text.remove_prefix(letters.size());
  }
  return mended;
}

}  // namespace

Result<Value> parse_json(std::string_view text, const std::string& path, uint32_t most_depth, Warnings& warnings) {
  Result<Value> tree = TreeBuilder(most_depth).parse(text, path);
  if (tree || tree.error().code != ErrorCode::kMalformedFile) return tree;

  const std::string decoded = decode_text(as_bytes(text));
  const std::string finite = with_null_for_nan(decoded);
  Result<Value> mended = TreeBuilder(most_depth).parse(finite, path);
  if (!mended) return mended;
  if (is_in_code_page(text)) warnings.push_back(code_page_warning(path, {}));
  if (finite != decoded) {
    warnings.push_back(
        {.file = path, .cause = "its JSON holds NaN or Infinity, which is left out", .remedy = "Check the pose"});
  }
  return mended;
}

}  // namespace sinew::gltf
