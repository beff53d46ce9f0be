#include "retarget/body_surface.h"

#include "retarget/volumes.h"

namespace sinew {
namespace {

constexpr size_t kMostPieces = 48;

BodyRegion region_of(Bone bone) {
  if (bone == Bone::kLeftUpperLeg) return BodyRegion::kLeftThigh;
  if (bone == Bone::kRightUpperLeg) return BodyRegion::kRightThigh;
  return bone == Bone::kHead ? BodyRegion::kHead : BodyRegion::kTrunk;
}

bool is_hand(Bone bone) { return bone == Bone::kLeftHand || bone == Bone::kRightHand; }

float squared_distance(Vec3 a, Vec3 b) { return dot(a - b, a - b); }

// The far end of the unbroken run of spans that holds 0; failing that, the nearest end behind 0.
std::optional<float> leave_all(std::span<LineSpan> spans, float bridged_m) {
  std::ranges::sort(spans, {}, &LineSpan::enter_m);
  std::optional<float> leave_m;
  for (const LineSpan& span : spans) {
    if (span.enter_m > (leave_m && *leave_m > 0 ? *leave_m + bridged_m : 0)) break;
    leave_m = std::max(leave_m.value_or(span.leave_m), span.leave_m);
  }
  return leave_m;
}

}  // namespace

BodySurface::Piece BodySurface::piece_of(const BodyVolume& volume) {
  return {volume, region_of(volume.bone), centre_of(volume), length(half_size_of(volume))};
}

BodySurface::BodySurface(std::span<const BodyVolume> volumes, const HumanoidSkeleton& skeleton,
                         std::span<const std::vector<Vec3>> skins_m)
    : skeleton_(skeleton) {
  for (const BodyVolume& volume : usual_volumes(skeleton)) {
    if (is_hand(volume.bone)) hands_[static_cast<size_t>(side_of(volume.bone))] = piece_of(volume);
  }
  for (const BodyVolume& volume : volumes) {
    if (is_hand(volume.bone)) {
      hands_[static_cast<size_t>(side_of(volume.bone))] = piece_of(volume);
    } else if (pieces_.size() < kMostPieces) {
      pieces_.push_back(piece_of(volume));
      if (!skins_m.empty()) pieces_.back().skin_m = skins_m[&volume - volumes.data()];
    }
  }
  for (size_t i = 0; i < regions_.size(); ++i) regions_[i] = measure_region(static_cast<BodyRegion>(i));
  set_pose({}, skeleton.joints_m);
}

BodySurface::Region BodySurface::measure_region(BodyRegion region) const {
  const PerBone<Vec3>& joints_m = skeleton_.joints_m;
  Vec3 low_m = Vec3{1, 1, 1} * INFINITY;
  Vec3 high_m = -low_m;
  for (const Piece& piece : pieces_) {
    if (piece.region != region) continue;
    low_m = min_each(low_m, joints_m[piece.volume.bone] + piece.centre_m - half_size_of(piece.volume));
    high_m = max_each(high_m, joints_m[piece.volume.bone] + piece.centre_m + half_size_of(piece.volume));
  }
  if (!is_finite(low_m)) return {.half_size_m = {1, 1, 1}};
  // Heights are matched between joints where there are any, as the mesh may end anywhere.
  if (region != BodyRegion::kHead) {
    const bool is_trunk = region == BodyRegion::kTrunk;
    low_m.y = joints_m[is_trunk ? Bone::kLeftUpperLeg : Bone::kLeftLowerLeg].y;
    high_m.y = joints_m[is_trunk ? Bone::kLeftUpperArm : Bone::kLeftUpperLeg].y;
  }
  const Vec3 middle_m = (low_m + high_m) / 2;
  const Vec3 half_m = max_each((high_m - low_m) / 2, Vec3{1, 1, 1} * (0.01f * skeleton_.leg_m()));
  if (region == BodyRegion::kHead) return {middle_m, half_m, middle_m.y - half_m.y / 4, middle_m.y + half_m.y / 4};
  // The trunk's core runs on downwards: a hanging hand must leave sideways, as it can go no lower.
  if (region == BodyRegion::kTrunk) return {middle_m, half_m, -INFINITY, high_m.y};
  return {middle_m, half_m, low_m.y, INFINITY};
}

void BodySurface::set_pose(const HumanoidPose& pose, const PerBone<Vec3>& joints_m) {
  for (const std::span<Piece> group : {std::span<Piece>(pieces_), std::span<Piece>(hands_)}) {
    for (Piece& piece : group) {
      piece.turn = pose.turns[piece.volume.bone];
      piece.joint_m = joints_m[piece.volume.bone];
      piece.posed_centre_m = piece.joint_m + piece.turn * piece.centre_m;
    }
  }
}

Vec3 BodySurface::outward_in(const Piece& piece, Vec3 own_m) const {
  const Region& region = regions_[static_cast<size_t>(piece.region)];
  const float joint_m = skeleton_.joints_m[piece.volume.bone].y;
  const float core_m = std::clamp(own_m.y + joint_m, region.core_low_m, region.core_high_m) - joint_m;
  return normalize(own_m - Vec3{piece.centre_m.x, core_m, piece.centre_m.z});
}

std::optional<BodySurface::Exit> BodySurface::exit_for(Vec3 point_m, Vec3 bias, float near_m) const {
  Vec3 outward;
  for (const Piece& piece : pieces_) {
    const float within_m = piece.radius_m + near_m;
    if (squared_distance(point_m, piece.posed_centre_m) > within_m * within_m) continue;
    const Vec3 own_m = piece.to_own(point_m);
    const float closeness_m = near_m - gap_to(piece.volume, own_m, near_m);
    if (closeness_m > 0) outward += piece.turn * outward_in(piece, own_m) * closeness_m;
  }
  if (outward == Vec3{}) return std::nullopt;

  const Vec3 direction = normalize(normalize(outward) + bias, kUp);
  std::array<LineSpan, kMostPieces> spans;
  size_t count = 0;
  for (const Piece& piece : pieces_) {
    const Vec3 aside_m = reject(piece.posed_centre_m - point_m, direction);
    if (dot(aside_m, aside_m) > piece.radius_m * piece.radius_m) continue;
    if (const auto span = cross_volume(piece.volume, piece.to_own(point_m), inverse(piece.turn) * direction))
      spans[count++] = *span;
  }
  const std::optional<float> depth_m = leave_all(std::span(spans).first(count), near_m);
  return depth_m ? std::optional(Exit{direction, *depth_m}) : std::nullopt;
}

BodySurface::Nearest BodySurface::nearest(Vec3 point_m) const {
  Nearest nearest;
  for (const Piece& piece : pieces_) {
    if (distance(point_m, piece.posed_centre_m) - piece.radius_m > nearest.gap_m) continue;
    const Vec3 own_m = piece.to_own(point_m);
    const float gap_m = gap_to(piece.volume, own_m, nearest.gap_m);
    if (gap_m >= nearest.gap_m) continue;
    const Region& region = regions_[static_cast<size_t>(piece.region)];
    const Vec3 outward = outward_in(piece, own_m);
    const Vec3 surface_m = own_m + skeleton_.joints_m[piece.volume.bone] - outward * gap_m - region.middle_m;
    const Vec3 half_m = region.half_size_m;
    nearest = {{piece.region, {surface_m.x / half_m.x, surface_m.y / half_m.y, surface_m.z / half_m.z}}, gap_m};
  }
  return nearest;
}

BodySurface::Approach BodySurface::closest_approach(std::span<const Vec3> points_m, BodyRegion region) const {
  Approach closest;
  for (const Piece& piece : pieces_) {
    if (piece.region != region) continue;
    for (const Vec3 point_m : points_m) {
      const Vec3 own_m = piece.to_own(point_m);
      float gap_m = gap_to(piece.volume, own_m, closest.gap_m);
      if (gap_m >= closest.gap_m) continue;
      // One more face for the volume, which lies against the skin just under this point.
      const Vec3 outward = outward_in(piece, own_m);
      float skin_gap_m = INFINITY;
      for (const Vec3 skin_m : piece.skin_m) skin_gap_m = std::min(skin_gap_m, dot(own_m - skin_m, outward));
      if (!piece.skin_m.empty()) gap_m = std::max(gap_m, skin_gap_m);
      if (gap_m < closest.gap_m) closest = {point_m, piece.turn * outward, gap_m};
    }
  }
  return closest;
}

std::optional<SurfacePoint> BodySurface::point_at(const SurfacePlace& place) const {
  const Region& region = regions_[static_cast<size_t>(place.region)];
  const Vec3 tpose_m = region.middle_m + place.position * region.half_size_m;
  const Piece* best = nullptr;
  float least_m = INFINITY;
  for (const Piece& piece : pieces_) {
    const float off_m = std::abs(tpose_m.y - skeleton_.joints_m[piece.volume.bone].y - piece.centre_m.y);
    if (piece.region == place.region && off_m < least_m) std::tie(least_m, best) = std::pair(off_m, &piece);
  }
  if (best == nullptr) return std::nullopt;

  Vec3 own_m = tpose_m - skeleton_.joints_m[best->volume.bone];
  const Vec3 outward = outward_in(*best, own_m);
  std::optional<LineSpan> span = cross_volume(best->volume, own_m, outward);
  if (!span) span = cross_volume(best->volume, own_m = best->centre_m, outward);
  if (!span || outward == Vec3{}) return std::nullopt;
  return SurfacePoint{best->joint_m + best->turn * (own_m + outward * span->leave_m), best->turn * outward};
}

Vec3 BodySurface::palm_m(Side side) const { return hands_[static_cast<size_t>(side)].posed_centre_m; }

float BodySurface::hand_radius_m(Side side, Vec3 unit_direction) const {
  const Piece& hand = hands_[static_cast<size_t>(side)];
  const std::optional<LineSpan> span = cross_volume(hand.volume, hand.centre_m, inverse(hand.turn) * unit_direction);
  return span ? std::clamp(span->leave_m, 0.0f, hand.radius_m) : 0;
}

float BodySurface::hand_size_m(Side side) const { return hands_[static_cast<size_t>(side)].radius_m; }

}  // namespace sinew
