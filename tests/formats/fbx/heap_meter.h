#pragma once

#include <cstddef>
#include <functional>

namespace sinew::test {

/// The most memory that `work` holds from `operator new` at any one time. It must start no thread.
size_t peak_heap_bytes(const std::function<void()>& work);

}  // namespace sinew::test
