#include "pipeline/posing/pose_plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "pipeline/posing/mesh_ground.h"
#include "pipeline/posing/spec_file.h"
#include "pipeline/wrong_request.h"
#include "sinew/solvers/joint_space.h"

namespace sinew::posing {
namespace {

// "name=value" as its two parts. Without the sign, the value is empty.
std::pair<std::string_view, std::string_view> split_at_equals(std::string_view text) {
  const size_t sign = text.rfind('=');
  return {text.substr(0, sign), sign == std::string_view::npos ? "" : text.substr(sign + 1)};
}

Result<Vec3> point_in(const Plan& plan, const std::string& option, std::string_view text) {
  const std::optional<std::vector<float>> v = spec::numbers_in(text, 3);
  if (!v)
    return wrong_request(option, fmt::format("\"{}\" is no point", text), "Give X,Y,Z in metres, such as 0.3,1.2,0.4");
  return model_from_body(plan.model.character()).point({(*v)[0], (*v)[1], (*v)[2]});
}

Status add_hand_option(std::string_view text, Plan& plan) {
  const auto [side, shape_name] =
      text.find('=') == std::string_view::npos ? std::pair(std::string_view("both"), text) : split_at_equals(text);
  if (side != "left" && side != "right" && side != "both") {
    return wrong_request("--hand", fmt::format("\"{}\" is no hand", side), "Give left, right or both");
  }
  SINEW_CHECK(check_humanoid(plan.model));
  SINEW_TRY(const HandShape shape, shape_named(shape_name));
  if (side != "right") plan.posing.hands[0] = {{0, hand_pose_of(shape)}};
  if (side != "left") plan.posing.hands[1] = {{0, hand_pose_of(shape)}};
  return {};
}

Status add_face_options(const PoseRequest& request, Plan& plan) {
  for (const std::string& text : request.expressions) {
    const auto [wanted, value] = split_at_equals(text);
    SINEW_TRY(std::string name, expression_named(plan.model, wanted));
    const std::optional<std::vector<float>> weight = spec::numbers_in(wanted == text ? "1" : value, 1);
    if (!weight || weight->front() < 0 || weight->front() > 1) {
      return wrong_request("--expression", fmt::format("\"{}\" is no weight", value), "Give one from 0 to 1");
    }
    set_expression({std::move(name), {{0, weight->front()}}}, plan.clip);
  }
  if (request.gaze.empty()) return {};
  const std::optional<std::vector<float>> angles = spec::numbers_in(request.gaze, 2);
  if (!angles) {
    return wrong_request("--gaze", fmt::format("\"{}\" is no gaze", request.gaze),
                         "Give YAW,PITCH in degrees, such as 30,-10");
  }
  plan.clip.info.face.gaze = {{0, turn_of(Gaze{radians(angles->front()), radians(angles->back())})}};
  return check_has_gaze(plan.model);
}

Status add_body_options(const PoseRequest& request, Plan& plan) {
  for (const std::string& text : request.reaches) {
    const auto [name, place] = split_at_equals(text);
    SINEW_TRY(const HumanLimb limb, limb_named(plan.model, name));
    SINEW_TRY(const Vec3 point_m, point_in(plan, "--reach", place));
    plan.posing.limbs[static_cast<size_t>(limb)] = {{0, {point_m}}};
  }
  if (!request.look.empty()) {
    SINEW_CHECK(check_humanoid(plan.model));
    SINEW_TRY(const Vec3 point_m, point_in(plan, "--look", request.look));
    plan.posing.look = {{0, {point_m}}};
  }
  for (const std::string& text : request.hands) SINEW_CHECK(add_hand_option(text, plan));
  return {};
}

void warn_of_missing_fingers(Plan& plan) {
  for (const Side side : kBothSides) {
    if (plan.posing.hands[static_cast<size_t>(side)].empty()) continue;
    std::vector<std::string> missing;
    for (const Finger finger : kAllFingers) {
      if (!has_finger(plan.model.character(), side, finger)) missing.emplace_back(name_of(finger));
    }
    if (missing.empty()) continue;
    const bool has_none = missing.size() == kAllFingers.size();
    plan.warnings.push_back({plan.model.asset().path, side == Side::kLeft ? "left hand" : "right hand",
                             has_none ? "it has no finger bones, so it cannot be posed"
                                      : "it has no bones of its own for these fingers: " + list_in_words(missing),
                             "If the rig has them, name them with `sinew rig map`"});
  }
}

// The clip's own tracks hold their last keys meanwhile, so it is a loop no more.
void grow_to_last_key(Plan& plan) {
  constexpr float kUnseenS = 0.01f;
  Clip& clip = plan.clip;
  if (clip.duration_s > 0 && plan.last_key_s > clip.duration_s + kUnseenS) {
    plan.warnings.push_back({plan.model.asset().path, fmt::format("clip \"{}\"", clip.name),
                             fmt::format("it ends at {:.2f} s, and holds its last pose until the last key, at {:.2f} s",
                                         clip.duration_s, plan.last_key_s),
                             "To keep it moving, lengthen it first with `sinew clip join`"});
    clip.info.loop = false;
    clip.info.contacts.reset();
  }
  clip.duration_s = std::max(clip.duration_s, plan.last_key_s);
}

}  // namespace

Status check_humanoid(const Posable& model) {
  if (model.character().is_humanoid()) return {};
  return fail({.code = ErrorCode::kMismatch,
               .file = model.asset().path,
               .cause = "it is no humanoid, so it has no limbs, hands or head to pose",
               .remedy = "Use a chain in a pose file, or name its bones with `sinew rig map`"});
}

Status check_has_gaze(const Posable& model) {
  if (model.asset().liveliness && model.asset().liveliness->gaze) return {};
  return fail({.code = ErrorCode::kMismatch,
               .file = model.asset().path,
               .cause = "it is no VRM that says how its eyes follow a gaze",
               .remedy = "Give it a point to look at instead"});
}

Result<HumanLimb> limb_named(const Posable& model, std::string_view name) {
  SINEW_CHECK(check_humanoid(model));
  for (const HumanLimb limb : kAllLimbs) {
    if (name_of(bones_of(limb).back()) == name) return limb;
  }
  return wrong_request("--reach", fmt::format("\"{}\" is no hand or foot", name),
                       "Choose from leftHand, rightHand, leftFoot and rightFoot");
}

Result<HandShape> shape_named(std::string_view name) {
  std::string spelling = to_lower(name);
  std::ranges::replace_if(spelling, [](char letter) { return letter == ' ' || letter == '_'; }, '-');
  if (const std::optional<HandShape> shape = hand_shape_named(spelling)) return *shape;
  std::vector<std::string> names(kAllHandShapes.size());
  std::ranges::transform(kAllHandShapes, names.begin(), [](HandShape shape) { return name_of(shape); });
  return wrong_request("--hand", fmt::format("\"{}\" is no hand shape", name), "Choose from " + list_in_words(names));
}

Result<std::string> expression_named(const Posable& model, std::string_view name) {
  std::vector<std::string> names;
  if (model.asset().liveliness) {
    for (const Expression& expression : model.asset().liveliness->expressions) names.push_back(expression.name);
  }
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, to_lower(name), to_lower);
  if (found != names.end()) return *found;
  return fail(
      {.code = ErrorCode::kNotFound,
       .file = model.asset().path,
       .cause = fmt::format("there is no expression \"{}\"", name),
       .remedy = names.empty() ? "Choose a VRM that has expressions" : "Choose from " + list_in_words(names, 100)});
}

