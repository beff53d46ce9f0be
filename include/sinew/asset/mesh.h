#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sinew/body/humanoid_map.h"
#include "sinew/core/bytes.h"
#include "sinew/core/transform.h"

namespace sinew {

/// What one morph adds at full weight. Each list is empty or has an entry for every vertex.
struct MorphTarget {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
};

/// Vertex data of a glTF that Sinew carries but does not use, such as "TANGENT" or "TEXCOORD_1".
struct CarriedAttribute {
  std::string name;
  int morph = kNone;  ///< The morph that it belongs to, if any.
  size_t width = 0;
  std::vector<float> values;  ///< `width` for each vertex.
};

/// Triangles with one material. Each vertex list but `positions` may be empty.
struct Primitive {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;            ///< Those of the base colour. (0, 0) is the image's top left corner.
  std::vector<Vec4> colors;         ///< Linear RGBA.
  std::vector<uint32_t> triangles;  ///< Three vertex indices each, counter-clockwise.
  size_t influences = 0;            ///< Entries of `joints` and `weights` for each vertex.
  std::vector<uint16_t> joints;     ///< Into `Skin::joints`, not into the nodes.
  std::vector<float> weights;       ///< As the file has them: they need not sum to 1.
  std::vector<MorphTarget> morphs;  ///< One for each of `Mesh::morph_names`.
  int material = kNone;
  std::vector<CarriedAttribute> carried;
  int source_index = kNone;  ///< Which primitive of its mesh in the model's `source` this was.
};

struct Mesh {
  std::string name;
  std::vector<Primitive> primitives;
  std::vector<std::string> morph_names;
  std::vector<float> morph_weights;  ///< The default of each morph.
};

/// A skinned vertex lies at the weighted sum of `model_from_joint * inverse_bind * position`.
struct Skin {
  std::string name;
  std::vector<int> joints;            ///< Node indices.
  std::vector<Affine> inverse_binds;  ///< One for each joint.
};

/// A picture as its file holds it, undecoded.
struct Image {
  std::string name;
  std::string mime_type;
  SharedBytes bytes;  ///< Empty where the file could not be found.
};

enum class TextureWrap : uint8_t { kRepeat, kClamp, kMirror };

struct Texture {
  int image = kNone;
  TextureWrap wrap_u = TextureWrap::kRepeat;
  TextureWrap wrap_v = TextureWrap::kRepeat;
  Vec2 offset;  ///< The image is sampled at `uv * scale + offset`.
  Vec2 scale{1, 1};
};

enum class AlphaMode : uint8_t { kOpaque, kMask, kBlend };

/// glTF's metallic-roughness material. Colours are linear.
struct Material {
  std::string name;
  Vec4 base_color{1, 1, 1, 1};
  float metallic = 0;
  float roughness = 1;
  Vec3 emissive;
  Texture base_color_texture;
  Texture metallic_roughness_texture;
  Texture normal_texture;
  Texture emissive_texture;
  AlphaMode alpha_mode = AlphaMode::kOpaque;
  float alpha_cutoff = 0.5f;
  bool double_sided = false;
  bool unlit = false;
};

}  // namespace sinew
