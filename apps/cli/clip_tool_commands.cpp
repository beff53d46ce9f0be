#include "command.h"
#include "sinew/pipeline/clip_tools.h"

namespace sinew::cli {
namespace {

template <typename Tool>
struct ToolCommand {
  Command command;
  Tool& tool;
};

// A command with the options that all tools share. `example` is what follows the command's name.
template <typename Tool>
ToolCommand<Tool> add_clip_tool(Command& clip, const std::string& name, const std::string& summary,
                                const std::string& example) {
  const auto job = std::make_shared<ClipJob>(ClipJob{.tool = Tool{}});
  Command command = clip.add(name, summary, "sinew clip " + name + " " + example);
  command.option("IN", job->input, "A clip file, or a model with clips").required();
  if (std::is_same_v<Tool, JoinTool>) command.option("MORE", job->more_inputs, "The files whose clips follow");
  command.option("-o,--output", job->output, "The file to write; its extension chooses the format")
      .value_name("OUT")
      .required();
  command.option("--clip", job->clips, "The clip to take, where there are several; may be repeated").value_name("NAME");
  command.option("--name", job->names, "The new clip's name; once for each").value_name("NAME");
  command.flag("--append", job->append, "Write the clips of IN, and the new ones after them");
  command.flag("--replace", job->replace, "Write the clips of IN, with the new ones in place of their originals");
  command.flag("--keep-skeleton", job->keep_skeleton, "Keep a humanoid's own bones in a .tpanim");
  command.option("--body", job->body, "The node that carries a creature, if another is found").value_name("NODE");
  command.runs([job](const Context& context) { return run_clip_tool(context.host, *job); });
  return {command, std::get<Tool>(job->tool)};
}

void define_clip_info(Command& clip) {
  const auto job = std::make_shared<ClipInfoJob>();
  Command command =
      clip.add("info", "Show each clip's rate, length, loop seam and travel", "sinew clip info builtin:walk");
  command.option("FILES", job->inputs, "Models, clips or folders of them").required();
  command.option("--clip", job->clips, "Show only this clip; may be repeated").value_name("NAME");
  command.runs([job](const Context& context) { return run_clip_info(context.host, *job, context.progress); });
}

void define_cutting_tools(Command& clip) {
  const std::string recentre = "Start where the model rests, facing its way";
  auto loop =
      add_clip_tool<LoopTool>(clip, "loop", "Make a clip's end meet its start", "take.bvh --find -o walk.tpanim");
  loop.command.flag("--find", loop.tool.find, "Cut the best cycle out of a long take first");
  loop.command.option("--shortest", loop.tool.shortest_s, "The shortest cycle to find (0.5)").value_name("SECONDS");
  loop.command.option("--longest", loop.tool.longest_s, "The longest cycle to find (4)").value_name("SECONDS");
  loop.command.option("--blend", loop.tool.blend_s, "How much of the end may change (1)").value_name("SECONDS");

  auto trim = add_clip_tool<TrimTool>(clip, "trim", "Keep the part between two moments",
                                      "builtin:wave --start 0.5 --end 45f -o part.tpanim");
  trim.command.option("--start", trim.tool.start, "Seconds, or a frame such as 45f").value_name("MOMENT");
  trim.command.option("--end", trim.tool.end, "Likewise").value_name("MOMENT");
  trim.command.flag("--recentre", trim.tool.recentre, recentre);

  auto split = add_clip_tool<SplitTool>(clip, "split", "Cut a clip into parts", "builtin:wave --at 1 -o parts.glb");
  split.command.option("--at", split.tool.cuts, "Seconds, or a frame such as 45f; may be repeated")
      .value_name("MOMENT")
      .required();
  split.command.flag("--recentre", split.tool.recentre, recentre);

  auto join = add_clip_tool<JoinTool>(clip, "join", "Play clips one after another, travelling on",
                                      "builtin:walk builtin:run -o both.tpanim");
  join.command.option("--crossfade", join.tool.crossfade_s, "How long neighbours overlap (0.2)").value_name("SECONDS");
  join.command.flag("--keep-heading", join.tool.keep_heading, "Turn no clip to go on from the one before");
}

void define_travel_tools(Command& clip) {
  auto still =
      add_clip_tool<InPlaceTool>(clip, "inplace", "Remove travel, and keep height and sway", "walk.bvh -o walk.tpanim");
  still.command.flag("--remove-turn", still.tool.remove_turn, "Remove changes of heading too");

  auto moving = add_clip_tool<MovingTool>(clip, "moving", "Put travel back, from the feet", "builtin:walk -o walk.glb");
  moving.command.option("--ground-speed", moving.tool.ground_speed_m_s, "Travel at this speed instead")
      .value_name("M/S");
  moving.command.option("--direction", moving.tool.direction_deg, "Travel this way: 0 is forwards, 90 to the left")
      .value_name("DEGREES");

  auto root = add_clip_tool<RootTool>(clip, "root", "Move travel and heading onto a root bone, for engines",
                                      "hero.glb -o hero-root.fbx");
  root.command.flag("--no-turn", root.tool.no_turn, "Leave the heading on the body");
}

void define_key_tools(Command& clip) {
  add_clip_tool<MirrorTool>(clip, "mirror", "Swap left and right", "builtin:wave -o other-hand.tpanim");

  auto speed = add_clip_tool<SpeedTool>(clip, "speed", "Play a clip faster or slower",
                                        "builtin:walk --factor 1.25 -o brisk.tpanim");
  speed.command.option("--factor", speed.tool.factor, "2 is twice as fast").value_name("N");
  speed.command.option("--duration", speed.tool.duration_s, "Or the length to reach").value_name("SECONDS");
  speed.command.option("--ground-speed", speed.tool.ground_speed_m_s, "Or the speed to reach").value_name("M/S");

  auto resample = add_clip_tool<ResampleTool>(clip, "resample", "Put a key on every frame of another rate",
                                              "builtin:run --fps 24 -o run.bvh");
  resample.command.option("--fps", resample.tool.fps, "Frames a second").value_name("N").required();

  add_clip_tool<RenameTool>(clip, "rename", "Give a clip another name", "builtin:walk --name Stroll -o stroll.tpanim");

  auto additive = add_clip_tool<AdditiveTool>(clip, "additive", "Keep only what a clip adds to a pose",
                                              "builtin:idle -o breathing.tpanim");
  additive.command.option("--reference", additive.tool.reference, "The clip with that pose; by default this one")
      .value_name("NAME");
  additive.command.option("--at", additive.tool.moment, "Its seconds or frame there (0)").value_name("MOMENT");

  auto reduce = add_clip_tool<ReduceTool>(clip, "reduce", "Remove the keys that make no visible difference",
                                          "builtin:wave --error 2 -o wave.glb");
  reduce.command.option("--error", reduce.tool.error_mm, "How far a joint or the skin may move (1)").value_name("MM");
}

void define_clip_tools(Command sinew) {
  Command clip = sinew.group("clip");
  define_clip_info(clip);
  define_cutting_tools(clip);
  define_travel_tools(clip);
  define_key_tools(clip);
}

const Registration kClipTools("clip info", define_clip_tools);

}  // namespace
}  // namespace sinew::cli
