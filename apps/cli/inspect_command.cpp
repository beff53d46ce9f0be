#include "command.h"
#include "sinew/pipeline/inspect.h"

namespace sinew::cli {
namespace {

void define_inspect(Command sinew) {
  const auto job = std::make_shared<InspectJob>();
  Command command =
      sinew.add("inspect", "Describe a model or a clip: rig, size, clips and licence", "sinew inspect hero.fbx");
  command.option("FILE", job->input, "A model or a clip").required();
  command.flag("--detect", job->detect, "Ignore the humanoid map that the file brings, and its fixes");
  command.runs([job](const Context& context) { return run_inspect(context.host, *job); });
}

const Registration kInspect("inspect", define_inspect);

}  // namespace
}  // namespace sinew::cli
