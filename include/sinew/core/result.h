#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>
#include <utility>
#include <vector>

namespace sinew {

enum class ErrorCode : uint8_t {
  kMalformedFile,    ///< The bytes break their format's rules.
  kUnsupported,      ///< The input is sound, but uses something that Sinew does not read or write.
  kLimitExceeded,    ///< See `Limits`.
  kNotFound,         ///< A file, clip, bone or name that is not there.
  kMismatch,         ///< Sound inputs that do not suit each other, such as a clip for another skeleton.
  kInvalidArgument,  ///< The request itself is wrong.
  kInputOutput,      ///< The disk or the network failed.
  kCancelled,
  kNotArrived,  ///< A shared scene lists a file whose bytes are still on their way. Try again when they have come.
};

/// What went wrong, in fields, so that every shell shows the same thing.
struct Error {
  ErrorCode code = ErrorCode::kMalformedFile;
  std::string file;
  std::string place;   ///< Such as "line 12" or "accessors[3]". Empty where the whole file is meant.
  std::string cause;   ///< Lower case, with no full stop.
  std::string remedy;  ///< A sentence with no full stop.
};

/// Something that the user should know about work that was done all the same.
struct Warning {
  std::string file;
  std::string place;
  std::string cause;
  std::string remedy;
  friend bool operator==(const Warning&, const Warning&) = default;
};

using Warnings = std::vector<Warning>;

template <typename T>
using Result = tl::expected<T, Error>;

/// The result of work that gives no value. `return {};` is success.
using Status = Result<void>;

inline tl::unexpected<Error> fail(Error error) { return tl::unexpected<Error>(std::move(error)); }

/// "file: place: cause." and the remedy on a second line, made `printable`.
std::string to_string(const Error& error);
std::string to_string(const Warning& warning);

}  // namespace sinew

#define SINEW_JOIN_INNER(a, b) a##b
#define SINEW_JOIN(a, b) SINEW_JOIN_INNER(a, b)

/// `SINEW_TRY(const Asset model, read_asset(...));` binds the value or returns the error.
#define SINEW_TRY(target, ...)                                                                                      \
  auto SINEW_JOIN(sinew_try_, __LINE__) = (__VA_ARGS__);                                                            \
  if (!SINEW_JOIN(sinew_try_, __LINE__)) return ::sinew::fail(std::move(SINEW_JOIN(sinew_try_, __LINE__).error())); \
  target = std::move(*SINEW_JOIN(sinew_try_, __LINE__))

/// Returns the error of a `Status` or `Result`, if it holds one.
#define SINEW_CHECK(...) \
  if (auto sinew_status = (__VA_ARGS__); !sinew_status) return ::sinew::fail(std::move(sinew_status.error()))
