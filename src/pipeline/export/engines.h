#pragma once

#include <string>
#include <string_view>

#include "sinew/formats/formats.h"
#include "sinew/pipeline/export.h"

namespace sinew {

enum class RootBone : uint8_t {
  kAsItIs,
  kCarriesTravel,  ///< There is one, and the clips' travel and heading are on it.
  kTopOfScene,     ///< It also has no parent, and at rest it is not turned against the file's axes.
};

/// What a program expects of the files that it imports. docs/export.md gives the sources.
struct Engine {
  std::string_view name;
  std::string_view format;  ///< Empty where a VRM stays one and the rest are GLB.
  ExportLayout layout = ExportLayout::kBaked;
  UpAxis up = UpAxis::kY;
  double metres_per_unit = 0;
  RootBone root = RootBone::kAsItIs;
  std::string_view clip_separator = " - ";  ///< Between the model's name and the clip's in a file name.
  std::string (*clip_name)(std::string name, bool loops) = nullptr;
};

/// An empty name gives the engine that changes nothing.
Result<Engine> find_engine(std::string_view name);

/// Gives the model the root bone and the clip names that the engine expects. No clip plays differently.
/// `up` is that of the file which will be written. Gives what could not be put right.
Result<Warnings> prepare_for(const Engine& engine, UpAxis up, Asset& model);

}  // namespace sinew
