#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "formats/encoding.h"
#include "formats/fbx/credits.h"
#include "formats/fbx/fbx.h"
#include "formats/fbx/materials.h"
#include "formats/fbx/motion.h"
#include "formats/fbx/skins.h"
#include "formats/fbx/stored_map.h"
#include "sinew/asset/sampling.h"

namespace sinew {
namespace fbx {
namespace {

Status check_sections(const Document& document) {
  constexpr int64_t kOldestVersion = 6000;
  const Record& root = document.root();
  if (document.version() < kOldestVersion && (root["Model"] || document.version() > 0)) {
    return fail({.code = ErrorCode::kUnsupported,
                 .file = document.options().path,
                 .cause = "its FBX version is older than 6.0",
                 .remedy = "Open it in a modelling program and export it as FBX 2011 or later"});
  }
  // Text has no mark at its end, so a cut between two sections shows only in what is missing.
  const bool is_cut = root.encoding == Encoding::kText && !root["Connections"];
  if (root["Objects"] && !is_cut) return {};
  return fail(document.damaged(
      {}, fmt::format("the file is cut short: it has no {}", root["Objects"] ? "Connections" : "Objects")));
}

Status check_node_count(const Document& document) {
  const Record& objects = document.root()["Objects"];
  const uint32_t most = document.options().limits.nodes;
  if (std::ranges::count(objects.children, std::string_view("Model"), &Record::name) <= int64_t{most}) return {};
  return fail(document.too_large(objects, Limit::kNodes, fmt::format("it has over {} nodes", most)));
}

// Version 6100 keeps a mesh inside its model.
const Object* geometry_of(const Object& model) {
  return model.record["Vertices"] ? &model : model.input("Geometry", "Mesh");
}

// Gives each model that has polygons its mesh, skin and morph tracks.
class MeshReader {
 public:
  MeshReader(Document& document, const ObjectGraph& graph, const ModelTree& tree, std::span<const Take> takes,
             Asset& asset)
      : document_(document),
        graph_(graph),
        tree_(tree),
        takes_(takes),
        asset_(asset),
        materials_(document, graph, asset) {}

  Status read_all() {
    for (size_t index = 0; index < tree_.models().size(); ++index) {
      const Object& model = *tree_.models()[index].object;
      if (const Object* geometry = geometry_of(model)) {
        SINEW_CHECK(read(static_cast<int>(index), *geometry));
      } else if (model.subtype.find("Nurb") != std::string_view::npos && model.subtype != "NurbsCurve") {
        document_.warn(model.record, "NURBS surfaces are left out", "Convert them to polygons before exporting");
      }
    }
    materials_.warn_of_losses();
    return {};
  }

 private:
  // A mesh that other models may show too, if they place and paint it alike.
  struct Instance {
    Affined placement;
    std::vector<MaterialSlot> slots;
    int mesh = kNone;
  };

  Status read(int index, const Object& geometry) {
    const Model& model = tree_.models()[index];
    const Placement placement(tree_.node_from_file(index) * model.geometric);
    SINEW_TRY(const auto slots, materials_.slots_of(*model.object));
    SINEW_TRY(const auto channels, read_shape_channels(document_, graph_, geometry));
    Node& node = asset_.nodes[index];
    Instance& last = instances_[&geometry];
    if (last.mesh != kNone && last.placement == placement.points && last.slots == slots) {
      node.mesh = last.mesh;
    } else {
      SINEW_TRY(SplitMesh split, read_polygons(document_, geometry.record, placement, slots));
      if (split.mesh.primitives.empty()) return {};
      SINEW_CHECK(count_vertices(geometry, split.mesh));
      split.mesh.name = geometry.name.empty() ? model.object->name : geometry.name;
      SINEW_CHECK(add_morphs(document_, channels, placement, split));
      SINEW_TRY(std::optional<Skin> skin, read_skin(document_, tree_, index, geometry, split));
      node.mesh = static_cast<int>(asset_.meshes.size());
      asset_.meshes.push_back(std::move(split.mesh));
      if (skin) node.skin = add_skin(std::move(*skin));
      last = {placement.points, slots, skin ? kNone : node.mesh};
    }
    for (size_t take = 0; take < takes_.size() && !channels.empty(); ++take) {
      SINEW_TRY(std::optional<Track> track, bake_morph_track(document_, takes_[take], index, channels));
      if (track) asset_.clips[take].tracks.push_back(std::move(*track));
    }
    return {};
  }

  int add_skin(Skin skin) {
    const bool repeats_last = !asset_.skins.empty() && asset_.skins.back().joints == skin.joints &&
                              asset_.skins.back().inverse_binds == skin.inverse_binds;
    if (!repeats_last) asset_.skins.push_back(std::move(skin));
    return static_cast<int>(asset_.skins.size()) - 1;
  }

  Status count_vertices(const Object& geometry, const Mesh& mesh) {
    for (const Primitive& primitive : mesh.primitives) vertex_count_ += primitive.positions.size();
    const uint64_t most = document_.options().limits.vertices;
    if (vertex_count_ <= most) return {};
    return fail(document_.too_large(geometry.record, Limit::kVertices, fmt::format("it has over {} vertices", most)));
  }

