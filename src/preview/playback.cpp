#include "preview/playback.h"

#include "sinew/asset/sampling.h"
#include "sinew/motion/packing.h"
#include "sinew/runtime/blend.h"

namespace sinew::preview {
namespace {

Affine body_from_model_of(const Actor& actor) {
  Affine body_from_model = actor.figure->body_from_model;
  body_from_model.translation.y -= actor.floor_m;
  return body_from_model;
}

// The keys on both sides of each time. A spline's tangents would swing wide across the gaps.
Track keys_around(const Track& track, std::span<const float> times_s) {
  if (track.interpolation == Interpolation::kCubicSpline) return track;
  std::vector<bool> is_needed(track.times_s.size());
  for (const float time_s : times_s) {
    const auto next = static_cast<size_t>(std::ranges::upper_bound(track.times_s, time_s) - track.times_s.begin());
    is_needed[std::max<size_t>(next, 1) - 1] = true;
    is_needed[std::min(next, is_needed.size() - 1)] = true;
  }
  Track kept{track.node, track.path, track.interpolation};
  for (size_t key = 0; key < is_needed.size(); ++key) {
    if (!is_needed[key]) continue;
    const auto value = std::span(track.values).subspan(key * track.width(), track.width());
    kept.times_s.push_back(track.times_s[key]);
    kept.values.insert(kept.values.end(), value.begin(), value.end());
  }
  return kept;
}

Clip excerpt_of(const Clip* clip, std::span<const float> times_s) {
  if (clip == nullptr || times_s.empty()) return {};
  Clip excerpt{clip->name, clip->duration_s};
  for (const Track& track : clip->tracks) excerpt.tracks.push_back(keys_around(track, times_s));
  return excerpt;
}

Surface surface_of(std::span<const Look> looks, PosedPrimitive posed, const Affine& body_from_node) {
  const Primitive& primitive = *posed.primitive;
  Surface surface{&primitive, primitive.material == kNone ? &looks.back() : &looks[primitive.material],
                  std::move(posed.positions_model_m)};
  surface.is_mirrored = determinant(body_from_node) < 0;
  surface.normals.resize(surface.positions_m.size());
  for (size_t first = 0; first < primitive.triangles.size(); first += 3) {
    const uint32_t* v = &primitive.triangles[first];
    const std::vector<Vec3>& p = surface.positions_m;
    const Vec3 normal = cross(p[v[1]] - p[v[0]], p[v[2]] - p[v[0]]);
    for (int corner = 0; corner < 3; ++corner) surface.normals[v[corner]] += surface.is_mirrored ? -normal : normal;
  }
  return surface;
}

std::vector<Look> looks_at(const Actor& actor, float time_s) {
  std::vector<Look> looks = actor.figure->looks;
  for (size_t i = 0; actor.restyle && i + 1 < looks.size(); ++i)
    actor.restyle(time_s, static_cast<int>(i), looks[i].material);
  return looks;
}

void add_prop(const Prop& prop, float floor_m, PosedActor& actor) {
  Transform place{kUp * -floor_m};
  if (prop.node != kNone)
    place = {actor.body_from_node[prop.node].translation, rotation_of(actor.body_from_node[prop.node])};
  std::vector<Affine> matrices = rest_matrices(*prop.figure->asset);
  for (Affine& matrix : matrices) matrix = to_affine(place) * matrix;
  for (PosedPrimitive& posed : pose_meshes(*prop.figure->asset, matrices)) {
    const Affine& body_from_node = matrices[posed.node];
    actor.surfaces.push_back(surface_of(prop.figure->looks, std::move(posed), body_from_node));
  }
}

}  // namespace

std::vector<Affine> nodes_at(const Actor& actor, float time_s) {
  const Asset& asset = *actor.figure->asset;
  NodePose pose = rest_pose(asset);
  if (actor.clip != nullptr) sample_clip(*actor.clip, time_s, pose);
  std::vector<Affine> matrices = Hierarchy(asset.nodes).to_model(pose);
  const Affine body_from_model = body_from_model_of(actor);
  for (Affine& matrix : matrices) matrix = body_from_model * matrix;
  return matrices;
}

struct Playback::Packed {
  static Result<std::shared_ptr<const Packed>> make(const Actor& actor, std::span<const float> times_s) {
    constexpr JointChoice kJoints = JointChoice::kAllNodes;
    constexpr float kErrorMmPerMetre = 0.05f;  // Of the figure's size: less than a pixel of a close-up.
    const Asset& asset = *actor.figure->asset;
    const float error_mm = std::clamp(kErrorMmPerMetre * actor.figure->size_m, kLeastPackErrorMm, kMostPackErrorMm);
    const Clip excerpt = excerpt_of(actor.clip, times_s);
    auto made = std::make_shared<Packed>();
    SINEW_TRY(made->character_file, pack_character(asset, {kJoints}));
    SINEW_TRY(made->clip_file, pack_clips(asset, {&excerpt, 1}, {error_mm, kJoints}));
    SINEW_TRY(made->meshes, pack_meshes(asset, kJoints));
    SINEW_TRY(made->character, PackedCharacter::load(made->character_file));
    SINEW_TRY(made->clips, PackedClip::load_all(made->clip_file.bytes));
    return made;
  }

