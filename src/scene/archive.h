#pragma once

#include "scene/document.h"

// The `.tpscene` file: a zip of scene.json and files/<SHA-256>.<extension>.
namespace sinew::scenes {

/// Gives the file's stamp: the hash of its scene.json, which tells one saved state from another.
Result<std::string> read_archive(const SharedBytes& bytes, const std::string& path, const Limits& limits,
                                 Document& document);

struct Archive {
  Bytes bytes;
  std::string stamp;
};

/// Files that nothing uses are left out, and so are their entries in the library.
Result<Archive> write_archive(const Document& document, const std::string& path);

}  // namespace sinew::scenes
