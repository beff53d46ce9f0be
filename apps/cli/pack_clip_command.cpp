#include "command.h"
#include "sinew/pipeline/pack_clip.h"

namespace sinew::cli {
namespace {

constexpr const char* kAllNodesHelp = "Make every node a joint; give this for both the character and its clips";

void define_clip_pack(Command sinew) {
  const auto job = std::make_shared<PackClipJob>();
  Command command =
      sinew.group("clip").add("pack", "Compress clips for the runtime", "sinew clip pack hero.glb -o hero.clips");
  command.option("FILE", job->input, "A model with clips, or a clip").required();
  command.option("-o,--output", job->output, "The file to write").value_name("OUT").required();
  command.option("--clip", job->clips, "Pack only this clip; may be repeated").value_name("NAME");
  command.option("--error", job->error_mm, "How far a point 3 cm from any joint may stray; the default is 0.2")
      .value_name("MM");
  command.flag("--humanoid", job->humanoid, "Pack them for any humanoid, to be fitted as they play");
  command.flag("--all-nodes", job->all_nodes, kAllNodesHelp);
  command.runs([job](const Context& context) { return run_pack_clip(context.host, *job); });
}

void define_rig_pack(Command sinew) {
  const auto job = std::make_shared<PackCharacterJob>();
  Command command = sinew.group("rig").add("pack", "Write a character's skeleton and skins for the runtime",
                                           "sinew rig pack hero.glb -o hero.rig");
  command.option("FILE", job->input, "A model").required();
  command.option("-o,--output", job->output, "The file to write").value_name("OUT").required();
  command.flag("--all-nodes", job->all_nodes, kAllNodesHelp);
  command.runs([job](const Context& context) { return run_pack_character(context.host, *job); });
}

const Registration kClipPack("clip pack", define_clip_pack);
const Registration kRigPack("rig pack", define_rig_pack);

}  // namespace
}  // namespace sinew::cli
