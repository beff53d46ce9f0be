#pragma once

#include "sinew/formats/formats.h"
#include "sinew/humanoid/humanoid_clip.h"

namespace sinew {

/// `format` is `kTpanim` or `kVrma`. The asset has exactly one clip.
Result<WrittenAsset> write_clip_file(const Asset& asset, FileFormat format, const WriteOptions& options);

/// `to_asset(motion)`, where `motion` is the humanoid form of `clip`. A clip that is on that very
/// skeleton already keeps its keys, however few.
Asset to_vrm_skeleton(const Asset& asset, const Clip& clip, const HumanoidClip& motion);

/// Whether the asset was read from a `.tpanim` that is not in the humanoid form.
bool is_tpanim_on_own_skeleton(const Asset& asset);

}  // namespace sinew
