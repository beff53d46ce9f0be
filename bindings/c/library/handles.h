#pragma once

#include <deque>
#include <memory>

#include "bindings/c/runtime/call.h"
#include "pipeline/retarget/inputs.h"
#include "sinew/c/asset.h"

struct sinew_buffer {
  sinew::Bytes value;
};

struct sinew_host {
  sinew::Host value;
};

struct sinew_asset {
  sinew::Host host;
  std::unique_ptr<sinew::LoadedModel> model;
  std::deque<sinew_error> warnings;  ///< The caller may hold a pointer to one while more are added.
};

namespace sinew::c {

/// Adds those that the asset does not have yet.
void add_warnings(sinew_asset& asset, const Warnings& warnings);

}  // namespace sinew::c
