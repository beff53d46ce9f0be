#include "scene/advice.h"

#include <algorithm>
#include <map>

#include "scene/schema.h"
#include "scene/workbench.h"

namespace sinew::scenes {
namespace {

using Synonyms = std::map<std::string_view, std::string_view>;

const Synonyms kCommandsForShell{
    {"sinew bake", "bake"},
    {"sinew clip extract --keep-skeleton", "extract_clips with \"keep_skeleton\""},
    {"sinew clip extract", "extract_clips"},
    {"sinew clip inplace", "the clip_tool \"inplace\""},
    {"sinew clip join", "the clip_tool \"join\""},
    {"sinew clip loop", "the clip_tool \"loop\""},
    {"sinew clip moving", "the clip_tool \"moving\""},
    {"sinew clip split", "the clip_tool \"split\""},
    {"sinew graph import", "set_graph"},
    {"sinew graph locomotion", "locomotion"},
    {"sinew inspect", "inspect"},
    {"sinew preview", "preview"},
    {"sinew preview --skeleton", "preview and \"skeleton\""},
    {"sinew retarget", "apply_clip"},
    {"sinew retarget --arm-spacing", "\"arm_spacing\" with set_corrections"},
    {"sinew retarget --fit full", "set_clip and \"fit\": \"full\""},
    {"sinew retarget --floor", "\"floor\" of set_clip"},
    {"--contact", "\"contacts\""},
    {"sinew rig add", "add_bone"},
    {"sinew rig auto", "auto_rig"},
    {"sinew rig auto --replace", "auto_rig and \"replace\""},
    {"sinew rig bones", "inspect"},
    {"sinew rig map", "set_map"},
    {"sinew rig map FILE --joints", "inspect"},
    {"sinew rig map FILE --set BONE=JOINT --save", "set_map"},
    {"sinew rig spring", "add_spring"},
    {"sinew rig tpose", "make_tpose"},
    {"sinew rig vrm", "make_vrm"},
    {"sinew rig weights", "auto_weights"},
};

const Synonyms kMembersForOptions{{"source_floor", "floor"}};

// A clip is fitted by many commands, and these are where its settings and its licence are given.
constexpr std::array kHomesOfMembers{"set_clip", "import"};

// Stands before an option that has no member. A command that runs another rewords its messages twice.
constexpr std::string_view kShellsOwn = "the shell's ";

// "ground_speed" for --ground-speed. An option that may be repeated has a member in the plural.
std::string member_for_option(std::string_view option, const Value& rules) {
  std::string name(option.substr(2));
  std::ranges::replace(name, '-', '_');
  const auto synonym = kMembersForOptions.find(name);
  const std::string other(synonym == kMembersForOptions.end() ? name : synonym->second);
  for (const std::string& candidate : {name, name + "s", name + "es", other}) {
    if (member(rules, "properties").contains(candidate)) return candidate;
  }
  return {};
}

std::string words_for_option(std::string_view option, const Value& rules) {
  if (const std::string name = member_for_option(option, rules); !name.empty()) return '"' + name + '"';
  if (option == "--json") return "the result";
  for (const char* home : kHomesOfMembers) {
    const std::string name = member_for_option(option, member(member(schema(), "commands"), home));
    if (!name.empty()) return fmt::format("{}'s \"{}\"", home, name);
  }
  return fmt::format("{}{}", kShellsOwn, option);
}

// A line for the shell that no command does the work of stays as it is.
std::string words_for_shell_line(std::string_view quoted) {
  const auto found = kCommandsForShell.find(quoted.substr(1, quoted.size() - 2));
  return std::string(found == kCommandsForShell.end() ? quoted : found->second);
}

size_t option_length(std::string_view text) {
  const size_t length = std::min(text.find_first_not_of("-abcdefghijklmnopqrstuvwxyz"), text.size());
  return text.starts_with("--") && length > 2 && text[2] != '-' ? length : 0;
}

void strip_bench_paths(Value& value) {
  if (value.is_string()) value = without_bench_folders(value.get<std::string>());
  if (value.is_structured()) std::for_each(value.begin(), value.end(), strip_bench_paths);
}

template <typename Message>
void reword_message(Message& message, const Value& rules) {
  message.file = without_bench_folders(message.file);
  for (std::string* text : {&message.place, &message.cause, &message.remedy}) *text = reworded(*text, rules);
}

}  // namespace

std::string reworded(const std::string& text, const Value& rules) {
  std::string plain = without_bench_folders(text);
  if (rules.is_null()) return plain;
  std::string words;
  for (std::string_view rest = plain; !rest.empty();) {
    const bool starts_word = words.empty() || words.back() == ' ' || words.back() == '\n';
    size_t length = 1;
    if (const size_t end = rest.starts_with('`') ? rest.find('`', 1) : rest.npos; end != rest.npos) {
      length = end + 1;
      words += words_for_shell_line(rest.substr(0, length));
    } else if (rest.starts_with("--fit plain") || rest.starts_with("--fit feet")) {
      const std::string_view fit = rest.starts_with("--fit plain") ? "plain" : "feet";
      length = rest.find(fit) + fit.size();
      words += fmt::format(R"("fit": "{}")", fit);
    } else if (starts_word && option_length(rest) > 0 && !words.ends_with(kShellsOwn)) {
      length = option_length(rest);
      words += words_for_option(rest.substr(0, length), rules);
    } else {
      words += rest.front();
    }
    rest.remove_prefix(length);
  }
  return words;
}

void reword(Error& error, const Value& rules) { reword_message(error, rules); }

void reword(Warning& warning, const Value& rules) { reword_message(warning, rules); }

void reword(Report& report, const Value& rules) {
  report.text = reworded(report.text, rules);
  for (Error& error : report.errors) reword(error, rules);
  for (Warning& warning : report.warnings) reword(warning, rules);
  const Value before = from_report_json(report.json);
  Value json = before;
  strip_bench_paths(json);
  if (json != before) report.json = to_report_json(json);
}

void reword_remedies(Value& answer, const Value& rules) {
  if (!answer.is_structured()) return;
  if (member(answer, "remedy").is_string()) answer["remedy"] = reworded(text_at(answer, "remedy"), rules);
  for (Value& part : answer) reword_remedies(part, rules);
}

Warning warning_of_fault(const std::string& name, const Error& fault) {
  return {name, fault.place, fault.cause, reworded(fault.remedy, Value::object())};
}

}  // namespace sinew::scenes
