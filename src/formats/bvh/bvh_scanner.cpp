#include "formats/bvh/bvh_scanner.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.h"

namespace sinew {
namespace {

// No length or angle is this large, and sums and products of smaller ones stay finite.
constexpr double kLargestNumber = 1e9;

// Control characters count too: old tools pad a file with zeros, or end it with Ctrl-Z.
bool is_blank(char c) { return static_cast<uint8_t>(c) <= ' '; }
bool is_line_end(char c) { return c == '\n' || c == '\r'; }
bool is_brace(char c) { return c == '{' || c == '}'; }
bool ends_word(char c) { return is_blank(c) || is_brace(c); }

// In Shift-JIS, GBK and Big5 a letter's second byte may be that of "{". The joint's own brace is then still to come.
bool is_brace_in_letter(std::string_view text, size_t at) {
  constexpr size_t kLookAhead = 256;
  if (at == 0 || at >= text.size() || text[at] != '{' || static_cast<uint8_t>(text[at - 1]) <= 0x80) return false;
  const std::string ahead = to_lower(text.substr(at + 1, kLookAhead));
  return ahead.find('{') < ahead.find("offset");
}

}  // namespace

std::optional<double> bvh_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const char* start = word.data();
  const char* end = start + word.size();
  for (const char point : {'.', ','}) {
    double value = 0;
    const fast_float::parse_options style(fast_float::chars_format::general, point);
    const auto parsed = fast_float::from_chars_advanced(start, end, value, style);
    if (parsed.ec == std::errc{} && parsed.ptr == end && std::abs(value) <= kLargestNumber) return value;
  }
  return std::nullopt;
}

bool BvhScanner::find_word_in_line() {
  while (at_ < text_.size() && is_blank(text_[at_])) {
    if (is_line_end(text_[at_])) return false;
    ++at_;
  }
  return at_ < text_.size();
}

bool BvhScanner::skip_comment() {
  const std::string_view rest = text_.substr(at_);
  if (!rest.starts_with('#') && !rest.starts_with("//")) return false;
  at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
  return true;
}

bool BvhScanner::find_word() {
  while (!find_word_in_line() || skip_comment()) {
    if (at_ == text_.size()) return false;
    at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
    ++line_;
  }
  return true;
}

std::string_view BvhScanner::peek_word() {
  if (!find_word()) return {};
  const std::string_view rest = text_.substr(at_);
  if (is_brace(rest.front())) return rest.substr(0, 1);
  return {rest.begin(), std::ranges::find_if(rest, ends_word)};
}

std::string_view BvhScanner::next_word() {
  const std::string_view word = peek_word();
  at_ += word.size();
  return word;
}

bool BvhScanner::accept(std::string_view lower_case_word) {
  const std::string_view word = peek_word();
  if (word.size() != lower_case_word.size() || to_lower(word) != lower_case_word) return false;
  at_ += word.size();
  return true;
}

bool BvhScanner::accept_label(std::string_view lower_case_start) {
  if (to_lower(peek_word().substr(0, lower_case_start.size())) != lower_case_start) return false;
  at_ += lower_case_start.size();
  if (find_word_in_line() && text_[at_] == ':') ++at_;
  return true;
}

std::string_view BvhScanner::rest_of_line() {
  size_t end = text_.find_first_of("{\r\n", at_);
  while (is_brace_in_letter(text_, end)) end = text_.find_first_of("{\r\n", end + 1);
  const size_t start = std::exchange(at_, std::min(end, text_.size()));
  return trim(text_.substr(start, at_ - start));
}

std::optional<float> BvhScanner::accept_number() {
  // Nearly every word of a file is a plain number, which is read without first finding its end.
  if (!find_word()) return std::nullopt;
  const char* end = text_.data() + text_.size();
  double value = 0;
  const auto parsed = fast_float::from_chars(text_.data() + at_, end, value);
  if (parsed.ec == std::errc{} && parsed.ptr != end && ends_word(*parsed.ptr) && std::abs(value) <= kLargestNumber) {
    at_ = static_cast<size_t>(parsed.ptr - text_.data());
    return static_cast<float>(value);
  }
  const std::optional<double> odd = bvh_number(peek_word());
  if (!odd) return std::nullopt;
  next_word();
  return static_cast<float>(*odd);
}

Error BvhScanner::error(std::string cause, std::string remedy) const {
  return {.code = ErrorCode::kMalformedFile,
          .file = path_,
          .place = fmt::format("line {}", line_),
          .cause = std::move(cause),
          .remedy = std::move(remedy)};
}

Error BvhScanner::unexpected_word(std::string_view expected) {
  constexpr size_t kLongestShown = 40;
  const std::string_view word = peek_word();
  if (word.empty()) {
    return error(fmt::format("the file ends where {} should follow", expected), "Copy or export the file again");
  }
  return error(fmt::format("\"{}\" stands where {} should be", word.substr(0, kLongestShown), expected),
               "Correct that line, or export the clip again");
}

}  // namespace sinew
