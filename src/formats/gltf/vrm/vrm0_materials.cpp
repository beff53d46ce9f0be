#include <algorithm>
#include <array>
#include <set>

#include "formats/gltf/reader.h"
#include "formats/gltf/vrm/writer.h"

namespace sinew::gltf {
namespace {

// The values of MToon's `_BlendMode`.
enum class UnityBlend : uint8_t { kOpaque, kCutout, kTransparent, kTransparentWithDepth };

constexpr std::array<std::pair<std::string_view, UnityBlend>, 8> kUnlitShaders{
    {{"Unlit/Color", UnityBlend::kOpaque},
     {"Unlit/Texture", UnityBlend::kOpaque},
     {"Unlit/Transparent Cutout", UnityBlend::kCutout},
     {"Unlit/Transparent", UnityBlend::kTransparent},
     {"VRM/UnlitTexture", UnityBlend::kOpaque},
     {"VRM/UnlitCutout", UnityBlend::kCutout},
     {"VRM/UnlitTransparent", UnityBlend::kTransparent},
     {"VRM/UnlitTransparentZWrite", UnityBlend::kTransparentWithDepth}}};

bool is_mtoon(const Field& old) { return old["shader"].view() == "VRM/MToon"; }

// Every unlit shader has one. An MToon may not state it.
std::optional<UnityBlend> blend_of(const Field& old) {
  for (const auto& [shader, blend] : kUnlitShaders) {
    if (old["shader"].view() == shader) return blend;
  }
  const int mode = old["floatProperties"]["_BlendMode"].index(4);
  return is_mtoon(old) && mode != kNone ? std::optional(static_cast<UnityBlend>(mode)) : std::nullopt;
}

float clamped_share(float value) { return std::clamp(value, 0.0f, 1.0f); }

// VRM 0.x stores colours as Unity shows them, in sRGB.
Array linear_color(const Field& color, float usual) {
  Array linear;
  for (size_t i = 0; i < 3; ++i) linear.emplace_back(linear_from_srgb(clamped_share(color.at(i).real(usual))));
  return linear;
}

// All textures but the matcap are placed as the main one is. Unity gives its offset, then its scale, with V upwards.
Value main_placement(const Field& old, const Value& material, Document& document) {
  const Vec4 place = old["vectorProperties"]["_MainTex"].vec4();
  if (place.z == 0 || place.w == 0) {
    const Value* surface = material.find("pbrMetallicRoughness");
    const Value* base = surface != nullptr ? surface->find("baseColorTexture") : nullptr;
    return base != nullptr ? *base : Value(Object{});
  }
  if (place == Vec4{0, 0, 1, 1}) return Object{};
  document.list_extension("KHR_texture_transform");
  Value placement;
  placement["extensions"]["KHR_texture_transform"] =
      Object{{"offset", Array{place.x, 1 - place.y - place.w}}, {"scale", Array{place.z, place.w}}};
  return placement;
}

struct UnityTextures {
  Field indices;
  size_t count = 0;
  Value placement;

