#include "graph/archive.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "graph/fields.h"
#include "graph/program.h"
#include "sinew/graph/check.h"

namespace sinew::graphs {

void fields(auto& each, Is<Vec2> auto& point) { each.all(point.x, point.y); }
void fields(auto& each, Is<RootStep> auto& step) { each.all(step.x_m, step.z_m, step.turn_rad); }
void fields(auto& each, Is<ClipReach> auto& reach) { each.all(reach.joints, reach.morphs, reach.moves_body); }
void fields(auto& each, Is<TimedEvent> auto& event) { each.all(event.time_s, event.name); }

void fields(auto& each, Is<ClipFacts> auto& clip) {
  each.all(clip.name, clip.duration_s, clip.velocity_m_s, clip.path, clip.footfalls_s, clip.events, clip.reach);
}

void fields(auto& each, Is<LayerProgress> auto& layer) {
  each.all(layer.state, layer.source, layer.transition, layer.requested, layer.requested_fade_s, layer.weight,
           layer.fade_s, layer.inertia_s, layer.standing, layer.held, layer.cuts, layer.since_s);
}

void fields(auto& each, Is<GraphState> auto& state) {
  each.all(state.time_s, state.last_vy_m_s, state.air_s, state.values, state.eased, state.phases, state.layers);
}

namespace {

constexpr std::string_view kGraphSection = "graph";
constexpr std::string_view kClipsSection = "graph clips";

template <typename T>
concept Listed = requires(T list) { list.resize(0); };

template <typename T>
concept Optional = requires(T item) { item.has_value(); };

class ByteWriter {
 public:
  void all(const auto&... values) { (put(values), ...); }
  void operator()(std::string_view /*name*/, const auto& value) { put(value); }

  Bytes bytes;

 private:
  template <typename T>
  void put(const T& value) {
    if constexpr (std::is_scalar_v<T>) {
      const auto* first = reinterpret_cast<const uint8_t*>(&value);
      bytes.insert(bytes.end(), first, first + sizeof(T));
    } else if constexpr (Listed<T>) {
      put(static_cast<uint32_t>(value.size()));
      for (const auto& item : value) put(item);
    } else if constexpr (Optional<T>) {
      put(value.has_value());
      if (value) put(*value);
    } else {
      fields(*this, value);
    }
  }
};

class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  void all(auto&... values) { (take(values), ...); }
  void operator()(std::string_view /*name*/, auto& value) { take(value); }

  bool finished() const { return sound_ && rest_.empty(); }

 private:
  template <typename T>
  T number() {
    T value{};
    sound_ = sound_ && rest_.size() >= sizeof(T);
    if (!sound_) return value;
    std::memcpy(&value, rest_.data(), sizeof(T));
    rest_ = rest_.subspan(sizeof(T));
    if constexpr (std::is_floating_point_v<T>) sound_ = std::isfinite(value);
    return value;
  }

  // A list grows as its items arrive, so a false count claims no memory.
  template <typename List>
  void take_list(List& list) {
    sound_ = ++depth_ <= 2 * kDeepestGraph && sound_;
    for (auto count = number<uint32_t>(); count > 0 && sound_; --count) {
      list.resize(list.size() + 1);
      take(list.back());
    }
    --depth_;
  }

  template <typename T>
  void take(T& value) {
    if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(number<uint8_t>());
      sound_ = sound_ && static_cast<size_t>(value) < names_of(value).size();
    } else if constexpr (std::is_same_v<T, bool>) {
      value = number<uint8_t>() != 0;
    } else if constexpr (std::is_arithmetic_v<T>) {
      value = number<T>();
    } else if constexpr (Listed<T>) {
      take_list(value);
    } else if constexpr (Optional<T>) {
      if (number<uint8_t>() != 0) take(value.emplace());
    } else {
      fields(*this, value);
    }
  }

  ByteView rest_;
  size_t depth_ = 0;
  bool sound_ = true;
};

