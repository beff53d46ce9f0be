#include "command.h"
#include "sinew/pipeline/posing.h"

namespace sinew::cli {
namespace {

void define_clip_parts(Command sinew) {
  const auto job = std::make_shared<PartsJob>();
  Command command = sinew.group("clip").add("parts", "Make a clip that moves named parts, such as a rotor or a door",
                                            "sinew clip parts helicopter.glb spin.json -o spin.tpanim");
  command.option("MODEL", job->model, "A model with named nodes").required();
  command
      .option("SPEC", job->spec,
              R"(JSON such as {"tracks": [{"part": "rotor", "keys": [{"t": 0, "rot": [0, 0, 0]}, ...]}]})")
      .required();
  command.option("-o,--output", job->output, "A clip file, or the model with the new clip")
      .value_name("OUT")
      .required();
  command.runs([job](const Context& context) { return run_animate_parts(context.host, *job); });
}

const Registration kClipParts("clip parts", define_clip_parts);

}  // namespace
}  // namespace sinew::cli