  // False if the material has no such texture.
  bool put(std::string_view old_name, Value& owner, std::string_view name) const {
    const int texture = indices[old_name].index(count);
    if (texture == kNone) return false;
    owner[name] = old_name == "_SphereAdd" ? Value(Object{}) : placement;
    owner[name]["index"] = texture;
    return true;
  }
};

// A viewer of 0.x goes by Unity's properties alone, so they outrank what the exporter wrote for glTF.
void convert_unity_surface(const Field& old, const UnityTextures& textures, Value& material) {
  constexpr float kCullsBack = 2;
  const Field numbers = old["floatProperties"];
  Value& surface = material["pbrMetallicRoughness"];
  surface["metallicFactor"] = 0;
  textures.put("_MainTex", surface, "baseColorTexture");
  if (const Field color = old["vectorProperties"]["_Color"]) {
    surface["baseColorFactor"] = linear_color(color, 1);
    surface["baseColorFactor"].push(clamped_share(color.at(3).real(1)));
  }
  if (numbers["_CullMode"]) material["doubleSided"] = numbers["_CullMode"].real(kCullsBack) != kCullsBack;
  const std::optional<UnityBlend> blend = blend_of(old);
  if (!blend) return;
  constexpr std::array kAlphaModes{"OPAQUE", "MASK", "BLEND", "BLEND"};
  material["alphaMode"] = kAlphaModes[static_cast<size_t>(*blend)];
  material.set("alphaCutoff", blend == UnityBlend::kCutout ? clamped_share(numbers["_Cutoff"].real(0.5f)) : Value());
}

void convert_bump_and_glow(const Field& old, const UnityTextures& textures, Value& material) {
  if (textures.put("_BumpMap", material, "normalTexture")) {
    material["normalTexture"]["scale"] = old["floatProperties"]["_BumpScale"].real(1);
  }
  textures.put("_EmissionMap", material, "emissiveTexture");
  const Field glow = old["vectorProperties"]["_EmissionColor"];  // The one colour that is stored linear.
  if (!glow) return;
  Array color;
  for (size_t i = 0; i < 3; ++i) color.emplace_back(clamped_share(glow.at(i).real()));
  material["emissiveFactor"] = std::move(color);
}

void add_mtoon_textures(const UnityTextures& textures, Value& mtoon) {
  // Many authors set no shade texture, since 0.x hid its lack. 1.0 would show a flat colour there.
  if (!textures.put("_ShadeTexture", mtoon, "shadeMultiplyTexture")) {
    textures.put("_MainTex", mtoon, "shadeMultiplyTexture");
  }
  textures.put("_SphereAdd", mtoon, "matcapTexture");
  textures.put("_RimTexture", mtoon, "rimMultiplyTexture");
  textures.put("_OutlineWidthTexture", mtoon, "outlineWidthMultiplyTexture");
  textures.put("_UvAnimMaskTexture", mtoon, "uvAnimationMaskTexture");
}

void add_mtoon_outline(const Field& numbers, const Field& vectors, Value& mtoon) {
  constexpr std::array kModes{"none", "worldCoordinates", "screenCoordinates"};
  const int mode = std::max(0, numbers["_OutlineWidthMode"].index(kModes.size()));
  mtoon["outlineWidthMode"] = kModes[mode];
  // It was in centimetres, or in hundredths of half the screen.
  mtoon["outlineWidthFactor"] = std::max(0.0f, numbers["_OutlineWidth"].real()) * (mode == 2 ? 0.005f : 0.01f);
  mtoon["outlineColorFactor"] = linear_color(vectors["_OutlineColor"], 0);
  mtoon["outlineLightingMixFactor"] =
      numbers["_OutlineColorMode"].real() == 1 ? clamped_share(numbers["_OutlineLightingMix"].real(1)) : 0.0f;
}

Value mtoon_value(const Field& old) {
  const Field numbers = old["floatProperties"];
  const Field vectors = old["vectorProperties"];
  // Light turned to shade between these two cosines. 1.0 gives the middle and width of that band.
  const float dark = numbers["_ShadeShift"].real();
  const float lit = 1 + (dark - 1) * numbers["_ShadeToony"].real(0.9f);
  Value mtoon =
      Object{{"shadeColorFactor", linear_color(vectors["_ShadeColor"], 1)},
             {"shadingShiftFactor", std::clamp(-(dark + lit) / 2, -1.0f, 1.0f)},
             {"shadingToonyFactor", clamped_share(1 - (lit - dark) / 2)},
             {"giEqualizationFactor", clamped_share(1 - numbers["_IndirectLightIntensity"].real(0.1f))},
             {"parametricRimColorFactor", linear_color(vectors["_RimColor"], 0)},
             {"parametricRimFresnelPowerFactor", std::max(0.0f, numbers["_RimFresnelPower"].real(1))},
             {"parametricRimLiftFactor", numbers["_RimLift"].real()},
             {"rimLightingMixFactor", clamped_share(numbers["_RimLightingMix"].real())},
             {"uvAnimationScrollXSpeedFactor", numbers["_UvAnimScrollX"].real()},
             {"uvAnimationScrollYSpeedFactor", -numbers["_UvAnimScrollY"].real()},
             {"uvAnimationRotationSpeedFactor", numbers["_UvAnimRotation"].real() * static_cast<float>(2 * kPi)}};
  add_mtoon_outline(numbers, vectors, mtoon);
  return mtoon;
}

// Only MToon can blend and write depth, so such an unlit material becomes one whose shade is like its light.
Value unshaded_mtoon(const Field& old) {
  return Object{{"shadeColorFactor", linear_color(old["vectorProperties"]["_Color"], 1)}};
}

// 1.0 keeps only the order of Unity's queues: from -9 to 0 for what blends, and from 0 to 9 if it also writes depth.
class RenderQueues {
 public:
  explicit RenderQueues(const Field& properties) {
    for (const Field& old : properties.items()) {
      if (blend_of(old) == UnityBlend::kTransparent) plain_.insert(-old["renderQueue"].number());
      if (blend_of(old) == UnityBlend::kTransparentWithDepth) with_depth_.insert(old["renderQueue"].number());
    }
  }

  int offset_of(const Field& old) const {
    if (blend_of(old) == UnityBlend::kTransparent) return -rank(plain_, -old["renderQueue"].number());
    return blend_of(old) == UnityBlend::kTransparentWithDepth ? rank(with_depth_, old["renderQueue"].number()) : 0;
  }

 private:
  static int rank(const std::set<double>& queues, double queue) {
    constexpr int kFurthest = 9;
    int place = 0;
    for (auto other = queues.begin(); other != queues.end() && *other < queue && place < kFurthest; ++other) ++place;
    return place;
  }

  std::set<double> plain_;  ///< Negated, as the last one drawn is the one at 0.
  std::set<double> with_depth_;
};

}  // namespace

void convert_vrm0_materials(const Field& properties, Document& document) {
  const RenderQueues queues(properties);
  for (size_t index = 0; index < std::min(properties.size(), document.json.list("materials").size()); ++index) {
    const Field old = properties.at(index);
    if (!is_mtoon(old) && !blend_of(old)) continue;
    const bool writes_depth = blend_of(old) == UnityBlend::kTransparentWithDepth;
    Value material = std::move(document.json.list("materials")[index]);
    const UnityTextures textures{old["textureProperties"], document.json.list("textures").size(),
                                 main_placement(old, material, document)};
    convert_unity_surface(old, textures, material);
    document.list_extension("KHR_materials_unlit");
    material["extensions"]["KHR_materials_unlit"] = Object{};  // What a viewer without MToon shows.
    if (is_mtoon(old)) convert_bump_and_glow(old, textures, material);
    if (is_mtoon(old) || writes_depth) {
      Value mtoon = is_mtoon(old) ? mtoon_value(old) : unshaded_mtoon(old);
      mtoon["specVersion"] = "1.0";
      mtoon["transparentWithZWrite"] = writes_depth;
      mtoon["renderQueueOffsetNumber"] = queues.offset_of(old);
      add_mtoon_textures(textures, mtoon);
      document.list_extension("VRMC_materials_mtoon");
      material["extensions"]["VRMC_materials_mtoon"] = std::move(mtoon);
    }
    document.json.list("materials")[index] = std::move(material);
  }
}

}  // namespace sinew::gltf
