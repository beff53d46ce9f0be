#include "formats/gltf/vrm/writer.h"

#include <array>

#include "formats/gltf/licence_text.h"
#include "formats/gltf/vrm.h"
#include "sinew/body/liveliness.h"

namespace sinew::gltf {
namespace {

constexpr std::string_view kVrm1Extension = "VRMC_vrm";

// VRM 0.x counts a thumb from the proximal bone, and 1.0 from the metacarpal.
std::string vrm0_bone_name(Bone bone) {
  const std::string side = side_of(bone) == Side::kLeft ? "left" : "right";
  if (on_side(Side::kLeft, bone) == Bone::kLeftThumbMetacarpal) return side + "ThumbProximal";
  if (on_side(Side::kLeft, bone) == Bone::kLeftThumbProximal) return side + "ThumbIntermediate";
  return std::string(name_of(bone));
}

void write_vrm0_bones(const HumanoidMap& map, Value& vrm) {
  const std::span<const Value> before = vrm["humanoid"].list("humanBones");
  Array bones;
  for (const Bone bone : kAllBones) {
    if (!map.has(bone)) continue;
    const std::string name = vrm0_bone_name(bone);
    const auto known =
        std::ranges::find_if(before, [&](const Value& item) { return Field(item)["bone"].view() == name; });
    bones.push_back(known != before.end() ? *known : Value(Object{{"bone", name}, {"useDefaultValues", true}}));
    bones.back()["node"] = map[bone];
  }
  vrm["humanoid"]["humanBones"] = std::move(bones);
}

void write_vrm1_bones(const HumanoidMap& map, Value& vrm) {
  Value bones = Object{};
  for (const Bone bone : kAllBones) {
    if (!map.has(bone)) continue;
    if (const Value* known = vrm["humanoid"]["humanBones"].find(name_of(bone))) bones[name_of(bone)] = *known;
    bones[name_of(bone)]["node"] = map[bone];
  }
  vrm["humanoid"]["humanBones"] = std::move(bones);
}

// Only a licence that Sinew knows grants anything. VRM's defaults are its strictest terms.
void write_terms(const Licence& licence, Value& meta) {
  meta["licenseUrl"] = "https://vrm.dev/licenses/1.0/";
  meta.set("copyrightInformation", licence.copyright);
  meta.set("otherLicenseUrl", licence.url);
  if (licence_mentioned_in(licence.name).name.empty()) return;
  meta["avatarPermission"] = "everyone";
  meta["commercialUsage"] = licence.non_commercial ? "personalNonProfit" : "corporation";
  meta["creditNotation"] = licence.needs_credit ? "required" : "unnecessary";
  meta["allowRedistribution"] = !licence.no_redistribution;
  meta["modification"] = licence.no_modification
                             ? "prohibited"
                             : (licence.no_redistribution ? "allowModification" : "allowModificationRedistribution");
}

void convert_vrm0_meta(const Field& old, const Field& textures, Value& meta) {
  for (const std::string_view key : {"version", "contactInformation"}) meta.set(key, old[key].text());
  if (!old["reference"].view().empty()) meta["references"] = Array{old["reference"].text()};
  if (const Field image = old["texture"].in(textures)["source"]) meta["thumbnailImage"] = image.count();
  const std::string_view users = old["allowedUserName"].view();
  meta["avatarPermission"] =
      users == "Everyone" ? "everyone"
                          : (users == "ExplicitlyLicensedPerson" ? "onlySeparatelyLicensedPerson" : "onlyAuthor");
  meta["allowExcessivelyViolentUsage"] = old["violentUssageName"].view() == "Allow";
  meta["allowExcessivelySexualUsage"] = old["sexualUssageName"].view() == "Allow";
  if (meta.find("commercialUsage") == nullptr && old["commercialUssageName"].view() == "Allow")
    meta["commercialUsage"] = "personalProfit";
}

void add_material_bind(const MaterialBind& bind, Value& expression) {
  constexpr std::array kColors{"color", "emissionColor", "shadeColor", "matcapColor", "rimColor", "outlineColor"};
  const auto [x, y, z, w] = bind.target;
  if (bind.property == MaterialProperty::kTextureTransform) {
    expression["textureTransformBinds"].push(
        Object{{"material", bind.material}, {"scale", Array{x, y}}, {"offset", Array{z, w}}});
  } else {
    expression["materialColorBinds"].push(Object{{"material", bind.material},
                                                 {"type", kColors[static_cast<size_t>(bind.property)]},
                                                 {"targetValue", Array{x, y, z, w}}});
  }
}

void write_expression(const Expression& expression, Value& expressions) {
  constexpr std::array<std::string_view, 18> kPresets{
      "happy", "angry", "sad",       "relaxed",    "surprised", "aa",       "ih",       "ou",        "ee",
      "oh",    "blink", "blinkLeft", "blinkRight", "lookUp",    "lookDown", "lookLeft", "lookRight", "neutral"};
  constexpr std::array kOverrides{"none", "block", "blend"};
  Value value = Object{{"isBinary", expression.binary},
                       {"overrideMouth", kOverrides[static_cast<size_t>(expression.mouth)]},
                       {"overrideBlink", kOverrides[static_cast<size_t>(expression.blink)]},
                       {"overrideLookAt", kOverrides[static_cast<size_t>(expression.look)]}};
  for (const MorphBind& bind : expression.morphs) {
    value["morphTargetBinds"].push(Object{{"node", bind.node}, {"index", bind.morph}, {"weight", bind.weight}});
  }
  for (const MaterialBind& bind : expression.materials) add_material_bind(bind, value);
  expressions[std::ranges::count(kPresets, expression.name) > 0 ? "preset" : "custom"][expression.name] =
      std::move(value);
}

Value gaze_value(const GazeRules& gaze) {
  const auto range = [](const GazeRange& r) {
    return Object{{"inputMaxValue", r.input_deg}, {"outputScale", r.output}};
  };
  return Object{{"type", gaze.by_expression ? "expression" : "bone"},
                {"offsetFromHeadBone", Array{gaze.offset.x, gaze.offset.y, gaze.offset.z}},
                {"rangeMapHorizontalInner", range(gaze.inner)},
                {"rangeMapHorizontalOuter", range(gaze.outer)},
                {"rangeMapVerticalDown", range(gaze.down)},
                {"rangeMapVerticalUp", range(gaze.up)}};
}

void convert_first_person(const Field& annotations, std::span<const Node> nodes, Value& vrm) {
  for (const Field& annotation : annotations.items()) {
    const std::string_view flag = annotation["firstPersonFlag"].view();
    const char* type = flag == "Both"
                           ? "both"
                           : (flag == "ThirdPersonOnly" ? "thirdPersonOnly"
                                                        : (flag == "FirstPersonOnly" ? "firstPersonOnly" : "auto"));
    for (size_t node = 0; node < nodes.size(); ++node) {
      if (nodes[node].mesh == kNone || nodes[node].mesh != annotation["mesh"].number(-1)) continue;
      vrm["firstPerson"]["meshAnnotations"].push(Object{{"node", node}, {"type", type}});
    }
  }
}

void unlist_extension(Value& json, std::string_view name) {
  for (const std::string_view list : {"extensionsUsed", "extensionsRequired"}) {
    Array kept(json.list(list).begin(), json.list(list).end());
    std::erase_if(kept, [&](const Value& listed) { return Field(listed).view() == name; });
    json.set(list, std::move(kept));
  }
}

void add_vrm1_extension(Writer& writer) {
  Document& document = writer.document;
  Value vrm = Object{{"specVersion", "1.0"}};
  write_terms(writer.asset.licence, vrm["meta"]);
  if (const Field old = Field(writer.source.json)["extensions"]["VRM"]) {
    convert_vrm0_meta(old["meta"], Field(writer.source.json)["textures"], vrm["meta"]);
    convert_first_person(old["firstPerson"]["meshAnnotations"], writer.nodes, vrm);
    convert_vrm0_materials(old["materialProperties"], document);
    document.json["extensions"].erase("VRM");
    unlist_extension(document.json, "VRM");
  }
  if (const auto& liveliness = writer.asset.liveliness) {
    for (const Expression& expression : liveliness->expressions) write_expression(expression, vrm["expressions"]);
    if (liveliness->gaze) vrm["lookAt"] = gaze_value(*liveliness->gaze);
  }
  document.json["extensions"][kVrm1Extension] = std::move(vrm);
  document.list_extension(kVrm1Extension);
}

}  // namespace

std::optional<HumanoidMap> write_vrm(Writer& writer) {
  const Asset& asset = writer.asset;
  Value& json = writer.document.json;
  const auto lacks = [&](Bone bone) { return is_required(bone) && !asset.declared_map->has(bone); };
  if (!asset.declared_map || std::ranges::any_of(kAllBones, lacks)) return writer.source.vrm_map;
  const bool is_new = asset.format == FileFormat::kVrm1 && vrm_format_of(Field(json)) != FileFormat::kVrm1;
  if (is_new) add_vrm1_extension(writer);
  const std::optional<FileFormat> format = vrm_format_of(Field(json));
  const bool has_new_map = is_new || asset.declared_map != writer.source.vrm_map;
  if (format == FileFormat::kVrm0) {
    if (has_new_map) write_vrm0_bones(*asset.declared_map, json["extensions"]["VRM"]);
    return asset.declared_map;
  }
  if (format != FileFormat::kVrm1) return writer.source.vrm_map;
  Value& vrm = json["extensions"][kVrm1Extension];
  if (has_new_map) write_vrm1_bones(*asset.declared_map, vrm);
  const Licence& licence = asset.licence;
  if (is_new || licence != writer.source.own_licence) {
    vrm["meta"]["name"] = licence.title.empty() ? "Untitled" : licence.title;
    vrm["meta"]["authors"] =
        licence.authors.empty() ? Array{"Unknown"} : Array(licence.authors.begin(), licence.authors.end());
  }
  return asset.declared_map;
}

}  // namespace sinew::gltf
