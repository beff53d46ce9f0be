#include <atomic>
#include <thread>

#include "sinew/runtime/crowd.h"
#include "workload.h"

namespace sinew::bench {
namespace {

std::vector<Vec3> joint_points(const Rig& rig, Case work, std::span<const Matrix3x4> all, size_t character) {
  const std::span<const SkinJoint> skin = rig.character.skin(0);
  std::vector<Vec3> points(blends(work) ? skin.size() : rig.character.joint_count());
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec3 origin = blends(work) ? inverse(to_affine(skin[i].inverse_bind)).translation : Vec3{};
    points[i] = to_affine(all[character * points.size() + i]).point(origin);
  }
  return points;
}

// Poses one character after another, and so gains nothing from their sharing clips.
class SinglePlayer : public Player {
 public:
  SinglePlayer(const Rig& rig, Case work, size_t count)
      : rig_(rig),
        work_(work),
        count_(count),
        phases_(rig, count),
        pose_(rig.character),
        model_(rig.character.joint_count()),
        each_(blends(work) ? rig.character.skin(0).size() : model_.size()),
        results_(count * each_) {}

  void frame() override { blends(work_) ? blend_all() : sample_all(); }

  std::vector<Vec3> points(size_t character) const override { return joint_points(rig_, work_, results_, character); }

  std::span<Matrix3x4> results_of(size_t character) { return {&results_[character * each_], each_}; }

 private:
  void sample_all() {
    const PackedClip walk = rig_.packed_clips[kWalk];
    const float duration_s = walk.duration_s();
    for (size_t i = 0; i < count_; ++i) {
      sample_pose(walk, phases_.next(work_, i, kWalk) * duration_s, pose_);
      to_model(pose_, results_of(i));
    }
  }

  void blend_all() {
    const std::span<const SkinJoint> skin = rig_.character.skin(0);
    std::array<Layer, 3> layers;
    for (size_t clip = 0; clip < layers.size(); ++clip)
      layers[clip] = {rig_.packed_clips[clip], 0, kBlendWeights[clip]};
    for (size_t i = 0; i < count_; ++i) {
      for (size_t clip = 0; clip < layers.size(); ++clip) {
        layers[clip].time_s = phases_.next(work_, i, clip) * rig_.clips[clip]->duration_s;
      }
      blend_layers(layers, pose_);
      to_model(pose_, model_);
      to_skinning(model_, skin, results_of(i));
    }
  }

  Rig rig_;
  Case work_;
  size_t count_;
  Phases phases_;
  LocalPose pose_;
  std::vector<Matrix3x4> model_;
  size_t each_;
  std::vector<Matrix3x4> results_;
};

class CrowdPlayer : public Player {
 public:
  CrowdPlayer(const Rig& rig, size_t count, size_t threads)
      : rig_(rig), phases_(rig, count), layers_(count), results_(count * rig.character.skin(0).size()) {
    for (std::array<Layer, 3>& layers : layers_) {
      for (size_t clip = 0; clip < layers.size(); ++clip)
        layers[clip] = {rig.packed_clips[clip], 0, kBlendWeights[clip]};
      members_.push_back({layers});
    }
    for (size_t thread = 0; thread < threads; ++thread) workers_.emplace_back(rig.character);
  }

  void frame() override {
    std::atomic<size_t> next = 0;
    std::vector<std::jthread> others;
    for (CrowdWorker& worker : std::span(workers_).subspan(1)) others.emplace_back([&] { work_through(next, worker); });
    work_through(next, workers_.front());
  }

  std::vector<Vec3> points(size_t character) const override {
    return joint_points(rig_, Case::kCrowd, results_, character);
  }

 private:
  // The least of job systems: each thread takes the next range.
  void work_through(std::atomic<size_t>& next, CrowdWorker& worker) {
    constexpr size_t kRange = 256;
    const CrowdJob job{.members = members_, .skin = rig_.character.skin(0), .skinning = results_};
    for (size_t first = next.fetch_add(kRange); first < members_.size(); first = next.fetch_add(kRange)) {
      for (size_t i = first; i < std::min(first + kRange, members_.size()); ++i) {
        for (size_t clip = 0; clip < rig_.clips.size(); ++clip) {
          layers_[i][clip].time_s = phases_.next(Case::kCrowd, i, clip) * rig_.clips[clip]->duration_s;
        }
      }
      worker.update(job, {first, first + kRange});
    }
  }

  const Rig& rig_;
  Phases phases_;
  std::vector<std::array<Layer, 3>> layers_;
  std::vector<CrowdMember> members_;
  std::vector<CrowdWorker> workers_;
  std::vector<Matrix3x4> results_;
};

class SkinPlayer : public Player {
 public:
  explicit SkinPlayer(const Rig& rig)
      : posed_(rig, Case::kBlend, 1),
        mesh_(mesh_of(rig.mesh)),
        positions_(mesh_.vertex_count()),
        normals_(mesh_.vertex_count()) {
    posed_.frame();
  }

  void frame() override { skin_linear(mesh_, posed_.results_of(0), {positions_, normals_}); }

  std::vector<Vec3> points(size_t /*character*/) const override { return positions_; }

 private:
  static SkinnedMesh mesh_of(const Primitive& mesh) {
    const std::vector<uint32_t> joints(mesh.joints.begin(), mesh.joints.end());
    return SkinnedMesh::make({mesh.positions, mesh.normals, mesh.influences, joints, mesh.weights}).value();
  }

  SinglePlayer posed_;
  SkinnedMesh mesh_;
  std::vector<Vec3> positions_;
  std::vector<Vec3> normals_;
};

}  // namespace

std::unique_ptr<Player> sinew_player(const Rig& rig, Case work, size_t count, size_t threads) {
  if (work == Case::kSkin) return std::make_unique<SkinPlayer>(rig);
  if (work == Case::kCrowd) return std::make_unique<CrowdPlayer>(rig, count, threads);
  return std::make_unique<SinglePlayer>(rig, work, count);
}

}  // namespace sinew::bench
