#pragma once

#include <string_view>

namespace sinew::scenes {

/// schemas/scene.schema.json, which the build compiles in.
std::string_view schema_text();

}  // namespace sinew::scenes
