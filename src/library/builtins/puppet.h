#pragma once

#include <functional>
#include <string>

#include "sinew/humanoid/humanoid_clip.h"

// An animator's controls for the mannequin. A limb is described as if it were the left one.
namespace sinew::builtins {

/// In body space, in degrees.
struct Attitude {
  float lean = 0;  ///< Forwards.
  float turn = 0;  ///< To the left.
  float tilt = 0;  ///< Raises the left side.
};

struct FootControl {
  Vec3 ankle_m;
  float pitch_deg = 0;  ///< Raises the heel.
  float splay_deg = 0;
  float toe_bend_deg = 0;
  bool heel_down = false;
  bool toe_down = false;
};

/// In degrees, from an arm that hangs straight with its palm to the thigh.
struct ArmControl {
  float swing = 0;  ///< Forwards.
  float spread = 9;
  float twist = 12;  ///< Inwards.
  float elbow = 14;
  float wrist = 4;   ///< Towards the palm.
  float waggle = 0;  ///< Of the hand, towards the thumb.
  float shrug = -4;
  float grip = 0.28f;  ///< From 0, a flat hand, to 1, a fist.
};

struct Puppet {
  Vec3 hips_shift_m;  ///< From where they are in the T-pose.
  Attitude hips, chest, head;
  FootControl left_foot, right_foot;
  ArmControl left_arm, right_arm;
};

/// A foot that would stand flat with its ankle over `spot_m`, rolled back on its heel or up on its
/// ball. Whichever of the two it rolls on does not move.
FootControl planted_foot(Vec3 spot_m, float pitch_deg, float splay_deg);

/// Samples `puppet_at` at 30 frames a second, with contacts wherever a foot says that it is down.
HumanoidClip animate(std::string name, int intervals, const std::function<Puppet(float time_s)>& puppet_at);

/// The same for a loop: `phase` runs from 0 to 1, and the last frame is the first.
HumanoidClip animate_loop(std::string name, int intervals, const std::function<Puppet(float phase)>& puppet_at);

}  // namespace sinew::builtins