bool is_sound(const Program& program, const GraphState& state) {
  if (!program.suits(state)) return false;
  for (size_t i = 0; i < state.layers.size(); ++i) {
    const LayerProgress& layer = state.layers[i];
    const auto is_own = [&](int index) {
      return index == kNone || (is_index(index, program.states) && program.states[index].layer == i);
    };
    if (!is_own(layer.state) || !is_own(layer.source) || !is_own(layer.requested) ||
        (layer.transition != kNone && !is_index(layer.transition, program.transitions)) ||
        (layer.fade_s != 0 && (layer.source == kNone || layer.state == kNone || layer.since_s > layer.fade_s)) ||
        std::min<double>({layer.fade_s, layer.since_s, layer.inertia_s, layer.requested_fade_s}) < 0) {
      return false;
    }
  }
  const auto is_usual = [](double value) { return std::abs(value) <= kLargestValue; };
  return std::ranges::all_of(state.values, is_usual) && std::ranges::all_of(state.eased, is_usual) &&
         std::ranges::all_of(state.phases, [](double phase) { return std::abs(phase) <= kLargestPhase; });
}

}  // namespace

Bytes write_program(const GraphDefinition& definition, const std::vector<ClipFacts>& clips) {
  ByteWriter writer;
  writer.all(kGraphVersion, definition, clips);
  return std::move(writer.bytes);
}

// FNV-1a.
uint64_t fingerprint_of(ByteView bytes) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const uint8_t byte : bytes) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

}  // namespace sinew::graphs

namespace sinew {

Bytes with_graph(PackedCharacter character, const Graph& graph, ByteView packed_clips) {
  const graphs::Program& program = graph.program();
  const Bytes with_clips = with_section(character, graphs::kClipsSection, packed_clips);
  return with_section(*PackedCharacter::load(with_clips), graphs::kGraphSection,
                      graphs::write_program(program.definition, program.facts));
}

Result<std::vector<PackedClip>> load_graph_clips(PackedCharacter character, std::string_view file) {
  const ByteView bytes = character.section(graphs::kClipsSection);
  if (bytes.empty()) return std::vector<PackedClip>();
  return PackedClip::load_all(bytes, file);
}

Result<Graph> Graph::load(PackedCharacter character, std::string_view file) {
  const auto refuse = [&](ErrorCode code, const char* cause, const char* remedy) {
    return fail({.code = code, .file = std::string(file), .cause = cause, .remedy = remedy});
  };
  const ByteView bytes = character.section(graphs::kGraphSection);
  if (bytes.empty()) {
    return refuse(ErrorCode::kNotFound, "the character has no graph",
                  "Give it one with `sinew graph locomotion` or `sinew graph import`, and pack it again");
  }
  graphs::ByteReader reader(bytes);
  uint32_t version = 0;
  reader.all(version);
  if (version > graphs::kGraphVersion) {
    return refuse(ErrorCode::kUnsupported, "its graph was packed by a later Sinew", "Update Sinew, or pack it again");
  }
  GraphDefinition definition;
  std::vector<ClipFacts> clips;
  reader.all(definition, clips);
  if (!reader.finished()) return refuse(ErrorCode::kMalformedFile, "its graph is damaged", "Pack the character again");
  return compile(std::move(definition), std::move(clips), file);
}

Bytes Graph::save(const GraphState& state) const {
  graphs::ByteWriter writer;
  writer.all(program_->fingerprint, state);
  return std::move(writer.bytes);
}

Result<GraphState> Graph::restore(ByteView bytes) const {
  graphs::ByteReader reader(bytes);
  uint64_t fingerprint = 0;
  GraphState state;
  reader.all(fingerprint, state);
  if (reader.finished() && fingerprint != program_->fingerprint) {
    return fail({.code = ErrorCode::kMismatch,
                 .cause = "this state was saved by another graph, or with other clips",
                 .remedy = "Give both sides the same packed character"});
  }
  if (!reader.finished() || !graphs::is_sound(*program_, state)) {
    return fail({.cause = "this saved state of a graph is damaged", .remedy = "Save and send it again"});
  }
  return state;
}

}  // namespace sinew
