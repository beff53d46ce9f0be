#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/pipeline/report.h"

// The `sinew clip` commands as whole jobs. A moment is text: "1.5" is a second, and "45f" a frame.
namespace sinew {

struct LoopTool {
  bool find = false;  ///< Cuts the best cycle out of the clip first. Either bound implies it.
  std::optional<float> shortest_s;
  std::optional<float> longest_s;
  float blend_s = 1;
};

struct TrimTool {
  std::string start;      ///< Empty for the clip's own.
  std::string end;        ///< Likewise.
  bool recentre = false;  ///< The part starts where the model rests, facing its way.
};

struct SplitTool {
  std::vector<std::string> cuts;  ///< Each is one moment, or several parted by commas.
  bool recentre = false;
};

struct JoinTool {
  float crossfade_s = 0.2f;
  bool keep_heading = false;  ///< No clip is turned to go on from the one before.
};

struct InPlaceTool {
  bool remove_turn = false;
};

struct MovingTool {
  std::optional<float> ground_speed_m_s;  ///< In place of the speed of the feet.
  std::optional<float> direction_deg;     ///< Likewise: 0 is forwards, and 90 to the left.
};

struct RootTool {
  bool no_turn = false;
};

struct MirrorTool {};

/// Exactly one is set.
struct SpeedTool {
  std::optional<double> factor;
  std::optional<double> duration_s;
  std::optional<double> ground_speed_m_s;
};

struct ResampleTool {
  double fps = 30;
};

struct RenameTool {};

struct AdditiveTool {
  std::string reference;  ///< Another clip of the input. Empty for the clip itself.
  std::string moment;     ///< Of the reference. Empty for its start.
};

struct ReduceTool {
  float error_mm = 1;
};

using ClipTool = std::variant<LoopTool, TrimTool, SplitTool, JoinTool, InPlaceTool, MovingTool, RootTool, MirrorTool,
                              SpeedTool, ResampleTool, RenameTool, AdditiveTool, ReduceTool>;

struct ClipJob {
  ClipTool tool;
  std::string input;
  std::vector<std::string> more_inputs;  ///< For joining. Their clips are fitted to the first's skeleton.
  std::vector<std::string> clips;        ///< If empty, all; but trim, split and rename need one.
  /// Gets the new clips, with the model where the format holds one. In a format that holds one clip,
  /// several become `<output> - <clip>.<extension>`.
  std::string output;
  std::vector<std::string> names;  ///< One for each new clip, or none.
  bool append = false;             ///< The output also has every clip of the input.
  bool replace = false;            ///< It has the input's clips, with the new in place of those they came from.
  bool keep_skeleton = false;      ///< Keeps a humanoid's own bones in a `.tpanim`.
  std::string body;                ///< The node that carries a creature, where the one that is found is wrong.
};

/// Makes new clips. The input is written over only with `append` or `replace`, or by a rename.
Result<Report> run_clip_tool(const Host& host, const ClipJob& job);

struct ClipInfoJob {
  std::vector<std::string> inputs;  ///< Files and folders.
  std::vector<std::string> clips;   ///< The clips to describe, or all if empty.
};

/// Gives each clip's rate, length, loop seam and travel. An input that is refused is reported, and
/// the rest are done.
Result<Report> run_clip_info(const Host& host, const ClipInfoJob& job, const Progress& progress = {});

}  // namespace sinew
