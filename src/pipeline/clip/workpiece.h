#pragma once

#include <memory>

#include "sinew/motion/motion_rig.h"
#include "sinew/pipeline/clip_tools.h"
#include "sinew/retarget/retarget.h"

namespace sinew::clip_tools {

/// The input of a clip job, with the clips that the tool is to work on.
struct Workpiece {
  std::unique_ptr<Asset> asset;  ///< Held apart, since the next two point to it.
  std::optional<Performer> performer;
  std::optional<MotionRig> rig;
  /// For the nodes of `asset`, each with this job as the last step of its history.
  std::vector<Clip> clips;
  std::vector<size_t> origins;  ///< Where the asset has those of `clips` that are its own.
  bool humanoid_form = false;   ///< The output holds VRM's skeleton, and not the model's.
  Warnings warnings;
};

Result<Workpiece> prepare_workpiece(const Host& host, const ClipJob& job, FileFormat output_format);

/// The clip on VRM's skeleton, with its contacts and the model's volumes. Tracks that this drops
/// give a warning.
Asset to_humanoid_file(const Performer& performer, const Clip& clip, Warnings& warnings);

}  // namespace sinew::clip_tools
