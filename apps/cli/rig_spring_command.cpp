#include "command.h"
#include "sinew/pipeline/posing.h"

namespace sinew::cli {
namespace {

void define_rig_spring(Command sinew) {
  const auto job = std::make_shared<SpringJob>();
  Command command = sinew.group("rig").add("spring", "Make a tail, an ear or a braid swing",
                                           "sinew rig spring fox.glb Tail01 --stiffness 0.8 -o fox-springs.glb");
  command.option("MODEL", job->model, "Any rigged model").required();
  command.option("BONES", job->roots, "Each swings, with all that hangs from it").required();
  command.option("-o,--output", job->output, "A .glb, .gltf or .vrm").value_name("OUT").required();
  command.option("--stiffness", job->stiffness, "The pull towards the rest pose; 1 by default").between(0, 1000);
  command.option("--drag", job->drag, "How soon it stops swinging; 0.4 by default").between(0, 1);
  command.option("--gravity", job->gravity, "The pull downwards; none by default").between(0, 1000);
  command.option("--radius", job->radius_m, "Its thickness against colliders, in metres; 0.02 by default")
      .between(0, 100);
  command.option("--collider", job->colliders, "A sphere such as head=0.1, or a capsule such as hips..neck=0.12")
      .value_name("SHAPE");
  command.option("--center", job->center, "A bone above it whose motion it does not feel").value_name("BONE");
  command.runs([job](const Context& context) { return run_add_springs(context.host, *job); });
}

const Registration kRigSpring("rig spring", define_rig_spring);

}  // namespace
}  // namespace sinew::cli
