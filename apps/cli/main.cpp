#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <new>

#include "command.h"
#include "core/text.h"
#include "sinew/asset/limit_setting.h"
#include "sinew/native/host.h"

namespace sinew::cli {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";

bool draw_bar(uint64_t done, uint64_t total, std::string_view doing) {
  constexpr uint64_t kWidth = 24;
  const uint64_t filled = total == 0 ? 0 : std::min(kWidth, done * kWidth / total);
  fmt::print(stderr, "{}[{:#<{}}{:<{}}] {:3}% {:.44}", kClearLine, "", filled, "", kWidth - filled,
             total == 0 ? 0 : done * 100 / total, printable(doing));
  return true;
}

Result<Report> run_action(const Request& request) {
  const bool has_terminal = isatty(STDERR_FILENO) != 0;
  Host host = native_host();
  for (const std::string& setting : request.limits) SINEW_CHECK(set_limit(host.limits, setting));
  try {
    Result<Report> report = request.action({std::move(host), has_terminal ? draw_bar : Progress{}, request.json});
    if (has_terminal) fmt::print(stderr, "{}", kClearLine);
    return report;
  } catch (const std::bad_alloc&) {
    return fail({.code = ErrorCode::kLimitExceeded,
                 .cause = "the job needs more memory than there is",
                 .remedy = "Give fewer or smaller files at a time"});
  }
}

int run(const Request& request) {
  const Result<Report> outcome = run_action(request);
  const Report report = outcome ? *outcome : Report{.errors = {outcome.error()}};
  for (const Warning& warning : report.warnings) fmt::print(stderr, "warning: {}\n", to_string(warning));
  for (const Error& error : report.errors) fmt::print(stderr, "error: {}\n", to_string(error));
  fmt::print("{}", request.json ? to_string(to_json(report)) + "\n" : report.text);
  if (!outcome && outcome.error().code == ErrorCode::kInvalidArgument) return 2;
  return report.failed || !report.errors.empty() ? 1 : 0;
}

}  // namespace
}  // namespace sinew::cli

int main(int argc, char** argv) {
  const sinew::cli::Request request = sinew::cli::parse_command_line(argc, argv);
  return request.action ? sinew::cli::run(request) : request.exit_code;
}
