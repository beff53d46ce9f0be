// GIF89a with the NETSCAPE2.0 looping extension.
#include <algorithm>
#include <cmath>

#include "preview/palette.h"
#include "sinew/preview/picture.h"

namespace sinew {
namespace {

constexpr uint8_t kUnchanged = 255;  // The transparent index, which lets the last frame show through.

void put_u16(Bytes& out, size_t value) {
  out.insert(out.end(), {static_cast<uint8_t>(value), static_cast<uint8_t>(value >> 8U)});
}

/// LZW over 8-bit indices, with codes of 9 to 12 bits.
class LzwEncoder {
 public:
  explicit LzwEncoder(uint8_t first) : prefix_(first) { clear(); }

  /// Whether `index` would lengthen the current string, and so cost no code.
  bool continues(uint8_t index) const { return table_[slot_of(index)] != 0; }

  void add(uint8_t index) {
    uint32_t& entry = table_[slot_of(index)];
    if (entry != 0) {
      prefix_ = entry & kLastCode;
      return;
    }
    entry = key_of(index) << 12U | next_code_;
    put_prefix();
    if (next_code_ > kLastCode) clear();
    prefix_ = index;
  }

  Bytes finish() {
    put_prefix();
    put_code(kClearCode + 1);
    if (pending_count_ > 0) bytes_.push_back(static_cast<uint8_t>(pending_));
    return std::move(bytes_);
  }

 private:
  static constexpr uint32_t kClearCode = 256;
  static constexpr uint32_t kLastCode = 4095;
  static constexpr uint32_t kTableBits = 14;

  uint32_t key_of(uint8_t index) const { return prefix_ << 8U | index; }

  size_t slot_of(uint8_t index) const {
    size_t slot = key_of(index) * 2654435761U >> (32 - kTableBits);
    while (table_[slot] != 0 && table_[slot] >> 12U != key_of(index)) slot = (slot + 1) % (size_t{1} << kTableBits);
    return slot;
  }

  void put_code(uint32_t code) {
    pending_ |= code << pending_count_;
    for (pending_count_ += code_bits_; pending_count_ >= 8; pending_count_ -= 8, pending_ >>= 8U) {
      bytes_.push_back(static_cast<uint8_t>(pending_));
    }
  }

  void put_prefix() {
    put_code(prefix_);
    if (next_code_++ == 1U << code_bits_) ++code_bits_;
  }

  void clear() {
    put_code(kClearCode);
    table_.assign(size_t{1} << kTableBits, 0);
    next_code_ = kClearCode + 2;
    code_bits_ = 9;
  }

