#include <algorithm>
#include <map>

#include "asset/paths.h"
#include "formats/pictures.h"
#include "formats/unique_names.h"
#include "formats/usd/usd_stage.h"

namespace sinew {
namespace {

/// Turns images into side files, as materials ask for them.
class TextureFiles {
 public:
  TextureFiles(const Asset& asset, const std::string& folder, const std::string& path, WrittenAsset& written)
      : asset_(asset), folder_(folder), path_(path), written_(written) {}

  /// Empty where there is no usable image.
  const std::string& path_of(int index) {
    const auto [entry, is_new] = paths_.try_emplace(index);
    if (!is_new || index == kNone) return entry->second;
    const Image& image = asset_.images[index];
    const SharedBytes picture = as_png_or_jpeg(image.bytes);
    if (picture.empty()) {
      const std::string label = image.name.empty() ? std::to_string(index) : '"' + image.name + '"';
      written_.warnings.push_back({path_, "image " + label,
                                   image.bytes.empty() ? "its file was not found, so it is left out"
                                                       : "it cannot be made a PNG or a JPEG, so it is left out",
                                   "Give the model that texture as a PNG"});
      return entry->second;
    }
    const std::string name = names_.claim(safe_file_name(usd_identifier(stem_of(image.name), "texture")));
    entry->second = folder_ + "/" + name + (as_text(picture.view()).starts_with("\x89PNG") ? ".png" : ".jpg");
    written_.side_files.push_back({entry->second, picture});
    return entry->second;
  }

 private:
  const Asset& asset_;
  const std::string& folder_;
  const std::string& path_;
  WrittenAsset& written_;
  std::map<int, std::string> paths_;
  UniqueNames names_;
};

struct TextureUse {
  std::string shader;
  const Texture& texture;
  bool is_color = true;
  Vec4 scale{1, 1, 1, 1};
  Vec4 bias;
};

std::string_view wrap_token(TextureWrap wrap) {
  if (wrap == TextureWrap::kClamp) return "\"clamp\"";
  return wrap == TextureWrap::kMirror ? "\"mirror\"" : "\"repeat\"";
}

bool always_has_vertex_colors(const Asset& asset, int material) {
  return std::ranges::all_of(asset.meshes, [&](const Mesh& mesh) {
    return std::ranges::all_of(
        mesh.primitives, [&](const Primitive& part) { return part.material != material || !part.colors.empty(); });
  });
}

class MaterialWriter {
 public:
  MaterialWriter(const UsdStage& stage, int index, TextureFiles& files, UsdaText& out)
      : stage_(stage), index_(index), material_(stage.asset.materials[index]), files_(files), out_(out) {}

  void write() {
    out_.open_prim("Material", stage_.material_names[index_]);
    connect("token outputs:surface", "Surface", "surface");
    write_surface();
    for (const TextureUse& use : textures_) write_texture(use);
    if (!textures_.empty()) write_primvar_reader("Uv", "float2", "st");
    if (reads_vertex_colors_) write_primvar_reader("VertexColor", "float3", "displayColor");
    out_.close();
  }

 private:
  void open_shader(const std::string& name, std::string_view kind) {
    out_.open_prim("Shader", name);
    out_.set("uniform token info:id", usd_quoted(kind));
  }

  void connect(const std::string& declaration, const std::string& shader, const std::string& output) {
    out_.set(declaration + ".connect",
             stage_.path_to("Materials/" + stage_.material_names[index_] + "/" + shader + ".outputs:" + output));
  }

  // A connection replaces the constant, so the material's factors go into the texture's scale.
  bool add_texture(const TextureUse& use) {
    if (files_.path_of(use.texture.image).empty()) return false;
    textures_.push_back(use);
    return true;
  }

  void write_color_inputs() {
    const Vec4 color = material_.base_color;
    const bool textured = add_texture({"BaseColor", material_.base_color_texture, true, color});
    reads_vertex_colors_ = !textured && always_has_vertex_colors(stage_.asset, index_);
    out_.set("color3f inputs:diffuseColor", usd_value(Vec3{color.x, color.y, color.z}));
    if (textured) connect("color3f inputs:diffuseColor", "BaseColor", "rgb");
    if (reads_vertex_colors_) connect("color3f inputs:diffuseColor", "VertexColor", "result");
    if (material_.alpha_mode == AlphaMode::kOpaque) return;
    out_.set("float inputs:opacity", usd_value(color.w));
    if (textured) connect("float inputs:opacity", "BaseColor", "a");
    if (material_.alpha_mode == AlphaMode::kMask)
      out_.set("float inputs:opacityThreshold", usd_value(material_.alpha_cutoff));
  }

