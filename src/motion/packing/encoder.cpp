#include "motion/packing/encoder.h"

#include <algorithm>
#include <cmath>

namespace sinew::packing {
namespace {

using packed::Property;
namespace channel = packed::channel;

constexpr int kWordBits = 32;
constexpr double kHalfWord = 0x1p31;

// Fills the bits from `lowest_free_bit` up, so that the whole word, read as signed, is nearest to `base`.
uint32_t with_base(uint32_t low_bits, int lowest_free_bit, double base) {
  const auto step = static_cast<double>(uint32_t{1} << lowest_free_bit);
  const double steps = std::clamp(std::round((base - low_bits) / step), -kHalfWord / step, kHalfWord / step - 1);
  return low_bits | (static_cast<uint32_t>(static_cast<int32_t>(steps)) << lowest_free_bit);
}

// `low` and `high` are in the block's unit.
uint32_t describe(uint32_t word, int lowest_bit, int bits, double low, double high) {
  const double middle = (low + high) / 2;
  if (bits == 0) return with_base(word, channel::kShiftBit, middle);
  const auto shift = static_cast<uint32_t>(kWordBits - lowest_bit - bits);
  // Whatever lies below a key, it reaches to within half a step of both ends of its span.
  const double reach = kHalfWord * (1 - std::ldexp(1.0, -bits));
  uint32_t descriptor = 0;
  for (uint32_t code = 1; code < channel::kScaleCodes; ++code) {
    const uint32_t low_bits = word | (code << channel::kScaleBit) | (shift << channel::kShiftBit);
    if (channel::scale_of(low_bits) * reach < (high - low) / 2 && code + 1 < channel::kScaleCodes) continue;
    descriptor = with_base(low_bits, channel::kBaseBit, middle);
    const double base = static_cast<int32_t>(descriptor);
    if (channel::scale_of(low_bits) * reach >= std::max(high - base, base - low)) break;
  }
  return descriptor;
}

}  // namespace

float Encoding::Field::value_in(const uint32_t* row) const {
  const auto base = static_cast<float>(static_cast<int32_t>(*descriptor));
  if (plan.bits == 0) return base * unit;
  const auto key = static_cast<float>(static_cast<int32_t>(row[word] << channel::shift_of(*descriptor)));
  return (base + key * channel::scale_of(*descriptor)) * unit;
}

Encoding::Encoding(const Source& source, const Keys& keys, std::span<const ChannelPlan> plans) : source_(source) {
  for (size_t group = 0; group < packed::groups_for(source.joints().size()); ++group) {
    for (const Property property : packed::kJointProperties) add_block(group, property, plans);
  }
  for (size_t group = 0; group < packed::groups_for(source.morph_count()); ++group) {
    add_block(group, Property::kMorph, plans);
  }
  row_words_ = bits_in_word_.front() == 0 ? 0 : bits_in_word_.size();

  // A key must be chosen after those below it in its word, and after the one that it is scaled to.
  std::ranges::sort(fields_, {}, [](const Field& field) { return std::pair(!field.plan.leads, field.channel); });
  share_out_words();
  std::vector<const Field*> order;
  for (const Field& field : fields_) {
    if (field.plan.bits > 0 || field.plan.leads) order.push_back(&field);
  }
  rows_.resize(keys.frame_count() * row_words_);
  for (size_t frame = 0; frame < keys.frame_count() && row_words_ > 0; ++frame) encode_row(keys, frame, order);
}

void Encoding::add_block(size_t group, Property property, std::span<const ChannelPlan> plans) {
  const bool of_morphs = property == Property::kMorph;
  const size_t joints = source_.joints().size();
  const size_t lanes = packed::lanes_of(group, of_morphs ? source_.morph_count() : joints);
  std::vector<Field> fields;
  float farthest = 0;
  for (size_t plane = 0; plane < packed::plane_count(property); ++plane) {
    for (size_t item = group * packed::kGroupSize; item < group * packed::kGroupSize + lanes; ++item) {
      const size_t index = of_morphs ? joints * kJointChannels + item : channel_of(item, property) + plane;
      fields.push_back({.channel = index, .plan = plans[index]});
      farthest = std::max(farthest, plans[index].range.farthest());
    }
  }
  if (std::ranges::all_of(fields, [](const Field& field) { return field.plan.is_at_rest; })) return;

  constexpr float kHeadroom = 1.125f;
  constexpr float kLeastReach = 1e-12f;
  const bool is_rotation = property == Property::kRotation;
  const float unit = is_rotation ? packed::kRotationUnit : std::max(farthest, kLeastReach) * kHeadroom / 0x1p31f;
  packed::BlockData& data = blocks_.emplace_back(
      packed::BlockData{of_morphs ? packed::morph_slot(group, joints) : packed::joint_slot(group, property),
                        {.unit = unit},
                        std::vector<uint32_t>(fields.size())});
  for (size_t i = 0; i < fields.size(); ++i) {
    Field& field = fields[i];
    place_in_word(field);
    if (i % lanes == 0) data.block.first_words[i / lanes] = static_cast<uint16_t>(field.word);
    if (field.plan.bits > 0) data.block.keyed_lanes |= 1U << (i % lanes);
    data.channels[i] = static_cast<uint32_t>(field.word - data.block.first_words[i / lanes]);
    field.unit = unit;
    field.origin = is_rotation ? 0 : source_.rest()[field.channel];
    field.descriptor = &data.channels[i];
    fields_.push_back(field);
  }
}

void Encoding::place_in_word(Field& field) {
  if (bits_in_word_.back() + field.plan.bits > kWordBits) bits_in_word_.push_back(0);
  bits_in_word_.back() += field.plan.bits;
  field.word = bits_in_word_.size() - 1;
}

// Gives each word's spare bits to its keys, and then describes them.
void Encoding::share_out_words() {
  for (bool gave = true; gave;) {
    gave = false;
    for (Field& field : fields_) {
      const bool can_grow = field.plan.bits > 0 && field.plan.bits < kMostKeyBits && !field.plan.leads;
      if (!can_grow || bits_in_word_[field.word] == kWordBits) continue;
      ++field.plan.bits;
      ++bits_in_word_[field.word];
      gave = true;
    }
  }
  for (Field& field : fields_) {
    field.lowest_bit = kWordBits - bits_in_word_[field.word];
    bits_in_word_[field.word] -= field.plan.bits;
    *field.descriptor = describe(*field.descriptor, field.lowest_bit, field.plan.bits,
                                 static_cast<double>(field.plan.range.low) / field.unit,
                                 static_cast<double>(field.plan.range.high) / field.unit);
  }
}

void Encoding::encode_row(const Keys& keys, size_t frame, std::span<const Field* const> order) {
  uint32_t* row = &rows_[frame * row_words_];
  std::vector<float> stretches(source_.joints().size(), 1.0f);
  for (const Field* field : order) {
    const size_t joint = field->channel / kJointChannels;
    const bool is_rotation = joint < stretches.size() && field->channel % kJointChannels < 4;
    const float wanted = keys.at(field->channel, frame) * (is_rotation ? stretches[joint] : 1);
    if (const int bits = field->plan.bits; bits > 0) {
      const uint32_t descriptor = *field->descriptor;
      const double key = (static_cast<double>(wanted) / field->unit - static_cast<int32_t>(descriptor)) /
                         channel::scale_of(descriptor);
      const uint32_t shift = channel::shift_of(descriptor);
      row[field->word] = with_base(row[field->word] << shift, kWordBits - bits, key) >> shift;
    }
    if (field->plan.leads) stretches[joint] = field->value_in(row) / wanted;
  }
}

FlatPose Encoding::decode(const uint32_t* row) const {
  FlatPose pose = source_.rest();
  for (const Field& field : fields_) pose[field.channel] = field.origin + field.value_in(row);
  return pose;
}

}  // namespace sinew::packing
