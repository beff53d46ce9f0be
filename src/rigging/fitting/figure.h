#pragma once

#include "rigging/geometry/solid.h"

// Reading a standing body's limbs from its volume. Here the body is 1 tall, stands on y = 0, faces
// +Z and has its middle on x = 0, so every length is a share of its height.
namespace sinew::rigging {

/// A cut through a limb or the trunk.
struct Section {
  Vec3 centre;
  float area = 0;

  float radius() const { return std::sqrt(area / static_cast<float>(kPi)); }
};

/// Cuts through a body at even steps of distance from one cell, which follow a limb from its tip.
struct Rings {
  std::vector<Section> sections;  ///< At least one.
  float step = 0;

  const Section& at(float along) const;
  /// The line that the centres between two distances follow, away from the tip.
  Segment line(float from, float to) const;
};

Rings rings_from(const Solid& body, size_t tip, float reach);

/// How thick the body is from front to back at a cell of the front view.
float thickness_at(const Solid& body, int x, int y);

/// The level cut through the cells within `radius` of `around`, on one side only unless `side` is 0.
Section level_section(const Solid& body, Vec3 around, float radius, float side = 0);

struct Arm {
  Vec3 armpit;
  Vec3 shoulder;
  Vec3 elbow;
  Vec3 wrist;
  Vec3 tip;
};

/// `side` is 1 for the left and -1 for the right. Nothing if no arm stands out from the body.
std::optional<Arm> find_arm(const Solid& body, float side);

struct Leg {
  Vec3 hip;
  Vec3 knee;
  Vec3 ankle;
  Vec3 ball;
  Vec3 toe_tip;
};

struct Stance {
  std::optional<float> crotch_y;  ///< Nothing where the legs do not part, as under a robe.
  float hip_y = 0;
};

Stance find_stance(const Solid& body, float shoulder_y);

/// Nothing if that side of the body does not reach the floor.
std::optional<Leg> find_leg(const Solid& body, const Stance& stance, float side);

/// How far the feet reach ahead of the shins. It is negative for a body that faces backwards.
float toe_lead(const Solid& body);

/// The height at which the body is narrowest above the shoulders.
float find_throat(const Solid& body, float shoulder_y);

struct Digit {
  Finger finger = Finger::kThumb;
  std::array<Vec3, 4> joints;  ///< The last is the tip.
};

/// The fingers that stand apart on a hand. A mitten has a thumb and a middle finger.
std::vector<Digit> find_fingers(const Surface& surface, Vec3 wrist, Vec3 tip);

}  // namespace sinew::rigging
