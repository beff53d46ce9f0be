#include "sinew/asset/host.h"

#include "asset/paths.h"
#include "sinew/core/text.h"

namespace sinew {
namespace {

// Files made on Windows or macOS often name their neighbours in the wrong letter case.
std::string match_case(const FileSystem& files, const std::string& path) {
  if (files.kind(path) != FileKind::kMissing || path.find_first_not_of("./") == std::string::npos) return path;
  const std::string folder = match_case(files, folder_of(path));
  const std::string wanted = to_lower(file_name_of(path));
  for (const std::string& name : files.list(folder).value_or(std::vector<std::string>{})) {
    if (to_lower(name) == wanted) return join_paths(folder, name);
  }
  return path;
}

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
  const auto read_neighbour = [files = host.files, limits = host.limits,
                               path](std::string_view name) -> Result<SharedBytes> {
    if (const std::optional<std::string> inside = contained_path(name)) {
      const std::string found = match_case(*files, join_paths(folder_of(path), *inside));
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
