#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/zip/zip.h"
#include "sinew/asset/host.h"
#include "sinew/library/licences.h"

namespace sinew {

/// Where the files of an export go: into an archive, into a folder, or beside a model that is named.
struct ExportDestination {
  std::string archive;
  std::string folder;
  std::string model_file;  ///< A name in `folder`. Empty where models are named after their inputs.

  static Result<ExportDestination> of(const Host& host, const std::string& output);

  /// A file's path, as the user would find it.
  std::string path_of(const std::string& name) const;
};

/// Adds `CREDITS.txt` to `files` and writes them. It refuses, before writing anything, to replace one
/// of `inputs`. A `CREDITS.txt` that is already in the folder is only added to.
Status deliver(const Host& host, const ExportDestination& to, std::span<const CreditedWork> works,
               std::span<const std::string> inputs, std::vector<ZipEntry>& files);

}  // namespace sinew
