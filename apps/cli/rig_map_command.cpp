#include "command.h"
#include "sinew/pipeline/rig_map.h"

namespace sinew::cli {
namespace {

void define_rig_map(Command sinew) {
  const auto job = std::make_shared<RigMapJob>();
  Command command = sinew.group("rig").add("map", "Show or fix which joint is each humanoid bone",
                                           "sinew rig map hero.glb --set leftHand=wrist_l --set leftToes= --save");
  command.option("FILE", job->input, "A model or a clip").required();
  command.option("--set", job->fixes, "Give a bone a joint, or none after the =; may be repeated")
      .value_name("BONE=JOINT");
  command.flag("--save", job->save, "Write the fixes to the .bonemap beside FILE; with none, the whole map");
  command.flag("--reset", job->reset, "Delete that .bonemap first");
  command.flag("--joints", job->list_joints, "Also list the model's joints");
  command.runs([job](const Context& context) { return run_rig_map(context.host, *job); });
}

const Registration kRigMap("rig map", define_rig_map);

}  // namespace
}  // namespace sinew::cli
