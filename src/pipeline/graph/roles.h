#pragma once

#include <map>
#include <optional>
#include <set>

#include "pipeline/graph/measure.h"

namespace sinew {

enum class Role : uint8_t { kIdle, kWalk, kRun, kSprint, kStrafe, kBack, kJump, kFall, kLand };

std::string_view name_of(Role role);

/// Whether a jump's name says that it is only the first part of one, as "Jump_Start" does.
bool names_a_take_off(std::string_view name);

struct CastClip {
  std::string name;
  Vec2 velocity_m_s;  ///< To the right, and forwards.
};

/// Picks a character's clips for locomotion, by their names and by how they move.
class RolePicker {
 public:
  explicit RolePicker(const MotionRig& rig);

  /// The best for a role other than `kStrafe` and `kBack`, if any clip suits it.
  std::optional<CastClip> pick(Role role);
  /// The walks and runs that go sideways or backwards, best first.
  std::vector<CastClip> off_axis_gaits();
  /// For a clip that has been added since.
  CastClip cast(const Clip& clip, Role role);

 private:
  using Words = std::set<std::string>;

  struct Candidate {
    std::string name;
    Words words;  ///< Without those that tell no clip from another.
  };

  const Clip& clip_of(const std::string& name) const;
  Vec2 velocity_of(const Clip& clip);
  bool moves_like(const Clip& clip, Role role, bool is_named);

  const MotionRig& rig_;
  std::vector<Candidate> candidates_;
  std::map<std::string, Vec2> velocities_;
};

/// The children of a Blend by Speed, from those of the idle, walk, run and sprint that there are.
std::vector<TreeChild> gaits_by_speed(const std::map<Role, CastClip>& cast, const MotionRig& rig, Warnings& warnings);

}  // namespace sinew
