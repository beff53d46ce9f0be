#include "formats/gltf/licence_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/text.h"

namespace sinew {
namespace {

using Words = std::span<const std::string>;

bool is_digit_char(char letter) { return letter >= '0' && letter <= '9'; }

// Lower-case runs of letters and digits. A full stop between digits stays, as in "4.0".
std::vector<std::string> licence_words(std::string_view text) {
  const std::string lower = to_lower(text);
  std::vector<std::string> words(1);
  for (size_t i = 0; i < lower.size(); ++i) {
    const char letter = lower[i];
    const bool is_point = letter == '.' && i > 0 && is_digit_char(lower[i - 1]) && is_digit_char(lower[i + 1]);
    if (is_point || is_digit_char(letter) || (letter >= 'a' && letter <= 'z')) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

// Steps over `phrase` if `words` start with it.
bool take(Words& words, std::initializer_list<std::string_view> phrase) {
  if (words.size() < phrase.size() || !std::equal(phrase.begin(), phrase.end(), words.begin())) return false;
  words = words.subspan(phrase.size());
  return true;
}

// `words` follow "CC BY".
Licence attribution_licence(Words words) {
  Licence licence{.needs_credit = true};
  bool share_alike = false;
  for (;;) {
    if (take(words, {"nc"}) || take(words, {"noncommercial"}) || take(words, {"non", "commercial"})) {
      licence.non_commercial = true;
    } else if (take(words, {"nd"}) || take(words, {"noderivatives"}) || take(words, {"noderivs"}) ||
               take(words, {"no", "derivatives"})) {
      licence.no_modification = true;
    } else if (take(words, {"sa"}) || take(words, {"sharealike"}) || take(words, {"share", "alike"})) {
      share_alike = true;
    } else {
      break;
    }
  }
  licence.name = fmt::format("CC-BY{}{}{}", licence.non_commercial ? "-NC" : "", licence.no_modification ? "-ND" : "",
                             share_alike ? "-SA" : "");
  for (const std::string_view version : {"1.0", "2.0", "2.5", "3.0", "4.0"}) {
    if (words.empty() || words.front() != version) continue;
    licence.url = fmt::format("https://creativecommons.org/licenses/{}/{}/", to_lower(licence.name.substr(3)), version);
    licence.name += fmt::format("-{}", version);
  }
  return licence;
}

int count_terms(const Licence& licence) {
  return int{licence.needs_credit} + int{licence.non_commercial} + int{licence.no_modification};
}

}  // namespace

Licence licence_mentioned_in(std::string_view text) {
  const std::vector<std::string> all = licence_words(text);
  // A notice may name a licence for each part of a model, and the strictest binds the whole.
  Licence strictest;
  for (size_t start = 0; start < all.size(); ++start) {
    Words words = Words(all).subspan(start);
    Licence found;
    if (take(words, {"cc", "by"}) || take(words, {"ccby"}) || take(words, {"cc", "attribution"}) ||
        take(words, {"creativecommons", "org", "licenses", "by"}) || take(words, {"commons", "attribution"})) {
      found = attribution_licence(words);
    } else if (take(words, {"cc0"}) || take(words, {"cc", "0"}) || take(words, {"cc", "zero"}) ||
               take(words, {"commons", "zero"}) || take(words, {"publicdomain", "zero"})) {
      found = {.name = "CC0-1.0", .url = "https://creativecommons.org/publicdomain/zero/1.0/"};
    } else {
      continue;
    }
    const int stricter_by = count_terms(found) - count_terms(strictest);
    if (stricter_by > 0 || (stricter_by == 0 && strictest.url.empty())) strictest = std::move(found);
  }
  return strictest;
}

Licence licence_named(std::string_view name) {
  Licence licence = licence_mentioned_in(name);
  if (!licence.name.empty()) return licence;
  licence.name = trim(name);
  // These ask that their notice goes with every copy.
  constexpr std::array<std::string_view, 4> kAskForNotice{"mit", "bsd", "apache", "isc"};
  licence.needs_credit = std::ranges::find(kAskForNotice, licence_words(name).front()) != kAskForNotice.end();
  return licence;
}

}  // namespace sinew
