#include "formats/fbx/new_record.h"

#include <algorithm>
#include <array>
#include <bit>

#include "formats/fbx/record.h"
#include "formats/zip/deflate.h"

namespace sinew::fbx {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

constexpr size_t kNullRecordSize = 13;

using Signature = std::array<uint8_t, 16>;
constexpr std::string_view kCreationTime = "1970-01-01 10:00:00:000";
constexpr Signature kFileId{0x28, 0xb3, 0x2a, 0xeb, 0xb6, 0x24, 0xcc, 0xc2,
                            0xbf, 0xc8, 0xb0, 0x2a, 0xa9, 0x2b, 0xfc, 0xf1};
constexpr Signature kFooterId{0xfa, 0xbc, 0xab, 0x09, 0xd0, 0xc8, 0xd4, 0x66,
                              0xb1, 0x76, 0xfb, 0x83, 0x1c, 0xf7, 0x26, 0x7e};
constexpr Signature kFileEnd{0xf8, 0x5a, 0x8c, 0x6a, 0xde, 0xf5, 0xd9, 0x7e,
                             0xec, 0xe9, 0x0c, 0xe3, 0x75, 0x8f, 0x29, 0x0b};

void put_bytes(Bytes& out, ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

template <typename T>
void put_number(Bytes& out, T number) {
  put_bytes(out, std::bit_cast<std::array<uint8_t, sizeof(T)>>(number));
}

void put_size(Bytes& out, size_t size) { put_number(out, static_cast<uint32_t>(size)); }

void put_zeros(Bytes& out, size_t count) { out.resize(out.size() + count); }

}  // namespace

void NewRecord::begin_value(char type) {
  ++value_count_;
  values_.push_back(static_cast<uint8_t>(type));
}

void NewRecord::append(char letter) {
  begin_value('C');
  put_number(values_, letter);
}

void NewRecord::append(int32_t number) {
  begin_value('I');
  put_number(values_, number);
}

void NewRecord::append(int64_t number) {
  begin_value('L');
  put_number(values_, number);
}

void NewRecord::append(double number) {
  begin_value('D');
  put_number(values_, number);
}

void NewRecord::append(std::string_view text) {
  begin_value('S');
  put_size(values_, text.size());
  put_bytes(values_, as_bytes(text));
}

void NewRecord::append(ByteView raw) {
  begin_value('R');
  put_size(values_, raw.size());
  put_bytes(values_, raw);
}

template <typename T>
void NewRecord::append_array(char type, const std::vector<T>& numbers) {
  constexpr size_t kWorthPacking = 256;
  constexpr int kFastLevel = 1;  // Higher levels gain little on floating-point numbers.
  const ByteView plain(reinterpret_cast<const uint8_t*>(numbers.data()), numbers.size() * sizeof(T));
  const Bytes packed = plain.size() >= kWorthPacking ? deflate_zlib(plain, kFastLevel) : Bytes();
  const ByteView stored = packed.empty() ? plain : packed;
  begin_value(type);
  put_size(values_, numbers.size());
  put_size(values_, packed.empty() ? 0 : 1);
  put_size(values_, stored.size());
  put_bytes(values_, stored);
}

void NewRecord::append(const std::vector<int32_t>& numbers) { append_array('i', numbers); }
void NewRecord::append(const std::vector<int64_t>& numbers) { append_array('l', numbers); }
void NewRecord::append(const std::vector<float>& numbers) { append_array('f', numbers); }
void NewRecord::append(const std::vector<double>& numbers) { append_array('d', numbers); }

void NewRecord::write_children(Bytes& out) const {
  for (const NewRecord& child : children_) {
    const size_t start = out.size();
    put_size(out, 0);
    put_size(out, child.value_count_);
    put_size(out, child.values_.size());
    put_number(out, static_cast<uint8_t>(child.name_.size()));
    put_bytes(out, as_bytes(child.name_));
    put_bytes(out, child.values_);
    child.write_children(out);
    // The SDK expects a closing null record in exactly these cases.
    const bool is_bare = child.value_count_ == 0 && &child != &children_.back();
    if (!child.children_.empty() || is_bare || child.name_ == "AnimationStack" || child.name_ == "AnimationLayer") {
      put_zeros(out, kNullRecordSize);
    }
    std::ranges::copy(std::bit_cast<std::array<uint8_t, 4>>(static_cast<uint32_t>(out.size())), &out[start]);
  }
}

std::optional<Bytes> NewRecord::to_file() const {
  Bytes out = to_bytes(kBinaryMagic);
  put_zeros(out, 1);
  put_number(out, kWrittenVersion);
  write_children(out);
  put_zeros(out, kNullRecordSize);

  put_bytes(out, kFooterId);
  put_zeros(out, 4);
  put_zeros(out, 16 - out.size() % 16);
  put_number(out, kWrittenVersion);
  put_zeros(out, 120);
  put_bytes(out, kFileEnd);
  if (out.size() > UINT32_MAX) return std::nullopt;
  return out;
}

void add_file_identity(NewRecord& root) {
  root.add("FileId", ByteView(kFileId));
  root.add("CreationTime", kCreationTime);
}

}  // namespace sinew::fbx
