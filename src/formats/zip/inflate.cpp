// libdeflate is three times as fast as Beast, but is not packaged for WebAssembly.
#include "formats/zip/deflate.h"

#ifndef __wasm__
#include <libdeflate.h>
#endif

namespace sinew {

bool inflate_zlib(ByteView stream, std::span<uint8_t> out) {
#ifndef __wasm__
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (inflater) {
    return libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), out.data(), out.size(), nullptr) ==
           LIBDEFLATE_SUCCESS;
  }
#endif
  return inflate_zlib_with_beast(stream, out);
}

}  // namespace sinew
