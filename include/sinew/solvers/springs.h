#pragma once

#include <memory>

#include "sinew/body/liveliness.h"
#include "sinew/runtime/pose.h"

namespace sinew {

namespace solvers {
class SpringState;
}

/// VRM's settings mean different things at different steps, so springs always take this one.
inline constexpr float kSpringStepS = 1.0f / 60;

struct SpringOptions {
  /// The first frame shows the springs as they would hang after this long in its pose.
  float settle_s = 2;
  /// A jump of more than this in one frame, beyond what 30 m/s would cover, is a teleport.
  /// So is a turn of more than a right angle.
  float teleport_m = 0.5f;
};

/// The spring bones of one character, with their motion.
class Springs {
 public:
  /// `liveliness` is in terms of the character's joints. Fails if it names one that is not there.
  static Result<Springs> make(PackedCharacter character, const Liveliness& liveliness,
                              const SpringOptions& options = {});

  Springs(Springs&&) noexcept;
  Springs& operator=(Springs&&) noexcept;
  ~Springs();

  /// How many joints swing.
  size_t joint_count() const noexcept;

  /// Moves on by `step_s`, of which a quarter of a second counts at most, and sets the rotations of
  /// the joints that swing. Any frame rate gives the same motion. Does not allocate.
  void update(float step_s, const Transform& world_from_model, LocalPose& pose) noexcept;

  /// The next update carries the springs to its pose and place, swinging as they were.
  void teleport() noexcept;

  /// The next update is a first frame.
  void reset() noexcept;

 private:
  explicit Springs(std::unique_ptr<solvers::SpringState> state);

  std::unique_ptr<solvers::SpringState> state_;
};

}  // namespace sinew
