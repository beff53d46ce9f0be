#include "formats/gltf/source.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace sinew::gltf {
namespace {

// Takes values with no padding, and lists of them.
class Hasher {
 public:
  template <typename... T>
  Hasher& add(const T&... parts) {
    (add_one(parts), ...);
    return *this;
  }

  uint64_t hash() const { return state_; }

 private:
  template <typename T>
  void add_one(const T& part) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      add_bytes(std::as_bytes(std::span(&part, 1)));
    } else {
      add_bytes(std::as_bytes(std::span(part)));
    }
  }

  void add_bytes(std::span<const std::byte> bytes) {
    mix(bytes.size());
    uint64_t word = 0;
    for (; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
      std::memcpy(&word, bytes.data(), sizeof word);
      mix(word);
    }
    for (const std::byte byte : bytes) mix(static_cast<uint64_t>(byte));
  }

  void mix(uint64_t word) { state_ = std::rotl((state_ ^ word) * 0x9E3779B97F4A7C15U, 29); }

  uint64_t state_ = 1;
};

}  // namespace

uint64_t fingerprint(const Mesh& mesh) {
  Hasher hasher;
  hasher.add(mesh.name, mesh.morph_weights);
  for (const std::string& name : mesh.morph_names) hasher.add(name);
  for (const Primitive& part : mesh.primitives) {
    hasher.add(part.positions, part.normals, part.uvs, part.colors, part.triangles, part.joints, part.weights,
               part.material);
    for (const MorphTarget& morph : part.morphs) hasher.add(morph.positions, morph.normals);
  }
  return hasher.hash();
}

uint64_t fingerprint(const Skin& skin) { return Hasher().add(skin.name, skin.joints, skin.inverse_binds).hash(); }

uint64_t fingerprint(const Material& material) {
  Hasher hasher;
  hasher.add(material.name, material.base_color, material.metallic, material.roughness, material.emissive,
             material.alpha_mode, material.alpha_cutoff, material.double_sided, material.unlit);
  for (const Texture& texture : {material.base_color_texture, material.metallic_roughness_texture,
                                 material.normal_texture, material.emissive_texture}) {
    hasher.add(texture.image, texture.wrap_u, texture.wrap_v, texture.offset, texture.scale);
  }
  return hasher.hash();
}

}  // namespace sinew::gltf
