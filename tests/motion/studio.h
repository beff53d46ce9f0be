#pragma once

#include <gmock/gmock.h>

#include "sinew/motion/motion_rig.h"
#include "support/near.h"
#include "support/results.h"

// Models with motions whose geometry is known, for testing the clip tools.
namespace sinew::test {

/// A model with its rig, and its first clip.
struct Studio {
  explicit Studio(Asset model);
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;

  /// `model_from_node` of the node with this name.
  Affine frame(const Clip& played, const std::string& node, float time_s) const;
  Vec3 place(const Clip& played, const std::string& node, float time_s) const;
  /// The furthest that any joint is in `a` from where `b` has it.
  float worst_gap_m(const Clip& a, const Clip& b) const;
  /// The furthest that a toe moves during one of the clip's toe contacts, on ground that holds still.
  float worst_toe_slide_m(const Clip& played) const;

  const Asset asset;
  const MotionRig rig;
  const Clip& clip;
};

std::vector<Affine> matrices_at(const Asset& asset, const Clip& clip, float time_s);

/// Cycles of the built-in walk, travelling along an arc that turns left by `turn_deg` in all.
HumanoidClip travelling_walk(int cycles, float turn_deg = 0);

/// The speed at which the built-in walk's feet stay planted.
float walking_speed_m_s();

/// A built-in character with a plain fit of the motion.
Asset performed_by(const std::string& character, const HumanoidClip& motion);

/// A body 0.5 m up with a tail, on feet "foot.L" and "foot.R" that take turns to push back at 1 m/s.
Asset trotting_creature();

}  // namespace sinew::test
