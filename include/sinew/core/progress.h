#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

namespace sinew {

/// Told how far a long job has come, by one thread at a time. Returning false cancels the job.
/// `total` is 0 while it is unknown. May be empty.
using Progress = std::function<bool(uint64_t done, uint64_t total, std::string_view doing)>;

/// Calls `work` once for each index below `count`, on any threads, and returns when all are done.
/// `work` may start a loop of its own.
using ParallelFor = std::function<void(size_t count, const std::function<void(size_t)>& work)>;

inline void serial_for(size_t count, const std::function<void(size_t)>& work) {
  for (size_t i = 0; i < count; ++i) work(i);
}

}  // namespace sinew
