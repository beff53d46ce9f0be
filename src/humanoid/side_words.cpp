#include "humanoid/side_words.h"

#include <algorithm>
#include <array>

namespace sinew {
namespace {

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }

// The length of the first word: "left", "Left", "LEFT", the "L" of "LHand", or one other character.
size_t word_length(std::string_view text) {
  const auto run_end = [&](size_t from, bool (*belongs)(char)) {
    while (from < text.size() && belongs(text[from])) ++from;
    return from;
  };
  const size_t capitals = run_end(0, is_capital);
  if (capitals > 1) return run_end(capitals, is_small_letter) > capitals ? capitals - 1 : capitals;
  return std::max<size_t>(run_end(capitals, is_small_letter), 1);
}

constexpr std::array<std::string_view, 10> kSideWords{"left",  "right", "Left", "Right", "LEFT",
                                                      "RIGHT", "l",     "r",    "L",     "R"};

size_t side_word_index(std::string_view word) { return std::ranges::find(kSideWords, word) - kSideWords.begin(); }

}  // namespace

std::string swap_side_words(std::string_view name) {
  std::string swapped;
  while (!name.empty()) {
    const std::string_view word = name.substr(0, word_length(name));
    const size_t index = side_word_index(word);
    swapped += index < kSideWords.size() ? kSideWords[index ^ 1U] : word;
    name.remove_prefix(word.size());
  }
  return swapped;
}

Side side_in_name(std::string_view name) {
  for (; !name.empty(); name.remove_prefix(word_length(name))) {
    const size_t index = side_word_index(name.substr(0, word_length(name)));
    if (index < kSideWords.size()) return kBothSides[index % 2];
  }
  return Side::kMiddle;
}

}  // namespace sinew
