#include "sinew/asset/asset.h"

#include <fmt/format.h>

#include "core/text.h"

namespace sinew {
namespace {

bool is_loosely_named(const Clip& clip, std::string_view name) {
  const std::string have = to_lower(clip.name);
  const std::string want = to_lower(name);
  return have == want || have.ends_with("|" + want);
}

}  // namespace

std::string_view name_of(FileFormat format) {
  switch (format) {
    case FileFormat::kGenerated:
      return "built-in";
    case FileFormat::kGltf:
      return "glTF";
    case FileFormat::kGlb:
      return "GLB";
    case FileFormat::kVrm0:
      return "VRM 0.x";
    case FileFormat::kVrm1:
      return "VRM 1.0";
    case FileFormat::kVrma:
      return "VRM Animation";
    case FileFormat::kTpanim:
      return "tpanim";
    case FileFormat::kBvh:
      return "BVH";
    case FileFormat::kFbx:
      return "FBX";
    case FileFormat::kUsda:
      return "USD";
    case FileFormat::kUsdz:
      return "USDZ";
  }
  return {};
}

int find_node(const Asset& asset, std::string_view name) {
  for (size_t node = 0; node < asset.nodes.size(); ++node) {
    if (asset.nodes[node].name == name) return static_cast<int>(node);
  }
  return kNone;
}

std::string node_label(const Asset& asset, int node) {
  const std::string& name = asset.nodes[node].name;
  return name.empty() ? fmt::format("#{}", node) : name;
}

Result<const Clip*> find_clip(const Asset& asset, std::string_view name) {
  const Clip* exact = nullptr;
  std::vector<const Clip*> loose;
  std::vector<std::string> names;
  for (const Clip& clip : asset.clips) {
    if (clip.name == name) exact = &clip;
    if (is_loosely_named(clip, name)) loose.push_back(&clip);
    names.push_back(clip.name);
  }
  if (exact != nullptr) return exact;
  if (loose.size() == 1) return loose.front();
  return fail({.code = ErrorCode::kNotFound,
               .file = asset.path,
               .cause = fmt::format("there is no clip named \"{}\"", name),
               .remedy = names.empty() ? "Choose a file that has clips" : "Choose from " + list_in_words(names, 60)});
}

const Licence& licence_of(const Asset& asset, const Clip& clip) {
  return clip.info.licence == Licence{} ? asset.licence : clip.info.licence;
}

Asset skeleton_of(const Asset& asset) {
  Asset skeleton{.path = asset.path,
                 .format = asset.format,
                 .declared_map = asset.declared_map,
                 .map_fixes = asset.map_fixes,
                 .licence = asset.licence,
                 .provenance = asset.provenance};
  for (const Node& node : asset.nodes) {
    skeleton.nodes.push_back({.name = node.name, .parent = node.parent, .rest = node.rest});
  }
  return skeleton;
}

}  // namespace sinew
