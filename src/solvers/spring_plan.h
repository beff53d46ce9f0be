#pragma once

#include <vector>

#include "sinew/body/liveliness.h"
#include "sinew/runtime/character.h"
#include "solvers/quad.h"

namespace sinew::solvers {

/// A joint that the springs need to know the place of.
struct SpringLink {
  int joint = kNone;
  uint32_t parent = 0;
  int swing = kNone;           ///< Into `SpringPlan::swings`, if it swings.
  uint32_t colliders_end = 0;  ///< Its own colliders follow those of the link before.
  uint32_t place = 0;          ///< Of the joint in a pose's planes.
};

struct Swing {
  Quad rest{};
  Quad tail{};            ///< In the joint's space.
  Quad axis_in_parent{};  ///< The direction of the tail at rest.
  Quad fall_m{};          ///< In one step, like `pull_m`.
  float length = 0;       ///< Of `tail`.
  float kept_speed = 0;
  float pull_m = 0;
  float radius_m = 0;
  uint32_t place = 0;
  int center = kNone;  ///< A link.
  uint32_t first_hit = 0;
  uint32_t hit_count = 0;
};

/// Springs as flat lists, in an order in which each link comes after all that it depends on.
struct SpringPlan {
  std::vector<SpringLink> links;  ///< The first is the model itself.
  std::vector<Swing> swings;
  std::vector<Collider> colliders;
  std::vector<uint32_t> hits;  ///< Into `colliders`: those that each swing meets.
};

Result<SpringPlan> plan_springs(PackedCharacter character, const Liveliness& liveliness);

}  // namespace sinew::solvers
