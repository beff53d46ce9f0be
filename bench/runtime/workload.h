#pragma once

#include <array>
#include <memory>
#include <vector>

#include "sinew/asset/asset.h"
#include "sinew/runtime/clip.h"

// The work that every contender is given.
namespace sinew::bench {

inline constexpr size_t kCharacters = 1000;
inline constexpr float kFrameS = 1.0f / 60;
inline constexpr std::array kBlendWeights{0.2f, 0.5f, 0.3f};
inline constexpr size_t kWalk = 1;  ///< Among idle, walk and run.

enum class Case : uint8_t { kOneClip, kBlend, kSeek, kCrowd, kSkin };

constexpr bool blends(Case work) { return work != Case::kOneClip && work != Case::kSeek; }

struct Rig {
  const Asset* asset = nullptr;
  std::array<const Clip*, 3> clips{};  ///< Idle, walk and run.
  PackedCharacter character;           ///< Peers get the same joints, and its first skin.
  std::array<PackedClip, 3> packed_clips;
  Primitive mesh;  ///< All the skinned vertices, with four influences each that sum to 1.
};

/// How far each character is through each of the three clips, from 0 to 1.
class Phases {
 public:
  Phases(const Rig& rig, size_t count) : phases_(count) {
    for (size_t clip = 0; clip < steps_.size(); ++clip) steps_[clip] = kFrameS / rig.clips[clip]->duration_s;
    for (std::array<float, 3>& phases : phases_) phases = {random(), random(), random()};
  }

  float next(Case work, size_t character, size_t clip) {
    if (work == Case::kSeek) return phases_[character][clip] = random();
    float& phase = phases_[character][clip];
    phase += steps_[clip];
    return phase = phase >= 1 ? phase - 1 : phase;
  }

 private:
  float random() {
    seed_ = seed_ * 1664525U + 1013904223U;
    return static_cast<float>(seed_ >> 8U) * 0x1p-24f;
  }

  uint32_t seed_ = 1;
  std::array<float, 3> steps_{};
  std::vector<std::array<float, 3>> phases_;
};

/// One runtime, set up for one case.
class Player {
 public:
  virtual ~Player() = default;

  /// Moves every character on by a frame; or, for `kSkin`, skins the mesh once.
  virtual void frame() = 0;
  /// Where the last frame put a character's joints; or, for `kSkin`, the vertices.
  virtual std::vector<Vec3> points(size_t character) const = 0;
};

std::unique_ptr<Player> sinew_player(const Rig& rig, Case work, size_t count = kCharacters, size_t threads = 1);

/// A player for each setting that may suit the case best, the default first. None if the build has no ozz.
std::vector<std::unique_ptr<Player>> ozz_players(const Rig& rig, Case work);

/// The size of all the rig's clips, or 0 if the build has no ozz.
size_t ozz_bytes(const Rig& rig);

}  // namespace sinew::bench
