#pragma once

#include "sinew/motion/motion_rig.h"
#include "sinew/pipeline/clip_tools.h"

// Each tool's options, checked and turned into calls of `sinew/motion`.
namespace sinew::clip_tools {

struct ToolResult {
  std::vector<Clip> clips;
  std::string note;      ///< What the facts of the new clips do not tell, as a sentence. May be empty.
  Json::Object details;  ///< The same, for scripts.
  Warnings warnings;
};

/// The command's word, which is also the step in a clip's history.
std::string_view name_of_tool(const ClipTool& tool);

/// Runs the tool on one clip of the rig's model, or for a join on several.
Result<ToolResult> use_tool(const ClipTool& tool, const MotionRig& rig, std::span<const Clip> clips,
                            const Limits& limits);

}  // namespace sinew::clip_tools
