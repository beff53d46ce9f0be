#include "sinew/solvers/life.h"

#include "sinew/runtime/liveliness.h"

namespace sinew {

Result<Life> Life::load(PackedCharacter character, const SpringOptions& options) {
  SINEW_TRY(const Liveliness liveliness, load_liveliness(character));
  return make(character, liveliness, options);
}

Result<Life> Life::make(PackedCharacter character, const Liveliness& liveliness, const SpringOptions& options) {
  SINEW_TRY(Face face, Face::make(character, liveliness));
  SINEW_TRY(Constraints constraints, Constraints::make(character, liveliness.constraints));
  SINEW_TRY(Springs springs, Springs::make(character, liveliness, options));
  return Life{std::move(face), std::move(constraints), std::move(springs)};
}

void Life::update(float step_s, const Transform& world_from_model, LocalPose& pose) noexcept {
  face.apply(pose);
  constraints.apply(pose);
  springs.update(step_s, world_from_model, pose);
}

}  // namespace sinew
