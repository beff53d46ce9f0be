#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "pipeline/graph/binding.h"
#include "pipeline/graph/roles.h"
#include "sinew/formats/graph_file.h"
#include "sinew/library/packs.h"
#include "sinew/pipeline/graph_binding.h"

namespace sinew {
namespace {

struct StandIn {
  Role role;
  std::string_view in_pack;
  std::string_view builtin;
};

constexpr std::array<StandIn, 6> kStandIns{{
    {Role::kIdle, "motion-kit/Idle_Loop", "idle"},
    {Role::kWalk, "motion-kit/Walk_Loop", "walk"},
    {Role::kRun, "motion-kit/Jog_Fwd_Loop", "run"},
    {Role::kJump, "motion-kit/Jump_Start", "jump"},
    {Role::kFall, "motion-kit/Jump_Loop", "fall"},
    {Role::kLand, "motion-kit/Jump_Land", ""},
}};

constexpr float kEasingHalfLifeS = 0.04f;
constexpr float kRisingMS = 0.5f;

const GraphCondition kOnGround{"grounded", Comparison::kEqual, 1};
const GraphCondition kInAir{"grounded", Comparison::kEqual, 0};

float to_hundredths(float value) { return std::round(value * 100) / 100; }

GraphTransition fade_to(std::string state, std::vector<GraphCondition> conditions, float fade_s) {
  return {
      .route = {std::move(state), std::move(conditions)}, .fade = fade_s, .interruption = Interruption::kDestination};
}

// Leaving and meeting the ground are sudden, and must not look like a dissolve.
GraphTransition cut_to(std::string state, std::vector<GraphCondition> conditions, float fade_s, float offset = 0) {
  return {.route = {std::move(state), std::move(conditions)}, .fade = fade_s, .inertial = true, .offset = offset};
}

GraphTransition at_exit_time(float exit_time, GraphTransition transition) {
  transition.exit_time = exit_time;
  return transition;
}

class LocomotionBuilder {
 public:
  LocomotionBuilder(const Host& host, Asset& character, const MotionRig& rig)
      : host_(host), character_(character), rig_(rig), picker_(rig) {}

  Result<Locomotion> build(const LocomotionOptions& options) {
    SINEW_CHECK(cast_roles());
    std::vector<TreeChild> gaits = gaits_by_speed(cast_, rig_, done_.warnings);
    if (gaits.size() < 2) {
      return fail({.code = ErrorCode::kNotFound,
                   .file = character_.path,
                   .cause = "no walk or run was found among its clips, and only a humanoid can borrow one",
                   .remedy = "Name a clip Walk or Run; if it is a humanoid, map its bones with `sinew rig map`"});
    }
    walk_m_s_ = gaits[1].threshold;
    walk_name_ = gaits[1].motion.clip;
    list_cast(gaits);
    add_short_steps(gaits);
    GraphDefinition& graph = done_.definition;
    graph.from_motion = options.from_motion;
    graph.parameters = {{"speed", ParameterType::kNumber, 0, kEasingHalfLifeS},
                        {"vy"},
                        {"grounded", ParameterType::kYesNo, 1},
                        {"jump", ParameterType::kTrigger}};
    graph.trees = {{.name = "Move", .type = BlendType::kSpeed, .parameter = "speed", .children = std::move(gaits)}};
    if (options.strafe) add_strafing();
    graph.layers = {make_layer()};
    return std::move(done_);
  }

 private:
  bool has(Role role) const { return cast_.contains(role); }
  const Clip& clip_for(Role role) const { return **find_clip(character_, cast_.at(role).name); }

  // As "walk" and "run_fast" do. A name such as "take_12" tells nothing of its owner's habit.
  bool names_roles_in_small_letters() const {
    bool names_a_role = false;
    for (const auto& [role, clip] : cast_) {
      if (clip.name != to_lower(clip.name)) return false;
      names_a_role = names_a_role || clip.name.find(name_of(role)) != std::string::npos;
    }
    return names_a_role;
  }

  // A clip that was borrowed before keeps its name.
  Result<std::string> borrow(const std::string& origin, bool in_small_letters) {
    const size_t known = character_.clips.size();
    SINEW_TRY(std::string name, borrow_clip(host_, origin, character_));
    if (!in_small_letters || character_.clips.size() == known) return name;
    const std::string wanted = to_lower(name);
    const std::span<const Clip> others = std::span(character_.clips).first(known);
    name = wanted;
    for (int copy = 2; std::ranges::count(others, name, &Clip::name) > 0; ++copy) {
      name = fmt::format("{} ({})", wanted, copy);
    }
    character_.clips.back().name = name;
    return name;
  }

