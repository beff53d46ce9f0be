#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>

#include "formats/fbx/curve.h"

namespace sinew::fbx {
namespace {

// Keys as stored. Unless a key has user tangents, its two slopes hold other things: the biases of
// an automatic key, or the tension and continuity of a TCB key, whose bias is kept here.
struct StoredKeys {
  std::vector<Key> keys;
  std::vector<float> tcb_biases;

  void add(const Key& key, float tcb_bias) {
    keys.push_back(key);
    tcb_biases.push_back(tcb_bias);
  }
};

float finite_or_zero(float number) { return std::isfinite(number) ? number : 0; }

Key key_style(uint32_t flags, std::span<const float, 4> data) {
  constexpr float kPerWeightUnit = 1e-4f;
  Key key{.flags = flags, .right_slope = finite_or_zero(data[0]), .next_left_slope = finite_or_zero(data[1])};
  const auto weights = std::bit_cast<uint32_t>(data[2]);
  if ((flags & (kKeyConstant | kKeyCubic | kKeyTcb)) != kKeyCubic) return key;
  if ((flags & kKeyRightWeight) != 0) key.right_weight = static_cast<float>(weights & 0xFFFFU) * kPerWeightUnit;
  if ((flags & kKeyNextLeftWeight) != 0) key.next_left_weight = static_cast<float>(weights >> 16U) * kPerWeightUnit;
  return key;
}

Result<StoredKeys> read_key_arrays(Document& document, const Record& curve, double ticks_per_s) {
  SINEW_TRY(const auto ticks, document.numbers<int64_t>(curve["KeyTime"]));
  const Record& value_record = curve["KeyValueFloat"] ? curve["KeyValueFloat"] : curve["KeyValueDouble"];
  SINEW_TRY(const auto values, document.numbers<float>(value_record));
  SINEW_TRY(const auto flags, document.numbers<int32_t>(curve["KeyAttrFlags"]));
  SINEW_TRY(const auto runs, document.numbers<int32_t>(curve["KeyAttrRefCount"]));
  SINEW_TRY(auto data, document.float_bits(curve["KeyAttrDataFloat"]));
  if (ticks.size() != values.size())
    return fail(document.damaged(curve, "this curve's times and values do not pair up"));
  SINEW_CHECK(document.charge(curve, ticks.size() * sizeof(Key)));
  data.resize(4 * flags.size());

  StoredKeys stored;
  stored.keys.reserve(ticks.size());
  Key key;
  float tcb_bias = 0;
  size_t run = 0;
  int64_t left_in_run = 0;
  for (size_t i = 0; i < ticks.size(); ++i, --left_in_run) {
    for (; left_in_run <= 0 && run < flags.size(); ++run) {
      key = key_style(static_cast<uint32_t>(flags[run]), std::span(data).subspan(4 * run).first<4>());
      tcb_bias = finite_or_zero(data[4 * run + 2]);
      left_in_run = run < runs.size() ? runs[run] : 1;
    }
    key.time_s = static_cast<double>(ticks[i]) / ticks_per_s;
    key.value = values[i];
    stored.add(key, tcb_bias);
  }
  return stored;
}

// Version 6100 has all of a channel's keys in one list of numbers and letters.
class KeyList {
 public:
  KeyList(std::span<const double> items, int64_t key_version) : items_(items), key_version_(key_version) {}

  std::optional<StoredKeys> read(double ticks_per_s) {
    StoredKeys stored;
    while (!items_.empty() && sound_) {
      Key key{.time_s = take() / ticks_per_s, .value = take_float()};
      float tcb_bias = 0;
      const double mode = take();
      if (mode == 'U') {
        read_tangents(key, tcb_bias);
      } else if (mode == 'C') {
        key.flags = key_version_ >= 4004 && take() == 'n' ? kKeyConstant | kKeyTakesNext : kKeyConstant;
      } else if (mode != 'L') {
        sound_ = false;
      }
      stored.add(key, tcb_bias);
    }
    return sound_ ? std::optional(std::move(stored)) : std::nullopt;
  }

