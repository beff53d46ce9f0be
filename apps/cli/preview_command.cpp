#include "pose_options.h"
#include "sinew/pipeline/preview.h"

namespace sinew::cli {
namespace {

void define_preview_cast(Command& command, PreviewCast& cast) {
  command.option("MODEL", cast.model, "A character, or a clip file to be drawn as a stick figure").required();
  command.option("CLIPS", cast.clip_file,
                 "A file whose clip is fitted to the model; without it the model plays its own");
  command.option("--clip", cast.clip, "The clip to play, where the file has several").value_name("NAME");
  command.flag("--rest", cast.rest, "Show the rest pose");
  command.option("--fit", cast.fits, "How to fit the clip of CLIPS; repeat it to compare")
      .one_of({"plain", "feet", "full"});
  command.option("--beside", cast.beside, "Another model, playing the same clip; may be repeated").value_name("MODEL");
  command.option("--source", cast.source, "Show this file's clip on the left, as it is").value_name("FILE");
  command.option("--source-clip", cast.source_clip, "The source's clip, if it has another name").value_name("NAME");
  command.flag("--with-source", cast.with_source, "Show CLIPS as the source");
  command.option("--label", cast.labels, "A panel's title, from the left; may be repeated").value_name("TEXT");
  command.option("--focus", cast.focus, "Follow a bone in close-up, such as leftHand").value_name("BONE");
  define_pose_options(command, cast.pose);
  command.option("--attach", cast.attachments, "Put a model on a node, such as rightHand=sword.glb; may be repeated")
      .value_name("NODE=MODEL");
}

void define_preview(Command sinew) {
  const auto job = std::make_shared<PreviewJob>();
  Command command = sinew.add("preview", "Draw a clip as a contact sheet or an animation",
                              "sinew preview builtin:mannequin builtin:walk -o walk.gif");
  command.option("-o,--output", job->output, "A .png for a contact sheet, or a .gif for an animation")
      .value_name("OUT")
      .required();
  define_preview_cast(command, job->cast);
  command.option("--view", job->view, "three-quarter (the default), front, back, side, left, right, top, or YAW,PITCH")
      .value_name("VIEW");
  command.option("--size", job->size, "One panel in pixels, such as 400 or 360x420 (the default)").value_name("SIZE");
  command.option("--zoom", job->zoom, "Above 1 comes nearer").between(0.1, 20);
  command.flag("--skeleton", job->skeleton, "Draw the bones over the mesh");
  command.flag("--no-labels", job->no_labels, "Leave out names and times");
  command.option("--frames", job->frames, "How many frames; a sheet has 8").between(1, 10000);
  command.option("--times", job->times, "These seconds, such as 0,0.5,1.2").value_name("LIST");
  command.option("--start", job->start_s, "Begin at this second").between(0, 1e6);
  command.option("--end", job->end_s, "End at this second").between(0, 1e6);
  command.option("--fps", job->fps, "Frames a second; an animation has 25").between(0.01, 50);
  command.option("--columns", job->columns, "Frames in a row of the sheet").between(1, 1000);
  command.runs([job](const Context& context) { return run_preview(context.host, *job, context.progress); });
}

const Registration kPreview("preview", define_preview);

}  // namespace
}  // namespace sinew::cli
