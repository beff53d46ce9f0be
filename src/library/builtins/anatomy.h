#pragma once

#include "library/builtins/cage.h"
#include "library/builtins/figure.h"

namespace sinew::builtins {

/// A figure's measures in a T-pose. Shapes are drawn once, in the mannequin's metres, and these
/// carry them over to other proportions.
struct Anatomy {
  explicit Anatomy(const Proportions& proportions);

  /// `level` runs from 0 at the hip joints to 1 at the base of the neck.
  float trunk_height_m(float level) const;
  /// The way that a finger of the left hand points.
  static Vec3 finger_direction(Finger finger);
  float finger_m(Finger finger) const;

  Proportions body;
  float hand_scale;
  Vec3 head_scale;
  Vec3 foot_scale;
  PerBone<Vec3> joints_m;
};

/// Where a finger's second and third joints lie, as shares of its length.
inline constexpr float kMiddleKnuckle = 0.45f;
inline constexpr float kLastKnuckle = 0.74f;

/// Where the mannequin's sole ends behind the ankle, and where its toes bend.
inline constexpr float kHeelM = -0.06f;
inline constexpr Vec3 kBallM{0, 0.02f, 0.135f};

/// The left half of the trunk, with its arm, leg and shoe.
void add_left_body(const Anatomy& anatomy, Cage& cage);

/// Continues a ring of ten at the left wrist, which starts on top and turns forwards.
void add_left_hand(const Anatomy& anatomy, const Cage::Loop& wrist, Cage& cage);

/// The left eye, brow and ear.
void add_left_features(const Anatomy& anatomy, Cage& cage);

/// The whole skull, with hair, nose and mouth.
void add_head(const Anatomy& anatomy, Cage& cage);

}  // namespace sinew::builtins
