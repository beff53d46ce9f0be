#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/core/vector.h"

// An animation graph as plain data, in which everything refers to everything else by name. Any
// value may be stored and edited; `check_graph` says what is wrong with one, and `Graph` runs it.
namespace sinew {

enum class ParameterType : uint8_t { kNumber, kWhole, kYesNo, kTrigger };

struct GraphParameter {
  std::string name;
  ParameterType type = ParameterType::kNumber;
  float initial = 0;
  /// Trees see a number close half the gap to its value in this time. Conditions see it at once.
  float half_life_s = 0;
  friend bool operator==(const GraphParameter&, const GraphParameter&) = default;
};

/// What a state or a child of a tree plays: a clip, a tree, or with neither name, nothing.
struct GraphMotion {
  std::string clip;
  std::string tree;
  bool loop = true;        ///< Off, a clip plays once and holds its last pose.
  float speed = 1;         ///< Below 0 it plays backwards, from its end.
  float cycle_offset = 0;  ///< A share of the clip's length.
  bool mirror = false;
  bool short_steps = false;  ///< A humanoid's walk with its strides cut short, but its feet still lifted.
  friend bool operator==(const GraphMotion&, const GraphMotion&) = default;
};

enum class BlendType : uint8_t {
  k1d,
  kSimpleDirectional,
  kFreeformDirectional,
  kFreeformCartesian,
  kDirect,
  kSpeed,  ///< Blend by Speed: a 1D tree of gaits, played at the rate that matches its parameter.
};

constexpr bool is_2d(BlendType type) {
  return type >= BlendType::kSimpleDirectional && type <= BlendType::kFreeformCartesian;
}

/// Where a tree's thresholds or positions come from.
enum class Spacing : uint8_t {
  kGiven,
  kEven,      ///< 1D: evenly over `BlendTree::range`.
  kSpeed,     ///< 1D: each child's ground speed, in m/s.
  kTurning,   ///< 1D: each child's turning to the right, in degrees a second.
  kVelocity,  ///< 2D: each child's velocity to the right and forwards, in m/s.
};

struct TreeChild {
  GraphMotion motion;
  float threshold = 0;    ///< In a 1D tree.
  Vec2 position;          ///< In a 2D tree.
  std::string parameter;  ///< In a Direct tree: its weight.
  friend bool operator==(const TreeChild&, const TreeChild&) = default;
};

struct BlendTree {
  std::string name;
  BlendType type = BlendType::k1d;
  std::string parameter;
  std::string parameter_y;
  Spacing spacing = Spacing::kGiven;
  Vec2 range{0, 1};
  bool normalise = false;    ///< Divides a Direct tree's weights by their sum.
  bool keep_step = true;     ///< Lines gaits up by their footfalls, not by their first frames.
  bool match_speed = false;  ///< Plays at the rate at which the feet cover the parameters' velocity.
  std::vector<TreeChild> children;
  friend bool operator==(const BlendTree&, const BlendTree&) = default;
};

enum class Comparison : uint8_t { kNotEqual, kEqual, kGreater, kLess, kAtLeast, kAtMost };

/// By default it holds for a trigger that is set, or for a yes.
struct GraphCondition {
  std::string parameter;
  Comparison comparison = Comparison::kNotEqual;
  float value = 0;
  friend bool operator==(const GraphCondition&, const GraphCondition&) = default;
};

/// As a destination: leaves the machine, by its `exits` or else through the entry of the one above.
inline constexpr std::string_view kExitState = "(exit)";

/// A way to a state or a machine of the same layer, which is open while all its conditions hold.
struct GraphRoute {
  std::string to;
  std::vector<GraphCondition> conditions;
  friend bool operator==(const GraphRoute&, const GraphRoute&) = default;
};

/// Whose transitions may cut a fade short. Those from Any State always may.
enum class Interruption : uint8_t { kNever, kSource, kDestination, kSourceFirst, kDestinationFirst };

struct GraphTransition {
  GraphRoute route;
  float fade = 0.2f;  ///< In seconds, or with `relative_fade` a share of the source's length.
  bool relative_fade = false;
  /// Switches at once, and lets the difference in pose and velocity die away over the fade.
  bool inertial = false;
  /// It is taken only as the source's phase passes this: on every loop up to 1, and once above.
  std::optional<float> exit_time;
  float offset = 0;        ///< The phase at which the destination starts.
  bool keep_step = false;  ///< In place of `offset`: goes on from the source's footfall, at a shared pace.
  Interruption interruption = Interruption::kNever;
  bool ordered = false;  ///< Only transitions that are tried before this one may interrupt it.
  bool to_self = false;  ///< From Any State: may restart the state that is playing.
  friend bool operator==(const GraphTransition&, const GraphTransition&) = default;
};

struct MachineState {
  std::string name;
  GraphMotion motion;
  std::string speed_parameter;   ///< Multiplies the speed.
  std::string offset_parameter;  ///< Is added to the cycle offset.
  std::string mirror_parameter;
  std::string time_parameter;                ///< Takes the place of the phase.
  bool played_by_name = false;               ///< `Graph::play` reaches it, so no transition has to.
  std::vector<GraphTransition> transitions;  ///< The first that is open is taken.
  friend bool operator==(const MachineState&, const MachineState&) = default;
};

/// No two states or machines of a layer have the same name.
struct StateMachine {
  std::string name;
  std::string start;  ///< Where to go if no route of `entry` is open. Empty for the first state.
  std::vector<GraphRoute> entry;
  std::vector<GraphRoute> exits;
  std::vector<MachineState> states;
  std::vector<StateMachine> machines;
  friend bool operator==(const StateMachine&, const StateMachine&) = default;
};

/// A joint that is no humanoid bone belongs to the part that it hangs from. The hips are `kRoot`.
enum class BodyPart : uint8_t {
  kRoot,
  kBody,
  kHead,
  kLeftLeg,
  kRightLeg,
  kLeftArm,
  kRightArm,
  kLeftFingers,
  kRightFingers,
  kMorphs,
};

/// A layer changes all that any of these lists names.
struct LayerMask {
  std::vector<BodyPart> parts;
  std::vector<std::string> joints;
  std::vector<std::string> branches;  ///< Joints with all that is below them.
  friend bool operator==(const LayerMask&, const LayerMask&) = default;
};

enum class LayerBlend : uint8_t {
  kOverride,
  kAdditive,          ///< Adds how each clip differs from its own first frame.
  kAdditiveFromRest,  ///< Adds how it differs from the rest pose, as `make_additive` stores it.
};

struct GraphLayer {
  StateMachine machine;  ///< Its name is the layer's.
  LayerBlend blend = LayerBlend::kOverride;
  float weight = 1;
  std::string weight_parameter;  ///< Multiplies the weight.
  std::optional<LayerMask> mask;
  std::vector<GraphTransition> any_state;  ///< Tried before a state's own.
  friend bool operator==(const GraphLayer&, const GraphLayer&) = default;
};

/// An event that a graph gives a clip, besides those that the clip carries.
struct ClipCue {
  std::string clip;
  float time_s = 0;
  std::string name;
  friend bool operator==(const ClipCue&, const ClipCue&) = default;
};

struct GraphDefinition {
  /// Lets `Graph::observe` set the parameters "speed", "vy", "grounded", "strafe" and "forward".
  bool from_motion = false;
  std::vector<GraphParameter> parameters;
  std::vector<BlendTree> trees;
  std::vector<GraphLayer> layers;  ///< Each is laid over those before it.
  std::vector<ClipCue> events;
  /// Clips whose travel stays in the pose. That of all others is taken out, and becomes root motion.
  std::vector<std::string> keep_travel;
  friend bool operator==(const GraphDefinition&, const GraphDefinition&) = default;
};

/// The name of the state or machine that a machine starts in by default. Empty if it has none.
const std::string& start_of(const StateMachine& machine);

/// Calls `visit` with a machine and each one below it, parents first. `Machine` may be const.
template <typename Machine, typename Visit>
void for_each_machine(Machine& machine, const Visit& visit) {
  visit(machine);
  for (Machine& inner : machine.machines) for_each_machine(inner, visit);
}

/// Calls `visit` with the motion of every tree's child and every state. `Definition` may be const.
template <typename Definition, typename Visit>
void for_each_motion(Definition& definition, const Visit& visit) {
  for (auto& tree : definition.trees) {
    for (auto& child : tree.children) visit(child.motion);
  }
  for (auto& layer : definition.layers) {
    for_each_machine(layer.machine, [&](auto& machine) {
      for (auto& state : machine.states) visit(state.motion);
    });
  }
}

}  // namespace sinew