  Document& document_;
  const ObjectGraph& graph_;
  const ModelTree& tree_;
  std::span<const Take> takes_;
  Asset& asset_;
  MaterialLibrary materials_;
  std::map<const Object*, Instance> instances_;
  uint64_t vertex_count_ = 0;
};

void finish_clip(const Take& take, const Asset& asset, Clip& clip) {
  const Properties& properties = take.properties;
  read_credits(properties, clip.info.licence, clip.info.provenance);
  clip.info.loop = properties.integer("Sinew|loop") != 0;
  if (properties.integer("Sinew|in_place") != 0) clip.info.root_motion = RootMotion::kInPlace;
  if (const Vec3 velocity = properties.vector("Sinew|ground_velocity").as<float>(); is_finite(velocity)) {
    clip.info.ground_velocity_m_s = velocity;
  }
  if (!clip.tracks.empty() || asset.nodes.empty()) return;
  // The take keys only lights, colours or the like. A track that holds still keeps its name and length.
  const std::vector<float> times_s = FrameGrid{clip.duration_s > 0 ? 2U : 1U, clip.duration_s}.times_s();
  clip.tracks.push_back(make_track(0, times_s, std::vector(times_s.size(), asset.nodes.front().rest.rotation)));
}

void read_scene_info(const Record& root, Asset& asset) {
  const Record& info = root["FBXHeaderExtension"]["SceneInfo"];
  const Properties properties(info);
  read_stored_map(properties, asset);
  read_credits(properties, asset.licence, asset.provenance);
  if (asset.licence != Licence{}) return;
  const Record& about = info["MetaData"];
  asset.licence.title = decode_string(about["Title"].string(), root.encoding);
  const std::string author = decode_string(about["Author"].string(), root.encoding);
  if (!author.empty()) asset.licence.authors = {author};
}

// Each number of the file is finite, but their products need not be.
bool holds_only_finite_numbers(const Asset& asset) {
  const auto all_finite = [](const auto& values) {
    return std::ranges::all_of(values, [](auto value) {
      if constexpr (std::is_same_v<decltype(value), float>) {
        return std::isfinite(value);
      } else {
        return is_finite(value);
      }
    });
  };
  bool sound = true;
  for (const Node& node : asset.nodes) {
    sound = sound && is_finite(node.rest.translation) && is_finite(node.rest.rotation) && is_finite(node.rest.scale);
  }
  for (const Skin& skin : asset.skins) {
    for (const Affine& m : skin.inverse_binds) sound = sound && all_finite(std::array{m.x, m.y, m.z, m.translation});
  }
  for (const Mesh& mesh : asset.meshes) {
    sound = sound && all_finite(mesh.morph_weights);
    for (const Primitive& part : mesh.primitives) {
      sound = sound && all_finite(part.positions) && all_finite(part.normals) && all_finite(part.weights);
      for (const MorphTarget& morph : part.morphs)
        sound = sound && all_finite(morph.positions) && all_finite(morph.normals);
    }
  }
  for (const Clip& clip : asset.clips) {
    for (const Track& track : clip.tracks) sound = sound && all_finite(track.values);
  }
  return sound;
}

// Old exporters write names in the code page of their computer, and do not say which.
void warn_of_code_page(const ObjectGraph& graph, Document& document) {
  std::vector<std::string> names;
  for (const Object& object : graph.objects()) {
    const auto is_guessed = [&](size_t index) {
      const std::string_view text = object.record.string(index);
      return is_in_code_page(text.substr(0, text.find('\0')));  // A binary file adds the kind after a zero.
    };
    if (is_guessed(0) || is_guessed(1)) names.push_back(object.name);  // The name comes first, or after an id.
  }
  if (names.empty()) return;
  Warning warning = code_page_warning(document.options().path, names);
  if (document.root().encoding != Encoding::kText) {
    warning.remedy = "If a name looks wrong, export the file again from a newer program, or with English names";
  }
  document.warn({}, std::move(warning.cause), std::move(warning.remedy));
}

Result<Asset> read_document(Document& document) {
  SINEW_CHECK(check_sections(document));
  SINEW_CHECK(check_node_count(document));
  const ObjectGraph graph(document);
  warn_of_code_page(graph, document);
  SINEW_TRY(const ModelTree tree, ModelTree::read(document, graph));
  SINEW_TRY(const std::vector<Take> takes, read_takes(document, graph));

  Asset asset{.path = document.options().path, .format = FileFormat::kFbx};
  SINEW_CHECK(add_nodes_and_clips(document, tree, takes, asset));
  SINEW_CHECK(MeshReader(document, graph, tree, takes, asset).read_all());
  if (asset.skins.empty()) {
    SINEW_TRY(std::optional<Skin> bind_pose, read_bind_pose(document, graph, tree));
    if (bind_pose) asset.skins.push_back(std::move(*bind_pose));
  }
  for (size_t take = 0; take < takes.size(); ++take) finish_clip(takes[take], asset, asset.clips[take]);
  read_scene_info(document.root(), asset);
  if (!holds_only_finite_numbers(asset)) return fail(document.damaged({}, "it has coordinates too large to be real"));
  asset.warnings = document.take_warnings();
  return asset;
}

}  // namespace
}  // namespace fbx

bool looks_like_fbx(ByteView bytes) {
  constexpr size_t kEnoughBytes = 4096;
  if (as_text(bytes).starts_with("Kaydara FBX")) return true;
  const std::string start = decode_text(bytes.first(std::min(bytes.size(), kEnoughBytes)));
  const std::string_view text = trim(start);
  return text.starts_with("; FBX") || text.starts_with("FBXHeaderExtension:") ||
         (text.starts_with(';') && text.find("FBXHeaderExtension:") != std::string_view::npos);
}

Result<Asset> read_fbx(const SharedBytes& bytes, const ReadOptions& options) {
  SINEW_TRY(fbx::Document document, fbx::Document::parse(bytes, options));
  return fbx::read_document(document);
}

}  // namespace sinew
