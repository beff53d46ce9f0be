#include "formats/fbx/heap_meter.h"

#include <malloc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

thread_local int64_t held_bytes = 0;
thread_local int64_t most_held_bytes = 0;

}  // namespace

void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  void* block = std::malloc(std::max<size_t>(size, 1));
  held_bytes += static_cast<int64_t>(malloc_usable_size(block));
  most_held_bytes = std::max(most_held_bytes, held_bytes);
  return block;
}

void* operator new(size_t size) {
  void* block = operator new(size, std::nothrow);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void operator delete(void* block) noexcept {
  held_bytes -= static_cast<int64_t>(malloc_usable_size(block));
  std::free(block);
}

void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }

size_t sinew::test::peak_heap_bytes(const std::function<void()>& work) {
  held_bytes = most_held_bytes = 0;
  work();
  return static_cast<size_t>(most_held_bytes);
}
