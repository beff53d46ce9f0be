#include "graph/clip_timing.h"

#include <algorithm>

namespace sinew {
namespace {

struct Ground {
  double x = 0;
  double z = 0;
};

Ground turned(Ground v, double turn_rad) {
  if (turn_rad == 0) return v;
  const double sine = strict::sin(turn_rad);
  const double cosine = strict::cos(turn_rad);
  return {v.x * cosine + v.z * sine, v.z * cosine - v.x * sine};
}

double chord_per_arc(double turn_rad) { return turn_rad == 0 ? 1 : strict::sin(turn_rad / 2) / (turn_rad / 2); }

}  // namespace

RootStep followed_by(const RootStep& first, const RootStep& next) noexcept {
  const Ground shift = turned({next.x_m, next.z_m}, first.turn_rad);
  return {static_cast<float>(first.x_m + shift.x), static_cast<float>(first.z_m + shift.z),
          first.turn_rad + next.turn_rad};
}

namespace graphs {

RootStep step_of(const Twist& twist) noexcept {
  static constexpr double kFarthest = 1e30;
  const auto narrow = [](double value) { return static_cast<float>(std::clamp(value, -kFarthest, kFarthest)); };
  const double scale = chord_per_arc(twist.turn_rad);
  const Ground chord = turned({twist.x_m * scale, twist.z_m * scale}, twist.turn_rad / 2);
  return {narrow(chord.x), narrow(chord.z), narrow(twist.turn_rad)};
}

ClipTiming::ClipTiming(const ClipFacts& facts, const std::vector<ClipCue>& cues)
    : length_s(facts.duration_s > 0 ? facts.duration_s : 1) {
  const auto add_event = [&](float time_s, const std::string& name) {
    events.push_back({std::clamp(static_cast<double>(time_s) / length_s, 0.0, 1.0), name});
  };
  for (const TimedEvent& event : facts.events) add_event(event.time_s, event.name);
  for (const ClipCue& cue : cues) {
    if (std::ranges::count(forms_of(cue.clip), facts.name) > 0) add_event(cue.time_s, cue.name);
  }
  std::ranges::stable_sort(events, {}, &Event::share);
  if (facts.path.size() > 1) lay_path(facts.path);
  if (!facts.footfalls_s.empty()) lay_footfalls(facts.footfalls_s);
}

void ClipTiming::lay_path(const std::vector<RootStep>& path) {
  constexpr double kShortestChord = 0.05;  // An arc that nearly closes tells nothing of its length.
  covered_.emplace_back();
  for (size_t i = 1; i < path.size(); ++i) {
    const RootStep& from = path[i - 1];
    const double turn_rad = static_cast<double>(path[i].turn_rad) - from.turn_rad;
    const Ground shift{static_cast<double>(path[i].x_m) - from.x_m, static_cast<double>(path[i].z_m) - from.z_m};
    const Ground chord = turned(shift, -(from.turn_rad + turn_rad / 2));
    const double scale = 1 / std::max(chord_per_arc(turn_rad), kShortestChord);
    covered_.push_back(covered_.back() + Twist{chord.x * scale, chord.z * scale, turn_rad});
    turns = turns || turn_rad != 0;
  }
}

void ClipTiming::lay_footfalls(const std::vector<float>& footfalls_s) {
  constexpr double kEvenCycles = 0.015;
  const auto count = static_cast<double>(footfalls_s.size());
  cycles = count / 2;
  double steps = 0;
  for (const float time_s : footfalls_s)
    gait_start += (time_s / static_cast<double>(length_s) - steps++ / count) / count;
  bool is_even = true;
  for (const float time_s : footfalls_s) {
    const double even = (time_s / static_cast<double>(length_s) - gait_start) * cycles;
    is_even = is_even && std::abs(even - static_cast<double>(footfalls_.size()) / 2) < kEvenCycles;
    footfalls_.push_back(even);
  }
  footfalls_.push_back(footfalls_.front() + cycles);
  if (is_even) footfalls_.clear();
}

Twist ClipTiming::covered_at(double share, bool loops) const noexcept {
  const double laps = loops ? whole_part(share) : 0;
  const double place = std::clamp(share - laps, 0.0, 1.0) * static_cast<double>(covered_.size() - 1);
  const size_t before = std::min(static_cast<size_t>(place), covered_.size() - 2);
  const double rest = place - static_cast<double>(before);
  return covered_.back() * laps + covered_[before] * (1 - rest) + covered_[before + 1] * rest;
}

Twist ClipTiming::covered_between(double from, double to, bool loops) const noexcept {
  return covered_at(to, loops) + covered_at(from, loops) * -1;
}

double ClipTiming::steps_at(double even) const noexcept {
  if (!limps()) return even;
  const double laps = whole_part((even - footfalls_.front()) / cycles) * cycles;
  const auto next = std::upper_bound(footfalls_.begin() + 1, footfalls_.end() - 1, even - laps);
  const double within = (even - laps - next[-1]) / (next[0] - next[-1]);
  return laps + (static_cast<double>(next - footfalls_.begin() - 1) + within) / 2;
}

double ClipTiming::even_at(double steps) const noexcept {
  if (!limps()) return steps;
  const double laps = whole_part(steps / cycles) * cycles;
  const double place = std::max(0.0, (steps - laps) * 2);
  const size_t before = std::min(static_cast<size_t>(place), footfalls_.size() - 2);
  const double within = place - static_cast<double>(before);
  return laps + footfalls_[before] + (footfalls_[before + 1] - footfalls_[before]) * within;
}

}  // namespace graphs
}  // namespace sinew
