#include "formats/fbx/materials.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "core/text.h"

namespace sinew::fbx {
namespace {

using Roles = std::initializer_list<std::string_view>;

// Shaders spell one input in many ways. "Maya|TEX_color_map" gives "color", and both
// "3dsMax|main|base_color_map" and "Maya|baseColor" give "basecolor".
std::string role_of(std::string_view property) {
  std::string role = to_lower(property.substr(property.rfind('|') + 1));
  if (role.starts_with("tex_")) role.erase(0, 4);
  std::erase(role, '_');
  if (role.ends_with("map")) role.resize(role.size() - 3);
  return role;
}

float unit_share(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

Vec3 unit_color(Vec3d color) { return {unit_share(color.x), unit_share(color.y), unit_share(color.z)}; }

// Beside a map's slot, 3ds Max has a switch such as "bump_map_on", and Stingray one such as "use_color_map".
bool is_switched_off(const Properties& properties, std::string_view slot) {
  std::string name(slot);
  const size_t prefix = name.find("|TEX_");
  return properties.real(prefix == std::string::npos ? name + "_on" : name.replace(prefix, 5, "|use_"), 1) == 0;
}

// A material's textures and vendor properties, by role.
class ShaderInputs {
 public:
  explicit ShaderInputs(const Object& material) : properties_(material.properties()) {
    for (const Properties::Entry& entry : properties_.entries()) {
      const bool is_vendors = entry.name.find('|') != std::string_view::npos;
      if (is_vendors && !std::isnan(properties_.real(entry.name, NAN)))
        values_.emplace(role_of(entry.name), entry.name);
    }
    for (const Link& link : material.sources) {
      if (is_switched_off(properties_, link.property)) continue;
      if (const Object* texture = file_texture_of(*link.object)) textures_.emplace(role_of(link.property), texture);
    }
  }

  const Properties& properties() const { return properties_; }
  /// The property that has the first of these roles; an empty name if none has.
  std::string_view name(Roles roles) const { return first_of(values_, roles); }
  double real(Roles roles, double fallback) const { return properties_.real(name(roles), fallback); }
  const Object* texture(Roles roles) const { return first_of(textures_, roles); }

 private:
  template <typename T>
  static T first_of(const std::map<std::string, T, std::less<>>& by_role, Roles roles) {
    for (const std::string_view role : roles) {
      if (const auto found = by_role.find(role); found != by_role.end()) return found->second;
    }
    return {};
  }

  Properties properties_;
  std::map<std::string, std::string_view, std::less<>> values_;
  std::map<std::string, const Object*, std::less<>> textures_;
};

// Maya's opaque materials have a transparency factor of 1 with a black transparent colour.
float classic_opacity(const Properties& properties) {
  const double factor = properties.real("TransparencyFactor");
  if (properties.has_own("Opacity")) return unit_share(properties.real("Opacity", 1));
  if (!properties.has_own("TransparentColor") && factor < 1) return unit_share(1 - factor);
  const Vec3d color = properties.vector("TransparentColor");
  return unit_share(1 - factor * (color.x + color.y + color.z) / 3);
}

// Lambert and Phong, which every exporter writes.
Material classic_material(const Properties& properties, bool reflection_is_metal) {
  const Vec3 color = unit_color(properties.vector("DiffuseColor", properties.vector("Diffuse", {0.8, 0.8, 0.8})));
  Material material{.base_color = {color.x, color.y, color.z, classic_opacity(properties)}};
  material.emissive = unit_color(properties.vector("EmissiveColor") * properties.real("EmissiveFactor", 1));
  const double shininess = properties.real(properties.has_own("Shininess") ? "Shininess" : "ShininessExponent");
  material.roughness = unit_share(1 - std::sqrt(std::max(shininess, 0.0)) / 10);
  if (reflection_is_metal) {
    material.metallic = unit_share(properties.real("ReflectionFactor"));
  } else {
    constexpr float kGlossiest = 0.3f;  // Phong exponents go far beyond 100, and none of them means a mirror.
    material.roughness = std::max(material.roughness, kGlossiest);
  }
  return material;
}

bool uses_glossiness(const ShaderInputs& inputs) {
  return inputs.real({"useglossiness"}, 0) == 1 || inputs.real({"roughnessinv"}, 0) == 1;
}

// Stingray, Arnold, Standard Surface, OpenPBR and the physical, PBR and glTF materials of 3ds Max.
void apply_physical_values(const ShaderInputs& inputs, Material& material) {
  const std::string_view color_name = inputs.name({"basecolor"});
  if (color_name.empty()) return;
  const Properties& properties = inputs.properties();
  const Vec3 color = unit_color(properties.vector(color_name));
  const double clear = inputs.real({"transparency", "transmission", "transmissionweight"}, 0);
  const double opacity = inputs.real({"opacity", "geometryopacity"}, 1) * (1 - std::clamp(clear, 0.0, 0.75));
  material.base_color = {color.x, color.y, color.z, unit_share(opacity)};
  material.metallic = unit_share(inputs.real({"metalness", "metallic", "basemetalness"}, 0));
  const double roughness = inputs.real({"roughness", "specularroughness", "glossiness"}, material.roughness);
  material.roughness = unit_share(uses_glossiness(inputs) ? 1 - roughness : roughness);
  material.emissive = unit_color(properties.vector(inputs.name({"emissioncolor", "emitcolor", "emissive"})) *
                                 inputs.real({"emissionweight", "emissiveintensity", "emission"}, 1));
  material.double_sided = inputs.real({"doublesided"}, 0) != 0;
  material.unlit = inputs.real({"unlit"}, 0) != 0;
}

// In FBX a texture replaces its property's value, where in glTF it multiplies it.
Status apply_textures(const ShaderInputs& inputs, const Object* color, bool reflection_is_metal,
                      TextureLibrary& library, Material& material) {
  const Object* opacity = inputs.texture({"opacity", "alpha", "cutout", "transparencyfactor", "transparentcolor"});
  SINEW_TRY(const auto cutout, library.with_opacity(color, opacity));
  SINEW_TRY(const bool has_color, library.is_present(color));
  material.base_color_texture = cutout.texture;
  // Nobody ever saw the colour under a texture, so it is often black. That must not show when the picture is lost.
  const Vec4 under = material.base_color;
  if (color != nullptr && std::max({under.x, under.y, under.z}) < 0.05f)
    material.base_color = {0.8f, 0.8f, 0.8f, under.w};
  if (has_color) material.base_color = {1, 1, 1, under.w};
  if (opacity != nullptr) material.base_color.w = 1;
  material.alpha_mode = material.base_color.w < 1 ? AlphaMode::kBlend : cutout.mode;

  // 3ds Max has one slot for normal maps and height maps.
  const Object* normals = inputs.texture({"normal", "norm", "normalcamera"});
  const Object* bump = normals == nullptr ? inputs.texture({"bump"}) : nullptr;
  SINEW_TRY(const bool bump_is_normals, library.holds_normals(bump));
  SINEW_TRY(material.normal_texture, library.plain(bump_is_normals ? bump : normals));
  const Object* emissive = inputs.texture({"emissioncolor", "emitcolor", "emissive", "emission", "emissivecolor"});
  SINEW_TRY(material.emissive_texture, library.plain(emissive));
  SINEW_TRY(const bool has_emissive, library.is_present(emissive));
  if (has_emissive) material.emissive = {1, 1, 1};

  const Object* metallic = inputs.texture({"metalness", "metallic", "basemetalness"});
  const Object* roughness = inputs.texture({"roughness", "specularroughness", "glossiness"});
  if (reflection_is_metal) {
    metallic = inputs.texture({"reflectionfactor"});
    roughness = inputs.texture({"shininessexponent", "shininess"});
  }
  SINEW_TRY(material.metallic_roughness_texture,
            library.metallic_roughness(metallic, roughness, uses_glossiness(inputs)));
  SINEW_TRY(const bool has_metallic, library.is_present(metallic));
  SINEW_TRY(const bool has_roughness, library.is_present(roughness));
  if (has_metallic) material.metallic = 1;
  if (has_roughness) material.roughness = 1;
  return {};
}

// Sinew's own files state what Phong cannot, and their factors do multiply their textures.
void apply_own_values(const Properties& properties, Material& material) {
  if (!properties.has("Sinew|alpha_mode")) return;
  const Material factors = classic_material(properties, true);
  material.base_color = factors.base_color;
  material.emissive = factors.emissive;
  material.metallic = factors.metallic;
  material.roughness = factors.roughness;
  material.alpha_mode = static_cast<AlphaMode>(std::clamp<int64_t>(properties.integer("Sinew|alpha_mode"), 0, 2));
  material.alpha_cutoff = unit_share(properties.real("Sinew|alpha_cutoff", material.alpha_cutoff));
  material.double_sided = properties.integer("Sinew|double_sided") != 0;
  material.unlit = properties.integer("Sinew|unlit") != 0;
}

}  // namespace

Result<MaterialSlot> MaterialLibrary::slot_of(const Object* object, const Object* model_texture) {
  const auto [entry, is_new] = known_.try_emplace({object, model_texture});
  MaterialSlot& slot = entry->second;
  if (!is_new || (object == nullptr && model_texture == nullptr)) return slot;
  const Object& source = object != nullptr ? *object : *model_texture;
  const ShaderInputs inputs(source);
  const bool reflection_is_metal = graph_.made_by("Blender (stable") || graph_.made_by("Sinew");
  Material material = classic_material(inputs.properties(), reflection_is_metal);
  material.name = source.name;
  apply_physical_values(inputs, material);
  const Object* color = inputs.texture({"basecolor", "color", "diffusecolor", "diffuse"});
  if (color == nullptr) color = model_texture;
  SINEW_CHECK(apply_textures(inputs, color, reflection_is_metal, textures_, material));
  apply_own_values(inputs.properties(), material);
  slot = {static_cast<int>(materials_.size()), color != nullptr ? color->properties().text("UVSet") : ""};
  materials_.push_back(std::move(material));
  return slot;
}

// Version 6100 connects textures to the model and picks one for each polygon. A slot takes its first polygon's.
Result<std::vector<const Object*>> MaterialLibrary::model_textures(const Object& model, size_t slot_count) {
  std::vector<const Object*> by_slot(slot_count);
  const std::vector<const Object*> textures = model.inputs("Texture");
  if (textures.empty()) return by_slot;
  SINEW_TRY(const auto ids, document_.numbers<int32_t>(model.record["LayerElementTexture"]["TextureId"]));
  SINEW_TRY(const auto slots, document_.numbers<int32_t>(model.record["LayerElementMaterial"]["Materials"]));
  const auto of_polygon = [](const std::vector<int32_t>& list, size_t polygon) {
    return list.empty() ? 0 : static_cast<size_t>(list[std::min(polygon, list.size() - 1)]);
  };
  for (size_t polygon = 0; !ids.empty() && polygon < std::max(ids.size(), slots.size()); ++polygon) {
    const size_t slot = of_polygon(slots, polygon);
    const size_t id = of_polygon(ids, polygon);
    if (slot < slot_count && id < textures.size() && by_slot[slot] == nullptr)
      by_slot[slot] = file_texture_of(*textures[id]);
  }
  return by_slot;
}

Result<std::vector<MaterialSlot>> MaterialLibrary::slots_of(const Object& model) {
  std::vector<const Object*> materials = model.inputs("Material");
  if (materials.empty()) materials.push_back(nullptr);
  SINEW_TRY(const auto textures, model_textures(model, materials.size()));
  std::vector<MaterialSlot> slots;
  for (size_t i = 0; i < materials.size(); ++i) {
    SINEW_TRY(slots.emplace_back(), slot_of(materials[i], textures[i]));
  }
  return slots;
}

}  // namespace sinew::fbx