 private:
  double take() {
    sound_ = sound_ && !items_.empty();
    if (!sound_) return 0;
    const double item = items_.front();
    items_ = items_.subspan(1);
    return item;
  }

  float take_float() { return static_cast<float>(take()); }

  void read_tangents(Key& key, float& tcb_bias) {
    const double mode = take();
    const bool is_recent = key_version_ >= 4005;
    key.flags = kKeyCubic | kKeyAuto | kKeyTimeIndependent | kKeyClampProgressive;
    if (mode == 's' || mode == 'b' || mode == 't') {
      key.flags = kKeyCubic | (mode == 't' ? kKeyTcb : kKeyUser);
      key.right_slope = take_float();
      key.next_left_slope = take_float();
      if (mode == 't') tcb_bias = take_float();
      if (mode != 't' && key_version_ != 4003) read_weights(key);
    } else if (mode == 'a') {
      if (is_recent) read_weights(key);
    } else if (mode == 'p' || mode == 'q' || mode == 'd') {
      take();
      if (mode != 'd') take();
      read_weights(key);
      if (mode != 'd' && is_recent) read_weights(key);
    } else {
      sound_ = false;
    }
  }

  void read_weights(Key& key) {
    const double mode = take();
    if (mode == 'a' || mode == 'r') key.right_weight = take_float();
    if (mode == 'a' || mode == 'l') key.next_left_weight = take_float();
    sound_ = sound_ && (mode == 'a' || mode == 'r' || mode == 'l' || mode == 'n' || mode == 'c');
  }

