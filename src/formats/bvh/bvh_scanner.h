#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sinew/core/result.h"

namespace sinew {

/// Cuts BVH text into words and counts its lines, however they end. A brace is a word by itself.
/// A line that starts with `#` or `//` is a comment.
class BvhScanner {
 public:
  BvhScanner(std::string_view text, std::string path) : text_(text), path_(std::move(path)) {}

  /// Empty at the end of the text.
  std::string_view next_word();
  /// Takes the next word if it is `lower_case_word` in any letter case.
  bool accept(std::string_view lower_case_word);
  /// Takes `lower_case_start` if the next word begins with it, and a colon after it.
  bool accept_label(std::string_view lower_case_start);
  std::string_view peek_word();
  /// What is left of the line before any opening brace.
  std::string_view rest_of_line();
  /// Takes the next word if it is a finite number, with a decimal point or a decimal comma.
  std::optional<float> accept_number();

  /// Moves to the next word. False at the end of the text.
  bool find_word();
  /// Moves to the next word of this line. False at the end of the line.
  bool find_word_in_line();

  size_t line() const { return line_; }
  size_t bytes_left() const { return text_.size() - at_; }

  /// An error at the current line.
  Error error(std::string cause, std::string remedy = "Export the clip again") const;
  /// Says that the next word is not `expected`.
  Error unexpected_word(std::string_view expected);

 private:
  bool skip_comment();

  std::string_view text_;
  std::string path_;
  size_t at_ = 0;
  size_t line_ = 1;
};

/// The whole word as a number in full precision.
std::optional<double> bvh_number(std::string_view word);

}  // namespace sinew
