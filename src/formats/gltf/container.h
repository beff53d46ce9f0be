#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sinew/asset/host.h"

// The wrappings of glTF's JSON and bytes: GLB chunks and URIs.
namespace sinew::gltf {

struct Container {
  bool is_glb = false;
  std::string_view json;  ///< Points into the file's bytes.
  SharedBytes binary;     ///< The BIN chunk.
};

Result<Container> open_container(const SharedBytes& bytes, const std::string& path);

/// Fails beyond the 4 GiB that a GLB can hold.
Result<Bytes> pack_glb(std::string_view json, ByteView binary, const std::string& path);

/// The bytes of a data URI, or of the neighbouring file that a URI names. The error has no place.
Result<SharedBytes> read_uri(std::string_view uri, const ReadOptions& options);

std::string to_data_uri(ByteView bytes);

/// The MIME type that a picture's first bytes show, or nothing.
std::string_view image_type_of(ByteView bytes);

}  // namespace sinew::gltf