  // Fills `body_from_node` too.
  std::vector<PosedPrimitive> play(const Actor& actor, float time_s, std::vector<Affine>& body_from_node) const {
    const Asset& asset = *actor.figure->asset;
    LocalPose pose(character.value());
    const PackedCharacter skeleton = pose.character();
    sample_pose(clips.front(), time_s, pose);
    std::vector<Matrix3x4> joints(skeleton.joint_count());
    to_model(pose, joints);
    body_from_node.resize(joints.size());
    for (size_t joint = 0; joint < joints.size(); ++joint) {
      Affine& node = body_from_node[skeleton.source_node(joint)];
      node = body_from_model_of(actor) * to_affine(joints[joint]);
      joints[joint] = to_rows(node);
    }
    std::vector<Matrix3x4> palette(skeleton.palette().size());
    to_skinning(joints, skeleton.palette(), palette);
    std::vector<PosedPrimitive> posed;
    posed.reserve(meshes.size());
    for (const PackedMesh& mesh : meshes) {
      posed.push_back({mesh.node, &asset.meshes[asset.nodes[mesh.node].mesh].primitives[mesh.primitive],
                       std::vector<Vec3>(mesh.vertices.vertex_count())});
      skin_linear(mesh.vertices, palette, {posed.back().positions_model_m, {}, pose.morph_weights()});
    }
    return posed;
  }

  Bytes character_file;
  PackedClipFile clip_file;
  std::vector<PackedMesh> meshes;
  std::optional<PackedCharacter> character;
  std::vector<PackedClip> clips;
};

Playback::Playback(Actor actor, std::span<const float> times_s)
    : actor_(std::move(actor)), packed_(Packed::make(actor_, times_s).value_or(nullptr)) {}

PosedActor Playback::at(float time_s) const {
  PosedActor result{.looks = std::make_unique<std::vector<Look>>(looks_at(actor_, time_s))};
  std::vector<PosedPrimitive> meshes;
  if (packed_) {
    meshes = packed_->play(actor_, time_s, result.body_from_node);
  } else {
    result.body_from_node = nodes_at(actor_, time_s);
    meshes = pose_meshes(*actor_.figure->asset, result.body_from_node);
  }
  for (PosedPrimitive& posed : meshes) {
    const Affine& body_from_node = result.body_from_node[posed.node];
    result.surfaces.push_back(surface_of(*result.looks, std::move(posed), body_from_node));
  }
  for (const Prop& prop : actor_.props) add_prop(prop, actor_.floor_m, result);
  return result;
}

}  // namespace sinew::preview
