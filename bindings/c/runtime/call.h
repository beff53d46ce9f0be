#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <type_traits>

#include "sinew/c/base.h"
#include "sinew/core/result.h"

struct sinew_error {
  sinew_result status = SINEW_OK;
  sinew::Warning fields;
  std::string message;
};

// What every function of the C interface does at its edge.
namespace sinew::c {

/// Stores the error, if `out` is not null, and gives its status.
sinew_result hand_over(const Error& error, sinew_error** out);

/// The same for the exception that is being handled.
sinew_result hand_over_exception(sinew_error** out) noexcept;

/// Runs `work`, which gives a `Status`, and lets no exception out.
template <typename Work>
sinew_result guarded(sinew_error** error, const Work& work) noexcept {
  if (error != nullptr) *error = nullptr;
  try {
    const Status status = work();
    return status ? SINEW_OK : hand_over(status.error(), error);
  } catch (...) {
    return hand_over_exception(error);
  }
}

/// An error that blames a parameter of the call.
tl::unexpected<Error> wrong_argument(std::string_view parameter, std::string cause, std::string remedy);

struct Argument {
  std::string_view name;
  const void* pointer = nullptr;
};

/// Refuses the first that is null.
Status require(std::initializer_list<Argument> arguments);

/// Makes a handle of what `make` gives, which is a `Result<Handle>`.
template <typename Handle, typename Make>
sinew_result create(Handle** out, sinew_error** error, const Make& make) noexcept {
  return guarded(error, [&]() -> Status {
    SINEW_CHECK(require({{"out", static_cast<const void*>(out)}}));
    *out = nullptr;
    SINEW_TRY(Handle handle, make());
    *out = std::make_unique<Handle>(std::move(handle)).release();
    return {};
  });
}

/// The caller's array as that of the C++ type with the same layout. Null gives an empty one.
template <typename Twin, typename Plain>
std::span<Twin> span_of(Plain* items, size_t count) noexcept {
  static_assert(sizeof(Twin) == sizeof(Plain) && alignof(Twin) == alignof(Plain) && std::is_standard_layout_v<Twin>);
  return {reinterpret_cast<Twin*>(items), items != nullptr ? count : 0};
}

/// Whether an array that should have items is null.
inline bool is_missing(const void* items, size_t count) noexcept { return items == nullptr && count > 0; }

}  // namespace sinew::c
