#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace sinew::test {

/// What besides its shape it takes to tell a skeleton's limbs from chains that look the same.
enum class Needs : uint8_t {
  kNothing,
  kNamesOrSkin,  ///< It has controls that copy its limbs.
  kNames,        ///< Its wings have fingers, and its arms have none.
};

/// A skeleton with the names and the structure that one tool gives it.
struct RigFamily {
  std::string_view name;
  std::string_view label;  ///< What `Mapping::family` should call it.
  std::string_view outline;
  Needs needs = Needs::kNothing;
};

const std::vector<RigFamily>& rig_families();

/// Skeletons that follow no tool's convention.
const std::vector<RigFamily>& home_made_rigs();

std::string_view outline_of(std::string_view family);

}  // namespace sinew::test
