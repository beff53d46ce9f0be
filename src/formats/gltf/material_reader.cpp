#include <algorithm>
#include <map>

#include "asset/paths.h"
#include "formats/gltf/container.h"
#include "formats/gltf/reader.h"

namespace sinew::gltf {
namespace {

Field specular_glossiness_of(const Field& material) {
  return material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
}

TextureWrap read_wrap(const Field& mode) {
  if (mode.count() == 33071) return TextureWrap::kClamp;
  return mode.count() == 33648 ? TextureWrap::kMirror : TextureWrap::kRepeat;
}

Texture read_texture(const Field& root, const Field& index, const Field& transform) {
  const Field texture = index.in(root["textures"]);
  const Field sampler = texture["sampler"].in(root["samplers"]);
  const size_t image_count = root["images"].size();
  Texture found{.image = texture["source"].index(image_count),
                .wrap_u = read_wrap(sampler["wrapS"]),
                .wrap_v = read_wrap(sampler["wrapT"])};
  for (const auto& [name, extension] : texture["extensions"].members()) {  // WebP, KTX and their like.
    if (found.image == kNone) found.image = extension["source"].index(image_count);
  }
  if (transform["rotation"].real() == 0) {  // The mesh reader bakes any other into the coordinates.
    found.offset = {transform["offset"].at(0).real(), transform["offset"].at(1).real()};
    found.scale = {transform["scale"].at(0).real(1), transform["scale"].at(1).real(1)};
  }
  return found;
}

Texture read_texture(const Field& root, const Field& info) {
  return read_texture(root, info["index"], info["extensions"]["KHR_texture_transform"]);
}

// VRM 0.x lists Unity's properties beside the materials. They count where glTF's own are missing.
void add_vrm0_properties(const Field& root, const Field& field, const Field& properties, Material& material) {
  const std::string_view shader = properties["shader"].view();
  if (!shader.starts_with("VRM/")) return;
  material.metallic = 0;
  if (!base_color_texture_of(field)) {
    material.base_color_texture = read_texture(root, properties["textureProperties"]["_MainTex"], {});
  }
  if (!field["pbrMetallicRoughness"]["baseColorFactor"]) {
    const Vec4 srgb = properties["vectorProperties"]["_Color"].vec4({1, 1, 1, 1});
    material.base_color = {linear_from_srgb(srgb.x), linear_from_srgb(srgb.y), linear_from_srgb(srgb.z), srgb.w};
  }
}

Material read_material(const Field& root, const Field& field) {
  const Field pbr = field["pbrMetallicRoughness"];
  const std::string_view alpha = field["alphaMode"].view();
  Material material{.name = field["name"].text(),
                    .base_color = pbr["baseColorFactor"].vec4({1, 1, 1, 1}),
                    .metallic = pbr["metallicFactor"].real(1),
                    .roughness = pbr["roughnessFactor"].real(1),
                    .emissive = field["emissiveFactor"].vec3(),
                    .base_color_texture = read_texture(root, base_color_texture_of(field)),
                    .metallic_roughness_texture = read_texture(root, pbr["metallicRoughnessTexture"]),
                    .normal_texture = read_texture(root, field["normalTexture"]),
                    .emissive_texture = read_texture(root, field["emissiveTexture"]),
                    .alpha_cutoff = field["alphaCutoff"].real(0.5f),
                    .double_sided = field["doubleSided"].flag(),
                    .unlit = static_cast<bool>(field["extensions"]["KHR_materials_unlit"])};
  if (alpha == "MASK") material.alpha_mode = AlphaMode::kMask;
  if (alpha == "BLEND") material.alpha_mode = AlphaMode::kBlend;
  if (const Field gloss = specular_glossiness_of(field)) {
    material.base_color = gloss["diffuseFactor"].vec4({1, 1, 1, 1});
    material.roughness = 1 - gloss["glossinessFactor"].real(1);
    material.metallic = 0;
  }
  if (material.unlit || field["extensions"]["VRMC_materials_mtoon"]) material.metallic = 0;
  return material;
}

}  // namespace

float linear_from_srgb(float value) {
  if (value <= 0.04045f) return value / 12.92f;
  return static_cast<float>(strict::exp(2.4 * strict::log((std::min(value, 1.0f) + 0.055) / 1.055)));
}

Field base_color_texture_of(const Field& material) {
  const Field diffuse = specular_glossiness_of(material)["diffuseTexture"];
  return diffuse ? diffuse : material["pbrMetallicRoughness"]["baseColorTexture"];
}

void read_images(Reader& reader) {
  std::map<std::string_view, Result<SharedBytes>> by_uri;
  for (const Field& field : reader.root["images"].items()) {
    Image image{.name = field.lenient()["name"].text(), .mime_type = field.lenient()["mimeType"].text()};
    if (const std::string_view uri = field["uri"].view(); !uri.empty()) {
      if (!by_uri.contains(uri)) by_uri.emplace(uri, read_uri(uri, reader.options));
      const Result<SharedBytes>& bytes = by_uri.at(uri);
      if (!bytes) field.warn("a texture is left out, as " + bytes.error().cause, bytes.error().remedy);
      image.bytes = bytes.value_or(SharedBytes());
      if (image.name.empty() && !uri.starts_with("data:")) image.name = stem_of(uri);
    } else if (field["bufferView"]) {
      image.bytes = reader.accessors.view(field["bufferView"]);
    }
    if (const std::string_view type = image_type_of(image.bytes.view()); !type.empty()) image.mime_type = type;
    reader.asset.images.push_back(std::move(image));
  }
}

void read_materials(Reader& reader) {
  // A wrong colour is no reason to refuse a character.
  const Field root = reader.root.lenient();
  const Field vrm0_properties = root["extensions"]["VRM"]["materialProperties"];
  for (const Field& field : reader.root["materials"].items()) {
    Material material = read_material(root, field.lenient());
    add_vrm0_properties(root, field.lenient(), vrm0_properties.at(reader.asset.materials.size()), material);
    reader.asset.materials.push_back(std::move(material));
  }
}

}  // namespace sinew::gltf
