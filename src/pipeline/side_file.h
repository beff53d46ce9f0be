#pragma once

#include <algorithm>

#include "asset/paths.h"
#include "sinew/asset/host.h"
#include "sinew/humanoid/bonemap.h"

namespace sinew {

/// The file with this extension beside a model. Where there is just one with the extension in capitals, that one.
inline std::string side_file_of(const Host& host, const std::string& model, std::string extension) {
  std::string usual = with_extension(model, extension);
  if (host.files->kind(usual) != FileKind::kMissing) return usual;
  std::ranges::transform(extension, extension.begin(),
                         [](char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; });
  std::string capitals = with_extension(model, extension);
  return host.files->kind(capitals) == FileKind::kFile ? capitals : usual;
}

inline std::string bonemap_beside(const Host& host, const std::string& model) {
  return side_file_of(host, model, ".bonemap");
}

/// Writes `fixes` into the `.bonemap` at `path`, among what the user has typed there.
inline Status update_bonemap_file(const Host& host, const std::string& path, const Asset& asset,
                                  std::span<const MapFix> fixes) {
  const SharedBytes earlier = host.files->read(path, host.limits).value_or(SharedBytes());
  return host.files->write(path, as_bytes(write_bonemap(asset, fixes, earlier.view())));
}

}  // namespace sinew
