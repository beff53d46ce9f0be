// ozz-animation, used as its own samples use it.
#include "workload.h"

#ifdef SINEW_HAS_OZZ
#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/soa_transform.h>
#include <ozz/geometry/runtime/skinning_job.h>

#include <deque>
#include <stdexcept>
#include <string>

#include "sinew/asset/sampling.h"

namespace sinew::bench {
namespace {

namespace anim = ozz::animation;
using anim::offline::RawAnimation;
using anim::offline::RawSkeleton;
using ozz::make_span;
using ozz::math::Float4x4;

void require(bool done) {
  if (!done) throw std::runtime_error("ozz refused a job");
}

ozz::math::Float3 to_ozz(Vec3 v) { return {v.x, v.y, v.z}; }
ozz::math::Quaternion to_ozz(Quat q) { return {q.x, q.y, q.z, q.w}; }

Float4x4 to_ozz(const Affine& m) {
  const auto column = [](Vec3 v, float w) { return ozz::math::simd_float4::Load(v.x, v.y, v.z, w); };
  return {{column(m.x, 0), column(m.y, 0), column(m.z, 0), column(m.translation, 1)}};
}

// Each joint is named by its number, since ozz puts them in an order of its own.
RawSkeleton::Joint::Children joints_below(PackedCharacter character, int parent) {
  RawSkeleton::Joint::Children children;
  for (size_t joint = 0; joint < character.joint_count(); ++joint) {
    if (character.parent(joint) != parent) continue;
    const Transform rest = character.rest(joint);
    children.push_back({joints_below(character, static_cast<int>(joint)),
                        ozz::string(std::to_string(joint)),
                        {to_ozz(rest.translation), to_ozz(rest.rotation), to_ozz(rest.scale)}});
  }
  return children;
}

void add_keys(const Track& track, RawAnimation::JointTrack& out) {
  const auto add = [&](float time_s) {
    std::array<float, 4> v{};
    sample_track(track, time_s, std::span(v).first(track.width()));
    if (track.path == TrackPath::kTranslation) out.translations.push_back({time_s, {v[0], v[1], v[2]}});
    if (track.path == TrackPath::kRotation) out.rotations.push_back({time_s, {v[0], v[1], v[2], v[3]}});
    if (track.path == TrackPath::kScale) out.scales.push_back({time_s, {v[0], v[1], v[2]}});
  };
  for (const float time_s : track.times_s) {
    if (track.interpolation == Interpolation::kStep && time_s > track.times_s.front()) add(time_s * (1 - 1e-6f));
    add(time_s);
  }
}

class OzzRig {
 public:
  explicit OzzRig(PackedCharacter character) : character_(character), joints_(character.joint_count()) {
    RawSkeleton raw;
    raw.roots = joints_below(character, kNone);
    skeleton_ = anim::offline::SkeletonBuilder()(raw);
    for (size_t joint = 0; joint < joints_.size(); ++joint)
      joints_[std::stoul(skeleton_->joint_names()[joint])] = joint;
  }

  const anim::Skeleton& skeleton() const { return *skeleton_; }
  size_t joint_for(size_t sinew_joint) const { return joints_[sinew_joint]; }

  // With the optimiser's defaults, which drop keys.
  ozz::unique_ptr<anim::Animation> build(const Clip& clip, float iframe_interval_s) const {
    RawAnimation raw;
    raw.duration = std::max(clip.duration_s, kFrameS);
    raw.tracks.resize(joints_.size());
    for (size_t joint = 0; joint < joints_.size(); ++joint) {
      RawAnimation::JointTrack& keys = raw.tracks[joints_[joint]];
      for (const Track& track : clip.tracks) {
        if (track.node == character_.source_node(joint) && track.path != TrackPath::kMorphWeights)
          add_keys(track, keys);
      }
      const Transform rest = character_.rest(joint);
      if (keys.translations.empty()) keys.translations.push_back({0, to_ozz(rest.translation)});
      if (keys.rotations.empty()) keys.rotations.push_back({0, to_ozz(rest.rotation)});
      if (keys.scales.empty()) keys.scales.push_back({0, to_ozz(rest.scale)});
    }
    RawAnimation fewer;
    require(anim::offline::AnimationOptimizer()(raw, *skeleton_, &fewer));
    return anim::offline::AnimationBuilder{iframe_interval_s}(fewer);
  }

