#include "command.h"

#include <CLI/CLI.hpp>
#include <map>

#include "core/text.h"
#include "sinew/core/version.h"

namespace sinew::cli {
namespace {

std::map<std::string, void (*)(Command)>& registered() {
  static std::map<std::string, void (*)(Command)> definitions;
  return definitions;
}

// CLI11 splits a word in [brackets] at its commas, unless this follows it. No word can hold it.
constexpr char kKeepWhole = '\0';

// In the reverse order, as CLI11 takes them.
std::vector<std::string> words_kept_whole(std::span<char*> given) {
  std::vector<std::string> words(given.rbegin(), given.rend());
  for (std::string& word : words) {
    if (word.starts_with('[') && word.ends_with(']')) word += kKeepWhole;
  }
  return words;
}

std::string as_given(std::string word) {
  if (word.ends_with(kKeepWhole)) word.pop_back();
  return word;
}

const CLI::App& innermost(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : innermost(*app.get_subcommands().front());
}

std::string full_name(const CLI::App& app) {
  return app.get_parent() == nullptr ? app.get_name() : full_name(*app.get_parent()) + " " + app.get_name();
}

bool has_decimal_comma(std::string_view text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const size_t at = text.find(',');
  return at != 0 && at < text.size() - 1 && is_digit(text[at - 1]) && is_digit(text[at + 1]);
}

std::string usage_error(const CLI::App* app, const CLI::Error& error) {
  const CLI::App& command = innermost(*app);
  const std::vector<std::string> unknown = command.remaining();
  const std::string cause = unknown.empty() ? error.what() : "\"" + unknown.front() + "\" is not understood here";
  const std::string remedy = has_decimal_comma(cause) ? "Write a decimal point, as in 0.5, or run" : "Run";
  return full_name(command) + ": " + printable(cause) + ".\n  " + remedy + " `" + full_name(command) + " --help`.\n";
}

// Such as "{plain,feet,full}", which is how CLI11 describes `one_of`.
std::vector<std::string> choices_of(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  const size_t start = type.find('{');
  if (start == std::string::npos) return {};
  return CLI::detail::split(type.substr(start + 1, type.find('}') - start - 1), ',');
}

// What may stand in place of the last word. With nothing, the shell offers files.
std::vector<std::string> completions(const CLI::App& app, std::span<char*> words) {
  const CLI::App* command = &app;
  const CLI::Option* before = nullptr;
  const auto all = [](const CLI::App* /*below*/) { return true; };
  for (const std::string word : words.first(words.size() - 1)) {
    before = word.starts_with('-') ? command->get_option_no_throw(word) : nullptr;
    for (const CLI::App* below : command->get_subcommands(all)) command = below->check_name(word) ? below : command;
  }
  if (before != nullptr && before->get_items_expected_max() > 0) return choices_of(*before);

  std::vector<std::string> offered;
  const std::string_view begun = words.back();
  for (const CLI::App* below : command->get_subcommands(all)) offered.push_back(below->get_name());
  for (const CLI::Option* option :
       begun.starts_with('-') ? command->get_options() : std::vector<const CLI::Option*>()) {
    for (const std::string& name : option->get_lnames()) offered.push_back("--" + name);
  }
  return offered;
}

}  // namespace

Option& Option::required() {
  option_->required();
  return *this;
}

Option& Option::one_of(const std::vector<std::string>& choices) {
  option_->check(CLI::IsMember(choices))->type_name("");
  return *this;
}

Option& Option::between(double least, double most) {
  const std::string range = "from " + CLI::detail::to_string(least) + " to " + CLI::detail::to_string(most);
  option_->check([=](const std::string& text) {
    double value = 0;
    const bool inside = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
    return inside ? std::string() : text + " is no number " + range;
  });
  return *this;
}

Option& Option::value_name(const std::string& name) {
  option_->type_name(name);
  return *this;
}

Command Command::group(const std::string& name) { return {app_->get_subcommand(name), chosen_}; }

Command Command::add(const std::string& name, const std::string& summary, const std::string& example) {
  CLI::App* command = app_->add_subcommand(name, summary);
  command->footer("Example:\n  " + example);
  command->add_flag("--json")->description("Print the result as JSON");
  command->add_option("--limit")
      ->description("Change a limit on what is read, such as vertices=200M or duration=36000")
      ->type_name("NAME=N")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->group("Limits");
  return {command, chosen_};
}

template <typename T>
Option Command::option(const std::string& names, T& value, const std::string& help) {
  CLI::Option* option = app_->add_option(names, value, help)->transform(as_given);
  if (!names.starts_with('-')) {
    option->type_name("");
  } else if (std::is_same_v<T, std::vector<std::string>>) {
    option->allow_extra_args(false);  // One value each time, or it would swallow the files after it.
  }
  return Option(option);
}

template Option Command::option(const std::string&, std::string&, const std::string&);
template Option Command::option(const std::string&, int&, const std::string&);
template Option Command::option(const std::string&, float&, const std::string&);
template Option Command::option(const std::string&, double&, const std::string&);
template Option Command::option(const std::string&, std::optional<std::string>&, const std::string&);
template Option Command::option(const std::string&, std::optional<int>&, const std::string&);
template Option Command::option(const std::string&, std::optional<float>&, const std::string&);
template Option Command::option(const std::string&, std::optional<double>&, const std::string&);
template Option Command::option(const std::string&, std::vector<std::string>&, const std::string&);

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

void Command::runs(Action action) {
  app_->callback([chosen = chosen_, action = std::move(action)] { *chosen = action; });
}

Registration::Registration(const char* name, void (*define)(Command)) { registered()[name] = define; }

Request parse_command_line(int argc, char** argv) {
  CLI::App app("Sinew: any clip on any humanoid.", "sinew");
  app.set_version_flag("--version", "sinew " + std::string(kVersion));
  app.footer("Example:\n  sinew retarget builtin:mannequin builtin:walk -o walking.glb");
  app.failure_message(usage_error);
  app.require_subcommand(1);
  const auto add_group = [&](const std::string& name, const std::string& summary, const std::string& example) {
    app.add_subcommand(name, summary)->require_subcommand(1)->footer("Example:\n  " + example);
  };
  add_group("avatars", "List and add avatars of the Open Source Avatars registry", "sinew avatars list");
  add_group("clip", "Extract, cut, loop and pack clips", "sinew clip extract library.glb -o clips");
  add_group("graph", "Build, check, run and import animation graphs", "sinew graph locomotion hero.vrm -o moving.vrm");
  add_group("pack", "Get packs of characters and motions; `rig pack` and `clip pack` compress for the runtime",
            "sinew pack install motion-kit");
  add_group("rig", "Show and fix a character's rig", "sinew rig map hero.glb");

  add_group("scene", "Make, edit, play and export scenes", "sinew scene new stage.tpscene builtin:mannequin");

  Request request;
  for (const auto& [name, define] : registered()) define(Command(&app, &request.action));
  // A build may leave out all the commands of a group.
  for (CLI::App* group :
       app.get_subcommands([](CLI::App* command) { return command->get_require_subcommand_min() > 0; })) {
    if (group->get_subcommands([](CLI::App*) { return true; }).empty()) app.remove_subcommand(group);
  }
  // For the scripts of apps/completions alone.
  if (argc > 2 && std::string_view(argv[1]) == "__complete") {
    for (const std::string& word : completions(app, std::span(argv, argc).subspan(2))) std::cout << word << '\n';
    return request;
  }
  try {
    app.parse(words_kept_whole(std::span(argv, argc).subspan(1)));
    request.json = innermost(app).count("--json") > 0;
    request.limits = innermost(app).get_option("--limit")->results();
  } catch (const CLI::ParseError& error) {
    if (argc == 1) std::cerr << app.help();
    return {.exit_code = argc > 1 && app.exit(error) == 0 ? 0 : 2};
  }
  return request;
}

}  // namespace sinew::cli
