#include "formats/json_fault.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"

namespace sinew {
namespace {

struct JsonSlip {
  std::string_view cause;
  std::string_view remedy = "Mend it there, or copy or export the file again";
};

// `before` is what was understood, and `rest` starts with the byte at which the parser stopped.
JsonSlip slip_at(std::string_view before, std::string_view rest) {
  constexpr std::string_view kDigits = "0123456789";
  const auto rest_starts = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return rest.starts_with(start); });
  };
  if (rest_starts({"//", "/*", "#"})) return {"JSON has no comments", "Delete the comment"};
  if (rest_starts({"'", "‘", "’", "“", "”", "„"}))
    return {"it has the wrong quotation marks", "Use straight double ones"};
  if (rest_starts({"\u00A0", "\u202F", "\u3000", "\u200B", "\uFEFF"}))
    return {"it has an unusual space", "Type a plain one"};
  if (rest_starts({"−", "–"})) return {"it has a dash for a minus", "Type a hyphen"};
  if (rest_starts({"```"})) return {"it has the marks of a code block", "Delete those lines"};
  if (rest_starts({"NaN", "Infinity"})) return {"a number is NaN or infinite", "Write a number in its place"};
  if (rest_starts({"True", "False", "None", "TRUE", "FALSE"}))
    return {"its words are true, false and null", "Write it so"};
  const size_t last = before.find_last_not_of(" \t\r\n");
  if (last != before.npos && before[last] == ',' && rest_starts({"]", "}"}))
    return {"a comma comes last in a list", "Delete it"};
  const size_t comma = before.find_last_not_of(kDigits);
  if (comma != before.npos && comma > 0 && before[comma] == ',' && kDigits.find(before[comma - 1]) != kDigits.npos &&
      kDigits.find(rest.front()) != kDigits.npos) {
    return {"a number has a decimal comma", "Write a point, as in 0.5"};
  }
  if (before.ends_with('\\')) return {"a backslash stands alone", "Write paths with forward slashes"};
  return {};
}

}  // namespace

Error json_fault(std::string_view text, size_t read, const std::string& path) {
  if (trim(text).empty()) return {.file = path, .cause = "the file is empty", .remedy = "Copy or save it again"};
  const std::string_view taken = text.substr(0, read);
  const char line_end = text.find('\n') == text.npos ? '\r' : '\n';
  Error error{.file = path,
              .place = fmt::format("JSON line {}, column {}", std::ranges::count(taken, line_end) + 1,
                                   taken.size() - (taken.rfind(line_end) + 1)),
              .cause = "the JSON ends too early",
              .remedy = "Close what is open, or copy or export the file again"};
  if (read == 0 || read > text.size()) return error;
  const JsonSlip slip = slip_at(text.substr(0, read - 1), text.substr(read - 1));
  error.cause = fmt::format("this is not valid JSON{}{}", slip.cause.empty() ? "" : ": ", slip.cause);
  error.remedy = slip.remedy;
  return error;
}

}  // namespace sinew
