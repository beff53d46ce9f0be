#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "sinew/runtime/pose.h"

// The packed files, as docs/runtime.md describes them. Offsets count bytes from the start of the
// header that holds them, and everything lies at a multiple of 4.
namespace sinew::packed {

static_assert(std::endian::native == std::endian::little, "Packed files are used in place, and are little-endian");

inline constexpr uint32_t kFormatVersion = 1;
inline constexpr std::string_view kCharacterMagic = "SINEWRIG";
inline constexpr std::string_view kClipsMagic = "SINEWCLP";

/// Zeros that end a file, so that a whole vector can be loaded from any word of it.
inline constexpr size_t kTailBytes = 64;

struct FileHeader {
  std::array<char, 8> magic{};
  uint32_t version = kFormatVersion;
  uint32_t size = 0;      ///< Of the whole file.
  uint32_t checksum = 0;  ///< CRC-32 of all that follows this header.
};

/// `count` items at `offset`.
template <typename T>
struct List {
  uint32_t offset = 0;
  uint32_t count = 0;

  std::span<const T> in(const void* header) const {
    return {reinterpret_cast<const T*>(static_cast<const uint8_t*>(header) + offset), count};
  }
};

inline std::string_view text_in(const void* header, List<char> text) { return {text.in(header).data(), text.count}; }

// A group is 16 joints, or 16 morphs. A pose has ten planes for each group of joints.
inline constexpr size_t kGroupSize = Plane::kLanes;
inline constexpr size_t kPlanesPerGroup = 10;
inline constexpr size_t kFloatsPerGroup = kPlanesPerGroup * kGroupSize;

constexpr size_t groups_for(size_t count) { return (count + kGroupSize - 1) / kGroupSize; }

enum class Property : uint8_t { kRotation, kTranslation, kScale, kMorph };

inline constexpr std::array kJointProperties{Property::kRotation, Property::kTranslation, Property::kScale};

constexpr size_t plane_count(Property property) {
  return property == Property::kRotation ? 4 : (property == Property::kMorph ? 1 : 3);
}

constexpr size_t first_plane(Property property) {
  return property == Property::kRotation ? 0 : (property == Property::kTranslation ? 4 : 7);
}

/// Where a joint's first number lies among a pose's floats. Its others follow 16 apart.
constexpr size_t place_of(size_t joint) { return joint / kGroupSize * kFloatsPerGroup + joint % kGroupSize; }

Transform read_transform(const float* planes, size_t joint) noexcept;
void write_transform(const Transform& local, size_t joint, float* planes) noexcept;

/// The same among planes that hold only rotations.
constexpr size_t rotation_place_of(size_t joint) { return joint / kGroupSize * 4 * kGroupSize + joint % kGroupSize; }

inline Quat read_quat(const float* place) noexcept {
  return {place[0], place[kGroupSize], place[2 * kGroupSize], place[3 * kGroupSize]};
}

inline void write_quat(Quat q, float* place) noexcept {
  place[0] = q.x;
  place[kGroupSize] = q.y;
  place[2 * kGroupSize] = q.z;
  place[3 * kGroupSize] = q.w;
}

struct JointRecord {
  int32_t source_node = kNone;
  List<char> name;
};

struct PaletteRange {
  uint32_t first = 0;
  uint32_t count = 0;
};

struct Section {
  List<char> name;
  List<uint8_t> content;
};

struct FitTable;
struct HumanoidSource;

struct CharacterHeader {
  uint32_t signature = 0;  ///< Of the joints' names and parents, and the number of morphs.
  List<int32_t> parents;
  List<JointRecord> joints;
  List<float> rest;         ///< As a pose's planes.
  List<float> rest_morphs;  ///< The default weights.
  List<List<char>> morph_names;
  List<SkinJoint> palette;
  List<PaletteRange> skins;
  List<FitTable> fit;    ///< One for a humanoid, else none.
  List<float> fit_rest;  ///< For a humanoid: `rest`, with what lies between its bones as the T-pose has it.
  List<Section> sections;
};

/// The bits of a channel, which is one number of one joint. With `key` the row's word that it names,
/// shifted left and read as signed, its value is `(int32(channel) + scale * key) * block.unit`.
/// The key keeps its lower neighbours as its lowest bits, and the base keeps the other fields as
/// its own; the packer allows for both, which saves the kernels all masking.
namespace channel {
inline constexpr uint32_t kWordMask = 0xF;  ///< The word, counted from `Block::first_words`.
inline constexpr int kScaleBit = 4;         ///< Five bits of exponent and two of mantissa.
inline constexpr uint32_t kScaleCodes = 128;
inline constexpr int kShiftBit = 11;  ///< Five bits.
inline constexpr int kBaseBit = 16;

// The scale's bits are moved into a float, which then lies from 2^-31 to 1.75.
inline constexpr int kScaleToFloatShift = 17;
inline constexpr uint32_t kScaleFloatMask = (kScaleCodes - 1) << (kScaleBit + kScaleToFloatShift);
inline constexpr uint32_t kLeastScaleBits = 0x3000'0000;

constexpr float scale_of(uint32_t bits) {
  return std::bit_cast<float>(((bits << kScaleToFloatShift) & kScaleFloatMask) | kLeastScaleBits);
}
constexpr uint32_t shift_of(uint32_t bits) { return (bits >> kShiftBit) & 31U; }
constexpr bool is_keyed(uint32_t bits) { return ((bits >> kScaleBit) & (kScaleCodes - 1)) != 0; }
}  // namespace channel

/// The unit of rotation channels. It leaves room for a quaternion somewhat longer than 1.
inline constexpr float kRotationUnit = 1.25f / 0x1p31f;

/// One property of one group. Its channels follow it, plane by plane, one for each joint or morph
/// that the group has. Rotations are stored whole, and the others as their distance from rest.
struct Block {
  float unit = 0;
  uint32_t keyed_lanes = 0;               ///< Bit n says that the group's joint or morph n changes over time.
  std::array<uint16_t, 4> first_words{};  ///< For each plane.

