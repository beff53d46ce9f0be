#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/asset/provenance.h"

namespace sinew {

/// A file that a pack is made from.
struct PackSource {
  std::string file;  ///< The name by which items and other sources refer to it.
  std::string url;
  uint64_t bytes = 0;
  std::string sha256;  ///< In lower-case hexadecimal.
  Licence licence;
};

/// A character or a clip of a pack.
struct PackItem {
  std::string name;
  std::string category;
  std::string source;
  std::string clip;  ///< Which clip of the source it is. Empty for a character.
  bool loop = false;
};

/// How to make a pack. Its names are all safe as file names, and each item has its source.
struct PackRecipe {
  std::string name;
  std::string description;
  std::vector<PackSource> sources;
  std::vector<PackItem> items;
  std::string text;  ///< The JSON that it was read from, which is installed with the pack.
};

/// The packs that Sinew knows, and then any others that are installed.
std::vector<PackRecipe> list_packs(const Host& host);

/// One of `list_packs` by its name, or the recipe in a `.json` file.
Result<PackRecipe> find_pack(const Host& host, const std::string& name);

bool is_installed(const Host& host, const PackRecipe& recipe);

struct PackOptions {
  /// Takes the sources from the files in and below this folder, matched by checksum, and downloads nothing.
  std::string from;
  Progress progress;
};

/// All or nothing: after a failure, whatever was installed before is still there.
Status install_pack(const Host& host, const PackRecipe& recipe, const PackOptions& options = {});

/// What keeps a pack from being CC0 throughout and sound. Besides the recipe, this checks the files
/// that `options.from` would give, or else the installed ones if there are any. It downloads nothing.
std::vector<Error> lint_pack(const Host& host, const PackRecipe& recipe, const PackOptions& options = {});

/// Where an installed item lies, by the name that follows "pack:", such as "motion-kit/Walk_Loop".
/// A pack's name alone gives its folder.
Result<std::string> locate_in_pack(const Host& host, std::string_view name);

}  // namespace sinew