 private:
  PackedCharacter character_;
  ozz::unique_ptr<anim::Skeleton> skeleton_;
  std::vector<size_t> joints_;
};

class OzzPosePlayer : public Player {
 public:
  OzzPosePlayer(const Rig& rig, Case work, size_t count, float iframe_interval_s)
      : rig_(rig.character), work_(work), count_(count), phases_(rig, count), model_(rig.character.joint_count()) {
    for (size_t clip = 0; clip < clips_.size(); ++clip) clips_[clip] = rig_.build(*rig.clips[clip], iframe_interval_s);
    for (auto& pose : poses_) pose.resize(rig_.skeleton().num_soa_joints());
    for (size_t i = 0; i < count * (blends(work) ? 3 : 1); ++i) contexts_.emplace_back(rig_.skeleton().num_joints());
    for (const SkinJoint& entry : rig.character.skin(0)) {
      skin_joints_.push_back(rig_.joint_for(entry.joint));
      inverse_binds_.push_back(to_ozz(to_affine(entry.inverse_bind)));
    }
    each_ = blends(work) ? skin_joints_.size() : model_.size();
    results_.resize(count * each_);
  }

  void frame() override {
    for (size_t i = 0; i < count_; ++i) {
      if (blends(work_)) {
        blend(i);
      } else {
        sample(i, kWalk, contexts_[i]);
        place(poses_[kWalk], results_of(i));
      }
    }
  }

  std::vector<Vec3> points(size_t character) const override {
    std::vector<Vec3> points(each_);
    for (size_t i = 0; i < each_; ++i) {
      const Float4x4* results = &results_[character * each_];
      const Float4x4 model = blends(work_) ? results[i] * Invert(inverse_binds_[i]) : results[rig_.joint_for(i)];
      ozz::math::Store3PtrU(model.cols[3], &points[i].x);
    }
    return points;
  }

  ozz::span<Float4x4> results_of(size_t character) { return {&results_[character * each_], each_}; }

 private:
  using Pose = std::vector<ozz::math::SoaTransform>;

  void sample(size_t character, size_t clip, anim::SamplingJob::Context& context) {
    const float ratio = phases_.next(work_, character, clip);
    require(anim::SamplingJob{ratio, clips_[clip].get(), &context, make_span(poses_[clip])}.Run());
  }

  void place(const Pose& pose, ozz::span<Float4x4> out) const {
    require(anim::LocalToModelJob{.skeleton = &rig_.skeleton(), .input = make_span(pose), .output = out}.Run());
  }

  void blend(size_t character) {
    std::array<anim::BlendingJob::Layer, 3> layers;
    for (size_t clip = 0; clip < layers.size(); ++clip) {
      sample(character, clip, contexts_[character * layers.size() + clip]);
      layers[clip] = {kBlendWeights[clip], make_span(poses_[clip])};
    }
    require(anim::BlendingJob{.layers = make_span(layers),
                              .rest_pose = rig_.skeleton().joint_rest_poses(),
                              .output = make_span(poses_.back())}
                .Run());
    place(poses_.back(), make_span(model_));
    Float4x4* out = results_of(character).data();
    for (size_t i = 0; i < skin_joints_.size(); ++i) out[i] = model_[skin_joints_[i]] * inverse_binds_[i];
  }

  OzzRig rig_;
  Case work_;
  size_t count_;
  Phases phases_;
  std::array<ozz::unique_ptr<anim::Animation>, 3> clips_;
  std::array<Pose, 4> poses_;  // One for each clip, and their blend.
  std::deque<anim::SamplingJob::Context> contexts_;
  std::vector<size_t> skin_joints_;
  std::vector<Float4x4> inverse_binds_;
  std::vector<Float4x4> model_;
  size_t each_ = 0;
  std::vector<Float4x4> results_;
};

// Vertices are sorted into parts by their number of influences, so that none pays for an unused one.
class OzzSkinPlayer : public Player {
 public:
  explicit OzzSkinPlayer(const Rig& rig) : posed_(rig, Case::kBlend, 1, 0), vertex_count_(rig.mesh.positions.size()) {
    posed_.frame();
    for (size_t vertex = 0; vertex < vertex_count_; ++vertex) add_vertex(rig.mesh, vertex);
  }

