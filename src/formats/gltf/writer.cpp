#include "formats/gltf/writer.h"

#include <fmt/format.h>

#include "formats/gltf/extras.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/node_edits.h"
#include "formats/gltf/vrm.h"
#include "formats/gltf/vrm/liveliness.h"
#include "formats/gltf/vrm/writer.h"
#include "sinew/core/version.h"

namespace sinew::gltf {
namespace {

bool is_vrm(std::optional<FileFormat> format) { return format == FileFormat::kVrm0 || format == FileFormat::kVrm1; }

// Patching relies on every item that was read still having its index.
bool keeps_indices(const Asset& asset, const GltfSource& source) {
  return asset.nodes.size() >= source.nodes.size() && asset.meshes.size() >= source.mesh_prints.size() &&
         asset.skins.size() >= source.skin_prints.size() && asset.images.size() >= source.images.size() &&
         asset.materials.size() >= source.material_prints.size();
}

Document start_document(const Asset& asset, const std::string& path) {
  Document document{.path = path};
  document.json["asset"] = Object{{"version", "2.0"}, {"generator", fmt::format("Sinew {}", kVersion)}};
  document.json["asset"].set("copyright", asset.licence.copyright);
  if (asset.source) {
    document.warn("", "parts of the model were removed, so its extensions and extras could not be kept",
                  "Keep the original file");
  }
  return document;
}

// The asset has every node of its source.
Document patch_document(const Asset& asset, const std::string& path) {
  const bool patches = asset.source && keeps_indices(asset, *asset.source);
  const GltfSource nothing;
  const GltfSource& source = patches ? *asset.source : nothing;
  Writer writer{asset, source, patches ? copy_document(source, path) : start_document(asset, path)};
  if (patches) follow_source_nodes(asset.source_nodes, source, writer.document);
  for (const auto step : {plan_skins, write_materials, write_meshes, write_skins, write_nodes, write_clips}) {
    step(writer);
  }
  Value& json = writer.document.json;
  const bool is_avatar = asset.format == FileFormat::kVrm1 || is_vrm(vrm_format_of(Field(json)));
  const std::optional<HumanoidMap> vrm_map = is_avatar ? write_vrm(writer) : source.vrm_map;
  if (patches) drop_dead_data(source.json, writer.document);
  // What a .tpanim says of its one clip has moved to that clip's own extras.
  if (asset.format == FileFormat::kTpanim && json.find("extras") != nullptr) json["extras"].erase(kTpanimKey);
  set_sinew_extras(json, model_extras(asset, vrm_map, source.own_licence));
  if (asset.liveliness) write_added_springs(asset, patches, writer.document);
  return std::move(writer.document);
}

}  // namespace

Document make_document(const Asset& asset, const std::string& path) {
  if (!has_deleted_nodes(asset)) return patch_document(asset, path);
  Document document = patch_document(with_deleted_nodes(asset), path);
  drop_deleted_nodes(asset.source_nodes, document);
  return document;
}

}  // namespace sinew::gltf

namespace sinew {

Result<WrittenAsset> write_gltf(const Asset& asset, FileFormat format, const WriteOptions& options) {
  gltf::Document document = gltf::make_document(asset, options.path);
  if (gltf::is_vrm(format) && !gltf::is_vrm(gltf::vrm_format_of(gltf::Field(document.json)))) {
    return fail({.code = ErrorCode::kMismatch,
                 .file = options.path,
                 .cause = fmt::format("{} is not a VRM, and only a VRM can be written as one", asset.path),
                 .remedy = "End the name in .glb, or make it a VRM with `sinew rig vrm`"});
  }
  return gltf::finish(std::move(document), format != FileFormat::kGltf);
}

}  // namespace sinew
