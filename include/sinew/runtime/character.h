#pragma once

#include <span>
#include <string_view>

#include "sinew/body/humanoid_map.h"
#include "sinew/core/bytes.h"
#include "sinew/core/result.h"
#include "sinew/runtime/matrix.h"

namespace sinew {

namespace packed {
struct CharacterHeader;
}

inline constexpr size_t kMostJoints = 4096;
inline constexpr size_t kMostMorphs = 4096;

/// A skeleton with its morphs, skins and humanoid map. It is a pointer into the packed bytes, which
/// must outlive it and all that is made from it. Any number of threads may share one.
/// Joints are in breadth-first order. An index that is passed in must be below its count.
class PackedCharacter {
 public:
  /// Checks the bytes once. They must start at a multiple of 4. `file` is for messages.
  static Result<PackedCharacter> load(ByteView bytes, std::string_view file = {});

  size_t joint_count() const noexcept;
  /// An earlier joint, or `kNone`.
  int parent(size_t joint) const noexcept;
  std::string_view joint_name(size_t joint) const noexcept;
  /// The first joint with this name, or `kNone`.
  int find_joint(std::string_view name) const noexcept;
  /// Which node of the model the joint was made from.
  int source_node(size_t joint) const noexcept;
  Transform rest(size_t joint) const noexcept;

  bool is_humanoid() const noexcept;
  /// `kNone` for a bone that the character lacks.
  int joint_of(Bone bone) const noexcept;

  /// The morphs of every mesh, one mesh after another.
  size_t morph_count() const noexcept;
  std::string_view morph_name(size_t morph) const noexcept;
  /// The first morph with this name, or `kNone`.
  int find_morph(std::string_view name) const noexcept;

  /// The model's skins, each with its joints in the model's order.
  size_t skin_count() const noexcept;
  std::span<const SkinJoint> skin(size_t index) const noexcept;
  /// Every skin, then an entry for each rigid mesh, such as a sword.
  std::span<const SkinJoint> palette() const noexcept;

  /// What `with_section` stored under this name, at a multiple of 16 bytes into the file, or nothing.
  /// Its checksum has been checked, but its meaning is for its reader to check.
  ByteView section(std::string_view name) const noexcept;

  const packed::CharacterHeader& header() const noexcept { return *header_; }

 private:
  explicit PackedCharacter(const packed::CharacterHeader* header) : header_(header) {}

  const packed::CharacterHeader* header_;
};

/// The character's file with a further section, such as its graph or springs. It takes the place of
/// one of the same name. A runtime ignores sections that it does not know.
Bytes with_section(PackedCharacter character, std::string_view name, ByteView content);

}  // namespace sinew
