#include "scene/archive.h"

#include "asset/paths.h"
#include "library/packs/sha256.h"

namespace sinew::scenes {
namespace {

constexpr std::string_view kDocumentEntry = "scene.json";
constexpr std::string_view kFilesFolder = "files/";

// The extension is only for whoever unpacks the archive.
std::string entry_name_for(const std::string& hash, const Value& file) {
  const std::string extension = extension_of(text_at(file, "name"));
  const bool is_plain =
      extension.size() <= 8 && extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1) == std::string::npos;
  return std::string(kFilesFolder) + hash + (is_plain && extension != "." ? extension : "");
}

}  // namespace

Result<std::string> read_archive(const SharedBytes& bytes, const std::string& path, const Limits& limits,
                                 Document& document) {
  SINEW_TRY(std::vector<ZipEntry> entries, read_zip(bytes, path, limits));
  const auto main = std::ranges::find(entries, kDocumentEntry, &ZipEntry::path);
  if (main == entries.end()) {
    return fail({ErrorCode::kMalformedFile, path, "", "this archive has no scene.json", "Give a .tpscene"});
  }
  std::string stamp = sha256_of(main->bytes.view());
  SINEW_TRY(Value root, parse(as_text(main->bytes.view()), path, kDeepestCommand + 8));
  SINEW_CHECK(document.reset(std::move(root), path));
  entries.erase(main);

  for (ZipEntry& entry : entries) {
    const std::string hash = stem_of(entry.path);
    if (!entry.path.starts_with(kFilesFolder) || document.at({"files", hash}).is_null()) {
      document.extras.push_back(std::move(entry));
    } else if (sha256_of(entry.bytes.view()) == hash) {
      document.files[hash] = entry.bytes;
    }
  }
  for (const auto& [hash, file] : members(document.at({"files"}))) {
    if (document.files.contains(hash)) continue;
    return fail({ErrorCode::kMalformedFile, path, entry_name_for(hash, file),
                 fmt::format("\"{}\" is missing, or has been changed", text_at(file, "name")),
                 "Get another copy of the scene"});
  }
  return stamp;
}

Result<Archive> write_archive(const Document& document, const std::string& path) {
  Value root = document.root();
  root["files"] = Value::object();
  std::vector<ZipEntry> entries{{std::string(kDocumentEntry)}};
  for (const std::string& hash : document.files_in_use()) {
    const Value& file = root["files"][hash] = document.at({"files", hash});
    SINEW_TRY(SharedBytes bytes, document.bytes_of(hash));
    entries.push_back({entry_name_for(hash, file), std::move(bytes)});
  }
  entries.front().bytes = SharedBytes(to_bytes(dump(root, 1) + "\n"));
  for (const ZipEntry& extra : document.extras) {
    if (std::ranges::count(entries, extra.path, &ZipEntry::path) == 0) entries.push_back(extra);
  }
  // Nothing is deflated: a server saves often, and most of a model's bytes are compressed pictures.
  SINEW_TRY(Bytes bytes, write_zip(entries, path, ZipLayout::kAligned));
  return Archive{std::move(bytes), sha256_of(entries.front().bytes.view())};
}

}  // namespace sinew::scenes
