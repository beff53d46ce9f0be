#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "formats/gltf/json.h"
#include "sinew/asset/asset.h"

namespace sinew {

/// A file as it was read, and enough of what was made of it for the writer to tell what has been
/// changed since. Only that is written anew.
struct GltfSource {
  gltf::Value json;
  std::vector<SharedBytes> buffers;  ///< Empty for a stand-in of compressed data.

  std::vector<Node> nodes;
  std::vector<Image> images;
  std::vector<uint64_t> mesh_prints;
  std::vector<uint64_t> skin_prints;
  std::vector<uint64_t> material_prints;
  std::optional<HumanoidMap> vrm_map;  ///< What a VRM extension declares, without Sinew's extras.
  Licence own_licence;                 ///< Likewise.
};

namespace gltf {

/// A hash of everything in the item.
uint64_t fingerprint(const Mesh& mesh);
uint64_t fingerprint(const Skin& skin);
uint64_t fingerprint(const Material& material);

}  // namespace gltf
}  // namespace sinew
