#pragma once

#include <span>
#include <string>
#include <vector>

#include "sinew/asset/asset.h"
#include "sinew/core/progress.h"
#include "sinew/humanoid/rig.h"
#include "sinew/runtime/skinning.h"

// From the editable model to what the runtime plays. The bytes are the same on every platform.
namespace sinew {

/// Which nodes become joints. A character and its clips must be packed with the same choice.
enum class JointChoice : uint8_t {
  kNeeded,    ///< All but meshes and empty roots that no clip or skin uses.
  kAllNodes,  ///< For finding any node by its name.
};

struct CharacterPackOptions {
  JointChoice joints = JointChoice::kNeeded;
  const HumanoidRig* rig = nullptr;  ///< With one, the character can play humanoid clips.
};

/// The bytes for `PackedCharacter::load`.
Result<Bytes> pack_character(const Asset& asset, const CharacterPackOptions& options = {});

/// One primitive of one node, to be skinned by the matrices of `PackedCharacter::palette`.
struct PackedMesh {
  int node = kNone;
  size_t primitive = 0;
  SkinnedMesh vertices;
};

/// Every primitive that a node shows, rigid ones too, in the order of the nodes.
Result<std::vector<PackedMesh>> pack_meshes(const Asset& asset, JointChoice joints = JointChoice::kNeeded);

inline constexpr float kLeastPackErrorMm = 0.01f;
inline constexpr float kMostPackErrorMm = 100;

struct ClipPackOptions {
  /// How far a point 3 cm from any joint may stray in model space, at keys and between them.
  float error_mm = 0.2f;
  JointChoice joints = JointChoice::kNeeded;
  ParallelFor parallel_for = serial_for;
};

struct PackedClipFigures {
  std::string name;
  size_t bytes = 0;
  size_t frames = 0;
  /// Above the error asked for only where 32-bit floats are too coarse, as far from the origin.
  float worst_error_mm = 0;
};

struct PackedClipFile {
  Bytes bytes;  ///< For `PackedClip::load_all`.
  std::vector<PackedClipFigures> clips;
};

/// Packs clips of `asset` for its own skeleton. With `kNeeded`, a clip that is not among the
/// asset's may move only what those move or what is a joint anyway.
Result<PackedClipFile> pack_clips(const Asset& asset, std::span<const Clip> clips, const ClipPackOptions& options = {});

/// Packs clips that any humanoid can play. The error is measured on each clip's own skeleton.
Result<PackedClipFile> pack_humanoid_clips(std::span<const HumanoidClip> clips, const ClipPackOptions& options = {});

}  // namespace sinew
