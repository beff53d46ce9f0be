#include <fmt/format.h>

#include <algorithm>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/gltf/source.h"
#include "library/packs/contents.h"
#include "library/packs/recipes.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/library/licences.h"

namespace sinew {
namespace {

bool is_cc0(const Licence& licence) { return licence.name == "CC0-1.0" && conditions_of(licence).empty(); }

std::string terms_in_words(const Licence& licence) {
  const std::string name = licence.name.empty() ? "no licence" : licence.name;
  const std::vector<std::string> conditions = conditions_of(licence);
  return conditions.empty() ? name : fmt::format("{} ({})", name, list_in_words(conditions));
}

class PackLint {
 public:
  PackLint(const Host& host, const PackRecipe& recipe) : host_(host), recipe_(recipe) {}

  void check_records() {
    for (const PackSource& source : recipe_.sources) {
      if (!is_cc0(source.licence)) {
        add(source.file, fmt::format("its record gives {}, not CC0", terms_in_words(source.licence)), kOnlyCc0);
      } else if (source.licence.authors.empty()) {
        add(source.file, "its licence record names no author", "Add \"authors\" to the record");
      }
    }
  }

  void check_files(std::span<const SideFile> files) {
    for (const PackItem& item : recipe_.items) {
      const auto file = std::ranges::find(files, file_name_of(item), &SideFile::relative_path);
      if (file == files.end()) {
        add(file_name_of(item), "this file is missing", kInstallAgain);
      } else {
        check_item(*file);
      }
    }
    for (const SideFile& file : files) {
      const std::string& name = file.relative_path;
      const auto is_this = [&](const PackItem& item) { return file_name_of(item) == name; };
      if (name == kInstalledRecipe || name == kInstalledCredits || std::ranges::any_of(recipe_.items, is_this))
        continue;
      add(name, "this file has no licence record", kInstallAgain);
    }
  }

  std::vector<Error> errors;

 private:
  static constexpr std::string_view kOnlyCc0 = "Take it out of the pack, which may hold only CC0 work";
  static constexpr std::string_view kInstallAgain = "Install the pack again";

  void add(const std::string& file, std::string cause, std::string_view remedy) {
    errors.push_back({ErrorCode::kMismatch, recipe_.name, file, std::move(cause), std::string(remedy)});
  }

  void check_item(const SideFile& file) {
    const std::string& name = file.relative_path;
    const Result<Asset> asset = read_asset(file.bytes, {.path = name, .limits = host_.limits, .codecs = host_.codecs});
    if (!asset) return add(name, asset.error().cause, kInstallAgain);
    const bool is_vrm = asset->format == FileFormat::kVrm0 || asset->format == FileFormat::kVrm1;
    // A licence that was added to a VRM afterwards does not count.
    const Licence& stated = is_vrm && is_cc0(asset->licence) ? asset->source->own_licence : asset->licence;
    if (!is_cc0(stated)) {
      add(name, fmt::format("{} gives {}, not CC0", is_vrm ? "its own VRM meta" : "the file", terms_in_words(stated)),
          kOnlyCc0);
    }
    if (const Result<Mapping> humanoid = require_humanoid(*asset); !humanoid) {
      add(name, humanoid.error().cause, "Take it out of the pack, in which every clip has to play on every character");
    }
  }

  const Host& host_;
  const PackRecipe& recipe_;
};

Result<std::vector<SideFile>> files_to_lint(const Host& host, const PackRecipe& recipe, const PackOptions& options) {
  if (!options.from.empty()) {
    SINEW_TRY(const SourceFiles sources, gather_sources(host, recipe, options));
    return make_pack_files(host, recipe, sources, options.progress);
  }
  const std::string folder = join_paths(packs_folder(host), recipe.name);
  SINEW_TRY(const std::vector<std::string> names, host.files->list(folder));
  std::vector<SideFile> files;
  for (const std::string& name : names) {
    if (name.starts_with('.')) continue;
    files.push_back({name, host.files->read(join_paths(folder, name), host.limits).value_or(SharedBytes())});
  }
  return files;
}

}  // namespace

std::vector<Error> lint_pack(const Host& host, const PackRecipe& recipe, const PackOptions& options) {
  PackLint lint(host, recipe);
  lint.check_records();
  if (options.from.empty() && !is_installed(host, recipe)) return lint.errors;
  if (const Result<std::vector<SideFile>> files = files_to_lint(host, recipe, options)) {
    lint.check_files(*files);
  } else {
    lint.errors.push_back(files.error());
  }
  return lint.errors;
}

}  // namespace sinew
