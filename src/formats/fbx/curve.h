#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/fbx/document.h"

namespace sinew::fbx {

inline constexpr int64_t kTicksPerSecond = 46'186'158'000;

/// The bits of `KeyAttrFlags`. Version 6100's letters are translated into them.
enum KeyFlag : uint32_t {
  kKeyConstant = 0x2,
  kKeyLinear = 0x4,
  kKeyCubic = 0x8,
  kKeyAuto = 0x100,
  kKeyTakesNext = 0x100,  ///< With `kKeyConstant`.
  kKeyTcb = 0x200,
  kKeyUser = 0x400,
  kKeyClamp = 0x1000,
  kKeyTimeIndependent = 0x2000,
  kKeyClampProgressive = 0x4000,
  kKeyRightWeight = 0x1000000,
  kKeyNextLeftWeight = 0x2000000,
};

/// A key and the segment that follows it. Slopes are per second; weights are shares of the segment.
struct Key {
  double time_s = 0;
  float value = 0;
  uint32_t flags = kKeyLinear;
  float right_slope = 0;
  float next_left_slope = 0;
  float right_weight = 1.0f / 3;
  float next_left_weight = 1.0f / 3;
};

/// What a curve does outside its keys.
struct Extrapolation {
  char type = 'C';           ///< Constant, Repeat, Mirror, Keep slope, or repeat and Add.
  int64_t repetitions = -1;  ///< Negative for no end.
};

/// One animated number.
struct Curve {
  std::vector<Key> keys;  ///< In time order. A curve that never changes keeps only one.
  Extrapolation before;
  Extrapolation after;

  bool varies() const { return keys.size() > 1; }
  /// There must be a key.
  double at(double time_s) const;
};

/// From an `AnimationCurve` of 7.x or a `Channel` of 6100, with every automatic tangent worked out.
Result<Curve> read_curve(Document& document, const Record& record, double ticks_per_s);

}  // namespace sinew::fbx
