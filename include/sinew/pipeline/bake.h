#pragma once

#include <memory>

#include "sinew/retarget/retarget.h"
#include "sinew/solvers/face.h"
#include "sinew/solvers/foot_placement.h"
#include "sinew/solvers/posing.h"

// The runtime's solvers on an editable model, and their results as plain keys.
namespace sinew {

/// A model as the solvers see it, with a joint for every node. Copies share their data, and threads
/// may share one. The performer's asset must outlive it.
class Posable {
 public:
  static Result<Posable> make(const Performer& performer);

  const Asset& asset() const { return *asset_; }
  /// Valid while this or a copy lives.
  PackedCharacter character() const { return character_; }
  int joint_of(int node) const { return joints_[node]; }

  /// The exact pose of a clip of the model, with its morphs, expressions and gaze.
  LocalPose pose_at(const Clip& clip, float time_s) const;
  NodePose to_nodes(const LocalPose& pose) const;
  /// The part of a pose's morph weights that belongs to a node's mesh.
  std::span<const float> morph_weights(const LocalPose& pose, int node) const;

 private:
  Posable(const Asset& asset, std::shared_ptr<const Bytes> bytes, PackedCharacter character);

  const Asset* asset_;
  std::shared_ptr<const Bytes> bytes_;
  PackedCharacter character_;
  std::vector<int> joints_;
  std::vector<size_t> first_morphs_;
};

struct BakeOptions {
  double fps = 30;
  bool lively = true;  ///< Includes the model's gaze, expressions and constraints, and its springs.
  bool springs = true;
  /// Springs first come to rest for this long. A clip that loops also plays for this long, so that
  /// its first frame carries on from its last.
  float warm_up_s = 2;
  /// With one, the feet are placed on it. Its world is the character's body space.
  const Ground* ground = nullptr;
  FootPlacement feet;
};

struct BakedClip {
  Clip clip;
  /// For each frame, what expressions do to materials. A clip has no tracks for that.
  std::vector<std::vector<MaterialValue>> materials;
  size_t changed_nodes = 0;
  Warnings warnings;
};

/// Keys every frame of each property that the posing or the model's own life changes. The clip's
/// other tracks stay as they are. The keys are the same on every platform.
Result<BakedClip> bake_clip(const Posable& model, const Clip& clip, const Posing& posing,
                            const BakeOptions& options = {});

/// `bake_clip` for the IK and hands alone, at the clip's own rate but at most 30 frames a second.
Result<Clip> bake_ik(const Posable& model, const Clip& clip, const Posing& posing);

/// Keys every finger bone of one hand, and sets the pose's weight to 0 so that the keys show.
Status key_fingers(const Posable& model, Side side, float time_s, HandPose& hand, Clip& clip);

}  // namespace sinew
