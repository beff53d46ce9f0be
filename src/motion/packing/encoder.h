#pragma once

#include "motion/packing/bit_plan.h"

namespace sinew::packing {

/// A clip's blocks and rows, and the way back from a row to a pose.
class Encoding {
 public:
  Encoding(const Source& source, const Keys& keys, std::span<const ChannelPlan> plans);

  const std::vector<packed::BlockData>& blocks() const { return blocks_; }
  const std::vector<uint32_t>& rows() const { return rows_; }
  size_t row_words() const { return row_words_; }

  /// The pose that the runtime reads from a row.
  FlatPose decode(const uint32_t* row) const;

 private:
  // One channel that is stored.
  struct Field {
    size_t channel = 0;
    ChannelPlan plan;
    float unit = 0;
    float origin = 0;  // What the stored value is added to.
    size_t word = 0;
    int lowest_bit = 0;
    uint32_t* descriptor = nullptr;

    float value_in(const uint32_t* row) const;
  };

  void add_block(size_t group, packed::Property property, std::span<const ChannelPlan> plans);
  void place_in_word(Field& field);
  void share_out_words();
  void encode_row(const Keys& keys, size_t frame, std::span<const Field* const> order);

  const Source& source_;
  std::vector<packed::BlockData> blocks_;
  std::vector<Field> fields_;
  std::vector<int> bits_in_word_{0};
  size_t row_words_ = 0;
  std::vector<uint32_t> rows_;
};

}  // namespace sinew::packing
