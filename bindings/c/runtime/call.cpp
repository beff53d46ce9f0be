#include "bindings/c/runtime/call.h"

#include <new>

#include "sinew/core/version.h"
#include "sinew/runtime/blend.h"

namespace sinew::c {
namespace {

sinew_result status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::kMalformedFile:
      return SINEW_MALFORMED_FILE;
    case ErrorCode::kUnsupported:
      return SINEW_UNSUPPORTED;
    case ErrorCode::kLimitExceeded:
      return SINEW_LIMIT_EXCEEDED;
    case ErrorCode::kNotFound:
    case ErrorCode::kNotArrived:
      return SINEW_NOT_FOUND;
    case ErrorCode::kMismatch:
      return SINEW_MISMATCH;
    case ErrorCode::kInvalidArgument:
      return SINEW_INVALID_ARGUMENT;
    case ErrorCode::kInputOutput:
      return SINEW_INPUT_OUTPUT;
    case ErrorCode::kCancelled:
      return SINEW_CANCELLED;
  }
  return SINEW_INTERNAL_FAULT;
}

sinew_error describe(sinew_result status, const Warning& fields) { return {status, fields, to_string(fields)}; }

// Made beforehand, as there may be no room for it when it is needed. It is never freed.
sinew_error out_of_memory =
    describe(SINEW_OUT_OF_MEMORY, {.cause = "there is not enough memory", .remedy = "Free some, or use smaller files"});

sinew_result store(sinew_result status, const Warning& fields, sinew_error** out) {
  if (out != nullptr) *out = new sinew_error(describe(status, fields));
  return status;
}

// Lets only `std::bad_alloc` out.
sinew_result store_fault(sinew_error** out) {
  Warning fields{.cause = "Sinew failed within", .remedy = "Report this, with the files that caused it"};
  try {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& exception) {
    fields.cause += std::string(": ") + exception.what();
  } catch (...) {
    fields.cause += ", for no known reason";
  }
  return store(SINEW_INTERNAL_FAULT, fields, out);
}

}  // namespace

sinew_result hand_over(const Error& error, sinew_error** out) {
  return store(status_of(error.code), {error.file, error.place, error.cause, error.remedy}, out);
}

sinew_result hand_over_exception(sinew_error** out) noexcept {
  try {
    return store_fault(out);
  } catch (...) {
    if (out != nullptr) *out = &out_of_memory;
    return SINEW_OUT_OF_MEMORY;
  }
}

tl::unexpected<Error> wrong_argument(std::string_view parameter, std::string cause, std::string remedy) {
  return fail({.code = ErrorCode::kInvalidArgument,
               .place = "parameter `" + std::string(parameter) + "`",
               .cause = std::move(cause),
               .remedy = std::move(remedy)});
}

Status require(std::initializer_list<Argument> arguments) {
  for (const Argument& argument : arguments) {
    if (argument.pointer == nullptr)
      return wrong_argument(argument.name, "it is NULL", "Check the call that was to give it a value");
  }
  return {};
}

}  // namespace sinew::c

sinew_result sinew_error_get_result(const sinew_error* error) { return error ? error->status : SINEW_OK; }
const char* sinew_error_get_file(const sinew_error* error) { return error ? error->fields.file.c_str() : nullptr; }
const char* sinew_error_get_place(const sinew_error* error) { return error ? error->fields.place.c_str() : nullptr; }
const char* sinew_error_get_cause(const sinew_error* error) { return error ? error->fields.cause.c_str() : nullptr; }
const char* sinew_error_get_remedy(const sinew_error* error) { return error ? error->fields.remedy.c_str() : nullptr; }
const char* sinew_error_get_message(const sinew_error* error) { return error ? error->message.c_str() : nullptr; }

void sinew_error_free(sinew_error* error) {
  if (error != &sinew::c::out_of_memory) delete error;
}

// Both are views of string literals, and so end with a zero.
// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage)
const char* sinew_version_get() { return sinew::kVersion.data(); }
const char* sinew_simd_get_name() { return sinew::simd_target_name().data(); }
// NOLINTEND(bugprone-suspicious-stringview-data-usage)
