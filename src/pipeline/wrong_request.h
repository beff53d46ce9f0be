#pragma once

#include "sinew/core/result.h"

namespace sinew {

/// An error in the request itself. `subject` is the option or the file that is wrong, and may be empty.
inline tl::unexpected<Error> wrong_request(std::string subject, std::string cause, std::string remedy) {
  Error error{.code = ErrorCode::kInvalidArgument, .cause = std::move(cause), .remedy = std::move(remedy)};
  (subject.starts_with("--") ? error.place : error.file) = std::move(subject);
  return fail(std::move(error));
}

inline tl::unexpected<Error> format_conflict(const std::string& output, const std::string& format) {
  return wrong_request(output, "its extension does not go with the format " + format,
                       "Leave out --format, change the extension, or end a folder's name with a slash");
}

}  // namespace sinew
