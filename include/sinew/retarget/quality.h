#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sinew/humanoid/rig.h"

namespace sinew {

/// What can be wrong with a clip on a character. A leg is thigh plus shin; a frame is 1/30 s.
enum class Flaw : uint8_t {
  kSlide,        ///< Mean speed of a planted sole over the ground, in % of a leg a second.
  kHover,        ///< Mean distance of a planted sole from the floor, in % of a leg.
  kSink,         ///< The deepest that a sole goes under the floor, in % of a leg.
  kPenetration,  ///< Mean share of forearm and hand vertices inside trunk, head or thighs, in %.
  kPops,         ///< The worst jerk of a limb beyond the source's or its neighbours', in degrees a frame squared.
  kFlips,        ///< Frames in which a main bone turns by over 120 degrees, and the source's does not.
  kNotFinite,    ///< Frames in which a joint's place is not a number.
  kLoopSeam,     ///< The most that a joint differs between a loop's first and last pose, in degrees.
};

inline constexpr std::array kAllFlaws{Flaw::kSlide, Flaw::kHover, Flaw::kSink,      Flaw::kPenetration,
                                      Flaw::kPops,  Flaw::kFlips, Flaw::kNotFinite, Flaw::kLoopSeam};

/// Whether the flaw is counted in frames.
constexpr bool is_count(Flaw flaw) { return flaw == Flaw::kFlips || flaw == Flaw::kNotFinite; }

template <typename T>
struct PerFlaw {
  std::array<T, kAllFlaws.size()> values{};

  T& operator[](Flaw flaw) { return values[static_cast<size_t>(flaw)]; }
  const T& operator[](Flaw flaw) const { return values[static_cast<size_t>(flaw)]; }
};

struct FlawMeasure {
  float value = 0;
  std::vector<float> by_frame;  ///< NaN where a frame has no reading, as when no foot is planted.
  size_t worst_frame = 0;
  int worst_node = kNone;  ///< Where the flaw is in that frame.
};

struct ClipQuality {
  FrameGrid grid;
  PerFlaw<std::optional<FlawMeasure>> flaws;  ///< Nothing for one that does not apply.
};

enum class Scrutiny : uint8_t {
  kQuick,     ///< Few vertices, and penetration in a few frames: cheap enough to follow every fit.
  kThorough,  ///< Every frame.
};

/// Measures clips on one character's skinned mesh. Make it once and use it from any threads.
class QualityGauge {
 public:
  /// Both must outlive the gauge. With no rig, only `kNotFinite` and `kLoopSeam` are measured.
  QualityGauge(const Asset& character, const HumanoidRig* rig, Scrutiny scrutiny);

  /// `clip` animates the character's nodes. Its feet count as planted during `info.contacts`, on
  /// ground that moves as `info` says. `source` is what it was fitted from, if anything.
  ClipQuality measure(const Clip& clip, const HumanoidClip* source = nullptr) const;

 private:
  struct Probes;
  std::shared_ptr<const Probes> probes_;
};

/// The height in body space of the floor that one of a model's own clips stands on: 0 unless the
/// rig does not know its floor.
float floor_under_clip_m(const Asset& asset, const HumanoidRig& rig, const Clip& clip);

/// Such as "slide" or "loop seam".
std::string_view name_of(Flaw flaw);

/// A value with its unit, such as "0.4%/s".
std::string to_string(Flaw flaw, float value);

/// One line with the worst of each figure over the clips, such as "slide 0.4%/s, hover 0.1%, sink
/// 0.2%, penetration 0.0%, pops 3.1°". Flips and broken frames are named only where there are some.
std::string summary_of(std::span<const ClipQuality> clips);

}  // namespace sinew
