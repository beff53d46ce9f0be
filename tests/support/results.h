#pragma once

#include <stdexcept>
#include <type_traits>

#include "sinew/core/result.h"

namespace sinew::test {

/// The value. An error fails the test with its message.
template <typename T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(to_string(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// The error. A value fails the test.
template <typename T>
Error error_of(const Result<T>& result) {
  if (result) throw std::runtime_error("an error was expected");
  return result.error();
}

}  // namespace sinew::test
