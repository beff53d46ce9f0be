#include <algorithm>
#include <array>

#include "core/text.h"
#include "formats/gltf/reader.h"
#include "formats/gltf/vrm/liveliness.h"

namespace sinew::gltf {
namespace {

struct PresetName {
  std::string_view vrm1;
  std::string_view vrm0;
};

constexpr std::array<PresetName, 18> kExpressionPresets{{{"aa", "a"},
                                                         {"ih", "i"},
                                                         {"ou", "u"},
                                                         {"ee", "e"},
                                                         {"oh", "o"},
                                                         {"happy", "joy"},
                                                         {"angry", "angry"},
                                                         {"sad", "sorrow"},
                                                         {"relaxed", "fun"},
                                                         {"surprised", "surprised"},
                                                         {"blink", "blink"},
                                                         {"blinkLeft", "blink_l"},
                                                         {"blinkRight", "blink_r"},
                                                         {"lookUp", "lookup"},
                                                         {"lookDown", "lookdown"},
                                                         {"lookLeft", "lookleft"},
                                                         {"lookRight", "lookright"},
                                                         {"neutral", "neutral"}}};

struct ColorName {
  MaterialProperty property;
  std::string_view vrm1;
  std::string_view vrm0;
  std::string_view mtoon;
};

constexpr std::array<ColorName, 6> kBoundColors{{
    {MaterialProperty::kColor, "color", "_Color", ""},
    {MaterialProperty::kEmissionColor, "emissionColor", "_EmissionColor", ""},
    {MaterialProperty::kShadeColor, "shadeColor", "_ShadeColor", "shadeColorFactor"},
    {MaterialProperty::kMatcapColor, "matcapColor", "_MatcapColor", "matcapFactor"},
    {MaterialProperty::kRimColor, "rimColor", "_RimColor", "parametricRimColorFactor"},
    {MaterialProperty::kOutlineColor, "outlineColor", "_OutlineColor", "outlineColorFactor"},
}};

Override override_named(std::string_view name) {
  if (name == "block") return Override::kBlock;
  return name == "blend" ? Override::kBlend : Override::kNothing;
}

// Unity keeps colours in sRGB, but for emission.
Vec4 vrm0_color(const Field& field, MaterialProperty property) {
  const Vec4 color = field.vec4({0, 0, 0, 1});
  if (property == MaterialProperty::kEmissionColor) return color;
  return {linear_from_srgb(color.x), linear_from_srgb(color.y), linear_from_srgb(color.z), color.w};
}

class ExpressionReader {
 public:
  ExpressionReader(const Field& root, const Asset& asset, Liveliness& liveliness)
      : root_(root), asset_(asset), out_(liveliness) {}

  void read_vrm1(std::string_view name, const Field& field) {
    Expression expression{std::string(name), field["isBinary"].flag(), override_named(field["overrideMouth"].view()),
                          override_named(field["overrideBlink"].view()),
                          override_named(field["overrideLookAt"].view())};
    for (const Field& bind : field["morphTargetBinds"].items()) {
      add_morph(bind, bind["node"].index(asset_.nodes.size()), bind["weight"].real(1), expression);
    }
    for (const Field& bind : field["materialColorBinds"].items()) {
      const int material = bind["material"].index(asset_.materials.size());
      const auto color = std::ranges::find(kBoundColors, bind["type"].view(), &ColorName::vrm1);
      if (!is_there(bind, material != kNone && color != kBoundColors.end())) continue;
      const Field value = bind["targetValue"];
      add_color(material, *color, {value.at(0).real(), value.at(1).real(), value.at(2).real(), value.at(3).real(1)},
                expression);
    }
    for (const Field& bind : field["textureTransformBinds"].items()) {
      const int material = bind["material"].index(asset_.materials.size());
      if (!is_there(bind, material != kNone)) continue;
      const Field scale = bind["scale"];
      const Field offset = bind["offset"];
      add_texture(material, {scale.at(0).real(1), scale.at(1).real(1), offset.at(0).real(), offset.at(1).real()},
                  expression);
    }
    add(field, std::move(expression));
  }

  void read_vrm0(const Field& field) {
    const std::string preset_name = to_lower(field["presetName"].view());
    const auto preset = std::ranges::find(kExpressionPresets, preset_name, &PresetName::vrm0);
    Expression expression{preset != kExpressionPresets.end() ? std::string(preset->vrm1) : field["name"].text(),
                          field["isBinary"].flag()};
    for (const Field& bind : field["binds"].items()) {
      const int mesh = bind["mesh"].index(asset_.meshes.size());
      if (!is_there(bind, mesh != kNone)) continue;
      for (size_t node = 0; node < asset_.nodes.size(); ++node) {
        if (asset_.nodes[node].mesh != mesh) continue;
        add_morph(bind, static_cast<int>(node), bind["weight"].real(100) / 100, expression);
      }
    }
    for (const Field& bind : field["materialValues"].items()) {
      for (size_t material = 0; material < asset_.materials.size(); ++material) {
        if (asset_.materials[material].name != bind["materialName"].view()) continue;
        add_vrm0_value(bind, static_cast<int>(material), expression);
      }
    }
    add(field, std::move(expression));
  }

 private:
  static bool is_there(const Field& bind, bool found) {
    if (!found) {
      bind.warn("an expression names a morph or material that is missing, and goes without it",
                "Export the model again");
    }
    return found;
  }

