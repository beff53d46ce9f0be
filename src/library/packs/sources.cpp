#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "asset/paths.h"
#include "core/text.h"
#include "library/packs/contents.h"
#include "library/packs/recipes.h"
#include "library/packs/sha256.h"

namespace sinew {
namespace {

Result<SourceFiles> download_sources(const Host& host, const PackRecipe& recipe, const Progress& progress) {
  uint64_t total = 0;
  for (const PackSource& source : recipe.sources) total += source.bytes;
  SourceFiles files;
  uint64_t done = 0;
  for (const PackSource& source : recipe.sources) {
    const auto overall = [&](uint64_t received, uint64_t, std::string_view) {
      return !progress || progress(done + received, total, source.file);
    };
    const uint64_t most_bytes = std::min(source.bytes, host.limits.file_bytes);
    SINEW_TRY(Bytes bytes, download_with(host, {.url = source.url, .most_bytes = most_bytes, .progress = overall}));
    if (const std::string digest = sha256_of(bytes); digest != source.sha256) {
      return fail(
          {.code = ErrorCode::kMismatch,
           .file = source.url,
           .cause = fmt::format("its checksum is {}, but the recipe of {} has {}", digest, recipe.name, source.sha256),
           .remedy = "The file has changed or was damaged on its way. Try again, or install with --from DIR"});
    }
    done += source.bytes;
    files.emplace(source.file, SharedBytes(std::move(bytes)));
  }
  return files;
}

void take_if_wanted(const Host& host, const PackRecipe& recipe, const std::string& path, SourceFiles& files) {
  // What is larger than every source is not even read.
  Limits limits = host.limits;
  limits.file_bytes = std::min(limits.file_bytes, std::ranges::max(recipe.sources, {}, &PackSource::bytes).bytes);
  const Result<SharedBytes> bytes = host.files->read(path, limits);
  if (!bytes || std::ranges::count(recipe.sources, bytes->size(), &PackSource::bytes) == 0) return;
  const std::string digest = sha256_of(bytes->view());
  for (const PackSource& source : recipe.sources) {
    if (source.sha256 == digest) files.emplace(source.file, *bytes);
  }
}

Result<SourceFiles> find_sources(const Host& host, const PackRecipe& recipe, const PackOptions& options) {
  SINEW_CHECK(host.files->list(options.from));
  SourceFiles files;
  std::set<std::string> seen;  // A link may lead back up.
  for (std::vector<std::string> pending{options.from}; !pending.empty() && files.size() < recipe.sources.size();) {
    const std::string path = std::move(pending.back());
    pending.pop_back();
    SINEW_CHECK(tell_progress(options.progress, files.size(), recipe.sources.size(), path));
    if (host.files->kind(path) != FileKind::kFolder) {
      take_if_wanted(host, recipe, path, files);
    } else if (seen.insert(host.files->real_path(path)).second) {
      for (const std::string& name : host.files->list(path).value_or(std::vector<std::string>{})) {
        if (!name.starts_with('.')) pending.push_back(join_paths(path, name));
      }
    }
  }
  std::vector<std::string> missing;
  for (const PackSource& source : recipe.sources) {
    if (!files.contains(source.file)) missing.push_back(source.file);
  }
  if (missing.empty()) return files;
  return fail(
      {.code = ErrorCode::kNotFound,
       .file = options.from,
       .cause = fmt::format("no file here has the checksum of {}", list_in_words(missing)),
       .remedy = fmt::format("Put the originals there under any name; `sinew pack list {} --json` has their addresses",
                             recipe.name)});
}

}  // namespace

Status tell_progress(const Progress& progress, uint64_t done, uint64_t total, const std::string& file) {
  if (!progress || progress(done, total, file)) return {};
  return fail({.code = ErrorCode::kCancelled, .file = file, .cause = "cancelled"});
}

Result<SourceFiles> gather_sources(const Host& host, const PackRecipe& recipe, const PackOptions& options) {
  return options.from.empty() ? download_sources(host, recipe, options.progress) : find_sources(host, recipe, options);
}

}  // namespace sinew
