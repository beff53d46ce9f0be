#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "sinew.h"

namespace sinew::test {

template <typename Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

/// What a function that makes a handle gives. An error fails the test with its message.
template <typename Handle, typename Function, typename... Arguments>
Owned<Handle> made(void (*release)(Handle*), Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  sinew_error* error = nullptr;
  const sinew_result status = function(arguments..., &handle, &error);
  const Owned<sinew_error> owned(error, sinew_error_free);
  if (status != SINEW_OK) throw std::runtime_error(sinew_error_get_message(error));
  return {handle, release};
}

/// The error of a call whose last parameter is `error`. Success fails the test.
template <typename Function, typename... Arguments>
Owned<sinew_error> refusal(Function function, const Arguments&... arguments) {
  sinew_error* error = nullptr;
  const sinew_result status = function(arguments..., &error);
  if (error == nullptr) throw std::runtime_error("an error was expected");
  EXPECT_EQ(status, sinew_error_get_result(error));
  EXPECT_STRNE(sinew_error_get_remedy(error), "");
  return {error, sinew_error_free};
}

inline Owned<sinew_host> new_host() { return made(sinew_host_free, sinew_host_create); }

/// Its host is freed at once, which an asset must not mind.
inline Owned<sinew_asset> open_asset(const std::string& path) {
  return made(sinew_asset_free, sinew_asset_load, new_host().get(), path.c_str());
}

/// A BVH of one bone with two frames, whatever its header says.
inline Owned<sinew_asset> read_stick(int declared_frames) {
  const std::string text =
      "HIERARCHY\nROOT Stick\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 1 "
      "0\n}\n}\n"
      "MOTION\nFrames: " +
      std::to_string(declared_frames) + "\nFrame Time: 0.1\n0 0 0\n10 0 0\n";
  return made(sinew_asset_free, sinew_asset_read, new_host().get(), text.data(), text.size(), "stick.bvh");
}

inline std::string bytes_of(const Owned<sinew_buffer>& buffer) {
  return {static_cast<const char*>(sinew_buffer_get_bytes(buffer.get())), sinew_buffer_get_size(buffer.get())};
}

}  // namespace sinew::test
