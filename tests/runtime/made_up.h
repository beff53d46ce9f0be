#pragma once

#include <deque>
#include <random>

#include "runtime/writer.h"
#include "sinew/runtime/blend.h"

// Characters and clips made of random numbers, so that the runtime is tested with no packer.
namespace sinew::test {

/// Gives the same numbers with every standard library.
class Dice {
 public:
  explicit Dice(uint32_t seed) : engine_(seed) {}

  uint32_t bits() { return static_cast<uint32_t>(engine_()); }
  uint32_t below(size_t count) { return bits() % static_cast<uint32_t>(count); }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(bits() >> 8U) * 0x1p-24f; }
  Vec3 vector(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
  Quat rotation() { return normalize(Quat{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)}); }
  Transform transform() { return {vector(0.1f), rotation(), Vec3{1, 1, 1} + vector(0.05f)}; }

 private:
  std::mt19937 engine_;
};

enum class Timing : uint8_t { kEven, kUneven, kOneFrame };

/// A character, and the clips and masks that have been made for it.
class MadeUp {
 public:
  /// With one child to a joint, the skeleton is a chain.
  explicit MadeUp(size_t joints, size_t morphs = 0, size_t children = 3);

  PackedCharacter character() const { return character_; }
  const packed::CharacterData& data() const { return data_; }
  const Bytes& character_file() const { return file_; }
  Dice& dice() { return dice_; }

  /// It lasts 2 seconds. An uneven one has a step at 1 second.
  PackedClip add_clip(Timing timing = Timing::kEven);
  const packed::ClipData& data_of(PackedClip clip) const;
  const Bytes& last_clip_file() const { return clips_.back().file; }

  /// Some joints have no weight, some all, and some a part.
  const JointMask* add_mask();

 private:
  struct MadeClip {
    packed::ClipData data;
    Bytes file;
    PackedClip clip;
  };

  Dice dice_;
  packed::CharacterData data_;
  Bytes file_;
  PackedCharacter character_;
  std::deque<MadeClip> clips_;
  std::deque<JointMask> masks_;
};

}  // namespace sinew::test