  std::vector<uint32_t> table_;  // Open addressing; an entry is a prefix, an index and their code.
  uint32_t prefix_;
  uint32_t next_code_ = 0;
  uint32_t code_bits_ = 9;
  uint32_t pending_ = 0;
  uint32_t pending_count_ = 0;
  Bytes bytes_;
};

struct Patch {
  size_t left = 0, top = 0, right = 1, bottom = 1;
};

// A frame that changes nothing still needs one pixel to carry its delay.
Patch changed_patch(ByteView now, ByteView before, size_t width) {
  if (before.empty()) return {0, 0, width, now.size() / width};
  Patch patch{width, now.size() / width, 0, 0};
  for (size_t i = 0; i < now.size(); ++i) {
    if (now[i] == before[i]) continue;
    const size_t x = i % width;
    patch = {std::min(patch.left, x), std::min(patch.top, i / width), std::max(patch.right, x + 1), i / width + 1};
  }
  return patch.right == 0 ? Patch{} : patch;
}

// An unchanged pixel may be written as itself or as transparent: whichever keeps a string going.
Bytes compress_patch(ByteView now, ByteView before, size_t width, Patch patch) {
  const size_t first = patch.top * width + patch.left;
  LzwEncoder encoder(now[first]);
  for (size_t y = patch.top; y < patch.bottom; ++y) {
    for (size_t i = std::max(first + 1, y * width + patch.left); i < y * width + patch.right; ++i) {
      const bool is_unchanged = !before.empty() && now[i] == before[i];
      const bool skips = is_unchanged && (encoder.continues(kUnchanged) || !encoder.continues(now[i]));
      encoder.add(skips ? kUnchanged : now[i]);
    }
  }
  return encoder.finish();
}

Bytes encode_frame(ByteView now, ByteView before, size_t width, size_t delay_cs) {
  constexpr uint8_t kKeepAndTransparent = 0x05;
  Bytes out{0x21, 0xF9, 4, kKeepAndTransparent};
  put_u16(out, delay_cs);
  out.insert(out.end(), {kUnchanged, 0, 0x2C});
  const Patch patch = changed_patch(now, before, width);
  for (const size_t value : {patch.left, patch.top, patch.right - patch.left, patch.bottom - patch.top}) {
    put_u16(out, value);
  }
  out.insert(out.end(), {0, 8});  // No palette of its own; eight bits an index.
  const Bytes codes = compress_patch(now, before, width, patch);
  for (size_t at = 0; at < codes.size(); at += 255) {
    const ByteView block = ByteView(codes).subspan(at, std::min<size_t>(255, codes.size() - at));
    out.push_back(static_cast<uint8_t>(block.size()));
    out.insert(out.end(), block.begin(), block.end());
  }
  out.push_back(0);
  return out;
}

Bytes encode_header(const Picture& first, std::vector<preview::PackedColor> palette) {
  constexpr uint8_t kHasPaletteOf256 = 0xF7;
  Bytes out = to_bytes("GIF89a");
  put_u16(out, first.width);
  put_u16(out, first.height);
  out.insert(out.end(), {kHasPaletteOf256, 0, 0});
  palette.resize(256);
  for (const preview::PackedColor color : palette) {
    for (const unsigned shift : {16U, 8U, 0U}) out.push_back(static_cast<uint8_t>(color >> shift));
  }
  const Bytes repeat = to_bytes("\x21\xFF\x0BNETSCAPE2.0\x03\x01");
  out.insert(out.end(), repeat.begin(), repeat.end());
  out.insert(out.end(), {0, 0, 0});  // For ever, and the end of the block.
  return out;
}

// Delays are whole hundredths of a second. Rounding each frame's start keeps errors from adding up.
size_t delay_cs_of(const Animation& animation, size_t frame) {
  const double step_cs = animation.duration_s * 100 / static_cast<double>(animation.frame_count);
  const auto start_cs = [&](size_t index) { return std::llround(step_cs * static_cast<double>(index)); };
  return static_cast<size_t>(std::clamp(start_cs(frame + 1) - start_cs(frame), 2LL, 65535LL));
}

}  // namespace

Result<Bytes> encode_gif(const Animation& animation, const ParallelFor& parallel_for, const Progress& progress) {
  constexpr size_t kPaletteFrames = 6;
  constexpr size_t kBatchFrames = 32;
  const size_t count = animation.frame_count;
  const size_t stride = (count + kPaletteFrames - 1) / kPaletteFrames;
  std::vector<Picture> samples((count + stride - 1) / stride);
  parallel_for(samples.size(), [&](size_t i) { samples[i] = animation.draw(i * stride); });
  const std::vector<preview::PackedColor> palette = preview::choose_palette(samples, kUnchanged);

  Bytes gif = encode_header(samples.front(), palette);
  std::vector<Bytes> indices(kBatchFrames + 1);  // The first holds the frame before the batch.
  for (size_t first = 0; first < count; first += kBatchFrames) {
    if (progress && !progress(first, count, "drawing")) {
      return fail({.code = ErrorCode::kCancelled, .cause = "the animation was cancelled"});
    }
    std::vector<Bytes> frames(std::min(kBatchFrames, count - first));
    parallel_for(frames.size(), [&](size_t i) {
      const size_t frame = first + i;
      indices[i + 1] =
          preview::to_indices(frame % stride == 0 ? samples[frame / stride] : animation.draw(frame), palette);
    });
    parallel_for(frames.size(), [&](size_t i) {
      frames[i] = encode_frame(indices[i + 1], indices[i], samples.front().width, delay_cs_of(animation, first + i));
    });
    for (const Bytes& frame : frames) gif.insert(gif.end(), frame.begin(), frame.end());
    std::swap(indices.front(), indices.back());
  }
  gif.push_back(0x3B);
  return gif;
}

}  // namespace sinew
