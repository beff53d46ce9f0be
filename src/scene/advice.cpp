#include "scene/advice.h"

#include <algorithm>
#include <string>
#include <vector>

#include "sinew/core/text.h"

namespace sinew::scenes {
namespace {

// "ground_speed" for --ground-speed. An option that may be repeated has a member in the plural.
std::string member_for_option(const std::string& option, const Value& rules) {
  std::string name = option.substr(2);
  std::ranges::replace(name, '-', '_');
  for (const char* ending : {"", "s", "es"}) {
    if (member(rules, "properties").contains(name + ending)) return name + ending;
  }
  return {};
}

}  // namespace

std::string with_members_for_options(const std::string& remedy, const Value& rules) {
  std::string text;
  std::vector<std::string> lacking;
  bool is_quoted = false;  // A whole line for the shell stays as it is.
  for (size_t at = 0; at < remedy.size();) {
    const size_t end = std::min(remedy.find_first_not_of("-abcdefghijklmnopqrstuvwxyz", at + 1), remedy.size());
    const bool starts_word = at == 0 || remedy[at - 1] == ' ';
    if (is_quoted || !starts_word || remedy.compare(at, 2, "--") != 0 || end < at + 3) {
      if (remedy[at] == '`') is_quoted = !is_quoted;
      text += remedy[at++];
      continue;
    }
    const std::string option = remedy.substr(at, end - at);
    const std::string name = member_for_option(option, rules);
    if (name.empty()) lacking.push_back(option);
    text += name.empty() ? option : '"' + name + '"';
    at = end;
  }
  return lacking.empty() ? text : text + ". Only the shell's commands on files take " + list_in_words(lacking);
}

}  // namespace sinew::scenes
