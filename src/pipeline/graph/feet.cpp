#include <algorithm>
#include <array>

#include "motion/placement.h"
#include "pipeline/graph/measure.h"
#include "sinew/motion/contacts.h"

namespace sinew {
namespace {

using BothFeet = std::array<std::vector<float>, 2>;

// A creature's are its hindmost joints near the floor, so that every clip has the same two.
int foot_on(const MotionRig& rig, Side side) {
  if (rig.humanoid) return rig.humanoid->map[on_side(side, Bone::kLeftFoot)];
  const Affine body_from_model = inverse(to_affine(rig.model_from_body));
  const auto place_of = [&](int node) { return body_from_model.point(rig.reference[node].translation); };
  int foot = kNone;
  for (const int node : rig.tree.order()) {
    const Vec3 place_m = place_of(node);
    const float outward_m = side == Side::kLeft ? place_m.x : -place_m.x;
    const bool may_be_foot =
        rig.tree.is_below(node, rig.body) && outward_m > 0.02f * rig.size_m && place_m.y < place_of(rig.body).y / 2;
    if (may_be_foot && (foot == kNone || place_m.z < place_of(foot).z)) foot = node;
  }
  return foot;
}

// The middle of each run of frames that are on. The last frame repeats the first.
std::vector<float> middles_of(const std::vector<bool>& on, const FrameGrid& grid) {
  const size_t count = grid.count - 1;
  std::vector<float> middles_s;
  for (size_t start = 0; start < count; ++start) {
    if (!on[start] || on[(start + count - 1) % count]) continue;
    size_t last = start;
    while (on[(last + 1) % count]) ++last;
    middles_s.push_back(static_cast<float>((start + last) % (2 * count)) * grid.step_s() / 2);
  }
  std::ranges::sort(middles_s);
  return middles_s;
}

BothFeet stances_by_contact(const MotionRig& rig, const Clip& clip, const FrameGrid& grid) {
  if (!rig.humanoid) return {};
  const std::vector<Contact> contacts = contacts_of(to_humanoid_clip(*rig.asset, *rig.humanoid, clip)).contacts;
  const auto stances = [&](ContactPart heel, ContactPart toe) {
    return middles_of(frames_in_contact(contacts, std::array{heel, toe}, grid), grid);
  };
  return {stances(ContactPart::kLeftHeel, ContactPart::kLeftToe),
          stances(ContactPart::kRightHeel, ContactPart::kRightToe)};
}

// A foot that bears weight goes backwards under the body, from well ahead of its mean to well behind.
std::vector<float> backward_passes(const MotionRig& rig, const Clip& clip, int foot, Vec3 way, const FrameGrid& grid) {
  if (foot == kNone) return {};
  std::vector<float> ahead_m;
  for (const Affine& matrix : trace_node(rig, clip, foot, grid.times_s()))
    ahead_m.push_back(dot(matrix.translation, way));
  ahead_m.pop_back();
  const auto [low_m, high_m] = std::ranges::minmax(ahead_m);
  const float middle_m = (low_m + high_m) / 2;
  const float margin_m = std::max((high_m - low_m) / 4, 0.01f * rig.size_m);
  const auto first = static_cast<size_t>(std::ranges::max_element(ahead_m) - ahead_m.begin());
  std::vector<float> passes_s;
  std::optional<float> crossing_s;
  bool is_ahead = true;
  for (size_t frame = first; frame < first + ahead_m.size(); ++frame) {
    const float now_m = ahead_m[frame % ahead_m.size()] - middle_m;
    const float next_m = ahead_m[(frame + 1) % ahead_m.size()] - middle_m;
    if (now_m > 0 && next_m <= 0)
      crossing_s = grid.time_s(frame % ahead_m.size()) + grid.step_s() * now_m / (now_m - next_m);
    if (is_ahead && crossing_s && next_m < -margin_m) passes_s.push_back(*crossing_s);
    if (std::abs(next_m) > margin_m) is_ahead = next_m > 0;
  }
  std::ranges::sort(passes_s);
  return passes_s;
}

// Nothing unless the feet take turns.
std::vector<float> in_turn(BothFeet feet, float duration_s) {
  constexpr float kShortestStepShare = 0.01f;
  auto& [left, right] = feet;
  if (left.empty() || left.size() != right.size()) return {};
  for (float& time_s : right) time_s += time_s < left.front() ? duration_s : 0;
  std::ranges::sort(right);
  left.push_back(left.front() + duration_s);
  const float shortest_s = kShortestStepShare * duration_s / static_cast<float>(right.size());
  std::vector<float> footfalls_s;
  for (size_t i = 0; i < right.size(); ++i) {
    if (right[i] - left[i] < shortest_s || left[i + 1] - right[i] < shortest_s) return {};
    footfalls_s.insert(footfalls_s.end(), {left[i], right[i]});
  }
  return footfalls_s;
}

}  // namespace

std::vector<float> find_footfalls(const MotionRig& rig, const Clip& clip, Vec3 velocity_body_m_s) {
  constexpr double kFineFps = 120;
  constexpr float kLongestCycleS = 120;
  const FrameGrid grid = FrameGrid::at_rate(kFineFps, std::min(clip.duration_s, kLongestCycleS));
  if (grid.count < 4 || clip.duration_s > kLongestCycleS) return {};
  std::vector<float> by_contact = in_turn(stances_by_contact(rig, clip, grid), clip.duration_s);
  const Vec3 way = rig.model_from_body.rotation * normalize(velocity_body_m_s);
  std::vector<float> by_passes = in_turn({backward_passes(rig, clip, foot_on(rig, Side::kLeft), way, grid),
                                          backward_passes(rig, clip, foot_on(rig, Side::kRight), way, grid)},
                                         clip.duration_s);
  // Contacts time a stance better, but a scuffing foot can add one that is no step.
  return by_passes.empty() || by_contact.size() == by_passes.size() ? by_contact : by_passes;
}

Flight find_flight(const MotionRig& rig, const Clip& clip) {
  const FrameGrid grid = baking_grid(clip);
  std::vector<float> lift_m(grid.count, rig.size_m);
  for (const Side side : kBothSides) {
    const int toes = rig.humanoid ? rig.humanoid->map[on_side(side, Bone::kLeftToes)] : kNone;
    for (const int node : {foot_on(rig, side), toes}) {
      if (node == kNone) continue;
      const std::vector<Affine> trace = trace_node(rig, clip, node, grid.times_s());
      for (size_t frame = 0; frame < grid.count; ++frame) {
        lift_m[frame] = std::min(lift_m[frame], trace[frame].translation.y - rig.reference[node].translation.y);
      }
    }
  }
  const auto is_down = [&](float height_m) { return height_m < 0.06f * rig.size_m; };
  const auto peak = std::ranges::max_element(lift_m);
  if (is_down(*peak)) return {};
  const auto last_down = std::find_if(std::make_reverse_iterator(peak), lift_m.rend(), is_down);
  const auto next_down = std::find_if(peak, lift_m.end(), is_down);
  Flight flight;
  if (last_down != lift_m.rend()) flight.take_off_s = grid.time_s(lift_m.rend() - last_down - 1);
  if (next_down != lift_m.end()) flight.touch_down_s = grid.time_s(next_down - lift_m.begin());
  return flight;
}

}  // namespace sinew