  const uint32_t* channels() const { return reinterpret_cast<const uint32_t*>(this + 1); }
};

inline constexpr uint32_t kLoopFlag = 1;

struct ClipHeader {
  uint32_t size = 0;  ///< From here to the next clip.
  uint32_t signature = 0;
  uint16_t joint_count = 0;
  uint16_t morph_count = 0;
  uint32_t flags = 0;
  float duration_s = 0;
  uint32_t frame_count = 1;
  uint32_t row_words = 0;
  std::array<uint32_t, 2> rate{};  ///< The bits of `rate_of`, which spare each sample a division.
  List<char> name;
  List<HumanoidSource> source;  ///< One in a humanoid clip, whose joint n is bone n and rests at the identity.
  List<float> times_s;          ///< None if the frames are evenly spaced. Two equal times make a step.
  List<uint32_t> blocks;        ///< The offset of the block for each slot, or 0 for what stays at rest.
  List<uint32_t> rows;          ///< One for each frame.
};

/// Frames to a second, if they are evenly spaced.
constexpr double rate_of(const ClipHeader& clip) {
  return clip.frame_count > 1 ? (clip.frame_count - 1) / static_cast<double>(clip.duration_s) : 0;
}

/// Each group of joints has a slot for rotation, translation and scale. One for each group of morphs follows.
constexpr size_t joint_slot(size_t group, Property property) { return 3 * group + static_cast<size_t>(property); }
constexpr size_t morph_slot(size_t group, size_t joint_count) { return 3 * groups_for(joint_count) + group; }
constexpr size_t slot_count(const ClipHeader& clip) {
  return morph_slot(groups_for(clip.morph_count), clip.joint_count);
}

/// Null for what stays at rest.
inline const Block* block_in(const ClipHeader& clip, size_t slot) noexcept {
  const uint32_t offset = clip.blocks.in(&clip).data()[slot];
  return offset == 0 ? nullptr : List<Block>{offset, 1}.in(&clip).data();
}

/// How many of `count` joints or morphs fall into a group.
constexpr size_t lanes_of(size_t group, size_t count) { return std::min(kGroupSize, count - group * kGroupSize); }

}  // namespace sinew::packed