void set_expression(ExpressionTrack track, Clip& clip) {
  std::erase_if(clip.info.face.expressions, [&](const ExpressionTrack& old) { return old.name == track.name; });
  if (!track.keys.empty()) clip.info.face.expressions.push_back(std::move(track));
}

Result<BakedClip> bake_request(const Host& host, const Posable& model, const Clip* clip, const PoseRequest& request,
                               const Asset* ground, double fps) {
  Plan plan{model, clip != nullptr ? *clip : Clip{.name = "Pose"}};
  if (request.text || !request.file.empty()) {
    SINEW_TRY(const std::string text, request.text ? *request.text : spec::text_of(host, request.file));
    SINEW_CHECK(read_pose_file(text, request.file, plan));
  }
  SINEW_CHECK(add_body_options(request, plan));
  SINEW_CHECK(add_face_options(request, plan));
  warn_of_missing_fingers(plan);
  grow_to_last_key(plan);
  return bake_plan(plan, {.fps = fps, .springs = !request.no_springs, .warm_up_s = request.warm_up_s}, ground);
}

Result<BakedClip> bake_plan(const Plan& plan, BakeOptions options, const Asset* ground) {
  std::optional<MeshGround> terrain;
  if (ground != nullptr) {
    SINEW_CHECK(check_humanoid(plan.model));
    SINEW_TRY(terrain, MeshGround::make(*ground));
    options.ground = &*terrain;
  }
  SINEW_TRY(BakedClip baked, bake_clip(plan.model, plan.clip, plan.posing, options));
  baked.warnings.insert(baked.warnings.begin(), plan.warnings.begin(), plan.warnings.end());
  if (terrain && !terrain->was_hit()) {
    baked.warnings.push_back({ground->path, "", "the feet never come near this ground",
                              "Place it under the character, who stands on the origin and faces +Z"});
  }
  return baked;
}

}  // namespace sinew::posing
