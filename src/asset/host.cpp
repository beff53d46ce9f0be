#include "sinew/asset/host.h"

#include <algorithm>
#include <mutex>

#include "asset/paths.h"
#include "core/text.h"

namespace sinew {
namespace {

// Files made on Windows or macOS often name their neighbours in the wrong letter case. A search for
// textures tries hundreds of names, so each folder is listed once.
class CaseMatcher {
 public:
  std::string match(const FileSystem& files, std::string folder, std::string_view inside) {
    const std::scoped_lock lock(mutex_);
    while (!inside.empty()) {
      const std::string_view name = inside.substr(0, inside.find('/'));
      inside.remove_prefix(std::min(name.size() + 1, inside.size()));
      folder = join_paths(folder, name_in(files, folder, name));
    }
    return folder;
  }

 private:
  std::string_view name_in(const FileSystem& files, const std::string& folder, std::string_view name) {
    const auto [entry, is_new] = listings_.try_emplace(folder);
    std::vector<std::string>& names = entry->second;
    if (is_new) names = files.list(folder).value_or(std::vector<std::string>{});
    if (std::ranges::binary_search(names, name, std::less<std::string_view>())) return name;
    const std::string wanted = to_lower(name);
    const auto found = std::ranges::find_if(
        names, [&](const std::string& other) { return other.size() == name.size() && to_lower(other) == wanted; });
    return found == names.end() ? name : std::string_view(*found);
  }

  std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> listings_;
};

// Whether `path`, with its links followed, lies in or below `real_folder`.
bool lies_in(const FileSystem& files, const std::string& path, const std::string& real_folder) {
  return files.real_path(path).starts_with(real_folder.ends_with('/') ? real_folder : real_folder + "/");
}

// A model that is itself a link may have its neighbours beside the file that the link leads to.
bool is_neighbour(const FileSystem& files, const std::string& path, const std::string& model) {
  return lies_in(files, path, files.real_path(folder_of(model))) ||
         lies_in(files, path, folder_of(files.real_path(model)));
}

}  // namespace

ReadOptions read_options_for(const Host& host, const std::string& path) {
  const auto read_neighbour = [files = host.files, limits = host.limits, cases = std::make_shared<CaseMatcher>(),
                               path](std::string_view name) -> Result<SharedBytes> {
    if (const std::optional<std::string> inside = contained_path(name)) {
      const std::string found = cases->match(*files, folder_of(path), *inside);
      if (files->kind(found) == FileKind::kMissing || is_neighbour(*files, found, path))
        return files->read(found, limits);
    }
    return fail({.code = ErrorCode::kNotFound,
                 .file = path,
                 .cause = "it names \"" + std::string(name) + "\", which lies outside its folder",
                 .remedy = "Put that file in the same folder or below it, and name it by a relative path"});
  };
  return {.path = path, .limits = host.limits, .codecs = host.codecs, .read_neighbour = read_neighbour};
}

}  // namespace sinew