  Status cast_roles() {
    for (const Role role :
         {Role::kIdle, Role::kWalk, Role::kRun, Role::kSprint, Role::kJump, Role::kFall, Role::kLand}) {
      if (std::optional<CastClip> clip = picker_.pick(role)) cast_[role] = std::move(*clip);
    }
    if (!has(Role::kRun) && has(Role::kSprint)) cast_[Role::kRun] = cast_.extract(Role::kSprint).mapped();
    const bool in_small_letters = names_roles_in_small_letters();
    for (const StandIn& stand_in : kStandIns) {
      const bool lands_by_itself = stand_in.role == Role::kLand && landing().has_value();
      const bool in_pack = locate_in_pack(host_, stand_in.in_pack).has_value();
      if (!rig_.humanoid || has(stand_in.role) || lands_by_itself || (!in_pack && stand_in.builtin.empty())) continue;
      const std::string origin =
          in_pack ? fmt::format("pack:{}", stand_in.in_pack) : fmt::format("builtin:{}", stand_in.builtin);
      SINEW_TRY(const std::string name, borrow(origin, in_small_letters));
      cast_[stand_in.role] = picker_.cast(**find_clip(character_, name), stand_in.role);
      origins_[stand_in.role] = origin;
    }
    for (const Role role : {Role::kIdle, Role::kJump}) {
      if (has(role)) continue;
      done_.warnings.push_back({character_.path, "",
                                fmt::format("it has no {} clip, and only a humanoid can borrow one", name_of(role)),
                                "Give it one, with that word in its name"});
    }
    return {};
  }

  void list_cast(const std::vector<TreeChild>& gaits) {
    for (const auto& [role, clip] : cast_) {
      const auto gait = std::ranges::find(gaits, clip.name, [](const TreeChild& child) { return child.motion.clip; });
      if (role < Role::kJump && gait == gaits.end()) continue;
      done_.clips.push_back(
          {std::string(name_of(role)), clip.name, origins_[role], role < Role::kJump ? gait->threshold : 0});
    }
  }

  void add_short_steps(std::vector<TreeChild>& gaits) const {
    constexpr float kSlowestPace = 0.2f;
    if (!rig_.humanoid || cast_.at(Role::kWalk).velocity_m_s == Vec2{}) return;
    TreeChild slow{gaits[1].motion, to_hundredths(walk_m_s_ * kShortStride * kSlowestPace)};
    slow.motion.short_steps = true;
    if (slow.threshold > 0) gaits.insert(gaits.begin() + 1, std::move(slow));
  }

  // A missing side is the other one mirrored, and a missing way back is the walk in reverse.
  void add_strafing() {
    std::vector<TreeChild> children = done_.definition.trees.front().children;
    for (TreeChild& child : children) child.position = {0, std::exchange(child.threshold, 0.0f)};
    const auto add = [&](GraphMotion motion, Vec2 place) {
      const Vec3 wanted{place.x, place.y, 0};
      const auto is_alike = [&](const TreeChild& child) {
        return distance(Vec3{child.position.x, child.position.y, 0}, wanted) < 0.35f * length(wanted);
      };
      if (std::ranges::any_of(children, is_alike)) return false;
      children.push_back({.motion = std::move(motion), .position = place});
      return true;
    };
    const std::vector<CastClip> gaits = picker_.off_axis_gaits();
    const auto is_sideways = [](const CastClip& gait) {
      return std::abs(gait.velocity_m_s.x) > std::abs(gait.velocity_m_s.y) / 2;
    };
    if (std::ranges::none_of(gaits, is_sideways)) return;
    for (const CastClip& gait : gaits) {
      if (!add({.clip = gait.name}, gait.velocity_m_s)) continue;
      const float speed_m_s = length(Vec3{gait.velocity_m_s.x, gait.velocity_m_s.y, 0});
      done_.clips.push_back(
          {std::string(name_of(is_sideways(gait) ? Role::kStrafe : Role::kBack)), gait.name, "", speed_m_s});
    }
    for (const CastClip& gait : gaits)
      add({.clip = gait.name, .mirror = true}, {-gait.velocity_m_s.x, gait.velocity_m_s.y});
    if (std::ranges::all_of(gaits, is_sideways)) add({.clip = walk_name_, .speed = -1}, {0, -walk_m_s_});

    GraphDefinition& graph = done_.definition;
    for (const char* name : {"strafe", "forward"})
      graph.parameters.push_back({name, ParameterType::kNumber, 0, kEasingHalfLifeS});
    graph.trees = {{.name = "Move",
                    .type = BlendType::kFreeformDirectional,
                    .parameter = "strafe",
                    .parameter_y = "forward",
                    .match_speed = true,
                    .children = std::move(children)}};
  }

  // A take-off ends in the air, however near the ground its feet then dangle.
  Flight flight() const {
    const Clip& jump = clip_for(Role::kJump);
    Flight air = find_flight(rig_, jump);
    if (names_a_take_off(jump.name)) air.touch_down_s.reset();
    return air;
  }

