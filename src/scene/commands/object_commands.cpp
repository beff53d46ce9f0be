// Objects, where they are, and their humanoid maps.
#include "asset/paths.h"
#include "scene/commands/elbow_room.h"
#include "scene/commands/shelf.h"
#include "scene/commands/taken_clips.h"
#include "scene/play/stage.h"
#include "sinew/humanoid/bonemap.h"
#include "sinew/motion/parts.h"

namespace sinew::scenes {
namespace {

// Those of an object's own members that a command gives, as the document has them.
Result<Value> placement_in(const Value& arguments) {
  SINEW_CHECK(check_placement(arguments));
  Value given = pick(arguments, {"name", "position", "falls"});
  if (arguments.contains("rotation")) given["rotation"] = to_value(to_rotation(member(arguments, "rotation")));
  if (arguments.contains("scale")) given["scale"] = to_value(to_vec3(member(arguments, "scale")));
  return given;
}

std::string free_object_name(const Document& document, const std::string& stem) {
  std::set<std::string> taken;
  for (const Value& object : document.at({"objects"})) taken.insert(text_at(object, "name"));
  std::string name = stem;
  for (int number = 2; taken.contains(name); ++number) name = fmt::format("{} {}", stem, number);
  return name;
}

Result<Subject> insert_object(Edit& edit, Value object, const Value& arguments) {
  const std::string id = arguments.contains("id") ? text_at(arguments, "id") : edit.new_id();
  if (!edit.document.at({"objects", id}).is_null())
    return refuse(fmt::format("an object has the id \"{}\"", id), "Give another, or none");
  if (!arguments.contains("name")) object["name"] = free_object_name(edit.document, text_at(object, "name"));
  SINEW_TRY(const Value placement, placement_in(arguments));
  object.update(placement);
  SINEW_CHECK(edit.replace({"objects", id}, object));
  edit.result["object"] = id;
  edit.result["name"] = object["name"];
  edit.say(fmt::format("Added \"{}\".", text_at(object, "name")));
  return Subject{id, std::move(object)};
}

Status run_add_object(Edit& edit, const Value& arguments) {
  Value object =
      Value::parse(R"({"name": "Object", "position": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]})");
  if (!arguments.contains("model")) return insert_object(edit, object, arguments).map([](const Subject&) {});

  SINEW_TRY(const std::string hash, shelve_model(edit, text_at(arguments, "model"), text_at(arguments, "licence")));
  const Value& file = edit.document.at({"files", hash});
  // They are there from the start, so that two peers can each add to one at the same time.
  for (const char* table : {"clips", "map", "expressions", "posing"}) object[table] = Value::object();
  object.update(pick(file, {"map", "corrections"}));
  object["name"] = stem_of(text_at(file, "name"));
  object["model"] = hash;
  SINEW_TRY(const auto model, edit.cast.model_of(object));
  for (const Clip& clip : model->asset.clips) {
    object["clips"][clip.name]["own"] = clip.name;
    object["clips"][clip.name]["loop"] = true;
  }
  if (const Result<Value> graph = parse(model->asset.graph); graph && graph->is_object()) object["graph"] = *graph;
  SINEW_TRY(const Subject added, insert_object(edit, std::move(object), arguments));
  return note_step(edit, added, "import", hash);
}

Status run_duplicate_object(Edit& edit, const Subject& subject, const Value& arguments) {
  SINEW_TRY(const Value placement, placement_in(arguments));
  Value copy = subject.object;
  copy.update(placement);
  if (!arguments.contains("position")) copy["position"] = to_value(position_beside(edit, subject.object, copy));
  return insert_object(edit, std::move(copy), arguments).map([](const Subject&) {});
}

Status set_members(Edit& edit, const Subject& subject, const Value& given) {
  for (const auto& [key, value] : members(given)) SINEW_CHECK(edit.set(subject.path(key), value));
  return {};
}

Status run_set_object(Edit& edit, const Subject& subject, const Value& arguments) {
  edit.say(fmt::format("Changed \"{}\".", subject.name()));
  SINEW_TRY(const Value placement, placement_in(arguments));
  return set_members(edit, subject, placement);
}

Status run_detach(Edit& edit, const Subject& subject, const Value& /*arguments*/) {
  if (!subject.object.contains("socket"))
    return refuse(fmt::format("\"{}\" is not attached", subject.name()), "Choose one that is");
  const Transform place = to_transform(Stage().world_from_object(edit.world(), subject.id));
  Value given;
  given["socket"] = nullptr;
  given["position"] = to_value(place.translation);
  given["rotation"] = to_value(place.rotation);
  edit.say(fmt::format("Let \"{}\" go.", subject.name()));
  return set_members(edit, subject, given);
}

Status run_attach(Edit& edit, const Subject& subject, const Value& arguments) {
  SINEW_TRY(const Subject holder, edit.subject(text_at(arguments, "to")));
  SINEW_TRY(const auto model, edit.cast.model_of(holder.object));
  const std::optional<HumanoidRig>& rig = model->performer->rig();
  SINEW_CHECK(find_part(model->asset, text_at(arguments, "socket"), rig ? rig->map : HumanoidMap()));
  std::set<std::string> above;
  std::string next = holder.id;
  while (above.insert(next).second) next = text_at(edit.document.at({"objects", next, "socket"}), "object");
  if (above.contains(subject.id))
    return refuse(fmt::format("\"{}\" would hold itself", subject.name()), "Choose another holder");

  Value given = Value::parse(R"({"position": [0, 0, 0], "rotation": [0, 0, 0, 1]})");
  SINEW_TRY(const Value placement, placement_in(arguments));
  given.update(placement);
  given["socket"]["object"] = holder.id;
  given["socket"]["node"] = text_at(arguments, "socket");
  edit.say(fmt::format("Attached \"{}\" to \"{}\".", subject.name(), holder.name()));
  return set_members(edit, subject, given);
}

Status run_remove_object(Edit& edit, const Subject& subject, const Value& /*arguments*/) {
  for (const std::string& id : keys_of(edit.document.at({"objects"}))) {
    const Value& object = edit.document.at({"objects", id});
    if (text_at(member(object, "socket"), "object") == subject.id) SINEW_CHECK(run_detach(edit, {id, object}, {}));
  }
  for (const std::string& id : keys_of(edit.document.at({"nodes"}))) {
    const Value& node = edit.document.at({"nodes", id});
    if (text_at(node, "object") == subject.id || text_at(node, "to") == subject.id)
      SINEW_CHECK(remove_flow_node(edit, id));
  }
  edit.say(fmt::format("Removed \"{}\".", subject.name()));
  return edit.set(subject.path(), nullptr);
}

Status run_set_scene(Edit& edit, const Value& arguments) {
  for (const auto& [key, value] : members(arguments)) SINEW_CHECK(edit.set({"settings", key}, value));
  edit.say("Changed the scene's settings.");
  return {};
}

// The model is read again with what has changed, and says how much of it is a humanoid. Clips from it follow.
Status reread_humanoid(Edit& edit, const Subject& subject) {
  SINEW_TRY(const auto model, edit.cast.model_of(edit.document.at(subject.path())));
  const size_t bones = model->performer->rig() ? model->performer->rig()->map.count() : 0;
  edit.warn(model->performer->warnings());
  edit.result["bones"] = bones;
  edit.say(fmt::format("\"{}\" has {} of {} humanoid bones.", subject.name(), bones, kBoneCount));
  return retake_clips_from(edit, subject.id);
}

Status run_set_map(Edit& edit, const Subject& subject, const Value& arguments) {
  SINEW_TRY(const auto model, edit.cast.model_of(subject.object));
  Asset skeleton = skeleton_of(model->asset);
  skeleton.map_fixes = model->asset.map_fixes;
  for (const auto& [bone, node] : members(member(arguments, "bones"))) {
    SINEW_TRY(const MapFix fix, read_map_fix(skeleton, bone + " = " + node.get<std::string>()));
    set_map_fix(skeleton, fix);
  }
  SINEW_CHECK(edit.replace(subject.path("map"), map_fixes_of(skeleton)));
  return reread_humanoid(edit, subject);
}

Status run_reset_map(Edit& edit, const Subject& subject, const Value& /*arguments*/) {
  SINEW_CHECK(edit.set(subject.path("map"), Value::object()));
  return reread_humanoid(edit, subject);
}

Status run_set_corrections(Edit& edit, const Subject& subject, const Value& arguments) {
  if (arguments.contains("reference") && arguments.contains("reference_model")) {
    return refuse("two reference poses are given", "Give either \"reference\" or \"reference_model\"");
  }
  Value corrections = pick(arguments, {"floor", "arm_spacing", "reference"});
  if (arguments.contains("reference_model")) {
    SINEW_TRY(corrections["reference_model"], shelve_reference(edit, text_at(arguments, "reference_model")));
  }
  SINEW_CHECK(edit.set(subject.path("corrections"), corrections));
  return reread_humanoid(edit, subject);
}

}  // namespace

void add_object_commands(Handlers& handlers) {
  handlers["set_scene"] = run_set_scene;
  handlers["add_object"] = run_add_object;
  handlers["duplicate_object"] = on_object(run_duplicate_object);
  handlers["set_object"] = on_object(run_set_object);
  handlers["remove_object"] = on_object(run_remove_object);
  handlers["attach"] = on_object(run_attach);
  handlers["detach"] = on_object(run_detach);
  handlers["set_map"] = on_object(run_set_map);
  handlers["reset_map"] = on_object(run_reset_map);
  handlers["set_corrections"] = on_object(run_set_corrections);
}

}  // namespace sinew::scenes