  void write_surface() {
    open_shader("Surface", "UsdPreviewSurface");
    write_color_inputs();
    // A preview surface is always lit. Matt is the nearest to unlit, whose other factors mean nothing.
    const float metallic = material_.unlit ? 0 : material_.metallic;
    const float roughness = material_.unlit ? 1 : material_.roughness;
    out_.set("float inputs:metallic", usd_value(metallic));
    out_.set("float inputs:roughness", usd_value(roughness));
    if (add_texture({"MetallicRoughness", material_.metallic_roughness_texture, false, {1, roughness, metallic, 1}})) {
      connect("float inputs:metallic", "MetallicRoughness", "b");
      connect("float inputs:roughness", "MetallicRoughness", "g");
    }
    if (add_texture({"Normal", material_.normal_texture, false, {2, 2, 2, 1}, {-1, -1, -1, 0}})) {
      connect("normal3f inputs:normal", "Normal", "rgb");
    }
    if (const Vec3 glow = material_.emissive; glow != Vec3{}) {
      out_.set("color3f inputs:emissiveColor", usd_value(glow));
      if (add_texture({"Emissive", material_.emissive_texture, true, {glow.x, glow.y, glow.z, 1}})) {
        connect("color3f inputs:emissiveColor", "Emissive", "rgb");
      }
    }
    out_.line({"token outputs:surface"});
    out_.close();
  }

  void write_texture(const TextureUse& use) {
    const Texture& texture = use.texture;
    const bool moved = texture.offset != Vec2{} || texture.scale != Vec2{1, 1};
    open_shader(use.shader, "UsdUVTexture");
    out_.set("asset inputs:file", "@./" + files_.path_of(texture.image) + "@");
    out_.set("token inputs:sourceColorSpace", use.is_color ? "\"sRGB\"" : "\"raw\"");
    out_.set("token inputs:wrapS", wrap_token(texture.wrap_u));
    out_.set("token inputs:wrapT", wrap_token(texture.wrap_v));
    out_.set("float4 inputs:scale", usd_value(use.scale));
    out_.set("float4 inputs:bias", usd_value(use.bias));
    connect("float2 inputs:st", moved ? use.shader + "Uv" : "Uv", "result");
    for (const char* output : {"float3 outputs:rgb", "float outputs:g", "float outputs:b", "float outputs:a"})
      out_.line({output});
    out_.close();
    if (!moved) return;
    open_shader(use.shader + "Uv", "UsdTransform2d");
    connect("float2 inputs:in", "Uv", "result");
    out_.set("float2 inputs:scale", usd_value(texture.scale));
    // V runs up in USD and down in glTF.
    out_.set("float2 inputs:translation", usd_value(Vec2{texture.offset.x, 1 - texture.scale.y - texture.offset.y}));
    out_.line({"float2 outputs:result"});
    out_.close();
  }

  void write_primvar_reader(const std::string& name, const std::string& type, std::string_view primvar) {
    open_shader(name, "UsdPrimvarReader_" + type);
    out_.set("string inputs:varname", usd_quoted(primvar));
    out_.line({type, " outputs:result"});
    out_.close();
  }

  const UsdStage& stage_;
  int index_;
  const Material& material_;
  TextureFiles& files_;
  UsdaText& out_;
  std::vector<TextureUse> textures_;
  bool reads_vertex_colors_ = false;
};

}  // namespace

void write_usd_materials(const UsdStage& stage, const std::string& texture_folder, const std::string& path,
                         UsdaText& out, WrittenAsset& written) {
  if (stage.asset.materials.empty()) return;
  TextureFiles files(stage.asset, texture_folder, path, written);
  out.open_prim("Scope", "Materials");
  for (int index = 0; index < static_cast<int>(stage.asset.materials.size()); ++index) {
    MaterialWriter(stage, index, files, out).write();
  }
  out.close();
}

}  // namespace sinew
