// Sinew's C interface, for C99 and for any language that can call it. docs/embedding.md is the guide.
//
// These rules hold unless a function says otherwise:
// - A handle is made by a function with an `out` parameter, which is set to NULL on failure. It is
//   released by its `_free` function, which also takes NULL. Handles may be freed in any order.
// - `error` may be NULL. If not, `*error` is set: to NULL on success, or else to an error that the
//   caller frees.
// - No other pointer may be NULL, except that of an array whose count is 0. Given NULL or an index
//   out of range, a function does nothing and returns SINEW_INVALID_ARGUMENT, 0, -1 or NULL.
// - Text is UTF-8 and ends with a zero. A pointer that a handle gives out lives as long as it does.
// - Any number of threads may use a handle that is passed as `const`. One at a time may use any other.
// - No C++ exception leaves a function.
// - Lengths are in metres, with +Y up. Space is right-handed, and a character faces +Z.
#pragma once

// In Sinew::Runtime.
#include "sinew/c/base.h"
#include "sinew/c/character.h"
#include "sinew/c/crowd.h"
#include "sinew/c/graph.h"
#include "sinew/c/ik.h"
#include "sinew/c/life.h"
#include "sinew/c/mesh.h"
#include "sinew/c/pose.h"

// In Sinew::Sinew.
#include "sinew/c/asset.h"
#include "sinew/c/asset_graph.h"
#include "sinew/c/bake.h"
