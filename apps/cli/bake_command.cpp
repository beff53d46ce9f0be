#include "pose_options.h"

namespace sinew::cli {

void define_pose_options(Command& command, PoseRequest& pose) {
  command.option("--pose", pose.file, "A JSON file with keys for IK, hands, expressions and gaze").value_name("FILE");
  command
      .option("--reach", pose.reaches, "Hold a hand or foot at a point, such as leftHand=0.3,1.2,0.4; may be repeated")
      .value_name("BONE=X,Y,Z");
  command.option("--look", pose.look, "Look at a point; the character faces +Z").value_name("X,Y,Z");
  command.option("--hand", pose.hands, "open, relaxed, fist, grip, trigger, point, pinch or thumbs-up; or as left=fist")
      .value_name("SHAPE");
  command.option("--expression", pose.expressions, "Show a VRM's expression, such as happy or aa=0.5; may be repeated")
      .value_name("NAME");
  command.option("--gaze", pose.gaze, "Turn a VRM's gaze by degrees, to the left and downwards")
      .value_name("YAW,PITCH");
  command.option("--ground", pose.ground, "Place the feet on this model").value_name("MODEL");
  command.flag("--no-springs", pose.no_springs, "Leave the spring bones to the clip");
  command.option("--warm-up", pose.warm_up_s, "Seconds that springs run before the first frame; 2 by default")
      .between(0, 60);
}

namespace {

void define_bake(Command sinew) {
  const auto job = std::make_shared<BakeJob>();
  Command command = sinew.add("bake", "Turn springs, constraints, IK, hands and expressions into plain keys",
                              "sinew bake avatar.vrm --clip Walk --fps 30 --hand fist -o avatar.glb");
  command.option("CHARACTER", job->character, "A model").required();
  command.option("CLIPS", job->clip_file, "A file whose clip is fitted first; without it the character's own is baked");
  command.option("-o,--output", job->output, "The character with the new clip, or a clip file")
      .value_name("OUT")
      .required();
  command.option("--clip", job->clip, "The clip to bake, where the file has several").value_name("NAME");
  command.flag("--rest", job->rest, "Start from the rest pose");
  command.option("--name", job->name, "Of the new clip").value_name("NAME");
  command.option("--fps", job->fps, "Keys a second; 30 by default").between(1, 1000);
  define_pose_options(command, job->pose);
  command.runs([job](const Context& context) { return run_bake(context.host, *job); });
}

const Registration kBake("bake", define_bake);

}  // namespace
}  // namespace sinew::cli
