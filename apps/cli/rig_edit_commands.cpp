#include "command.h"
#include "sinew/pipeline/replace_model.h"
#include "sinew/pipeline/rig_edit.h"

namespace sinew::cli {
namespace {

constexpr const char* kBoneHelp = "A bone's name, or a humanoid bone such as leftHand";

// A command that reads IN, makes one edit and writes OUT.
template <typename Edit>
std::pair<Command, Edit&> add_rig_edit(Command sinew, const std::string& name, const std::string& summary,
                                       const std::string& words) {
  const auto job = std::make_shared<RigEditJob>(RigEditJob{.edit = Edit{}});
  Command command = sinew.group("rig").add(name, summary, "sinew rig " + name + " " + words);
  command.option("IN", job->input, "A GLB, glTF, VRM or FBX model").required();
  command.option("-o,--output", job->output, "The model to write, which may be IN").value_name("OUT").required();
  command.runs([job](const Context& context) { return run_rig_edit(context.host, *job, context.progress); });
  return {command, std::get<Edit>(job->edit)};
}

void add_side_option(Command& command, std::string& from) {
  command.option("--from", from, "The character's side to keep; left by default").one_of({"left", "right"});
}

void define_bone_edits(Command sinew) {
  const auto input = std::make_shared<std::string>();
  Command list = sinew.group("rig").add("bones", "List the bones and where they rest", "sinew rig bones hero.glb");
  list.option("FILE", *input, "A model or a clip").required();
  list.runs([input](const Context& context) { return run_rig_bones(context.host, *input); });

  auto [rename, renamed] =
      add_rig_edit<rig_edit::Rename>(sinew, "rename", "Rename a bone", "hero.glb Bone.017 Tail -o fixed.glb");
  rename.option("BONE", renamed.bone, kBoneHelp).required();
  rename.option("NAME", renamed.name, "Its new name").required();

  auto [move, moved] = add_rig_edit<rig_edit::Move>(sinew, "move", "Move a joint; the mesh stays put",
                                                    "hero.glb leftLowerLeg --by 0,0.02,0 -o fixed.glb");
  move.option("BONE", moved.bone, kBoneHelp).required();
  move.option("--to", moved.to, "Its new place in the model, in metres").value_name("X,Y,Z");
  move.option("--by", moved.by, "Or a step from where it is").value_name("X,Y,Z");

  auto [add, added] =
      add_rig_edit<rig_edit::Add>(sinew, "add", "Add a child bone", "hero.glb hips Tail --by 0,0,-0.15 -o fixed.glb");
  add.option("PARENT", added.parent, kBoneHelp).required();
  add.option("NAME", added.name, "The new bone's name").required();
  add.option("--at", added.at, "Its place in the model, in metres").value_name("X,Y,Z");
  add.option("--by", added.by, "Or a step from its parent").value_name("X,Y,Z");

  auto [erase, erased] =
      add_rig_edit<rig_edit::Delete>(sinew, "delete", "Delete bones; children and weights go to the parent",
                                     "hero.glb leftToes rightToes -o fixed.glb");
  erase.option("BONES", erased.bones, kBoneHelp).required();

  auto [mirror, mirrored] = add_rig_edit<rig_edit::Mirror>(sinew, "mirror", "Mirror one side's bones onto the other",
                                                           "hero.glb --from left -o fixed.glb");
  add_side_option(mirror, mirrored.from);
}

void define_weight_edits(Command sinew) {
  add_rig_edit<rig_edit::Weights>(sinew, "weights", "Weight the meshes to the bones anew", "hero.glb -o weighted.glb");
  add_rig_edit<rig_edit::Normalise>(sinew, "normalise", "Leave each vertex four weights that sum to 1",
                                    "hero.fbx -o hero.glb");

  auto [smooth, smoothed] = add_rig_edit<rig_edit::Smooth>(sinew, "smooth", "Blur the weights along the surface",
                                                           "hero.glb --passes 4 -o smooth.glb");
  smooth.option("--passes", smoothed.options.passes, "How often; 2 by default").between(1, 1000);
  smooth.option("--strength", smoothed.options.strength, "How far each pass goes; 0.5 by default").between(0.001, 1);

  auto [mirror, mirrored] = add_rig_edit<rig_edit::MirrorWeights>(
      sinew, "mirror-weights", "Mirror one side's weights onto the other", "hero.glb --from right -o fixed.glb");
  add_side_option(mirror, mirrored.from);

  auto [copy, copied] =
      add_rig_edit<rig_edit::CopyWeights>(sinew, "copy-weights", "Take weights from the nearest point of another mesh",
                                          "hero.glb --mesh Coat -o dressed.glb");
  copy.option("--donor", copied.donor, "The model that gives them; without it, the other meshes of IN")
      .value_name("MODEL");
  copy.option("--mesh", copied.meshes, "A mesh that takes them, or else all do; may be repeated").value_name("NAME");

  auto [paint, painted] = add_rig_edit<rig_edit::Paint>(sinew, "paint", "Brush a bone's weight on or off",
                                                        "hero.glb head --at 0,1.6,0.1 --radius 0.08 -o fixed.glb");
  paint.option("BONE", painted.bone, kBoneHelp).required();
  paint.option("--at", painted.points, "A dab on the model at rest; may be repeated").value_name("X,Y,Z").required();
  paint.option("--radius", painted.radius_m, "In metres along the surface; 0.05 by default").between(1e-6, 1e6);
  paint.option("--strength", painted.strength, "At a dab's centre; 0.5 by default").between(0.001, 1);
  paint.flag("--erase", painted.erase, "Take the weight away");
}

void define_model_edits(Command sinew) {
  auto [fit, fitted] = add_rig_edit<rig_edit::Auto>(sinew, "auto", "Give a bare T- or A-posed mesh a humanoid rig",
                                                    "statue.glb -o hero.glb");
  fit.option("--joint", fitted.joints, "Where a joint is, such as leftHand=0.7,1.4,0; may be repeated")
      .value_name("BONE=X,Y,Z");
  fit.option("--facing", fitted.facing, "Which way the mesh faces, such as +z or -x").value_name("AXIS");
  fit.flag("--no-fingers", fitted.no_fingers, "Leave the hands whole");
  fit.flag("--replace", fitted.replace, "Throw away the rig that it has");

  add_rig_edit<rig_edit::TPose>(sinew, "tpose", "Bake a T-pose as the rest pose", "hero.fbx -o hero.glb");

  auto [vrm, meta] = add_rig_edit<rig_edit::Vrm>(sinew, "vrm", "Write a humanoid as a VRM 1.0",
                                                 "hero.glb --author Me --licence CC-BY-4.0 -o hero.vrm");
  vrm.option("--name", meta.name, "The avatar's name").value_name("TEXT");
  vrm.option("--author", meta.authors, "Who made it; may be repeated").value_name("TEXT");
  vrm.option("--licence,--license", meta.licence, "For a model that states none, such as CC0-1.0").value_name("NAME");
  vrm.option("--height", meta.height_m, "Scale it to stand this many metres tall").between(0.01, 1000);

  auto [simplify, budget] = add_rig_edit<rig_edit::Simplify>(
      sinew, "simplify", "Bring a character under a triangle budget", "hero.vrm --triangles 7500 -o light.vrm");
  simplify.option("--triangles", budget.triangles, "The budget; 10000 by default").between(1, 1e9);
}

void define_replace_model(Command sinew) {
  const auto job = std::make_shared<ReplaceModelJob>();
  Command command = sinew.group("rig").add("replace", "Swap a character's model and keep its clips",
                                           "sinew rig replace hero.glb rerigged.fbx clips/ -o hero2.glb");
  command.option("OLD", job->old_model, "The character as it is, with its clips").required();
  command.option("NEW", job->replacement, "The model that takes its place").required();
  command.option("CLIPS", job->clip_files, "Clip files or folders that it plays, to be checked against NEW");
  command.option("-o,--output", job->output, "NEW with the clips of OLD").value_name("OUT").required();
  command.runs([job](const Context& context) { return run_replace_model(context.host, *job); });
}

void define_rig_edits(Command sinew) {
  for (const auto define : {define_bone_edits, define_weight_edits, define_model_edits, define_replace_model})
    define(sinew);
}

const Registration kRigEdits("rig tools", define_rig_edits);

}  // namespace
}  // namespace sinew::cli
