#pragma once

#include "sinew/asset/clip.h"

namespace sinew::test {

/// Every field set, with numbers that have no short decimal form.
inline ClipInfo full_clip_info() {
  BodyVolume chest{.bone = Bone::kChest};
  for (size_t axis = 0; axis < kVolumeAxisCount; ++axis) {
    chest.low_m[axis] = -1.0f / static_cast<float>(axis + 3);
    chest.high_m[axis] = 1.0f / static_cast<float>(axis + 7);
  }
  return {.fps = 30000.0 / 1001,
          .loop = true,
          .root_motion = RootMotion::kInPlace,
          .ground_velocity_m_s = {0.1f, 0, 4.0f / 3},
          .contacts = {{{ContactPart::kLeftToe, 0, 1.0f / 3}, {ContactPart::kHips, 1.0f / 7, 0.9f}}},
          .body = {chest},
          .events = {{2.0f / 3, "step \"left\""}},
          .licence = {"CC-BY-NC-ND-4.0", "link", "Title", {"Ann", "Bo"}, "2020 Ann", true, true, true, true},
          .provenance = {{"generate", "maker", "2", "CC0-1.0", "a walk", "2020-01-02", "walk.fbx"},
                         {.tool = "convert", .date = "2021-03-04"}}};
}

}  // namespace sinew::test
