#pragma once

#include <string>
#include <vector>

#include "bindings/c/runtime/call.h"
#include "sinew/c/pose.h"
#include "sinew/runtime/blend.h"

// A handle that points into a packed file shares `owner`, so that handles may be freed in any
// order. It is empty where the bytes are borrowed.

struct sinew_character {
  sinew::SharedBytes owner;
  sinew::PackedCharacter value;
  std::vector<std::string> joint_names;  ///< Those in the file end with no zero.
  std::vector<std::string> morph_names;
};

struct sinew_clip {
  sinew::PackedClip value;
  std::string name;
};

struct sinew_clips {
  sinew::SharedBytes owner;
  std::vector<sinew_clip> items;
};

struct sinew_mask {
  sinew::SharedBytes owner;
  sinew::JointMask value;
};

struct sinew_pose {
  sinew::SharedBytes owner;
  sinew::LocalPose value;
  std::vector<sinew::Layer> layers;  ///< Working space.
};

namespace sinew::c {

/// Adds to `out` one layer for each of the caller's. False if those are null or have an unknown mode.
bool append_layers(const sinew_layer* layers, size_t count, std::vector<Layer>& out);

}  // namespace sinew::c
