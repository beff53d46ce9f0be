#include <fast_float/fast_float.h>

#include <charconv>
#include <limits>
#include <optional>

#include "core/text.h"
#include "formats/unity/yaml.h"

namespace sinew::unity {
namespace {

constexpr std::string_view kDocumentStart = "--- !u!";

struct RawDocument {
  int class_id = 0;
  int64_t file_id = 0;
  size_t first_line = 0;
  std::string text;
};

// Controllers, trees, masks, states, machines and transitions. A script may hold anything at all,
// and of an embedded clip only the name is wanted.
bool is_worth_parsing(int class_id) {
  return class_id == 91 || class_id == 206 || class_id == 319 || (class_id >= 1101 && class_id <= 1109);
}

bool is_kept(const RawDocument& document, std::string_view line) {
  return is_worth_parsing(document.class_id) || document.text.empty() || line.starts_with("  m_Name:");
}

std::optional<RawDocument> read_heading(std::string_view line) {
  RawDocument document;
  const char* end = line.data() + line.size();
  const char* rest = std::from_chars(line.data() + kDocumentStart.size(), end, document.class_id).ptr;
  if (!std::string_view(rest, end).starts_with(" &")) return std::nullopt;
  if (std::from_chars(rest + 2, end, document.file_id).ec != std::errc()) return std::nullopt;
  return document;
}

// A heading may end in "stripped", which is no YAML, so the documents are taken apart first.
Result<std::vector<RawDocument>> split_documents(std::string_view text, const std::string& path) {
  std::vector<RawDocument> documents;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
    const auto refuse = [&](const char* cause, const char* remedy) {
      return fail({.file = path, .place = "line " + std::to_string(number), .cause = cause, .remedy = remedy});
    };
    if (line.starts_with("<<<<<<<")) return refuse("here is a merge conflict", "Resolve it");
    if (line.starts_with(kDocumentStart)) {
      const std::optional<RawDocument> heading = read_heading(line);
      if (!heading) return refuse("this heading has no class and file id", "Save the file again from Unity");
      documents.push_back(*heading);
      documents.back().first_line = number + 1;
    } else if (!documents.empty() && is_kept(documents.back(), line)) {
      if (is_worth_parsing(documents.back().class_id) && line.starts_with('\t') && !trim(line).empty()) {
        return refuse("this line is indented with a tab, which YAML forbids", "Indent it with spaces");
      }
      documents.back().text.append(line).push_back('\n');
    }
  }
  return documents;
}

}  // namespace

std::vector<Entry> Entry::items() const {
  std::vector<Entry> all;
  for (size_t i = 0; value_ != nullptr && i < value_->items().size(); ++i) all.emplace_back(&value_->items()[i]);
  return all;
}

std::span<const Value::Member> Entry::members() const {
  return value_ != nullptr ? value_->members() : std::span<const Value::Member>();
}

std::string Entry::text() const {
  const std::string* found = value_ != nullptr ? value_->get<std::string>() : nullptr;
  return found != nullptr ? *found : "";
}

int64_t Entry::whole(int64_t fallback) const {
  const std::string digits = text();
  std::from_chars(digits.data(), digits.data() + digits.size(), fallback);
  return fallback;
}

float Entry::number(float fallback) const {
  const std::string digits = text();
  if (digits.empty()) return fallback;
  float number = 0;
  const char* end = digits.data() + digits.size();
  return fast_float::from_chars(digits.data(), end, number).ptr == end ? number
                                                                       : std::numeric_limits<float>::quiet_NaN();
}

Result<Documents> read_documents(ByteView bytes, const std::string& path) {
  SINEW_TRY(const std::vector<RawDocument> raw, split_documents(decode_text(bytes), path));
  if (bytes.empty()) return fail({.file = path, .cause = "the file is empty", .remedy = "Copy or save it again"});
  if (raw.empty()) {
    return fail({.code = ErrorCode::kUnsupported,
                 .file = path,
                 .cause = "this is no Unity asset in text form; it may be binary",
                 .remedy = "In Unity's Editor settings, set Asset Serialization to Force Text"});
  }
  Documents documents;
  for (const RawDocument& document : raw) {
    Result<Value> tree = parse_yaml(document.text, path, document.first_line);
    if (!tree && is_worth_parsing(document.class_id)) return fail(tree.error());
    const bool has_content = tree && !tree->members().empty();
    documents[document.file_id] = {document.class_id,
                                   has_content ? std::move(tree->members().front().second) : Value()};
  }
  return documents;
}

}  // namespace sinew::unity
