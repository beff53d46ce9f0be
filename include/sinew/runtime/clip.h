#pragma once

#include <string_view>
#include <vector>

#include "sinew/runtime/character.h"

namespace sinew {

namespace packed {
struct ClipHeader;
}

/// A compressed animation. It is a pointer into the packed bytes, which must outlive it. It keeps
/// no cursor, so any number of characters and threads may play it at any times.
class PackedClip {
 public:
  /// A clip of no length that holds any character's rest pose.
  PackedClip() noexcept;

  /// Checks a file of clips once. The bytes must start at a multiple of 4. `file` is for messages.
  static Result<std::vector<PackedClip>> load_all(ByteView bytes, std::string_view file = {});

  std::string_view name() const noexcept;
  float duration_s() const noexcept;
  bool loops() const noexcept;
  /// Whether it is in the humanoid form, which is fitted to any humanoid as it plays.
  bool is_humanoid() const noexcept;

  /// `time_s` brought into the clip: wrapped around if it loops, and clamped if not. NaN gives 0.
  float wrap(float time_s) const noexcept;

  /// A clip that does not suit a character leaves it at rest.
  bool suits(PackedCharacter character) const noexcept;

  const packed::ClipHeader& header() const noexcept { return *header_; }

  friend bool operator==(PackedClip, PackedClip) = default;

 private:
  explicit PackedClip(const packed::ClipHeader* header) : header_(header) {}

  const packed::ClipHeader* header_;
};

/// Says why the clip does not suit the character.
Status check_suits(PackedClip clip, PackedCharacter character);

}  // namespace sinew
