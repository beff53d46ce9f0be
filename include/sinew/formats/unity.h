#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/graph/definition.h"

namespace sinew {

struct UnityOptions {
  /// The folder whose `.meta` files name the clips. If empty, the Assets folder that the controller
  /// lies in, or else its own folder.
  std::string project;
  /// A JSON file that names clips by "GUID" or "GUID:FILEID". It has the last word.
  std::string map;
  /// Names that the clips inside a model may have, besides those in its `.meta` file.
  std::vector<std::string> known_names;
};

struct UnityClip {
  std::string key;           ///< "GUID:FILEID".
  std::string name;          ///< Empty if nothing names it. The graph then calls it by its key.
  std::optional<bool> loop;  ///< If nothing tells, it loops.
};

struct UnityImport {
  GraphDefinition definition;
  std::vector<UnityClip> clips;
  Warnings notes;  ///< Everything that was not carried over as it was.
};

/// Reads an Animator Controller that Unity saved as text. A WebAssembly build refuses it.
Result<UnityImport> import_controller(const Host& host, const std::string& path, const UnityOptions& options = {});

}  // namespace sinew
