#include "command.h"
#include "sinew/pipeline/export.h"

namespace sinew::cli {
namespace {

struct ExportWords {
  ExportJob job;
  std::string layout;
  std::string fit = "full";
};

void define_export(Command sinew) {
  const auto words = std::make_shared<ExportWords>();
  ExportJob& job = words->job;
  Command command = sinew.add("export", "Write characters and clips for an engine, with their credits",
                              "sinew export builtin:mannequin --with builtin:walk --for unreal -o mannequin.zip");
  command.option("MODELS", job.models, "Characters, or folders of them").required();
  command.option("-o,--output", job.output, "A .zip, a folder, or for one model a file such as hero.glb")
      .value_name("OUT")
      .required();
  command.option("--with", job.sources, "A file or folder whose clips are fitted to every model; may be repeated")
      .value_name("CLIPS");
  command.option("--clip", job.clips, "Keep only this clip; may be repeated").value_name("NAME");
  command.option("--for", job.engine, "Set the format, axes, facing, units, root bone and clip names that it expects")
      .one_of({"blender", "unity", "unreal", "godot"});
  command
      .option("--layout", words->layout,
              "baked (the default) puts the clips in the model; clips gives each a file; model leaves them out")
      .one_of({"baked", "clips", "model"});
  command.option("--format", job.format, "Of the models in a zip or a folder; by default glb, and a VRM stays one")
      .one_of({"glb", "gltf", "vrm", "fbx", "usda", "usdz"});
  command.option("--fit", words->fit, "How the clips of --with are fitted, as in retarget")
      .one_of({"plain", "feet", "full"});
  command
      .option("--source-reference", job.source_reference,
              "The reference pose of --with: node, bind, first-frame, motion, or a file that stands in it")
      .value_name("POSE");
  command.flag("--keep-skeleton", job.keep_skeleton,
               "Keep a humanoid's own bones in each .tpanim, with the tracks of tails and props");
  command.option("--licence,--license", job.licence, "The licence of inputs that state none, such as CC-BY-4.0")
      .value_name("NAME");
  command.runs([words](const Context& context) {
    words->job.layout = layout_named(words->layout);
    words->job.fit = *fit_named(words->fit);
    return run_export(context.host, words->job, context.progress);
  });
}

const Registration kExport("export", define_export);

}  // namespace
}  // namespace sinew::cli
