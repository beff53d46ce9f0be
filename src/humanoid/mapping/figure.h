#pragma once

#include <string>

#include "humanoid/mapping/limbs.h"

namespace sinew::mapping {

/// Arms, legs and a head on one trunk. `arms.limbs[0]` and `legs.limbs[0]` are on the same side.
struct Figure {
  LimbPair arms;
  LimbPair legs;
  int base = kNone;  ///< The lowest joint that carries all four limbs.
  int head = kNone;
  float score = 0;
};

/// A figure's trunk in one pose.
struct Trunk {
  Trunk(const Figure& figure, const Placement& pose);

  Vec3 pelvis;     ///< Midway between the thighs.
  Vec3 shoulders;  ///< Midway between the upper arms.
  Vec3 up;
  Vec3 across;  ///< Towards the side of the first limbs.
  float height;
};

/// The likeliest figures, best first. `lack` says what was missing if there is none.
std::vector<Figure> find_figures(const Skeleton& skeleton, std::string& lack);

/// How many of the twelve limb joints are named for what the figure takes them to be.
int named_limb_joints(const Skeleton& skeleton, const Figure& figure);

/// The cosine of the angle between straight down the trunk and the leg that strays most from that.
float uprightness(const Figure& figure, const Placement& pose);

/// Why the figure is no humanoid. Empty if it is one.
std::string objection_to(const Skeleton& skeleton, const Figure& figure);

/// Puts the left limbs first. Says whether their names had to be overruled for that.
bool settle_sides(const Skeleton& skeleton, Figure& figure);

/// Every bone of a figure whose sides are settled.
HumanoidMap map_figure(const Skeleton& skeleton, const Figure& figure);

}  // namespace sinew::mapping
