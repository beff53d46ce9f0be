#include "asset/paths.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/text.h"

namespace sinew {
namespace {

constexpr size_t kAbsent = std::string_view::npos;

size_t name_start(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == kAbsent ? 0 : slash + 1;
}

size_t extension_start(std::string_view path) {
  const size_t dot = path.rfind('.');
  return dot == kAbsent || dot <= name_start(path) ? path.size() : dot;
}

// Windows keeps these names for devices, whatever the extension.
bool is_device_name(std::string_view name) {
  const std::string stem = to_lower(name.substr(0, name.find('.')));
  constexpr std::array<std::string_view, 4> kPlain{"con", "prn", "aux", "nul"};
  const bool numbered =
      stem.size() == 4 && stem[3] >= '0' && stem[3] <= '9' && (stem.starts_with("com") || stem.starts_with("lpt"));
  return numbered || std::ranges::find(kPlain, stem) != kPlain.end();
}

}  // namespace

std::string folder_of(std::string_view path) {
  const size_t start = name_start(path);
  return start == 0 ? "." : std::string(path.substr(0, std::max<size_t>(start - 1, 1)));
}

std::string file_name_of(std::string_view path) { return std::string(path.substr(name_start(path))); }

std::string stem_of(std::string_view path) { return file_name_of(path.substr(0, extension_start(path))); }

std::string extension_of(std::string_view path) { return to_lower(path.substr(extension_start(path))); }

std::string with_extension(std::string_view path, std::string_view extension) {
  return std::string(path.substr(0, extension_start(path))).append(extension);
}

std::string join_paths(std::string_view folder, std::string_view name) {
  if (folder.empty() || folder == ".") return std::string(name);
  return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(name);
}

std::optional<std::string> contained_path(std::string_view path) {
  std::string text(path);
  std::ranges::replace(text, '\\', '/');
  const bool has_drive = text.size() > 1 && text[1] == ':';
  if (text.starts_with('/') || has_drive || text.find('\0') != kAbsent) return std::nullopt;
  std::vector<std::string> parts;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('/', start), text.size());
    std::string part = text.substr(start, end - start);
    start = end + 1;
    if (part == "..") {
      if (parts.empty()) return std::nullopt;
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(std::move(part));
    }
  }
  if (parts.empty()) return std::nullopt;
  std::string tidy;
  for (const std::string& part : parts) tidy = join_paths(tidy, part);
  return tidy;
}

std::string safe_file_name(std::string_view text) {
  constexpr size_t kLongest = 160;  // Leaves room for an extension and a temporary suffix in 255 bytes.
  constexpr std::string_view kForbidden = "/\\:*?\"<>|\x7f";
  std::string name = decode_text(as_bytes(trim(text)));
  if (name.size() > kLongest) {
    size_t end = kLongest;
    while ((static_cast<uint8_t>(name[end]) & 0xC0U) == 0x80) --end;
    name.resize(end);
  }
  std::ranges::replace_if(
      name, [&](char c) { return static_cast<uint8_t>(c) < 0x20 || kForbidden.find(c) != kAbsent; }, '_');
  if (name.empty() || is_device_name(name)) name.insert(0, 1, '_');
  if (name.front() == '.' || name.front() == '-') name.front() = '_';
  if (name.back() == '.' || name.back() == ' ') name.back() = '_';
  return name;
}

}  // namespace sinew
