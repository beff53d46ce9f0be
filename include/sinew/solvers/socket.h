#pragma once

#include <string_view>

#include "sinew/runtime/pose.h"

namespace sinew {

/// An object that follows a joint, as a sword follows a hand, or that has been let go.
struct Attachment {
  int joint = kNone;  ///< `kNone` while it is free.
  Affine place;       ///< In the joint's space, or in the world while it is free.
  friend bool operator==(const Attachment&, const Attachment&) = default;
};

/// The joint of this name, or else of this humanoid bone. The error lists the names that there are.
Result<int> find_socket(PackedCharacter character, std::string_view name);

/// Puts an object on the joint, at its own size whatever the joint's scale.
Attachment attach(const LocalPose& pose, const Affine& world_from_model, int joint) noexcept;

/// Makes an object follow the joint from where it now is.
Attachment attach(const LocalPose& pose, const Affine& world_from_model, int joint,
                  const Affine& world_from_object) noexcept;

/// Lets it go where it now is.
Attachment detach(const Attachment& attachment, const LocalPose& pose, const Affine& world_from_model) noexcept;

/// `world_from_object`.
Affine place_of(const Attachment& attachment, const LocalPose& pose, const Affine& world_from_model) noexcept;

}  // namespace sinew