  std::span<const double> items_;
  int64_t key_version_;
  bool sound_ = true;
};

Result<StoredKeys> read_key_list(Document& document, const Record& channel, double ticks_per_s) {
  SINEW_TRY(const auto items, document.numbers<double>(channel["Key"]));
  std::optional<StoredKeys> stored = KeyList(items, channel["KeyVer"].integer(0, 4005)).read(ticks_per_s);
  if (!stored) return fail(document.damaged(channel["Key"], "this list of keys is damaged"));
  return std::move(*stored);
}

// The straight line from a key to one of its neighbours. Its span is 0 where there is none.
struct Secant {
  double span_s = 0;
  double slope = 0;
  double weight = 0;  // Of the key's tangent on this side.
};

Secant secant_of(const Key& from, const Key& to, float weight) {
  const double span_s = to.time_s - from.time_s;
  return span_s > 0 ? Secant{span_s, (static_cast<double>(to.value) - from.value) / span_s, weight} : Secant{};
}

// Beyond 500%, a bias also adds a slope of its own. MotionBuilder makes tangent velocities of this.
double excess_bias_slope(double bias_percent, double direction) {
  const double excess = std::max(std::abs(bias_percent) / 100 - 5, 0.0);
  return std::copysign(40 * excess * excess, std::abs(direction) > 1e-5 ? direction : bias_percent);
}

double automatic_slope(uint32_t flags, Secant in, Secant out, double bias_percent) {
  const bool progressive = (flags & kKeyClampProgressive) != 0;
  const bool is_biased = (flags & kKeyTimeIndependent) == 0;
  if (in.span_s == 0 || out.span_s == 0) {
    return progressive ? 0 : in.slope + out.slope + (is_biased ? excess_bias_slope(bias_percent, 0) : 0);
  }
  if ((flags & kKeyClamp) != 0 && (in.slope == 0 || out.slope == 0)) return 0;
  const double early_share = in.span_s / (in.span_s + out.span_s);
  double slope = in.slope * early_share + out.slope * (1 - early_share);
  if (is_biased) {
    slope = (in.slope + out.slope) / 2;
    const double pull = (bias_percent > 0 ? out.slope : in.slope) - slope;
    slope += pull * std::abs(bias_percent) / 100 + excess_bias_slope(bias_percent, pull);
  }
  if (!progressive) return slope;
  // The handles may not reach beyond the neighbours' values. One of no length levels the key, as in ufbx.
  if (in.slope * slope <= 0 || out.slope * slope <= 0 || in.weight <= 0 || out.weight <= 0) return 0;
  const double steepest = std::min(std::abs(in.slope) / in.weight, std::abs(out.slope) / out.weight);
  return std::clamp(slope, -steepest, steepest);
}

// Kochanek and Bartels, "Interpolating splines with local tension, continuity, and bias control", 1984.
// `side` is -1 for the slope into the key and 1 for the slope out of it.
double tcb_slope(std::array<double, 3> tcb, Secant in, Secant out, double side) {
  const auto [tension, continuity, bias] = tcb;
  const double sum = in.slope * (1 + bias) * (1 + side * continuity) + out.slope * (1 - bias) * (1 - side * continuity);
  return (1 - tension) * (in.span_s > 0 && out.span_s > 0 ? sum / 2 : sum);
}

void solve_tangents(StoredKeys& stored) {
  std::vector<Key>& keys = stored.keys;
  for (size_t i = 0; i < keys.size(); ++i) {
    Key& key = keys[i];
    Key no_previous = key;
    Key& previous = i > 0 ? keys[i - 1] : no_previous;
    const Secant in = secant_of(previous, key, previous.next_left_weight);
    const Secant out = i + 1 < keys.size() ? secant_of(key, keys[i + 1], key.right_weight) : Secant{};
    const bool follows_cubic = (previous.flags & kKeyCubic) != 0;
    double left = previous.next_left_slope;
    if ((key.flags & kKeyConstant) != 0 || (key.flags & kKeyCubic) == 0) {
      key.right_slope = key.next_left_slope = (key.flags & kKeyConstant) != 0 ? 0 : static_cast<float>(out.slope);
    } else if ((key.flags & kKeyTcb) != 0) {
      const std::array<double, 3> tcb{key.right_slope, key.next_left_slope, stored.tcb_biases[i]};
      left = tcb_slope(tcb, in, out, -1);
      key.right_slope = static_cast<float>(tcb_slope(tcb, in, out, 1));
      key.next_left_slope = 0;
    } else if ((key.flags & kKeyUser) == 0) {
      left = automatic_slope(key.flags, in, out, -left);
      key.right_slope = static_cast<float>(automatic_slope(key.flags, in, out, key.right_slope));
    }
    if (follows_cubic) previous.next_left_slope = static_cast<float>(left);
  }
}

// Baking leaves noise in the last digits of channels that do not move.
bool stays_level(std::span<const Key> keys) {
  constexpr float kNoise = 1e-6f;
  const float level = keys.front().value;
  const float tolerance = kNoise * std::abs(level);
  for (size_t i = 1; i < keys.size(); ++i) {
    const Key& from = keys[i - 1];
    const double steepest = std::max(std::abs(from.right_slope), std::abs(from.next_left_slope));
    if (std::abs(keys[i].value - level) > tolerance) return false;
    if (steepest * (keys[i].time_s - from.time_s) > 2 * tolerance) return false;
  }
  return true;
}

Extrapolation extrapolation_of(const Record& record) {
  return {static_cast<char>(record["Type"].integer(0, 'C')), record["Repetition"].integer(0, -1)};
}

}  // namespace

Result<Curve> read_curve(Document& document, const Record& record, double ticks_per_s) {
  SINEW_TRY(StoredKeys stored, record["Key"] ? read_key_list(document, record, ticks_per_s)
                                             : read_key_arrays(document, record, ticks_per_s));
  if (!std::ranges::is_sorted(stored.keys, {}, &Key::time_s)) {
    document.warn(record, "a curve's keys are not in time order; they have been sorted", "Check how the clip plays");
    std::ranges::stable_sort(stored.keys, {}, &Key::time_s);
  }
  solve_tangents(stored);
  if (!stored.keys.empty() && stays_level(stored.keys)) stored.keys = std::vector{stored.keys.front()};
  return Curve{.keys = std::move(stored.keys),
               .before = extrapolation_of(record["Pre-Extrapolation"]),
               .after = extrapolation_of(record["Post-Extrapolation"])};
}

}  // namespace sinew::fbx
