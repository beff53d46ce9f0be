#include "formats/gltf/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/gltf/container.h"
#include "formats/gltf/extras.h"
#include "formats/gltf/face_tracks.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/licence_text.h"
#include "formats/gltf/source.h"
#include "formats/gltf/vrm.h"
#include "formats/gltf/vrm/liveliness.h"

namespace sinew::gltf {
namespace {

// Those that Sinew decodes, and those that change neither geometry nor motion.
bool can_do_without(std::string_view extension) {
  constexpr std::array<std::string_view, 13> kStarts{"EXT_lights_",
                                                     "EXT_mesh_gpu_instancing",
                                                     "EXT_meshopt_compression",
                                                     "EXT_texture_",
                                                     "KHR_lights_",
                                                     "KHR_animation_pointer",
                                                     "KHR_meshopt_compression",
                                                     "KHR_texture_",
                                                     "KHR_materials_",
                                                     "KHR_draco_mesh_compression",
                                                     "KHR_mesh_quantization",
                                                     "KHR_node_",
                                                     "VRM"};
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return extension.starts_with(start); });
}

void check_readable(const Field& root) {
  if (!root.lenient()["asset"]) {
    return root.reject("this is JSON, but not glTF: it has no \"asset\"", ErrorCode::kUnsupported,
                       "Give a .gltf, .glb or .vrm file");
  }
  const Field version = root["asset"].lenient()["version"];
  if (!version.view("2").starts_with('2') || version.number(2) < 2) {
    version.reject(fmt::format("this is glTF {}, and Sinew reads 2.0", version.view("1.0")), ErrorCode::kUnsupported,
                   "Export it as glTF 2.0");
  }
  for (const Field& extension : root["extensionsRequired"].items()) {
    if (can_do_without(extension.view())) continue;
    extension.reject(fmt::format("the file needs the extension {}, which Sinew does not read", extension.view()),
                     ErrorCode::kUnsupported, "Export it without that extension");
  }
  check_vrm_versions(root);
  check_extras_versions(root);
}

std::vector<SharedBytes> read_buffers(const Field& root, const Container& container, const ReadOptions& options) {
  std::vector<SharedBytes> buffers;
  for (const Field& buffer : root["buffers"].items()) {
    SharedBytes bytes;
    const std::string_view uri = buffer["uri"].view();
    if (uri.empty()) {
      if (buffers.empty() && !meshopt_of(buffer)["fallback"].flag()) bytes = container.binary;
    } else if (root.ok() && !meshopt_of(buffer)["fallback"].flag()) {
      const Result<SharedBytes> found = read_uri(uri, options);
      if (!found) buffer["uri"].reject(found.error().cause, found.error().code, found.error().remedy);
      bytes = found.value_or(SharedBytes());
    }
    buffers.push_back(std::move(bytes));
  }
  return buffers;
}

// Sketchfab, Godot's and Blender's add-ons and others put these in the extras, at either level.
Licence read_plain_licence(const Field& root) {
  const auto stated = [&](std::string_view key) {
    return std::string(root["asset"]["extras"][key].view(root["extras"][key].view()));
  };
  const std::string copyright = root["asset"]["copyright"].text();
  const std::string name = stated("license").empty() ? stated("licence") : stated("license");
  Licence licence = name.empty() ? licence_mentioned_in(copyright) : licence_named(name);
  licence.copyright = copyright;
  licence.title = stated("title");
  if (std::string author = stated("author"); !author.empty()) licence.authors = {std::move(author)};
  return licence;
}

template <typename T>
std::vector<uint64_t> fingerprints(const std::vector<T>& items) {
  std::vector<uint64_t> prints(items.size());
  std::ranges::transform(items, prints.begin(), [](const T& item) { return fingerprint(item); });
  return prints;
}

void remember(const Asset& asset, GltfSource& source) {
  source.nodes = asset.nodes;
  source.images = asset.images;
  source.mesh_prints = fingerprints(asset.meshes);
  source.skin_prints = fingerprints(asset.skins);
  source.material_prints = fingerprints(asset.materials);
  source.vrm_map = asset.declared_map;
  source.own_licence = asset.licence;
}

}  // namespace
}  // namespace sinew::gltf

namespace sinew {

Result<Asset> read_gltf(const SharedBytes& bytes, const ReadOptions& options) {
  using namespace gltf;
  SINEW_TRY(const Container container, open_container(bytes, options.path));
  Asset asset{.path = options.path, .format = container.is_glb ? FileFormat::kGlb : FileFormat::kGltf};
  const auto source = std::make_shared<GltfSource>();
  SINEW_TRY(source->json, parse_json(container.json, options.path, options.limits.depth, asset.warnings));

  Faults faults(source->json, options.path);
  const Field root(faults);
  check_readable(root);
  source->buffers = read_buffers(root, container, options);
  uint64_t file_size = container.json.size();
  for (const SharedBytes& buffer : source->buffers) file_size += buffer.size();

  Reader reader{root, options, Accessors(root, source->buffers, file_size, options), asset};
  for (const auto step : {read_images, read_materials, read_meshes, read_nodes, read_skins, read_clips}) {
    if (root.ok()) step(reader);
  }
  SINEW_CHECK(faults.status());

  asset.licence = read_plain_licence(root.lenient());
  read_vrm(root.lenient(), asset);
  remember(asset, *source);
  read_extras(root.lenient(), options.limits, asset);
  if (has_liveliness(root.lenient())) read_liveliness(root.lenient(), asset);
  read_face_tracks(root.lenient(), asset);
  SINEW_CHECK(faults.status());

  for (Warning& warning : faults.warnings()) asset.warnings.push_back(std::move(warning));
  asset.source = source;
  return asset;
}

}  // namespace sinew
