#include "retarget/volumes.h"

namespace sinew {
namespace {

BodyVolume enclose(Bone bone, std::span<const Vec3> points_m) {
  BodyVolume volume{.bone = bone};
  volume.low_m.fill(INFINITY);
  volume.high_m.fill(-INFINITY);
  for (const Vec3 point_m : points_m) {
    for (size_t axis = 0; axis < kVolumeAxisCount; ++axis) {
      volume.low_m[axis] = std::min(volume.low_m[axis], dot(point_m, kVolumeAxes[axis]));
      volume.high_m[axis] = std::max(volume.high_m[axis], dot(point_m, kVolumeAxes[axis]));
    }
  }
  return volume;
}

constexpr size_t kSectorCount = 16;

// Which sixteenth of the circle a direction lies in.
size_t sector_of(Vec3 v) {
  constexpr float kTanEighth = 0.41421356f;
  const float x = std::abs(v.x);
  const float z = std::abs(v.z);
  const size_t step = z > x ? (x < kTanEighth * z ? 3 : 2) : (z < kTanEighth * x ? 0 : 1);
  const size_t half = v.x < 0 ? 7 - step : step;
  return v.z < 0 ? 15 - half : half;
}

// Pulls in whatever stands out of a slice over less than about 60 degrees round its bone.
void trim_spikes(std::vector<Vec3>& points_m, Vec3 centre_m) {
  const auto outward = [&](Vec3 point_m) { return reject(point_m - centre_m, kUp); };
  std::array<float, kSectorCount> reach_m{};
  for (const Vec3 point_m : points_m) {
    float& reach = reach_m[sector_of(outward(point_m))];
    reach = std::max(reach, length(outward(point_m)));
  }
  const auto least_around = [&](size_t sector) {
    float least = INFINITY;
    for (const size_t near : {sector + kSectorCount - 1, sector, sector + 1}) {
      if (reach_m[near % kSectorCount] > 0) least = std::min(least, reach_m[near % kSectorCount]);
    }
    return least;
  };
  std::array<float, kSectorCount> allowed_m{};
  for (size_t s = 0; s < kSectorCount; ++s)
    allowed_m[s] = 1.3f * std::max({least_around(s + kSectorCount - 1), least_around(s), least_around(s + 1)});
  for (Vec3& point_m : points_m) {
    const Vec3 out = outward(point_m);
    point_m -= normalize(out) * std::max(0.0f, length(out) - allowed_m[sector_of(out)]);
  }
}

void add_volume(Bone bone, std::span<const Vec3> points_m, FittedVolumes& fitted) {
  constexpr size_t kSampleSize = 300;
  fitted.volumes.push_back(enclose(bone, points_m));
  std::vector<Vec3>& skin_m = fitted.skins_m.emplace_back();
  const size_t count = std::min(points_m.size(), kSampleSize);
  for (size_t i = 0; i < count; ++i) skin_m.push_back(points_m[i * points_m.size() / count]);
}

void add_slices(Bone bone, std::span<const Vec3> points_m, float leg_m, FittedVolumes& volumes) {
  const auto [low, high] = std::ranges::minmax(points_m, {}, &Vec3::y);
  const float height_m = high.y - low.y;
  const int count = 1 + static_cast<int>(std::min(height_m / (0.17f * leg_m), bone == Bone::kHead ? 4.0f : 2.0f));
  const float slice_m = height_m / static_cast<float>(count);
  for (int i = 0; i < count; ++i) {
    const float middle_m = low.y + (static_cast<float>(i) + 0.5f) * slice_m;
    std::vector<Vec3> slice;
    // Slices overlap, so that no gap opens between them.
    std::ranges::copy_if(points_m, std::back_inserter(slice),
                         [&](Vec3 p) { return std::abs(p.y - middle_m) <= 0.6f * slice_m; });
    if (slice.size() < 4) continue;
    const BodyVolume whole = enclose(bone, slice);
    const Vec3 inner_m = half_size_of(whole) * 0.5f;
    trim_spikes(slice, min_each(max_each(Vec3{}, centre_of(whole) - inner_m), centre_of(whole) + inner_m));
    add_volume(bone, slice, volumes);
  }
}

// A column with an oval section, along `span_m` from the joint.
BodyVolume oval_column(Bone bone, Vec3 start_m, Vec3 end_m, Vec3 radii_m) {
  BodyVolume volume{.bone = bone};
  for (size_t i = 0; i < kVolumeAxisCount; ++i) {
    const Vec3 axis = kVolumeAxes[i];
    volume.low_m[i] = std::min(dot(start_m, axis), dot(end_m, axis)) - length(axis * radii_m);
    volume.high_m[i] = std::max(dot(start_m, axis), dot(end_m, axis)) + length(axis * radii_m);
  }
  return volume;
}

}  // namespace

FittedVolumes fit_volumes(const PerBone<std::vector<Vec3>>& surfaces_m, const HumanoidSkeleton& skeleton) {
  FittedVolumes volumes;
  for (const Bone bone : kAllBones) {
    if (surfaces_m[bone].size() < 4) continue;
    if (on_side(Side::kLeft, bone) == Bone::kLeftHand) {
      add_volume(bone, surfaces_m[bone], volumes);
    } else {
      add_slices(bone, surfaces_m[bone], skeleton.leg_m(), volumes);
    }
  }
  return volumes;
}

std::vector<BodyVolume> usual_volumes(const HumanoidSkeleton& skeleton) {
  const float leg_m = skeleton.leg_m();
  const PerBone<Vec3>& joints_m = skeleton.joints_m;
  const Bone chest = *parent_among(Bone::kNeck, skeleton.bones);
  const Vec3 shoulders_m = (joints_m[Bone::kLeftUpperArm] + joints_m[Bone::kRightUpperArm]) / 2;
  const Vec3 thighs_m = (joints_m[Bone::kLeftUpperLeg] + joints_m[Bone::kRightUpperLeg]) / 2;
  const auto trunk = [&](Bone bone, float from, float to, Vec3 radii) {
    const auto at = [&](float share) {
      return lerp(thighs_m, shoulders_m, share) + kForward * (0.015f * leg_m) - joints_m[bone];
    };
    return oval_column(bone, at(from), at(to), radii * leg_m);
  };
  std::vector<BodyVolume> volumes{trunk(Bone::kHips, 0, 0.25f, {0.19f, 0.06f, 0.13f}),
                                  trunk(Bone::kSpine, 0.3f, 0.6f, {0.165f, 0.06f, 0.12f}),
                                  trunk(chest, 0.6f, 0.95f, {0.17f, 0.06f, 0.13f}),
                                  oval_column(Bone::kHead, Vec3{0, 0.03f, 0.04f} * leg_m, Vec3{0, 0.1f, 0.02f} * leg_m,
                                              Vec3{0.09f, 0.09f, 0.11f} * leg_m)};
  for (const Side side : kBothSides) {
    const Bone thigh = on_side(side, Bone::kLeftUpperLeg);
    const Vec3 knee_m = joints_m[on_side(side, Bone::kLeftLowerLeg)] - joints_m[thigh];
    const Vec3 out_m = kLeft * (side == Side::kLeft ? leg_m : -leg_m);
    volumes.push_back(oval_column(thigh, {}, knee_m / 2, Vec3{0.09f, 0.03f, 0.095f} * leg_m));
    volumes.push_back(oval_column(thigh, knee_m / 2, knee_m, Vec3{0.07f, 0.05f, 0.07f} * leg_m));
    volumes.push_back(
        oval_column(on_side(side, Bone::kLeftHand), out_m * 0.02f, out_m * 0.1f, Vec3{0.02f, 0.02f, 0.05f} * leg_m));
  }
  return volumes;
}

Vec3 centre_of(const BodyVolume& volume) {
  return Vec3{volume.low_m[0], volume.low_m[1], volume.low_m[2]} + half_size_of(volume);
}

Vec3 half_size_of(const BodyVolume& volume) {
  return Vec3{volume.high_m[0] - volume.low_m[0], volume.high_m[1] - volume.low_m[1],
              volume.high_m[2] - volume.low_m[2]} /
         2;
}

float gap_to(const BodyVolume& volume, Vec3 point_m, float far_m) {
  const Vec3 low_m{volume.low_m[0], volume.low_m[1], volume.low_m[2]};
  const Vec3 high_m{volume.high_m[0], volume.high_m[1], volume.high_m[2]};
  const Vec3 off_box_m = max_each(point_m - high_m, low_m - point_m);
  float gap_m = std::max({off_box_m.x, off_box_m.y, off_box_m.z});
  if (gap_m >= far_m) return gap_m;
  for (size_t i = 3; i < kVolumeAxisCount; ++i) {
    const float along_m = dot(point_m, kVolumeAxes[i]);
    gap_m = std::max({gap_m, along_m - volume.high_m[i], volume.low_m[i] - along_m});
  }
  return gap_m;
}

std::optional<LineSpan> cross_volume(const BodyVolume& volume, Vec3 point_m, Vec3 unit_direction, float margin_m) {
  LineSpan span{-INFINITY, INFINITY};
  for (size_t i = 0; i < kVolumeAxisCount; ++i) {
    const float along_m = dot(point_m, kVolumeAxes[i]);
    const float rate = dot(unit_direction, kVolumeAxes[i]);
    const float per_rate = 1 / (std::abs(rate) < 1e-6f ? 1e-6f : rate);
    const float low_m = (volume.low_m[i] - margin_m - along_m) * per_rate;
    const float high_m = (volume.high_m[i] + margin_m - along_m) * per_rate;
    span = {std::max(span.enter_m, std::min(low_m, high_m)), std::min(span.leave_m, std::max(low_m, high_m))};
    if (span.enter_m > span.leave_m) return std::nullopt;
  }
  return span;
}

}  // namespace sinew
