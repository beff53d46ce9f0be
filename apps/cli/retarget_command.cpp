#include "command.h"
#include "sinew/pipeline/retarget.h"

namespace sinew::cli {
namespace {

struct RetargetWords {
  RetargetJob job;
  std::string character;
  std::string fit = "full";
  bool force = false;
};

void add_corrections(Command& command, RetargetJob& job) {
  command
      .option("--reference", job.character_corrections.reference,
              "The character's reference pose: node, bind, first-frame, motion, or a file that stands in it")
      .value_name("POSE");
  command.option("--source-reference", job.source_corrections.reference, "The same for the files with clips")
      .value_name("POSE");
  command.option("--floor", job.character_corrections.floor_m, "The height of the floor in the character's file")
      .value_name("METRES")
      .between(-1000, 1000);
  command.option("--source-floor", job.source_corrections.floor_m, "The same for the files with clips")
      .value_name("METRES")
      .between(-1000, 1000);
  command
      .option("--arm-spacing", job.character_corrections.arm_spacing_deg,
              "Turn hanging arms this far out from the sides")
      .value_name("DEGREES")
      .between(-90, 90);
  command
      .option("--contact", job.contacts, "Set the clip's contacts, as in leftFoot=0.1-0.45, or none; may be repeated")
      .value_name("PART=START-END");
  command.flag("--save", job.save_corrections,
               "Keep these corrections in a .fit.json beside each file, for later runs");
}

void define_retarget(Command sinew) {
  const auto words = std::make_shared<RetargetWords>();
  RetargetJob& job = words->job;
  Command command = sinew.add("retarget", "Put clips on a character",
                              "sinew retarget hero.vrm library.glb dance.bvh -o hero-animated.vrm");
  command.option("CHARACTER", words->character, "A rigged model, or a folder of them").required();
  command.option("CLIPS", job.sources, "Files with clips, or folders of them").required();
  command.option("-o,--output", job.output, "The file to write; for several characters, a folder")
      .value_name("OUT")
      .required();
  command.option("--clip", job.clips, "Fit only this clip; may be repeated").value_name("NAME");
  command
      .option("--fit", words->fit,
              "plain copies the turns; feet also plants the feet; full (the default) also keeps the arms clear")
      .one_of({"plain", "feet", "full"});
  command.option("--also", job.characters, "A further character; may be repeated").value_name("CHARACTER");
  command.option("--format", job.extension, "Of the files in an output folder; by default each character's own")
      .one_of({"glb", "gltf", "vrm", "fbx", "usda", "usdz"});
  command.option("--shard", job.shard, "Do only the I-th of every N characters").value_name("I/N");
  command.flag("--force", words->force, "Write even the files of a folder that are up to date");
  command.flag("--replace", job.replace, "Replace the character's own clips that have the same names");
  command.option("--licence,--license", job.licence, "The licence of inputs that state none, such as CC-BY-4.0")
      .value_name("NAME");
  add_corrections(command, job);
  command.runs([words](const Context& context) {
    words->job.characters.insert(words->job.characters.begin(), words->character);
    words->job.fit = *fit_named(words->fit);
    words->job.rerun = words->force ? Rerun::kRedo : Rerun::kSkipDone;
    return run_retarget(context.host, words->job, context.progress);
  });
}

const Registration kRetarget("retarget", define_retarget);

}  // namespace
}  // namespace sinew::cli
