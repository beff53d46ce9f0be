#pragma once

#include "sinew/asset/asset.h"
#include "sinew/asset/host.h"

namespace sinew::posing {

/// A name that is taken gains a number.
void append_new_clip(Clip clip, Asset& model);

/// Saves the model with the clip appended, or the clip alone where the format holds one.
/// `warnings` gains what the licences ask, and what the format could not hold.
/// Gives the clip's name.
Result<std::string> save_new_clip(const Host& host, Asset model, Clip clip, const std::string& output,
                                  Warnings& warnings);

}  // namespace sinew::posing
