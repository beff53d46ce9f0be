#include "retarget/quality/soles.h"

#include <set>

namespace sinew::quality {
namespace {

constexpr float kTouchingShareOfLeg = 0.01f;

// A spiral over the sphere from straight down. It crowds the lower pole, as a sole is seldom far from level.
std::vector<Vec3> spread_directions(int count) {
  constexpr float kGoldenAngleRad = 2.39996323f;
  std::vector<Vec3> directions;
  for (int i = 0; i < count; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(count);
    const Quat tilt = axis_angle(kLeft, static_cast<float>(kPi) * share * (0.35f + 0.65f * share));
    directions.push_back(axis_angle(kUp, kGoldenAngleRad * static_cast<float>(i)) * (tilt * -kUp));
  }
  return directions;
}

void add_outermost(const StandingMesh& mesh, Bone bone, std::span<const Vec3> directions, VertexSet& points) {
  std::vector<const StandingVertex*> own;
  for (const StandingVertex& vertex : mesh.vertices) {
    if (vertex.carrier == bone) own.push_back(&vertex);
  }
  if (own.empty()) return;
  std::set<const StandingVertex*> chosen;
  for (const Vec3 direction : directions) {
    chosen.insert(
        std::ranges::max(own, {}, [&](const StandingVertex* vertex) { return dot(vertex->place_m, direction); }));
  }
  for (const StandingVertex* vertex : chosen) points.add(mesh.asset, *vertex);
}

float lowest_m(std::span<const Vec3> places_m) { return std::ranges::min(places_m, {}, &Vec3::y).y; }

Vec3 median_each(std::vector<Vec3> vectors) {
  Vec3 median;
  const auto middle = vectors.begin() + static_cast<ptrdiff_t>(vectors.size() / 2);
  for (const int axis : {0, 2}) {
    std::ranges::nth_element(vectors, middle, {}, [&](Vec3 vector) { return vector[axis]; });
    median[axis] = (*middle)[axis];
  }
  return median;
}

}  // namespace

Soles::Soles(const StandingMesh& mesh, const HumanoidRig& rig, Scrutiny scrutiny) : leg_m(rig.skeleton.leg_m()) {
  const std::vector<Vec3> directions = spread_directions(scrutiny == Scrutiny::kQuick ? 40 : 600);
  for (const Side side : kBothSides) {
    VertexSet& own = points[static_cast<size_t>(side)];
    const std::array bones{on_side(side, Bone::kLeftFoot), on_side(side, Bone::kLeftToes)};
    foot_nodes[static_cast<size_t>(side)] = rig.map[bones[0]];
    for (const Bone bone : bones) add_outermost(mesh, bone, directions, own);
    if (own.size() == 0) add_outermost(mesh, on_side(side, Bone::kLeftLowerLeg), directions, own);
    const bool has_mesh = own.size() > 0;
    for (const Bone bone : bones) {
      if (has_mesh || !rig.map.has(bone)) continue;
      const Affine& body_from_bone = mesh.body_from_node[rig.map[bone]];
      own.add_rigid(rig.map[bone], inverse(body_from_bone).vector(kUp * -rig.skeleton.joints_m[bone].y));
    }
  }
}

SoleWatcher::SoleWatcher(const Soles& soles, const ClipInfo& info, FrameGrid grid)
    : soles_(soles), info_(info), grid_(grid), hover_(grid.count), sink_(grid.count) {
  constexpr float kSlackFrames = 0.05f;
  is_planted_.fill(std::vector<bool>(grid.count));
  if (!info.contacts || grid.count < 2) return;
  const auto frame_at = [&](float time_s) {
    return std::clamp(time_s / grid.step_s(), 0.0f, static_cast<float>(grid.count - 1));
  };
  for (const Contact& contact : *info.contacts) {
    if (contact.part > ContactPart::kRightToe) continue;
    std::vector<bool>& planted = is_planted_[contact.part >= ContactPart::kRightHeel ? 1 : 0];
    const auto last = static_cast<size_t>(frame_at(contact.end_s) + kSlackFrames);
    for (auto frame = static_cast<size_t>(frame_at(contact.start_s) + 1 - kSlackFrames); frame < last; ++frame) {
      planted[frame] = true;
    }
  }
}

void SoleWatcher::watch(size_t frame, std::span<const Affine> body_from_node) {
  const float percent_per_m = 100 / soles_.leg_m;
  std::swap(now_, before_);
  for (size_t side = 0; side < 2; ++side) {
    soles_.points[side].pose(body_from_node, now_[side]);
    const float height_m = lowest_m(now_[side]);
    sink_.add(frame, std::max(0.0f, -height_m) * percent_per_m, soles_.foot_nodes[side]);
    if (is_planted_[side][frame]) hover_.add(frame, std::abs(height_m) * percent_per_m, soles_.foot_nodes[side]);
    if (frame == 0 || !is_planted_[side][frame - 1]) continue;

    const std::vector<Vec3>& before = before_[side];
    const float touching_m = lowest_m(before) + kTouchingShareOfLeg * soles_.leg_m;
    Step step{frame - 1, side};
    for (size_t i = 0; i < before.size(); ++i) {
      const Vec3 velocity_m_s = reject(now_[side][i] - before[i], kUp) / grid_.step_s();
      if (before[i].y <= touching_m && is_finite(velocity_m_s)) step.velocities_m_s.push_back(velocity_m_s);
    }
    if (!step.velocities_m_s.empty()) steps_.push_back(std::move(step));
  }
}

// An in-place clip that states no speed gets the steady one that suits its feet best.
Vec3 SoleWatcher::ground_velocity_m_s() const {
  if (info_.root_motion != RootMotion::kInPlace || steps_.empty()) return {};
  if (info_.ground_velocity_m_s != Vec3{}) return -reject(info_.ground_velocity_m_s, kUp);
  std::vector<Vec3> typical;
  typical.reserve(steps_.size());
  for (const Step& step : steps_) typical.push_back(median_each(step.velocities_m_s));
  return median_each(std::move(typical));
}

void SoleWatcher::report(ClipQuality& quality) const {
  const Vec3 ground_m_s = ground_velocity_m_s();
  Readings slide(grid_.count);
  for (const Step& step : steps_) {
    // A foot that rolls or pivots keeps one point still, so the slowest point is the one that counts.
    float slowest_m_s = INFINITY;
    for (const Vec3 velocity : step.velocities_m_s) slowest_m_s = std::min(slowest_m_s, distance(velocity, ground_m_s));
    slide.add(step.frame, slowest_m_s * 100 / soles_.leg_m, soles_.foot_nodes[step.side]);
  }
  quality.flaws[Flaw::kSlide] = slide.mean();
  quality.flaws[Flaw::kHover] = hover_.mean();
  quality.flaws[Flaw::kSink] = sink_.worst();
}

}  // namespace sinew::quality
