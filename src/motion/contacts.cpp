#include "sinew/motion/contacts.h"

#include <algorithm>

// Lengths here are in legs and speeds in legs a second, so that one set of limits suits any size.
namespace sinew {
namespace {

constexpr float kFlatBand = 0.022f;     // Over a foot's own lowest level.
constexpr float kNearFloor = 0.13f;     // The most that this level may lie off the floor.
constexpr float kTallestTiptoe = 0.4f;  // The same for a gait on the tips of big shoes.
constexpr float kRestingSpeed = 0.12f;  // Capture noise stays under this.
constexpr float kCreepingSpeed = 0.22f;
constexpr float kInPlaceSpeed = 0.2f;
constexpr float kRunningSpeed = 1.2f;
constexpr float kStepS = 1.0f / 30;  // Speeds are taken over this long, whatever the frame rate.

float low_quantile(std::vector<float> values, float share) {
  if (values.empty()) return 0;
  const auto nth = values.begin() + static_cast<ptrdiff_t>(share * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

Vec3 on_ground(Vec3 v) { return {v.x, 0, v.z}; }

// The path of one part that may touch the ground.
struct PartPath {
  ContactPart part = ContactPart::kLeftHeel;
  std::vector<Vec3> joint;  // Its height is 0 when the part rests on the floor.
  std::vector<Vec3> pivot;  // The point on the floor that a foot rolls over.
  float level = 0;          // The height that it keeps coming back to.

  bool is_foot() const { return part <= ContactPart::kRightToe; }
};

struct PartPlace {
  Bone bone = Bone::kHips;
  Vec3 offset;       // From the bone's joint, in the T-pose.
  float radius = 0;  // How far that point stays above the floor.
  Vec3 pivot;
};

PartPlace place_of(ContactPart part, const HumanoidSkeleton& skeleton) {
  const auto index = static_cast<int>(part);
  const float per_leg = 1 / skeleton.leg_m();
  if (part == ContactPart::kHips) {
    // Some rigs keep their hips joint on the floor, as a root, so the thighs tell where the seat is.
    const Vec3 seat = (skeleton.joints_m[Bone::kLeftUpperLeg] + skeleton.joints_m[Bone::kRightUpperLeg]) / 2;
    return {Bone::kHips, (seat - skeleton.joints_m[Bone::kHips]) * per_leg, 0.12f};
  }
  if (part == ContactPart::kChest) {
    const Vec3 shoulders = (skeleton.joints_m[Bone::kLeftUpperArm] + skeleton.joints_m[Bone::kRightUpperArm]) / 2;
    return {Bone::kUpperChest, (shoulders - skeleton.joints_m[Bone::kUpperChest]) * per_leg, 0.16f};
  }
  if (part >= ContactPart::kLeftHand) {
    const Side side = index % 2 == 0 ? Side::kLeft : Side::kRight;
    return part >= ContactPart::kLeftKnee ? PartPlace{.bone = on_side(side, Bone::kLeftLowerLeg), .radius = 0.07f}
                                          : PartPlace{.bone = on_side(side, Bone::kLeftHand), .radius = 0.05f};
  }
  const Bone foot = index < 2 ? Bone::kLeftFoot : Bone::kRightFoot;
  const Bone toes = index < 2 ? Bone::kLeftToes : Bone::kRightToes;
  const Vec3 ankle = skeleton.joints_m[foot] * per_leg;
  if (index % 2 == 0) return {foot, {}, ankle.y, {0, -ankle.y, -0.05f}};
  const Vec3 ball = skeleton.bones[toes] ? skeleton.joints_m[toes] * per_leg - ankle : Vec3{0, -ankle.y, 0.15f};
  return {foot, ball, ankle.y + ball.y, {ball.x, -ankle.y, ball.z}};
}

// About how low the source's own body comes, round its hips or round its chest and head.
float underside_m(const HumanoidClip& clip, ContactPart part, const HumanoidPose& pose, const PerBone<Vec3>& joints_m) {
  float lowest_m = INFINITY;
  for (const BodyVolume& volume : clip.info.body) {
    if (volume.bone > Bone::kHead || (volume.bone <= Bone::kSpine) != (part == ContactPart::kHips)) continue;
    const Vec3 up = inverse(pose.turns[volume.bone]) * kUp;
    const auto axis = std::ranges::max_element(kVolumeAxes, {}, [&](Vec3 each) { return std::abs(dot(each, up)); });
    const auto index = static_cast<size_t>(axis - kVolumeAxes.begin());
    const float girth_m = dot(*axis, up) > 0 ? -volume.low_m[index] : volume.high_m[index];
    lowest_m = std::min(lowest_m, joints_m[volume.bone].y - girth_m);
  }
  return lowest_m;
}

std::vector<PartPath> trace_parts(const HumanoidClip& clip) {
  std::vector<PartPath> paths(kContactPartNames.size());
  std::vector<PartPlace> places;
  for (size_t i = 0; i < paths.size(); ++i) {
    paths[i].part = static_cast<ContactPart>(i);
    places.push_back(place_of(paths[i].part, clip.skeleton));
  }
  const float per_leg = 1 / clip.skeleton.leg_m();
  for (const HumanoidPose& pose : clip.frames) {
    const PerBone<Vec3> joints_m = joint_positions(clip.skeleton, pose);
    for (size_t i = 0; i < paths.size(); ++i) {
      const PartPlace& place = places[i];
      const Vec3 joint = joints_m[place.bone] * per_leg;
      paths[i].joint.push_back(joint + pose.turns[place.bone] * place.offset - kUp * place.radius);
      paths[i].pivot.push_back(joint + pose.turns[place.bone] * place.pivot);
      float& height = paths[i].joint.back().y;
      const bool may_rest = paths[i].part >= ContactPart::kHips && height > 0 &&
                            joints_m[Bone::kHips].y < 0.8f * clip.skeleton.joints_m[Bone::kHips].y;
      if (may_rest) height = std::clamp(underside_m(clip, paths[i].part, pose, joints_m) * per_leg, 0.0f, height);
    }
  }
  for (PartPath& path : paths) {
    std::vector<float> heights(path.joint.size());
    std::ranges::transform(path.joint, heights.begin(), &Vec3::y);
    path.level = low_quantile(std::move(heights), 0.1f);
  }
  return paths;
}

// Judges strides: the stretches from a frame to the one about `kStepS` later.
class ContactFinder {
 public:
  explicit ContactFinder(const HumanoidClip& clip) : grid_(clip.grid()), paths_(trace_parts(clip)) {
    if (grid_.count < 2) return;
    stride_ = std::clamp<size_t>(std::lround(kStepS / std::max(grid_.step_s(), 1e-4f)), 1, grid_.count - 1);
    ground_ = ground_velocity();
    if (std::ranges::any_of(paths_, [](const PartPath& path) { return path.level < kNearFloor; })) return;
    // Feet that never come down, but that sweep back along one level, are walking all the same.
    near_floor_ = kTallestTiptoe;
    ground_ = ground_velocity();
    if (ground_ == Vec3{}) near_floor_ = kNearFloor;
  }

  Vec3 ground() const { return ground_; }

  std::vector<Contact> contacts() const {
    std::vector<Contact> found;
    for (const PartPath& path : paths_) {
      std::vector<bool> resting(grid_.count - stride_);
      for (size_t frame = 0; frame < resting.size(); ++frame) resting[frame] = rests(path, frame);
      if (path.is_foot() && ground_ == Vec3{}) add_raised_steps(path, resting);
      append_spans(path, resting, found);
    }
    // A swimmer's limbs cross the floor's level too, but the body is then below it.
    std::erase_if(found, [&](const Contact& contact) { return is_submerged(contact); });
    return found;
  }

 private:
  Vec3 velocity(const std::vector<Vec3>& points, size_t frame) const {
    return stride_ == 0 ? Vec3{}
                        : (points[frame + stride_] - points[frame]) / (grid_.step_s() * static_cast<float>(stride_));
  }

  float height(const PartPath& path, size_t frame) const {
    return std::max(path.joint[frame].y, path.joint[frame + stride_].y);
  }

  bool is_flat(const PartPath& path, size_t frame) const {
    return std::abs(path.level) < near_floor_ && height(path, frame) < path.level + kFlatBand;
  }

  // What the feet do while they are down is what the ground does.
  Vec3 ground_velocity() const {
    std::vector<float> xs;
    std::vector<float> zs;
    for (const PartPath& path : paths_) {
      for (size_t frame = 0; path.is_foot() && frame + stride_ < grid_.count; ++frame) {
        if (!is_flat(path, frame)) continue;
        xs.push_back(velocity(path.joint, frame).x);
        zs.push_back(velocity(path.joint, frame).z);
      }
    }
    const Vec3 median{low_quantile(std::move(xs), 0.5f), 0, low_quantile(std::move(zs), 0.5f)};
    // Only a run leaves the ground. Slow feet that seldom come down are treading water.
    const bool bears = length(median) > kRunningSpeed || share_with_a_foot_down() > 0.45f;
    return length(median) > kInPlaceSpeed && bears ? median : Vec3{};
  }

  float share_with_a_foot_down() const {
    size_t down = 0;
    for (size_t frame = 0; frame + stride_ < grid_.count; ++frame) {
      down += std::ranges::any_of(paths_, [&](const PartPath& path) { return path.is_foot() && is_flat(path, frame); });
    }
    return static_cast<float>(down) / static_cast<float>(grid_.count - stride_);
  }

  bool rests(const PartPath& path, size_t frame) const {
    const Vec3 moving = velocity(path.joint, frame) - ground_;
    const float tolerance = 0.2f * length(ground_);
    if (!path.is_foot()) return height(path, frame) < 0.06f && length(moving) < kCreepingSpeed + tolerance;
    const float slide = std::min(length(on_ground(moving)), length(on_ground(velocity(path.pivot, frame) - ground_)));
    if (is_flat(path, frame)) return slide < kCreepingSpeed + tolerance;
    // Capture floors are not quite level, so a foot that holds quite still may be a little higher.
    const bool is_toe = path.part == ContactPart::kLeftToe || path.part == ContactPart::kRightToe;
    return height(path, frame) < (is_toe ? 0.07f : 0.04f) && length(moving) < kRestingSpeed;
  }

  // On stairs and ledges, a foot holds still off the floor while the body moves on over it.
  void add_raised_steps(const PartPath& path, std::vector<bool>& resting) const {
    const std::vector<Vec3>& hips = paths_[static_cast<size_t>(ContactPart::kHips)].joint;
    const auto holds = [&](size_t frame) {
      return std::abs(path.joint[frame].y) > kNearFloor && length(velocity(path.joint, frame)) < kRestingSpeed;
    };
    for (size_t start = 0; start < resting.size(); ++start) {
      size_t end = start;
      while (end < resting.size() && holds(end)) ++end;
      const bool carries =
          distance(hips[start], hips[std::min(end, hips.size() - 1)]) > 0.2f && hips[start].y > path.joint[start].y;
      for (; start < end; ++start) resting[start] = resting[start] || carries;
    }
  }

  void append_spans(const PartPath& path, const std::vector<bool>& resting, std::vector<Contact>& found) const {
    constexpr float kLongestFlickerS = 0.05f;
    const size_t first = found.size();
    for (size_t frame = 0; frame < resting.size(); ++frame) {
      if (!resting[frame]) continue;
      const Contact span{path.part, grid_.time_s(frame), grid_.time_s(frame + stride_)};
      if (found.size() > first && span.start_s - found.back().end_s < kLongestFlickerS) {
        found.back().end_s = span.end_s;
      } else {
        found.push_back(span);
      }
    }
  }

  bool is_submerged(const Contact& contact) const {
    const size_t frame =
        stride_ == 0 ? 0 : std::min<size_t>(std::lround(contact.start_s / grid_.step_s()), grid_.count - 1);
    const float own = std::min(0.0f, paths_[static_cast<size_t>(contact.part)].joint[frame].y);
    const float floor = contact.part <= ContactPart::kRightToe ? own : 0;
    return std::ranges::any_of(
        paths_, [&](const PartPath& path) { return path.joint[frame].y < floor - (path.is_foot() ? 0.45f : 0.2f); });
  }

  FrameGrid grid_;
  std::vector<PartPath> paths_;
  size_t stride_ = 0;
  float near_floor_ = kNearFloor;
  Vec3 ground_;
};

}  // namespace

GroundContacts find_contacts(const HumanoidClip& clip) {
  const ContactFinder finder(clip);
  GroundContacts found{finder.contacts()};
  if (!found.contacts.empty()) found.ground_velocity_m_s = Vec3{} - finder.ground() * clip.skeleton.leg_m();
  return found;
}

GroundContacts contacts_of(const HumanoidClip& clip) {
  if (clip.info.contacts) return {*clip.info.contacts, clip.info.ground_velocity_m_s};
  return find_contacts(clip);
}

std::vector<bool> frames_in_contact(std::span<const Contact> contacts, std::span<const ContactPart> parts,
                                    const FrameGrid& grid) {
  constexpr float kRoundingFrames = 0.05f;
  std::vector<bool> inside(grid.count);
  const float per_step = grid.step_s() > 0 ? 1 / grid.step_s() : 0;
  const auto count = static_cast<float>(grid.count);
  for (const Contact& contact : contacts) {
    if (std::ranges::find(parts, contact.part) == parts.end() || !(contact.start_s <= contact.end_s)) continue;
    const auto first =
        static_cast<size_t>(std::clamp(std::ceil(contact.start_s * per_step - kRoundingFrames), 0.0f, count));
    const auto end =
        static_cast<size_t>(std::clamp(std::floor(contact.end_s * per_step + kRoundingFrames) + 1, 0.0f, count));
    for (size_t frame = first; frame < end; ++frame) inside[frame] = true;
  }
  return inside;
}

}  // namespace sinew
