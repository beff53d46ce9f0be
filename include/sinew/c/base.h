// Results, errors and geometry. The rules for pointers are in sinew.h.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SINEW_API extern "C"
#else
#define SINEW_API extern
#endif

typedef int32_t sinew_result;
enum {
  SINEW_OK = 0,
  SINEW_MALFORMED_FILE = 1,    ///< The bytes break their format's rules.
  SINEW_UNSUPPORTED = 2,       ///< The input is sound, but uses something that Sinew does not read or write.
  SINEW_LIMIT_EXCEEDED = 3,    ///< The input is larger or deeper than Sinew accepts.
  SINEW_NOT_FOUND = 4,         ///< A file, clip, bone or name that is not there.
  SINEW_MISMATCH = 5,          ///< Sound inputs that do not suit each other.
  SINEW_INVALID_ARGUMENT = 6,  ///< The call itself is wrong.
  SINEW_INPUT_OUTPUT = 7,      ///< The disk or the network failed.
  SINEW_CANCELLED = 8,
  SINEW_OUT_OF_MEMORY = 9,
  SINEW_INTERNAL_FAULT = 10  ///< A bug in Sinew.
};

/// What went wrong, in fields. A warning is one of these whose result is SINEW_OK.
typedef struct sinew_error sinew_error;

SINEW_API sinew_result sinew_error_get_result(const sinew_error* error);
/// Each of these four may be empty. They can hold any text from a file, control characters too.
SINEW_API const char* sinew_error_get_file(const sinew_error* error);
SINEW_API const char* sinew_error_get_place(const sinew_error* error);
SINEW_API const char* sinew_error_get_cause(const sinew_error* error);
SINEW_API const char* sinew_error_get_remedy(const sinew_error* error);
/// All four as the `sinew` program prints them, and safe for a terminal.
SINEW_API const char* sinew_error_get_message(const sinew_error* error);
SINEW_API void sinew_error_free(sinew_error* error);

/// Such as "0.1.0".
SINEW_API const char* sinew_version_get(void);
/// The instruction set that the kernels use on this machine, such as "AVX2", "NEON" or "WASM".
SINEW_API const char* sinew_simd_get_name(void);

typedef struct sinew_vec3 {
  float x, y, z;
} sinew_vec3;

typedef struct sinew_quat {
  float x, y, z, w;
} sinew_quat;

/// Scales, then rotates, then translates.
typedef struct sinew_transform {
  sinew_vec3 translation;
  sinew_quat rotation;
  sinew_vec3 scale;
} sinew_transform;

/// The top three rows of a 4x4 matrix, as a shader takes them: each row ends with a translation.
typedef struct sinew_matrix {
  float rows[3][4];
} sinew_matrix;
