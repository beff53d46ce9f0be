#include "sinew/runtime/clip.h"

#include <algorithm>
#include <cmath>

#include "runtime/container.h"
#include "runtime/fit.h"
#include "runtime/frames.h"

namespace sinew {
namespace {

using packed::Block;
using packed::ClipHeader;
using packed::Property;

// With room after it, since the rows of a clip are loaded even if they are empty.
constexpr struct {
  ClipHeader header;
  std::array<uint8_t, packed::kTailBytes> tail{};
} kRestClip;

// A vector of any width finds its keys among as many words, starting at that of its first lane.
bool words_are_in_reach(std::span<const uint32_t> plane, size_t first_word, size_t row_words) {
  uint32_t last = 0;
  for (size_t lane = 0; lane < plane.size(); ++lane) {
    const uint32_t word = plane[lane] & packed::channel::kWordMask;
    if (word < last || word > last + (lane == 0 ? 0 : 1)) return false;
    last = word;
  }
  return first_word + last < std::max<size_t>(row_words, 1);
}

bool block_is_sound(const ClipHeader& clip, size_t slot, Property property, size_t lanes) {
  constexpr float kMostUnit = 1;  // Values of up to 2^31, whose products stay finite.
  const uint32_t offset = clip.blocks.in(&clip)[slot];
  if (offset == 0) return true;
  const size_t words = sizeof(Block) / sizeof(uint32_t) + packed::plane_count(property) * lanes;
  if (!packed::fits<uint32_t>({offset, static_cast<uint32_t>(words)}, clip.size)) return false;
  const Block& block = *packed::block_in(clip, slot);
  uint32_t keyed_lanes = 0;
  for (size_t plane = 0; plane < packed::plane_count(property); ++plane) {
    const std::span channels(block.channels() + plane * lanes, lanes);
    if (!words_are_in_reach(channels, block.first_words[plane], clip.row_words)) return false;
    for (size_t lane = 0; lane < lanes; ++lane) {
      if (packed::channel::is_keyed(channels[lane])) keyed_lanes |= 1U << lane;
    }
  }
  return keyed_lanes == block.keyed_lanes &&
         (property == Property::kRotation ? block.unit == packed::kRotationUnit
                                          : block.unit >= 0 && block.unit <= kMostUnit);
}

bool blocks_are_sound(const ClipHeader& clip) {
  if (clip.blocks.count != packed::slot_count(clip)) return false;
  for (size_t group = 0; group < packed::groups_for(clip.joint_count); ++group) {
    const size_t lanes = packed::lanes_of(group, clip.joint_count);
    for (const Property property : packed::kJointProperties) {
      if (!block_is_sound(clip, packed::joint_slot(group, property), property, lanes)) return false;
    }
  }
  for (size_t group = 0; group < packed::groups_for(clip.morph_count); ++group) {
    const size_t lanes = packed::lanes_of(group, clip.morph_count);
    if (!block_is_sound(clip, packed::morph_slot(group, clip.joint_count), Property::kMorph, lanes)) return false;
  }
  return true;
}

bool times_are_sound(const ClipHeader& clip) {
  if (!std::isfinite(clip.duration_s) || clip.duration_s < 0) return false;
  if (clip.frame_count > 1 && clip.duration_s < packed::kShortestDurationS) return false;
  if (std::bit_cast<double>(clip.rate) != packed::rate_of(clip)) return false;
  const std::span<const float> times_s = clip.times_s.in(&clip);
  return times_s.empty() || (times_s.size() == clip.frame_count && packed::all_finite(times_s) &&
                             times_s.front() == 0 && std::ranges::is_sorted(times_s));
}

// What is wrong with the clip that starts `bytes`, or null.
const char* clip_fault(ByteView bytes) {
  using packed::fits;
  if (bytes.size() < sizeof(ClipHeader)) return "its header is cut short";
  const auto& clip = *reinterpret_cast<const ClipHeader*>(bytes.data());
  if (clip.size < sizeof(ClipHeader) || clip.size > bytes.size() || clip.size % 4 != 0) return "its size is wrong";
  if (!fits(clip.name, clip.size) || !fits(clip.times_s, clip.size) || !fits(clip.blocks, clip.size) ||
      !fits(clip.rows, clip.size) || !fits(clip.source, clip.size)) {
    return "a list lies outside it";
  }
  const bool is_humanoid = clip.source.count != 0;
  if (clip.joint_count == 0 || clip.joint_count > kMostJoints || clip.morph_count > kMostMorphs ||
      (is_humanoid && (clip.joint_count != kBoneCount || clip.morph_count != 0))) {
    return "its number of joints or morphs is out of range";
  }
  if (clip.frame_count == 0 || clip.frame_count > packed::kMostFrames ||
      clip.row_words > packed::most_row_words(clip.joint_count, clip.morph_count) ||
      clip.rows.count != uint64_t{clip.frame_count} * clip.row_words) {
    return "its keys do not match its number of frames";
  }
  if (is_humanoid && !packed::is_sound(clip.source.in(&clip).front())) return "its source's proportions are invalid";
  if (!times_are_sound(clip)) return "its times or its rate are invalid";
  if (!blocks_are_sound(clip)) return "its channels are invalid";
  return nullptr;
}

}  // namespace

PackedClip::PackedClip() noexcept : header_(&kRestClip.header) {}

Result<std::vector<PackedClip>> PackedClip::load_all(ByteView bytes, std::string_view file) {
  SINEW_TRY(ByteView rest, packed::unseal(packed::kClipsMagic, bytes, file));
  std::vector<PackedClip> clips;
  while (!rest.empty()) {
    if (const char* fault = clip_fault(rest)) {
      return packed::malformed(file, "clip " + std::to_string(clips.size() + 1), fault);
    }
    clips.push_back(PackedClip(reinterpret_cast<const ClipHeader*>(rest.data())));
    rest = rest.subspan(clips.back().header().size);
  }
  return clips;
}

std::string_view PackedClip::name() const noexcept { return packed::text_in(header_, header_->name); }

float PackedClip::duration_s() const noexcept { return header_->duration_s; }

bool PackedClip::loops() const noexcept { return (header_->flags & packed::kLoopFlag) != 0; }

bool PackedClip::is_humanoid() const noexcept { return header_->source.count != 0; }

float PackedClip::wrap(float time_s) const noexcept {
  const float length_s = duration_s();
  if (loops() && length_s > 0 && std::isfinite(time_s) && (time_s < 0 || time_s >= length_s)) {
    time_s = std::fmod(time_s, length_s);
    if (time_s < 0) time_s += length_s;
  }
  return packed::clamp_from_zero(time_s, length_s);
}

bool PackedClip::suits(PackedCharacter character) const noexcept {
  if (is_humanoid()) return character.is_humanoid();
  return header_->joint_count == 0 || packed::is_made_for(*header_, character.header());
}

Status check_suits(PackedClip clip, PackedCharacter character) {
  if (clip.suits(character)) return {};
  Error error{.code = ErrorCode::kMismatch, .place = "clip \"" + std::string(clip.name()) + '"'};
  if (clip.is_humanoid()) {
    error.cause = "the clip is in the humanoid form, but the character is no humanoid";
    error.remedy = "See `sinew rig map` for the character's bones, and pack it again";
  } else {
    error.cause = "the clip was packed for another skeleton (" + std::to_string(clip.header().joint_count) +
                  " joints, where the character has " + std::to_string(character.joint_count()) + ")";
    error.remedy = "Pack both from one file, or pack the clip with --humanoid";
  }
  return fail(std::move(error));
}

}  // namespace sinew
