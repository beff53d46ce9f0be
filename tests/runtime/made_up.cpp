#include "made_up.h"

#include "runtime/container.h"
#include "support/results.h"

namespace sinew::test {
namespace {

using packed::Property;

packed::CharacterData random_character(size_t joints, size_t morphs, size_t children, Dice& dice) {
  packed::CharacterData data;
  for (size_t joint = 0; joint < joints; ++joint) {
    const bool is_root = joint == 0 || (joint == 1 && children > 1);
    const int parent = is_root ? kNone : static_cast<int>((joint - 1) / children);
    data.joints.push_back({"joint " + std::to_string(joint), parent, static_cast<int>(joint), dice.transform()});
    data.palette.push_back({to_rows(to_affine(dice.transform())), dice.below(joints)});
  }
  data.skins.push_back({0, static_cast<uint32_t>(joints)});
  for (size_t morph = 0; morph < morphs; ++morph) {
    data.morph_names.push_back("morph " + std::to_string(morph));
    data.rest_morphs.push_back(dice.between(0, 1));
  }
  return data;
}

// Whatever bits a key has, it moves a channel by at most about a tenth of the block's reach.
uint32_t random_channel(float base, uint32_t word, bool is_keyed, Dice& dice) {
  const uint32_t scale = is_keyed ? 96 + dice.below(16) : 0;
  const auto high = static_cast<uint32_t>(static_cast<int32_t>(base * 0x1p15f));
  return word | (scale << 4U) | (dice.below(32) << 11U) | (high << 16U);
}

void add_random_block(size_t slot, Property property, size_t lanes, Dice& dice, packed::ClipData& clip) {
  if (dice.below(4) == 0) return;
  const bool is_rotation = property == Property::kRotation;
  // Whole vectors of any width are sometimes constant.
  const std::array<uint32_t, 5> patterns{0, 0x00F0, 0xFF00, 0xFFFF, dice.bits()};
  const uint32_t keyed_lanes = patterns[dice.below(patterns.size())] & ((1U << lanes) - 1);
  packed::BlockData data{slot, {is_rotation ? packed::kRotationUnit : 0.05f / 0x1p31f, keyed_lanes}};
  std::vector<std::array<float, 4>> bases;
  for (size_t lane = 0; lane < lanes; ++lane) {
    const Quat q = dice.rotation() * dice.between(0.7f, 0.9f);
    bases.push_back({q.x, q.y, q.z, q.w});
  }
  for (size_t plane = 0; plane < packed::plane_count(property); ++plane) {
    data.block.first_words[plane] = static_cast<uint16_t>(clip.header.row_words);
    uint32_t word = 0;
    for (size_t lane = 0; lane < lanes; ++lane) {
      if (lane > 0 && dice.below(slot % 2 == 0 ? 2 : 6) == 0) ++word;
      data.channels.push_back(random_channel(bases[lane][plane], word, ((keyed_lanes >> lane) & 1U) != 0, dice));
    }
    clip.header.row_words += word + 1;
  }
  clip.blocks.push_back(std::move(data));
}

}  // namespace

MadeUp::MadeUp(size_t joints, size_t morphs, size_t children)
    : dice_(static_cast<uint32_t>(joints * 31 + morphs)),
      data_(random_character(joints, morphs, children, dice_)),
      file_(packed::write_character(data_)),
      character_(must(PackedCharacter::load(file_))) {}

PackedClip MadeUp::add_clip(Timing timing) {
  const size_t joints = data_.joints.size();
  const size_t morphs = data_.rest_morphs.size();
  packed::ClipData clip{.header = {.signature = packed::signature_of(data_),
                                   .joint_count = static_cast<uint16_t>(joints),
                                   .morph_count = static_cast<uint16_t>(morphs),
                                   .duration_s = 2,
                                   .frame_count = timing == Timing::kOneFrame ? 1U : 7U},
                        .name = "clip " + std::to_string(clips_.size())};
  if (timing == Timing::kUneven) clip.times_s = {0, 0.1f, 0.75f, 1, 1, 1.9f, 2};
  for (size_t group = 0; group < packed::groups_for(joints); ++group) {
    for (const Property property : packed::kJointProperties) {
      add_random_block(packed::joint_slot(group, property), property, packed::lanes_of(group, joints), dice_, clip);
    }
  }
  for (size_t group = 0; group < packed::groups_for(morphs); ++group) {
    add_random_block(packed::morph_slot(group, joints), Property::kMorph, packed::lanes_of(group, morphs), dice_, clip);
  }
  clip.rows.resize(size_t{clip.header.frame_count} * clip.header.row_words);
  for (uint32_t& word : clip.rows) word = dice_.bits();

  MadeClip& made = clips_.emplace_back(MadeClip{clip, packed::seal(packed::kClipsMagic, packed::write_clip(clip))});
  return made.clip = must(PackedClip::load_all(made.file)).front();
}

const packed::ClipData& MadeUp::data_of(PackedClip clip) const {
  return std::ranges::find(clips_, clip, &MadeClip::clip)->data;
}

const JointMask* MadeUp::add_mask() {
  JointMask& mask = masks_.emplace_back(character_, 0.5f);
  for (size_t joint = 0; joint < data_.joints.size(); ++joint) mask.set(joint, dice_.between(-0.5f, 1.5f));
  return &mask;
}

}  // namespace sinew::test
