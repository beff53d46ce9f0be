#include <array>

#include "formats/gltf/vrm_writer.h"

namespace sinew::gltf {
namespace {

// VRM 0.x stores colours as Unity shows them, in sRGB.
Value linear_color(const Field& color, float usual) {
  Array linear;
  for (size_t i = 0; i < 3; ++i) {
    const double c = std::clamp<double>(color.at(i).real(usual), 0, 1);
    linear.emplace_back(
        static_cast<float>(c <= 0.04045 ? c / 12.92 : strict::exp(2.4 * strict::log((c + 0.055) / 1.055))));
  }
  return linear;
}

void add_mtoon_textures(const Field& textures, size_t count, const Value* base, Value& mtoon) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kSlots{
      {{"_ShadeTexture", "shadeMultiplyTexture"},
       {"_SphereAdd", "matcapTexture"},
       {"_RimTexture", "rimMultiplyTexture"},
       {"_OutlineWidthTexture", "outlineWidthMultiplyTexture"},
       {"_UvAnimMaskTexture", "uvAnimationMaskTexture"}}};
  for (const auto& [old_name, name] : kSlots) {
    const int texture = textures[old_name].index(count);
    if (texture == kNone) continue;
    // All but the matcap were placed as the main texture is.
    if (base != nullptr && old_name != "_SphereAdd") mtoon[name] = *base;
    mtoon[name]["index"] = texture;
  }
}

void add_mtoon_outline(const Field& numbers, const Field& vectors, Value& mtoon) {
  constexpr std::array kModes{"none", "worldCoordinates", "screenCoordinates"};
  const int mode = std::max(0, numbers["_OutlineWidthMode"].index(kModes.size()));
  mtoon["outlineWidthMode"] = kModes[mode];
  // It was in centimetres, or in hundredths of half the screen.
  mtoon["outlineWidthFactor"] = std::max(0.0f, numbers["_OutlineWidth"].real()) * (mode == 2 ? 0.005f : 0.01f);
  mtoon["outlineColorFactor"] = linear_color(vectors["_OutlineColor"], 0);
  mtoon["outlineLightingMixFactor"] =
      numbers["_OutlineColorMode"].real() == 1 ? std::clamp(numbers["_OutlineLightingMix"].real(1), 0.0f, 1.0f) : 0.0f;
}

Value mtoon_value(const Field& old) {
  const Field numbers = old["floatProperties"];
  const Field vectors = old["vectorProperties"];
  const auto share = [](float value) { return std::clamp(value, 0.0f, 1.0f); };
  // Light turned to shade between these two cosines. 1.0 gives the middle and width of that band.
  const float dark = numbers["_ShadeShift"].real();
  const float lit = 1 + (dark - 1) * numbers["_ShadeToony"].real(0.9f);
  Value mtoon =
      Object{{"specVersion", "1.0"},
             {"transparentWithZWrite", numbers["_BlendMode"].real() == 3},
             {"shadeColorFactor", linear_color(vectors["_ShadeColor"], 1)},
             {"shadingShiftFactor", -(dark + lit) / 2},
             {"shadingToonyFactor", share(1 - (lit - dark) / 2)},
             {"giEqualizationFactor", share(1 - numbers["_IndirectLightIntensity"].real(0.1f))},
             {"parametricRimColorFactor", linear_color(vectors["_RimColor"], 0)},
             {"parametricRimFresnelPowerFactor", std::max(0.0f, numbers["_RimFresnelPower"].real(1))},
             {"parametricRimLiftFactor", numbers["_RimLift"].real()},
             {"rimLightingMixFactor", share(numbers["_RimLightingMix"].real())},
             {"uvAnimationScrollXSpeedFactor", numbers["_UvAnimScrollX"].real()},
             {"uvAnimationScrollYSpeedFactor", -numbers["_UvAnimScrollY"].real()},
             {"uvAnimationRotationSpeedFactor", numbers["_UvAnimRotation"].real() * static_cast<float>(2 * kPi)}};
  add_mtoon_outline(numbers, vectors, mtoon);
  return mtoon;
}

}  // namespace

void convert_vrm0_materials(const Field& properties, Document& document) {
  const size_t textures = document.json.list("textures").size();
  for (size_t index = 0; index < std::min(properties.size(), document.json.list("materials").size()); ++index) {
    const Field old = properties.at(index);
    const bool is_mtoon = old["shader"].view() == "VRM/MToon";
    if (!is_mtoon && !old["shader"].view().starts_with("VRM/Unlit")) continue;
    document.list_extension("KHR_materials_unlit");
    if (is_mtoon) document.list_extension("VRMC_materials_mtoon");
    Value& material = document.json.list("materials")[index];
    material["extensions"]["KHR_materials_unlit"] = Object{};  // What a viewer without MToon shows.
    if (!is_mtoon) continue;
    Value mtoon = mtoon_value(old);
    const Value* surface = material.find("pbrMetallicRoughness");
    add_mtoon_textures(old["textureProperties"], textures,
                       surface != nullptr ? surface->find("baseColorTexture") : nullptr, mtoon);
    material["extensions"]["VRMC_materials_mtoon"] = std::move(mtoon);
  }
}

}  // namespace sinew::gltf