  // A whole jump serves as its own landing, from where it touches down.
  std::optional<std::pair<std::string, float>> landing() const {
    if (!has(Role::kFall) && !has(Role::kJump)) return std::nullopt;
    const Role role = has(Role::kLand) ? Role::kLand : Role::kJump;
    if (!has(role)) return std::nullopt;
    const Clip& clip = clip_for(role);
    const Flight air = role == Role::kJump ? flight() : find_flight(rig_, clip);
    const float touch_down = air.touch_down_s.value_or(0) / clip.duration_s;
    if (role == Role::kLand) return std::pair(clip.name, touch_down < 0.5f ? to_hundredths(touch_down) : 0);
    if (touch_down == 0 || touch_down > 0.85f) return std::nullopt;
    return std::pair(clip.name, to_hundredths(touch_down));
  }

  // The object is already in the air, so the crouch before the take-off is skipped.
  std::vector<GraphTransition> leaving_the_ground() const {
    std::vector<GraphTransition> transitions;
    if (has(Role::kJump)) {
      const float take_off = to_hundredths(flight().take_off_s / clip_for(Role::kJump).duration_s);
      transitions.push_back(cut_to("Jump", {kInAir, {"vy", Comparison::kGreater, kRisingMS}}, 0.2f, take_off));
    }
    if (has(Role::kFall)) transitions.push_back(fade_to("Fall", {kInAir}, 0.25f));
    return transitions;
  }

  std::vector<GraphTransition> meeting_the_ground() const {
    std::vector<GraphTransition> transitions;
    if (const auto land = landing()) {
      transitions.push_back(cut_to("Land", {kOnGround, {"speed", Comparison::kLess, slow_m_s()}}, 0.12f, land->second));
    }
    transitions.push_back(cut_to("Move", {kOnGround}, 0.2f));
    return transitions;
  }

  float slow_m_s() const { return to_hundredths(walk_m_s_ / 3); }

  // A jump that only the trigger started never leaves the ground, and so ends by its clip.
  MachineState make_jump_state() const {
    MachineState jump{"Jump", {.clip = cast_.at(Role::kJump).name, .loop = false}};
    const Flight air = flight();
    const float duration_s = clip_for(Role::kJump).duration_s;
    const float end_s = air.touch_down_s.value_or(std::min(0.9f * duration_s, air.take_off_s + 0.6f));
    const float end = std::min(to_hundredths(end_s / duration_s), 0.95f);
    if (has(Role::kFall)) {
      jump.transitions.push_back(fade_to("Fall", {kInAir, {"vy", Comparison::kLess, 0}}, 0.25f));
      jump.transitions.push_back(at_exit_time(end, fade_to("Fall", {kInAir}, 0.2f)));
    }
    for (const GraphTransition& transition : meeting_the_ground())
      jump.transitions.push_back(at_exit_time(end, transition));
    return jump;
  }

  GraphLayer make_layer() const {
    GraphLayer layer{.machine = {.name = "Locomotion"}};
    std::vector<MachineState>& states = layer.machine.states;
    states.push_back({.name = "Move", .motion = {.tree = "Move"}, .transitions = leaving_the_ground()});
    if (has(Role::kJump)) {
      constexpr float kCrouchS = 0.15f;
      const float start = std::max(0.0f, flight().take_off_s - kCrouchS) / clip_for(Role::kJump).duration_s;
      layer.any_state.push_back(cut_to("Jump", {{"jump"}}, 0.15f, to_hundredths(start)));
      layer.any_state.back().to_self = true;
      states.push_back(make_jump_state());
    }
    if (has(Role::kFall)) {
      states.push_back(
          {.name = "Fall", .motion = {.clip = cast_.at(Role::kFall).name}, .transitions = meeting_the_ground()});
    }
    if (const auto land = landing()) {
      states.push_back(
          {.name = "Land", .motion = {.clip = land->first, .loop = false}, .transitions = leaving_the_ground()});
      states.back().transitions.push_back(fade_to("Move", {{"speed", Comparison::kAtLeast, slow_m_s()}}, 0.2f));
      states.back().transitions.push_back(at_exit_time(0.9f, fade_to("Move", {}, 0.25f)));
    }
    return layer;
  }

  const Host& host_;
  Asset& character_;
  const MotionRig& rig_;
  RolePicker picker_;
  std::map<Role, CastClip> cast_;
  std::map<Role, std::string> origins_;
  std::string walk_name_;
  float walk_m_s_ = 1;
  Locomotion done_;
};

}  // namespace

Result<Locomotion> add_locomotion(const Host& host, Asset& character, const LocomotionOptions& options) {
  SINEW_TRY(const MotionRig rig, make_motion_rig(character));
  SINEW_TRY(Locomotion done, LocomotionBuilder(host, character, rig).build(options));
  character.graph = write_graph(done.definition);
  return done;
}

}  // namespace sinew