  void frame() override {
    for (size_t i = 0; i < parts_.size(); ++i) {
      if (!parts_[i].vertices.empty()) skin(parts_[i], i + 1);
    }
  }

  std::vector<Vec3> points(size_t /*character*/) const override {
    std::vector<Vec3> points(vertex_count_);
    for (const Part& part : parts_) {
      for (size_t i = 0; i < part.vertices.size(); ++i) points[part.vertices[i]] = part.out_positions[i];
    }
    return points;
  }

 private:
  struct Part {
    std::vector<size_t> vertices;
    std::vector<uint16_t> joints;
    std::vector<float> weights;  // All but each vertex's last.
    std::vector<Vec3> positions, normals, out_positions, out_normals;
  };

  void add_vertex(const Primitive& mesh, size_t vertex) {
    std::vector<size_t> used;
    for (size_t i = vertex * mesh.influences; i < (vertex + 1) * mesh.influences; ++i) {
      if (mesh.weights[i] > 0) used.push_back(i);
    }
    Part& part = parts_.at(used.size() - 1);
    part.vertices.push_back(vertex);
    for (const size_t i : used) {
      part.joints.push_back(mesh.joints[i]);
      if (i != used.back()) part.weights.push_back(mesh.weights[i]);
    }
    part.positions.push_back(mesh.positions[vertex]);
    part.normals.push_back(mesh.normals[vertex]);
    part.out_positions.emplace_back();
    part.out_normals.emplace_back();
  }

  void skin(Part& part, size_t influences) {
    const auto floats = [](std::vector<Vec3>& list) { return ozz::span<float>(&list.front().x, 3 * list.size()); };
    ozz::geometry::SkinningJob job;
    job.vertex_count = static_cast<int>(part.vertices.size());
    job.influences_count = static_cast<int>(influences);
    job.joint_matrices = posed_.results_of(0);
    job.joint_indices = make_span(part.joints);
    job.joint_indices_stride = influences * sizeof(uint16_t);
    job.joint_weights = make_span(part.weights);
    job.joint_weights_stride = (influences - 1) * sizeof(float);
    job.in_positions = floats(part.positions);
    job.in_normals = floats(part.normals);
    job.out_positions = floats(part.out_positions);
    job.out_normals = floats(part.out_normals);
    job.in_positions_stride = job.in_normals_stride = job.out_positions_stride = job.out_normals_stride = sizeof(Vec3);
    require(job.Run());
  }

  OzzPosePlayer posed_;
  size_t vertex_count_;
  std::array<Part, 4> parts_;
};

}  // namespace

std::vector<std::unique_ptr<Player>> ozz_players(const Rig& rig, Case work) {
  std::vector<std::unique_ptr<Player>> players;
  if (work == Case::kSkin) {
    players.push_back(std::make_unique<OzzSkinPlayer>(rig));
    return players;
  }
  // I-frames speed up seeking, and the return to the start of a loop.
  for (const float iframe_interval_s : {0.0f, 0.25f, 0.05f}) {
    players.push_back(std::make_unique<OzzPosePlayer>(rig, work, kCharacters, iframe_interval_s));
  }
  return players;
}

size_t ozz_bytes(const Rig& rig) {
  const OzzRig ozz_rig(rig.character);
  size_t bytes = 0;
  for (const Clip& clip : rig.asset->clips) bytes += ozz_rig.build(clip, 0)->size();
  return bytes;
}

}  // namespace sinew::bench

#else

std::vector<std::unique_ptr<sinew::bench::Player>> sinew::bench::ozz_players(const Rig& /*rig*/, Case /*work*/) {
  return {};
}

size_t sinew::bench::ozz_bytes(const Rig& /*rig*/) { return 0; }

#endif
