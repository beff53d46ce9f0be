#pragma once

#include <string>

#include "scene/value.h"

namespace sinew::scenes {

/// The jobs behind a command or a tool advise options of the shell. This gives `remedy` with the
/// members of the schema `rules` in their place, and says which options have no such member.
std::string with_members_for_options(const std::string& remedy, const Value& rules);

}  // namespace sinew::scenes