  void add(const Field& field, Expression expression) {
    if (expression.name.empty()) return;
    if (std::ranges::count(out_.expressions, expression.name, &Expression::name) > 0) {
      return field.warn("two expressions have one name, and the first counts", "Rename one of them");
    }
    out_.expressions.push_back(std::move(expression));
  }

  void add_morph(const Field& bind, int node, float weight, Expression& expression) const {
    const int mesh = node == kNone ? kNone : asset_.nodes[node].mesh;
    const int morph = bind["index"].index(mesh == kNone ? 0 : asset_.meshes[mesh].morph_names.size());
    if (is_there(bind, morph != kNone)) expression.morphs.push_back({node, morph, weight});
  }

  Vec4 own_color(int material, const ColorName& color) const {
    if (color.property == MaterialProperty::kColor) return asset_.materials[material].base_color;
    Vec3 rgb = asset_.materials[material].emissive;
    if (color.property != MaterialProperty::kEmissionColor) {
      const Field vrm0 = root_["extensions"]["VRM"]["materialProperties"].at(material)["vectorProperties"][color.vrm0];
      if (vrm0) return vrm0_color(vrm0, color.property);
      const Field mtoon = root_["materials"].at(material)["extensions"]["VRMC_materials_mtoon"];
      rgb = mtoon[color.mtoon].vec3(color.property == MaterialProperty::kMatcapColor ? Vec3{1, 1, 1} : Vec3{});
    }
    return {rgb.x, rgb.y, rgb.z, 1};
  }

  void add_color(int material, const ColorName& color, Vec4 target, Expression& expression) const {
    expression.materials.push_back({material, color.property, own_color(material, color), target});
  }

  void add_texture(int material, Vec4 target, Expression& expression) const {
    const Texture& own = asset_.materials[material].base_color_texture;
    expression.materials.push_back({material,
                                    MaterialProperty::kTextureTransform,
                                    {own.scale.x, own.scale.y, own.offset.x, own.offset.y},
                                    target});
  }

  void add_vrm0_value(const Field& bind, int material, Expression& expression) const {
    const std::string_view name = bind["propertyName"].view();
    if (const auto color = std::ranges::find(kBoundColors, name, &ColorName::vrm0); color != kBoundColors.end()) {
      add_color(material, *color, vrm0_color(bind["targetValue"], color->property), expression);
    } else if (name.starts_with("_MainTex_ST")) {
      const Vec4 unity = bind["targetValue"].vec4({1, 1, 0, 0});
      add_texture(material, {unity.x, unity.y, unity.z, 1 - unity.w - unity.y}, expression);
      MaterialBind& added = expression.materials.back();
      const auto keep = [&](float Vec4::* part) { added.target.*part = added.base.*part; };
      if (name.ends_with("_ST_S")) std::ranges::for_each(std::array{&Vec4::y, &Vec4::w}, keep);
      if (name.ends_with("_ST_T")) std::ranges::for_each(std::array{&Vec4::x, &Vec4::z}, keep);
    }
  }

  const Field& root_;
  const Asset& asset_;
  Liveliness& out_;
};

GazeRules read_vrm1_gaze(const Field& field) {
  GazeRules rules{.by_expression = field["type"].view() == "expression"};
  const auto range = [&](std::string_view key) -> GazeRange {
    return {field[key]["inputMaxValue"].real(90), field[key]["outputScale"].real(rules.by_expression ? 1 : 10)};
  };
  return {rules.by_expression,
          field["offsetFromHeadBone"].vec3(rules.offset),
          range("rangeMapHorizontalInner"),
          range("rangeMapHorizontalOuter"),
          range("rangeMapVerticalDown"),
          range("rangeMapVerticalUp")};
}

GazeRules read_vrm0_gaze(const Field& field) {
  GazeRules rules{.by_expression = field["lookAtTypeName"].view() == "BlendShape"};
  const auto range = [&](std::string_view key) -> GazeRange {
    return {field[key]["xRange"].real(90), field[key]["yRange"].real(rules.by_expression ? 1 : 10)};
  };
  return {rules.by_expression,
          unity_point(field["firstPersonBoneOffset"], rules.offset),
          range("lookAtHorizontalInner"),
          range("lookAtHorizontalOuter"),
          range("lookAtVerticalDown"),
          range("lookAtVerticalUp")};
}

}  // namespace

bool is_preset_expression(std::string_view name) {
  return std::ranges::count(kExpressionPresets, name, &PresetName::vrm1) > 0;
}

void read_expressions(const Field& root, const Asset& asset, Liveliness& liveliness) {
  ExpressionReader reader(root, asset, liveliness);
  if (const Field vrm1 = root["extensions"]["VRMC_vrm"]) {
    for (const std::string_view group : {"preset", "custom"}) {
      for (const auto& [name, field] : vrm1["expressions"][group].members()) reader.read_vrm1(name, field);
    }
    if (vrm1["lookAt"]) liveliness.gaze = read_vrm1_gaze(vrm1["lookAt"]);
  } else if (const Field vrm0 = root["extensions"]["VRM"]) {
    for (const Field& field : vrm0["blendShapeMaster"]["blendShapeGroups"].items()) reader.read_vrm0(field);
    if (vrm0["firstPerson"]) liveliness.gaze = read_vrm0_gaze(vrm0["firstPerson"]);
  }
}

}  // namespace sinew::gltf
