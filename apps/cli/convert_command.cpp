#include "command.h"
#include "sinew/pipeline/convert.h"

namespace sinew::cli {
namespace {

void define_convert(Command sinew) {
  const auto job = std::make_shared<ConvertJob>();
  Command command =
      sinew.add("convert", "Write a model or a clip in another format", "sinew convert hero.fbx -o hero.glb");
  command.option("IN", job->input, "A model or a clip").required();
  command.option("-o,--output", job->output, "The file to write; its extension chooses the format")
      .value_name("OUT")
      .required();
  command.option("--clip", job->clips, "Keep only this clip; may be repeated").value_name("NAME");
  command.option("--licence,--license", job->licence, "The licence of an input that states none, such as CC-BY-4.0")
      .value_name("NAME");
  command.runs([job](const Context& context) { return run_convert(context.host, *job); });
}

const Registration kConvert("convert", define_convert);

}  // namespace
}  // namespace sinew::cli
