#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/pipeline/report.h"
#include "sinew/retarget/retarget.h"

namespace sinew {

enum class ExportLayout : uint8_t {
  kBaked,  ///< One file for each model, with its clips in it.
  kClips,  ///< The model without clips, and a file for each clip.
  kModel,  ///< The model alone.
};

/// "baked", "clips" or "model".
inline std::optional<ExportLayout> layout_named(std::string_view name) {
  if (name == "baked") return ExportLayout::kBaked;
  if (name == "clips") return ExportLayout::kClips;
  return name == "model" ? std::optional(ExportLayout::kModel) : std::nullopt;
}

struct ExportJob {
  std::vector<std::string> models;   ///< Files or folders.
  std::vector<std::string> sources;  ///< Files or folders whose clips are fitted to every model.
  std::vector<std::string> clips;    ///< The clips to keep, of the models' own and the sources'; all if empty.
  /// A `.zip`; a folder that exists or ends in a slash; or, for one model, a file whose extension chooses the format.
  std::string output;
  /// "blender", "unity", "unreal" or "godot", which sets the axes, facing, units, root bone and clip
  /// names, and the defaults of `format` and `layout`. May be empty.
  std::string engine;
  /// "glb", "gltf", "vrm", "fbx", "usda" or "usdz". By default a VRM stays one, and the rest are GLB.
  std::string format;
  std::optional<ExportLayout> layout;
  Fit fit = Fit::kFull;
  /// The reference pose of the sources: "node", "bind", "first-frame", "motion" or a model's path. Empty finds it.
  std::string source_reference;
  bool keep_skeleton = false;  ///< Keeps a humanoid's own bones in a `.tpanim`, and so every track.
  std::string licence;         ///< For inputs that state none.
};

/// Writes models and clips for use elsewhere, with a `CREDITS.txt`. The licences' conditions are the
/// first warnings. If any input is refused, nothing is written.
Result<Report> run_export(const Host& host, const ExportJob& job, const Progress& progress = {});

}  // namespace sinew
