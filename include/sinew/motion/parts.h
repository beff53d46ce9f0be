#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sinew/asset/asset.h"

namespace sinew {

/// Degrees about X, Y and Z, which turn as `Rx * Ry * Rz`. Unlike a quaternion, they can count whole turns.
struct EulerDegrees {
  Vec3 angles;
};

Quat to_quat(EulerDegrees euler);

/// Each property is keyed only where it is given.
struct PartKey {
  float time_s = 0;
  std::optional<Vec3> position_m;
  std::optional<std::variant<EulerDegrees, Quat>> rotation;
  std::optional<Vec3> scale;
};

struct PartTrack {
  std::string part;  ///< The name of a node.
  std::vector<PartKey> keys;
};

struct PartAnimation {
  std::string clip = "Parts";
  bool loop = false;
  /// Keys are the parts' own values, relative to their parents. If not, they are offsets from the
  /// rest pose: metres along the parent's axes, turns about the part's own, and factors.
  bool absolute = false;
  std::vector<PartTrack> tracks;
};

/// A clip that moves named parts, such as a rotor or a door. A turn of over 90 degrees between two
/// keys is split, so that a full turn spins. The error for an unknown part lists those that exist.
Result<Clip> animate_parts(const Asset& asset, const PartAnimation& animation);

/// The node of this name, or else of this humanoid bone in `map`. The error lists the names that exist.
Result<int> find_part(const Asset& asset, std::string_view name, const HumanoidMap& map = {});

}  // namespace sinew
