// IK, hands and expressions. An object and its clips hold them in the form of pose files.
#include "scene/clip_posing.h"
#include "scene/commands/shelf.h"
#include "scene/play/stage.h"
#include "sinew/pipeline/files.h"
#include "sinew/solvers/joint_space.h"

namespace sinew::scenes {
namespace {

/// An object's posing, read. It keeps alive the model that the plan points to.
struct ReadPosing {
  std::shared_ptr<const Model> model;
  posing::Plan plan;
  FaceKeys face;  ///< The clip's own.
};

Result<ReadPosing> read_posing(Edit& edit, const Subject& subject, const std::string& clip_name) {
  const Value& object = edit.document.at(subject.path());
  SINEW_TRY(const auto model, edit.cast.model_of(object));
  SINEW_TRY(const Clip clip,
            clip_name.empty() ? Result<Clip>(Clip{.name = "Pose"}) : edit.cast.played(object, clip_name));
  SINEW_TRY(posing::Plan plan, plan_posing(*model, posing_of(object, clip_name), &clip));
  return ReadPosing{model, std::move(plan), clip.info.face};
}

std::string posed_clip(const Subject& subject, const Value& arguments) {
  return text_at(arguments, "clip", text_at(subject.object, "playing"));
}

Status check_posing(Edit& edit, const Subject& subject, const std::string& clip) {
  SINEW_TRY(const auto model, edit.cast.model_of(subject.object));
  SINEW_CHECK(plan_posing(*model, posing_of(edit.document.at(subject.path()), clip), nullptr));
  edit.say(fmt::format("Posed \"{}\".", subject.name()));
  return {};
}

// Where a part of the posing is changed. IK is a clip's own, and starts as a copy of the object's.
// Hands and the face are the object's, unless the clip has them.
Result<Path> open_posing_part(Edit& edit, const Subject& subject, const std::string& clip, const std::string& part) {
  Path shared = subject.path("posing", part);
  if (clip.empty()) return shared;
  if (subject.clip(clip).is_null()) return not_among("clip", clip, keys_of(member(subject.object, "clips")));
  Path own = subject.path("clips", clip, "posing", part);
  if (!edit.document.at(own).is_null()) return own;
  if (part != "limbs" && part != "look" && part != "chains") return shared;
  if (!edit.document.at(shared).is_null()) SINEW_CHECK(edit.replace(own, edit.document.at(shared)));
  return own;
}

// With nothing, a clip's part stays as an empty one if the object's would else show through.
Status set_posing_part(Edit& edit, const Subject& subject, const Path& path, const Value& value) {
  if (!value.empty()) return edit.set(path, value);
  const Path shared = subject.path("posing", path.back());
  const bool hides = path != shared && !edit.document.at(shared).empty();
  return edit.set(path, hides ? Value(edit.document.at(shared).type()) : Value());
}

// Lays `values` over the key at the command's time, or removes that key. A null removes one value.
Value with_pose_key(const Value& old_keys, const Value& arguments, const Value& values) {
  const double time_s = number_at(arguments, "t");
  Value key = Value::object();
  Value keys = Value::array();
  for (const Value& old : old_keys) {
    (std::abs(number_at(old, "t") - time_s) < 1e-4 ? key : keys.emplace_back()) = old;
  }
  if (values.contains("shape")) key = Value::object();
  if (values.contains("pos") && key.is_object()) key.erase("move");
  key.merge_patch(values);
  key["t"] = time_s;
  if (!flag_at(arguments, "remove")) keys.push_back(std::move(key));
  std::sort(keys.begin(), keys.end(),
            [](const Value& a, const Value& b) { return number_at(a, "t") < number_at(b, "t"); });
  return keys.empty() ? Value() : keys;
}

// `row` is "look", a limb's tip, or the side of a hand.
Status change_pose_key(Edit& edit, const Subject& subject, const std::string& row, const Value& arguments,
                       const Value& values) {
  const std::string limbs_or_hands = row == "left" || row == "right" ? "hands" : "limbs";
  SINEW_TRY(Path path,
            open_posing_part(edit, subject, posed_clip(subject, arguments), row == "look" ? row : limbs_or_hands));
  if (row == "look")
    return set_posing_part(edit, subject, path, with_pose_key(edit.document.at(path), arguments, values));
  path.push_back(row);
  return edit.set(path, with_pose_key(edit.document.at(path), arguments, values));
}

Status run_set_ik(Edit& edit, const Subject& subject, const Value& arguments) {
  SINEW_CHECK(rotation_at(arguments, "rot"));
  SINEW_CHECK(change_pose_key(edit, subject, text_at(arguments, "target"), arguments,
                              pick(arguments, {"pos", "rot", "pole", "soft", "weight"})));
  return check_posing(edit, subject, posed_clip(subject, arguments));
}

// A key with no "rot" has the clip's own turn. A target that has keys keeps the weight that it has at that time.
Status run_set_up_ik(Edit& edit, const Subject& subject, const Value& arguments) {
  const std::string clip = posed_clip(subject, arguments);
  SINEW_TRY(const ReadPosing read, read_posing(edit, subject, clip));
  SINEW_CHECK(posing::check_humanoid(read.plan.model));
  const Posing& old = read.plan.posing;
  const float time_s = float_at(arguments, "t");
  const IkRig rig = snap_ik_rig(read.plan.model.pose_at(read.plan.clip, time_s), ik_rig_at(old, time_s));
  const Affine body_from_model = inverse(model_from_body(read.plan.model.character()));
  const auto key_at = [&](Vec3 model_m, float weight, bool is_new) {
    return Value{{"pos", to_value(body_from_model.point(model_m))},
                 {"rot", nullptr},
                 {"weight", is_new ? Value() : to_value(weight)}};
  };
  SINEW_CHECK(change_pose_key(edit, subject, "look", arguments,
                              key_at(rig.look.target_model_m, rig.look.weight, old.look.empty())));
  for (const HumanLimb limb : kAllLimbs) {
    Value values = key_at(rig[limb].position_model_m, rig[limb].weight, old.limbs[static_cast<size_t>(limb)].empty());
    values["pole"] = to_value(body_from_model.point(rig[limb].pole_model_m.value_or(Vec3{})));
    SINEW_CHECK(change_pose_key(edit, subject, std::string(name_of(bones_of(limb).back())), arguments, values));
  }
  return check_posing(edit, subject, clip);
}

Status weigh_pose_keys(Edit& edit, const Path& path, double weight) {
  Value keys = edit.document.at(path);
  for_each_pose_key(keys, [&](Value& key) { key["weight"] = weight; });
  return edit.replace(path, keys);
}

Status run_set_ik_weight(Edit& edit, const Subject& subject, const Value& arguments) {
  const std::string clip = posed_clip(subject, arguments);
  const std::string target = text_at(arguments, "target");
  const bool is_limb = !target.empty() && target != "look";
  Value parts = pick(posing_of(subject.object, clip), {"limbs", "look", "chains"});
  if (!target.empty()) parts = pick(parts, {is_limb ? "limbs" : "look"});
  if (parts.empty() || (is_limb && !member(parts, "limbs").contains(target))) {
    return refuse("there is no IK key to give a weight", "Make one with set_up_ik or set_ik");
  }
  for (const std::string& part : keys_of(parts)) {
    SINEW_TRY(Path path, open_posing_part(edit, subject, clip, part));
    if (is_limb) path.push_back(target);
    SINEW_CHECK(weigh_pose_keys(edit, path, number_at(arguments, "weight")));
  }
  return check_posing(edit, subject, clip);
}

Status run_set_hand(Edit& edit, const Subject& subject, const Value& arguments) {
  Value values = pick(arguments, {"shape", "thumb", "index", "middle", "ring", "little", "spread", "pinch"});
  values["weight"] = number_at(arguments, "weight", 1);
  SINEW_CHECK(change_pose_key(edit, subject, text_at(arguments, "side"), arguments, values));
  return check_posing(edit, subject, posed_clip(subject, arguments));
}

Status run_set_posing(Edit& edit, const Subject& subject, const Value& arguments) {
  const std::string clip = posed_clip(subject, arguments);
  const Value& wanted = member(arguments, "posing");
  const Value old = posing_of(subject.object, clip);
  Value parts = old;
  parts.update(members(wanted));
  for (const std::string& part : keys_of(parts)) {
    if (member(wanted, part) == member(old, part)) continue;
    SINEW_TRY(const Path path, open_posing_part(edit, subject, clip, part));
    SINEW_CHECK(set_posing_part(edit, subject, path, member(wanted, part)));
  }
  return check_posing(edit, subject, clip);
}

Status run_set_expression(Edit& edit, const Subject& subject, const Value& arguments) {
  SINEW_TRY(const auto model, edit.cast.model_of(subject.object));
  SINEW_TRY(const Posable posable, Result<Posable>(model->posable()));
  SINEW_TRY(const std::string name, posing::expression_named(posable, text_at(arguments, "expression")));
  const double weight = number_at(arguments, "weight", 1);
  edit.say(fmt::format("Set \"{}\" of \"{}\" to {}.", name, subject.name(), weight));
  return edit.set(subject.path("expressions", name), weight == 0 ? Value() : Value(weight));
}

Status run_key_fingers(Edit& edit, const Subject& subject, const Value& arguments) {
  const std::string side = text_at(arguments, "side");
  const float time_s = float_at(arguments, "t");
  const std::string playing = text_at(subject.object, "playing");
  SINEW_TRY(const ReadPosing read, read_posing(edit, subject, playing));
  const Keys<HandPose>& keys = read.plan.posing.hands[side == "left" ? 0 : 1];
  if (keys.empty()) return refuse(fmt::format("the {} hand has no pose to key", side), "Give it one with set_hand");
  const auto gap_s = [&](const Keyed<HandPose>& key) { return std::abs(key.time_s - time_s); };
  HandPose hand = std::ranges::min_element(keys, {}, gap_s)->value;
  SINEW_TRY(Clip clip, clip_for_editing(edit, subject, text_at(arguments, "clip")));
  SINEW_CHECK(key_fingers(read.plan.model, side == "left" ? Side::kLeft : Side::kRight, time_s, hand, clip));

  SINEW_CHECK(store_edited_clip(edit, subject, clip));
  SINEW_TRY(Path path, open_posing_part(edit, subject, playing, "hands"));
  path.push_back(side);
  return weigh_pose_keys(edit, path, 0);
}

// A baked clip has in its keys what the object's posing does, which must not act on it again.
Value posing_that_hides(const Value& posing) {
  Value hiding = Value::object();
  for (const auto& [part, keys] : members(posing)) {
    if (keys.is_structured()) hiding[part] = Value(keys.type());
  }
  return hiding;
}

Status run_bake_command(Edit& edit, const Subject& subject, const Value& arguments) {
  const std::string playing = flag_at(arguments, "rest") ? "" : text_at(subject.object, "playing");
  SINEW_TRY(ReadPosing read, read_posing(edit, subject, text_at(arguments, "clip", playing)));
  Clip& clip = read.plan.clip;
  const FaceKeys posed = std::exchange(clip.info.face, read.face);
  for (const ExpressionTrack& track : posed.expressions) posing::set_expression(track, clip);
  if (!posed.gaze.empty()) clip.info.face.gaze = posed.gaze;
  clip.duration_s = std::max(clip.duration_s, read.plan.last_key_s);
  const BakeOptions options{.fps = number_at(arguments, "fps", 30),
                            .springs = flag_at(arguments, "springs", true),
                            .warm_up_s = float_at(arguments, "warm_up", BakeOptions().warm_up_s)};
  std::optional<Asset> ground;
  if (arguments.contains("ground")) {
    Workbench bench(edit.host);
    SINEW_TRY(const std::string path, path_for_file(edit, bench, text_at(arguments, "ground")));
    SINEW_TRY(ground, load_asset(bench.host(), path));
  }
  SINEW_TRY(BakedClip baked, posing::bake_plan(read.plan, options, ground ? &*ground : nullptr));
  if (baked.clip.tracks.empty()) return refuse("there is nothing to bake", "Give a clip, or pose the character first");
  edit.warn(baked.warnings);
  baked.clip.name = text_at(arguments, "name", clip.name + " baked");
  SINEW_TRY(const std::string hash, shelve_own_clip(edit, subject, baked.clip, "bake"));
  Value settings;
  settings["name"] = baked.clip.name;
  settings["fit"] = "plain";
  settings["posing"] = posing_that_hides(posing_of(subject.object, ""));
  return give_clip(edit, subject.id, hash, settings).map([](const std::string&) {});
}

}  // namespace

void add_posing_commands(Handlers& handlers) {
  handlers["set_up_ik"] = on_object(run_set_up_ik);
  handlers["set_ik"] = on_object(run_set_ik);
  handlers["set_ik_weight"] = on_object(run_set_ik_weight);
  handlers["set_hand"] = on_object(run_set_hand);
  handlers["set_posing"] = on_object(run_set_posing);
  handlers["set_expression"] = on_object(run_set_expression);
  handlers["key_fingers"] = on_object(run_key_fingers);
  handlers["bake"] = on_object(run_bake_command);
}

}  // namespace sinew::scenes
