#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/pipeline/posing.h"

namespace sinew {

/// What a preview shows: a panel for the source, then one for each model and fit.
struct PreviewCast {
  std::string model;
  std::vector<std::string> beside;       ///< More models, which play the same clip.
  std::string clip_file;                 ///< Its clip is fitted to each model. If empty, each plays its own.
  std::string clip;                      ///< May be empty where the file has just one.
  std::vector<std::string> fits;         ///< "plain", "feet" or "full". Empty for the default.
  std::string source;                    ///< A file whose clip plays as it is, beside the rest.
  std::string source_clip;               ///< Empty for the name that the models play.
  bool with_source = false;              ///< Takes `clip_file` as the source.
  bool rest = false;                     ///< Plays no clip.
  std::vector<std::string> labels;       ///< For the panels from the left, in place of file names.
  std::string focus;                     ///< A humanoid bone or a node, to be shown in close-up.
  PoseRequest pose;                      ///< For every model but the source.
  std::vector<std::string> attachments;  ///< Such as "rightHand=sword.glb".
};

struct PreviewJob {
  PreviewCast cast;
  std::string output;  ///< A ".png" is a contact sheet, and a ".gif" an animation.
  /// "front", "back", "left", "right", "side", "top", "three-quarter", or "YAW,PITCH" in degrees.
  std::string view;
  std::string size;  ///< Of one panel in pixels: "400" or "400x300".
  float zoom = 1;
  bool skeleton = false;
  bool no_labels = false;
  std::string times;  ///< Seconds, parted by commas.
  std::optional<int> frames;
  std::optional<int> columns;
  std::optional<float> start_s;
  std::optional<float> end_s;
  std::optional<float> fps;
};

Result<Report> run_preview(const Host& host, const PreviewJob& job, const Progress& progress = {});

}  // namespace sinew
