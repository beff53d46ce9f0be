#include "pipeline/clip_file.h"

namespace sinew {

ClipFile with_own_skeleton(const Asset& model, Clip clip) {
  ClipFile file{.asset = skeleton_of(model)};
  file.asset.skins = model.skins;  // They hold the bind pose, and tell other programs which nodes are bones.
  std::erase_if(clip.tracks, [&](const Track& track) {
    if (track.path != TrackPath::kMorphWeights) return false;
    file.dropped.push_back(node_label(model, track.node) + " morph weights");
    return true;
  });
  clip.source_index = kNone;
  file.asset.clips.push_back(std::move(clip));
  return file;
}

ClipFile in_humanoid_form(const Asset& model, const HumanoidRig& rig, const Clip& clip) {
  return {.asset = to_asset(to_humanoid_clip(model, rig, clip)),
          .is_humanoid = true,
          .dropped = dropped_tracks(model, rig.map, clip)};
}

}  // namespace sinew
