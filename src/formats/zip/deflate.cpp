#include "formats/zip/deflate.h"

#include <algorithm>
#include <boost/beast/zlib/deflate_stream.hpp>
#include <boost/beast/zlib/inflate_stream.hpp>
#include <boost/crc.hpp>
#include <optional>

namespace sinew {
namespace {

namespace zlib = boost::beast::zlib;

constexpr size_t kZlibHeaderSize = 2;
constexpr size_t kAdlerSize = 4;

uint32_t adler32(ByteView bytes) {
  constexpr uint32_t kModulus = 65521;
  constexpr size_t kLongestRun = 5552;  // The most bytes that cannot overflow the sums.
  uint32_t low = 1;
  uint32_t high = 0;
  for (size_t start = 0; start < bytes.size(); start += kLongestRun) {
    for (const uint8_t byte : bytes.subspan(start, std::min(kLongestRun, bytes.size() - start))) {
      low += byte;
      high += low;
    }
    low %= kModulus;
    high %= kModulus;
  }
  return high << 16U | low;
}

bool has_zlib_header(ByteView stream) {
  constexpr unsigned kDeflateMethod = 8;
  constexpr unsigned kNeedsDictionary = 0x20;
  return stream.size() > kZlibHeaderSize + kAdlerSize && (stream[0] & 0x8FU) == kDeflateMethod &&
         (stream[1] & kNeedsDictionary) == 0 && (stream[0] * 256U + stream[1]) % 31 == 0;
}

void append_deflated(ByteView bytes, int level, Bytes& out) {
  constexpr int kWindowBits = 15;
  constexpr int kMemoryLevel = 8;
  zlib::deflate_stream deflater;
  deflater.reset(std::clamp(level, 1, 9), kWindowBits, kMemoryLevel, zlib::Strategy::normal);
  const size_t start = out.size();
  out.resize(start + zlib::deflate_upper_bound(bytes.size()));
  zlib::z_params io;
  io.next_in = bytes.data();
  io.avail_in = bytes.size();
  io.next_out = out.data() + start;
  io.avail_out = out.size() - start;
  boost::beast::error_code outcome;  // With room for the upper bound, it is always "end of stream".
  deflater.write(io, zlib::Flush::finish, outcome);
  out.resize(start + io.total_out);
}

// Gives the bytes that follow the stream. Beast looks a whole code ahead, so it stalls on a stream
// that ends with its last code: it is given those too, and what it took early is counted back.
std::optional<ByteView> inflate_front(ByteView body, std::span<uint8_t> out) {
  zlib::z_params io;
  io.next_in = body.data();
  io.avail_in = body.size();
  io.next_out = out.data();
  io.avail_out = out.size();
  boost::beast::error_code outcome;
  zlib::inflate_stream().write(io, zlib::Flush::finish, outcome);
  if (outcome != zlib::error::end_of_stream || io.avail_out != 0) return std::nullopt;

  const auto unused_bits = static_cast<size_t>(io.data_type % 64);
  return body.subspan(io.total_in - unused_bits / 8);
}

}  // namespace

bool inflate_raw(ByteView bytes, std::span<uint8_t> out) { return inflate_front(bytes, out).has_value(); }

bool inflate_zlib_with_beast(ByteView stream, std::span<uint8_t> out) {
  if (!has_zlib_header(stream)) return false;
  const ByteView trailer = inflate_front(stream.subspan(kZlibHeaderSize), out).value_or(ByteView());
  if (trailer.size() < kAdlerSize) return false;
  uint32_t checksum = 0;
  for (const uint8_t byte : trailer.first(kAdlerSize)) checksum = checksum << 8U | byte;
  return checksum == adler32(out);
}

Bytes deflate_zlib(ByteView bytes, int level) {
  Bytes stream{0x78, 0x9C};
  append_deflated(bytes, level, stream);
  const uint32_t checksum = adler32(bytes);
  for (const unsigned shift : {24U, 16U, 8U, 0U}) stream.push_back(static_cast<uint8_t>(checksum >> shift));
  return stream;
}

Bytes deflate_raw(ByteView bytes, int level) {
  Bytes stream;
  append_deflated(bytes, level, stream);
  return stream;
}

uint32_t crc32(ByteView bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

}  // namespace sinew
