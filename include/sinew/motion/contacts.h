#pragma once

#include <vector>

#include "sinew/humanoid/humanoid_clip.h"

namespace sinew {

struct GroundContacts {
  std::vector<Contact> contacts;  ///< By part, then by time.
  /// How fast the body would travel if the ground held still: zero unless the clip runs in place.
  /// A part in contact moves at minus this.
  Vec3 ground_velocity_m_s;
};

/// Finds when heels, toes, hands, knees and the trunk rest on the ground, from the motion alone.
/// Swimming and flying give none.
GroundContacts find_contacts(const HumanoidClip& clip);

/// Those that the clip carries, or else `find_contacts`.
GroundContacts contacts_of(const HumanoidClip& clip);

/// For each frame of `grid`, whether it lies in a contact of one of `parts`.
std::vector<bool> frames_in_contact(std::span<const Contact> contacts, std::span<const ContactPart> parts,
                                    const FrameGrid& grid);

}  // namespace sinew
