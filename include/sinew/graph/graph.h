#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sinew/graph/clip_facts.h"
#include "sinew/runtime/clip.h"

// Decide first, pose later. `Graph::step` settles states, time, events and root motion with no pose
// in hand, in the same bits on every platform. `GraphPoser` turns its list of work into a pose.
namespace sinew {

namespace graphs {
struct Program;
struct Scratch;
}  // namespace graphs

/// Where one layer stands. States are numbered as `Graph::find_state` gives them.
struct LayerProgress {
  int32_t state = kNone;       ///< During a fade, its destination. `kNone` before the first step.
  int32_t source = kNone;      ///< The state that a fade started from.
  int32_t transition = kNone;  ///< The one that is running, unless `play` started the fade.
  int32_t requested = kNone;   ///< What `play` has asked the next step for.
  float requested_fade_s = 0;
  float weight = 1;
  float fade_s = 0;       ///< 0 when there is no fade.
  float inertia_s = 0;    ///< Of the last change of state, if that was inertial.
  uint16_t standing = 0;  ///< 1 while a tree that matches its speed plays no gait.
  uint16_t held = 0;      ///< 1 where the fade starts from a held pose, as the source was interrupted.
  uint32_t cuts = 0;      ///< Counts the changes of state that need the last pose.
  double since_s = 0;     ///< Since the last change of state.
  friend bool operator==(const LayerProgress&, const LayerProgress&) = default;
};

/// All that changes as one character's graph runs. Copy it to save it, and copy it back to roll
/// back. It suits only the graph that made it.
struct GraphState {
  double time_s = 0;
  float last_vy_m_s = 0;
  float air_s = 0;             ///< How long the object has seemed to be in free fall.
  std::vector<float> values;   ///< Of the parameters. Whole numbers are exact up to 2^24.
  std::vector<float> eased;    ///< The same as the trees see them.
  std::vector<double> phases;  ///< In cycles.
  std::vector<LayerProgress> layers;
  friend bool operator==(const GraphState&, const GraphState&) = default;
};

/// One clip to be sampled.
struct ClipWork {
  int32_t clip = kNone;  ///< Into `Graph::clips`. `kNone` stands for the rest pose.
  float time_s = 0;
  float weight = 0;
  float rate = 0;  ///< Seconds of the clip in a second.
  bool loops = false;
  friend bool operator==(const ClipWork&, const ClipWork&) = default;
};

/// How one layer's pose comes about: its clips are blended, the result gives way to the layers
/// below by `empty`, and that gives way to the held pose by `held`.
struct LayerWork {
  uint32_t first_clip = 0;
  uint32_t clip_count = 0;
  float weight = 0;
  float empty = 0;
  float held = 0;
  bool adds_up = false;  ///< A Direct tree plays, so the weights need not sum to 1.
  friend bool operator==(const LayerWork&, const LayerWork&) = default;
};

enum class GraphEventKind : uint8_t { kEntered, kExited, kClip };

/// A state is entered as the fade to it starts, and left as the fade from it ends.
struct GraphEvent {
  GraphEventKind kind = GraphEventKind::kClip;
  uint32_t layer = 0;
  std::string_view name;  ///< Of the state or the clip's event. It lives as long as the graph, and ends in a 0.
  float weight = 1;       ///< Of the clip in its layer.
  friend bool operator==(const GraphEvent&, const GraphEvent&) = default;
};

class Graph;

/// What one step decided. Only making one allocates. Characters with the same graph may take turns
/// with one frame.
class GraphFrame {
 public:
  static constexpr size_t kMostClipEvents = 256;  ///< In one step. Any more are dropped.

  explicit GraphFrame(const Graph& graph);
  GraphFrame(GraphFrame&& other) noexcept;
  GraphFrame& operator=(GraphFrame&& other) noexcept;
  ~GraphFrame();

  bool is_for(const Graph& graph) const noexcept;

  std::span<const LayerWork> layers() const noexcept;
  std::span<const ClipWork> clips() const noexcept;
  std::span<const GraphEvent> events() const noexcept;
  /// How far the clips carried the object, from where it stood before the step.
  RootStep root_motion() const noexcept;

 private:
  friend class Graph;

  std::unique_ptr<graphs::Scratch> scratch_;
};

/// How the object that a character stands for is moving, in a world with +Y up.
struct ObjectMotion {
  Vec3 velocity_m_s;
  float heading_rad = 0;         ///< How far to the left of +Z the character faces.
  std::optional<bool> grounded;  ///< If absent, the object counts as grounded unless it is in free fall.
};

/// A definition that has been checked and made ready to run. Copies share it, on any threads.
/// Nothing that is `noexcept` allocates, and an index that is out of range has no effect.
class Graph {
 public:
  static constexpr float kLongestStepS = 3600;

  /// `clips` has an entry for each of `clips_used`. `file` is for messages.
  static Result<Graph> compile(GraphDefinition definition, std::vector<ClipFacts> clips, std::string_view file = {});
  /// The graph that `with_graph` stored in a character.
  static Result<Graph> load(PackedCharacter character, std::string_view file = {});

  const GraphDefinition& definition() const noexcept;
  std::span<const ClipFacts> clips() const noexcept;
  const Warnings& warnings() const noexcept;

  /// `kNone` if there is none of this name.
  int find_parameter(std::string_view name) const noexcept;
  int find_state(std::string_view name, size_t layer = 0) const noexcept;
  /// The state that is playing or being faded to, or nothing.
  std::string_view state_name(const GraphState& state, size_t layer = 0) const noexcept;
  /// How many cycles that state has played.
  double phase(const GraphState& state, size_t layer = 0) const noexcept;

  GraphState start() const;

  /// Rounds the value to the parameter's type; 1 fires a trigger. One that is not finite is ignored.
  void set(GraphState& state, int parameter, float value) const noexcept;
  /// Sets the parameters that `from_motion` names. `step_s` is the time since the last call.
  void observe(GraphState& state, const ObjectMotion& motion, float step_s) const noexcept;
  /// Makes the next step fade to a state, whatever the transitions say. A loop that is playing goes on.
  /// Gives false if there is no such state.
  bool play(GraphState& state, int target, float crossfade_s) const noexcept;

  /// Moves time on. A step that is negative or NaN counts as 0.
  void step(GraphState& state, float step_s, GraphFrame& frame) const noexcept;

  /// A state as bytes, to be stored or sent to a peer.
  Bytes save(const GraphState& state) const;
  /// Refuses bytes that are damaged or that another graph saved.
  Result<GraphState> restore(ByteView bytes) const;

  const graphs::Program& program() const noexcept { return *program_; }

 private:
  friend class GraphFrame;

  explicit Graph(std::shared_ptr<const graphs::Program> program) : program_(std::move(program)) {}

  std::shared_ptr<const graphs::Program> program_;
};

/// The character's file with a graph in it, and the file of the clips that the graph plays.
Bytes with_graph(PackedCharacter character, const Graph& graph, ByteView packed_clips);

/// The clips that `with_graph` stored.
Result<std::vector<PackedClip>> load_graph_clips(PackedCharacter character, std::string_view file = {});

}  // namespace sinew
