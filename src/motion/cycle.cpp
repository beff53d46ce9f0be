#include <algorithm>

#include "motion/keys.h"
#include "motion/placement.h"
#include "sinew/motion/loop.h"

namespace sinew {
namespace {

constexpr size_t kMostMarkedNodes = 32;
constexpr float kSearchStepS = 1.0f / 30;
constexpr float kLookAheadS = 0.1f;
// Poses closer than this, in body sizes, are as good as equal. Without it, standing still would win.
constexpr double kUnseen = 0.01;
// Prefers one cycle to two that close equally well.
constexpr double kCostPerSecond = 0.25;

std::vector<int> marked_nodes(const MotionRig& rig, const Clip& clip) {
  std::vector<int> nodes;
  for (const Bone bone : kAllBones) {
    if (rig.humanoid && rig.humanoid->map.has(bone) && !is_finger(bone)) nodes.push_back(rig.humanoid->map[bone]);
  }
  if (rig.humanoid) return nodes;
  std::vector<int> moving;
  for (const Track& track : clip.tracks) {
    if (keys::varies(track)) moving.push_back(track.node);
  }
  for (size_t i = 0; i < moving.size(); i += 1 + moving.size() / kMostMarkedNodes) nodes.push_back(moving[i]);
  return nodes;
}

// Two markers beside each joint, seen from the body wherever it stands and faces.
class PoseTable {
 public:
  PoseTable(const MotionRig& rig, const Clip& clip, const FrameGrid& grid) : frames_(grid.count) {
    const std::vector<int> nodes = marked_nodes(rig, clip);
    const std::vector<float> times_s = grid.times_s();
    const std::vector<Affine> body = trace_node(rig, clip, rig.body, times_s);
    const std::vector<float> headings = headings_of(rig, rig.body, body);
    width_ = 2 * nodes.size();
    ahead_ = static_cast<size_t>(std::lround(kLookAheadS / grid.step_s()));
    sums_.resize(width_);
    NodePose pose = rest_pose(*rig.asset);
    for (size_t frame = 0; frame < frames_; ++frame) {
      sample_clip(clip, times_s[frame], pose);
      const std::vector<Affine> matrices = rig.tree.to_model(pose);
      const Affine view =
          rig.roams ? Placement::taking(body[frame].translation, {}, -headings[frame]).matrix() : Affine{};
      squares_.push_back(squares_.back());
      for (const int node : nodes) {
        const Affine seen = view * matrices[node];
        for (const Vec3 axis : {seen.x, seen.y}) add_marker(seen.translation / rig.size_m + normalize(axis) * 0.15f);
      }
    }
  }

  // The mismatch of a cycle's ends over the spread of the poses in it.
  double cost(size_t from, size_t to) const {
    const size_t before = std::min(ahead_, from);
    const size_t after = std::min(ahead_, frames_ - 1 - to);
    const double mismatch =
        (mean_square(from - before, to - before) + mean_square(from, to) + mean_square(from + after, to + after)) / 3;
    return (mismatch + kUnseen * kUnseen) / (variance(from, to) + 1e-9);
  }

 private:
  void add_marker(Vec3 marker) {
    markers_.push_back(marker);
    sums_.push_back(sums_[sums_.size() - width_] + marker.as<double>());
    squares_.back() += dot(marker.as<double>(), marker.as<double>());
  }

  double mean_square(size_t a, size_t b) const {
    float sum = 0;
    for (size_t i = 0; i < width_; ++i) {
      const Vec3 apart = markers_[a * width_ + i] - markers_[b * width_ + i];
      sum += dot(apart, apart);
    }
    return sum / static_cast<double>(std::max<size_t>(width_, 1));
  }

  double variance(size_t from, size_t to) const {
    const auto count = static_cast<double>(to - from);
    double sum = (squares_[to] - squares_[from]) / count;
    for (size_t i = 0; i < width_; ++i) {
      const Vec3d mean = (sums_[to * width_ + i] - sums_[from * width_ + i]) / count;
      sum -= dot(mean, mean);
    }
    return std::max(sum, 0.0) / static_cast<double>(std::max<size_t>(width_, 1));
  }

  size_t frames_;
  size_t width_ = 0;
  size_t ahead_ = 0;
  std::vector<Vec3> markers_;
  std::vector<Vec3d> sums_;         // Of each marker, over the frames before this one.
  std::vector<double> squares_{0};  // Likewise, of all markers together.
};

}  // namespace

std::optional<Cycle> find_cycle(const MotionRig& rig, const Clip& clip, float shortest_s, float longest_s) {
  const FrameGrid grid = baking_grid(clip);
  if (grid.count < 2 || shortest_s > clip.duration_s + keys::kSameTimeS) return std::nullopt;
  const auto frames = [&](float span_s) {
    return static_cast<size_t>(std::max(1L, std::lround(std::min(span_s, clip.duration_s) / grid.step_s())));
  };
  const size_t shortest = frames(shortest_s);
  const size_t longest = frames(longest_s);
  const PoseTable table(rig, clip, grid);

  size_t best_from = 0;
  size_t best_length = shortest;
  double least = INFINITY;
  const auto search = [&](size_t first, size_t last, size_t least_length, size_t most_length, size_t stride) {
    for (size_t from = first; from <= last; from += stride) {
      for (size_t length = least_length; length <= most_length && from + length < grid.count; length += stride) {
        const double cost = table.cost(from, from + length) * (1 + kCostPerSecond * grid.time_s(length));
        if (cost >= least) continue;
        least = cost;
        best_from = from;
        best_length = length;
      }
    }
  };
  // A fast capture is searched coarsely first, and then frame by frame around the best.
  const size_t stride = frames(kSearchStepS);
  search(0, grid.count - 1, shortest, longest, stride);
  search(best_from - std::min(best_from, stride), best_from + stride,
         best_length - std::min(best_length - shortest, stride), std::min(best_length + stride, longest), 1);
  return Cycle{grid.time_s(best_from), grid.time_s(best_from + best_length)};
}

}  // namespace sinew
