#include "command.h"
#include "sinew/pipeline/extract.h"

namespace sinew::cli {
namespace {

void define_clip_extract(Command sinew) {
  const auto job = std::make_shared<ExtractJob>();
  Command command = sinew.group("clip").add("extract", "Turn each animation of a file into a clip file",
                                            "sinew clip extract Knight.glb mocap/ -o clips/");
  command.option("FILES", job->inputs, "Models, clips or folders of them").required();
  command.option("-o,--output", job->output, "A folder, by default this one; or a file, for a single clip")
      .value_name("OUT");
  command.option("--clip", job->clips, "Take only this clip; may be repeated").value_name("NAME");
  command.option("--format", job->format, "Of the files in a folder; tpanim by default")
      .one_of({"tpanim", "glb", "vrma", "bvh", "fbx"});
  command.flag("--keep-skeleton", job->keep_skeleton,
               "Keep a humanoid's own bones, with the tracks of tails and props");
  command.option("--licence,--license", job->licence, "The licence of inputs that state none, such as CC-BY-4.0")
      .value_name("NAME");
  command.option("--shard", job->shard, "Do only the I-th of N shares of the files").value_name("I/N");
  const auto force = std::make_shared<bool>(false);
  command.flag("--force", *force, "Write even the files of a folder that are up to date");
  command.runs([job, force](const Context& context) {
    job->rerun = *force ? Rerun::kRedo : Rerun::kSkipDone;
    return run_extract(context.host, *job, context.progress);
  });
}

const Registration kClipExtract("clip extract", define_clip_extract);

}  // namespace
}  // namespace sinew::cli
