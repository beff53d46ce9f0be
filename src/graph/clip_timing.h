#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "sinew/graph/clip_facts.h"

namespace sinew::graphs {

/// Ground covered as the character itself sees it, turning as it goes. Unlike places on a path,
/// these can be added and blended.
struct Twist {
  double x_m = 0;
  double z_m = 0;
  double turn_rad = 0;

  friend Twist operator+(const Twist& a, const Twist& b) {
    return {a.x_m + b.x_m, a.z_m + b.z_m, a.turn_rad + b.turn_rad};
  }
  friend Twist operator*(const Twist& a, double scale) { return {a.x_m * scale, a.z_m * scale, a.turn_rad * scale}; }
};

/// Where an even twist leads: along an arc.
RootStep step_of(const Twist& twist) noexcept;

/// A clip's facts in the form that a step needs. Times are shares of the clip's length.
class ClipTiming {
 public:
  ClipTiming(const ClipFacts& facts, const std::vector<ClipCue>& cues);

  struct Event {
    double share = 0;
    std::string name;
  };

  float length_s = 1;         ///< 1 for a clip of one key.
  std::vector<Event> events;  ///< In order.
  bool turns = false;
  double cycles = 0;      ///< Pairs of steps, or 0 if it is no gait.
  double gait_start = 0;  ///< Where evenly timed footfalls, laid over the real ones, would start.

  bool travels() const { return !covered_.empty(); }
  bool limps() const { return !footfalls_.empty(); }

  Twist covered_between(double from, double to, bool loops) const noexcept;

  /// Both count cycles from `gait_start`. In the first, time passes evenly; in the second, every
  /// footfall is at a multiple of a half. They differ only for a clip that `limps`.
  double steps_at(double even) const noexcept;
  double even_at(double steps) const noexcept;

 private:
  void lay_path(const std::vector<RootStep>& path);
  void lay_footfalls(const std::vector<float>& footfalls_s);
  Twist covered_at(double share, bool loops) const noexcept;

  std::vector<Twist> covered_;     ///< From the start, at even times.
  std::vector<double> footfalls_;  ///< In even cycles, with the first once more at the end.
};

/// The names of all the forms of a clip.
inline std::array<std::string, 4> forms_of(const std::string& clip) {
  return {clip, ClipUse{clip, true}.name(), ClipUse{clip, false, true}.name(), ClipUse{clip, true, true}.name()};
}

/// As `std::floor` for numbers that fit in 64 bits, where that would be a call to the C library.
inline double whole_part(double value) noexcept {
  const auto whole = static_cast<double>(static_cast<int64_t>(value));
  return whole > value ? whole - 1 : whole;
}

inline double fraction_of(double value) noexcept { return value - whole_part(value); }

}  // namespace sinew::graphs
