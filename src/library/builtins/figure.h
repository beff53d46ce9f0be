#pragma once

#include <string>

#include "sinew/humanoid/humanoid_clip.h"

namespace sinew::builtins {

/// How a figure's nodes are named and turned.
enum class RigStyle : uint8_t {
  kVrm,     ///< "leftUpperArm"; every joint has the model's axes.
  kUnreal,  ///< "upperarm_l" below a "root"; every joint's X runs along its bone.
};

/// Linear colours.
struct Palette {
  Vec3 skin{0.72f, 0.45f, 0.29f};
  Vec3 hair{0.06f, 0.03f, 0.02f};
  Vec3 shirt{0.02f, 0.36f, 0.42f};
  Vec3 trousers{0.04f, 0.055f, 0.11f};
  Vec3 shoe{0.85f, 0.24f, 0.05f};
  Vec3 sole{0.85f, 0.83f, 0.78f};
};

/// A body and its rig. The defaults are the mannequin, and a girth is a multiple of the mannequin's.
struct Proportions {
  std::string name = "Mannequin";
  float ankle_height_m = 0.08f;
  float shin_m = 0.42f;
  float thigh_m = 0.43f;
  float torso_m = 0.56f;  ///< From the hip joints to the base of the neck.
  float neck_m = 0.085f;
  float head_m = 0.24f;  ///< From chin to crown.
  float upper_arm_m = 0.28f;
  float forearm_m = 0.255f;
  float hand_m = 0.19f;
  float foot_m = 0.27f;
  float hip_width_m = 0.18f;       ///< Between the hip joints.
  float shoulder_width_m = 0.38f;  ///< Between the shoulder joints.
  float belly_m = 0;               ///< How far the belly stands out.
  float trunk_girth = 1;           ///< From front to back.
  float leg_girth = 1;
  float arm_girth = 1;
  float head_girth = 1;    ///< Beyond what `head_m` gives.
  bool is_ogre = false;    ///< Gives tusks, pointed ears and a crest of hair.
  float arm_drop_deg = 0;  ///< At rest: 0 is a T-pose, 45 an A-pose.
  RigStyle style = RigStyle::kVrm;
  Palette palette;
};

Proportions brute_proportions();

/// The figure's joints in a T-pose. It has every bone but the jaw.
HumanoidSkeleton figure_skeleton(const Proportions& body);

/// A skinned figure with a declared map, facing +Z with its soles on y = 0.
Asset make_figure(const Proportions& body);

}  // namespace sinew::builtins
