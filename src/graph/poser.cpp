#include "sinew/graph/poser.h"

#include <algorithm>
#include <utility>

#include "graph/foot_lock.h"
#include "graph/inertia.h"
#include "graph/kernels.h"
#include "graph/masks.h"

namespace sinew {
namespace graphs {
namespace {

const Kernels kRuntimeKernels;

// All that one layer's pose at one moment can be made from again.
struct Showing {
  LayerWork work;
  std::span<const ClipWork> clips;
  float since_s = 0;
  float inertia_s = 0;
};

// What a layer remembers. The last pose is not kept, but made again on the rare frame that needs it.
struct LayerMemory {
  LayerReach reach;
  LayerBlend blend;
  bool is_masked;
  LocalPose held;
  Inertia inertia;
  Showing last;
  uint32_t cuts = 0;
};

}  // namespace

class Posing {
 public:
  Posing(const Graph& graph, PackedCharacter character, std::vector<PackedClip> clips, const Kernels& kernels)
      : graph_(graph),
        kernels_(kernels),
        clips_(std::move(clips)),
        layers_(graph.program().most_work + 1),
        last_clips_(graph.program().most_work),
        fill_(character, 0),
        rest_(character),
        own_(character),
        other_(character),
        first_frames_(character),
        moved_(character),
        for_crowd_(character),
        next_inertia_(character) {
    const Program& program = graph.program();
    for (size_t i = 0; i < program.layers.size(); ++i) {
      const GraphLayer& layer = program.definition.layers[i];
      memories_.push_back(
          {LayerReach(program, i, character), layer.blend, layer.mask.has_value(), rest_, Inertia(character)});
    }
    if (std::ranges::any_of(program.states, &State::locks_feet)) foot_lock_ = FootLock::make(character);
    if (std::ranges::none_of(program.states, &State::adds_up)) return;
    for (const ClipFacts& clip : program.facts) clip_masks_.push_back(mask_of_clip(clip, character));
  }

  [[gnu::flatten]] void pose(const GraphState& state, const GraphFrame& frame, LocalPose& out) noexcept {
    if (!suits(state, frame) || &out.character().header() != &rest_.character().header()) return out.reset_to_rest();
    const auto passed_s = static_cast<float>(state.time_s - last_time_s_);
    for (size_t i = 0; i < memories_.size(); ++i) {
      const LayerProgress& progress = state.layers[i];
      const Showing now = showing_of(state, frame, i, frame.clips());
      LayerMemory& memory = memories_[i];
      const bool is_alone = i == 0 && now.work.weight == 1 && !memory.is_masked;
      if (i == 0 && !is_alone) out.reset_to_rest();
      const LocalPose& below = i == 0 || memory.blend != LayerBlend::kOverride ? rest_ : out;
      if (std::exchange(memory.cuts, progress.cuts) != progress.cuts) cut(memory, now, below, passed_s);
      if (now.work.weight > 0) show(memory, now, 0, below, is_alone ? out : own_);
      if (is_alone && foot_lock_) lock_feet(progress.state, now, passed_s, out);
      if (now.work.weight > 0 && !is_alone) lay_over(memory, now.work.weight, out);
    }
    remember(state, frame);
  }

  CrowdMember as_member(const GraphState& state, const GraphFrame& frame) noexcept {
    if (suits(state, frame) && is_only_a_blend(state, frame)) {
      const Showing now = showing_of(state, frame, 0, frame.clips());
      const auto passed_s = static_cast<float>(state.time_s - last_time_s_);
      if (!foot_lock_ || foot_lock_->pass(ground_velocity(state.layers.front().state, now), passed_s)) {
        remember(state, frame);
        return {.layers = std::span(layers_).first(list_layers(now, 0))};
      }
    }
    pose(state, frame, for_crowd_);
    return {.pose = &for_crowd_};
  }

 private:
  bool suits(const GraphState& state, const GraphFrame& frame) const {
    return !memories_.empty() && frame.is_for(graph_) && state.layers.size() == memories_.size();
  }

  // `clips` are the frame's, or a copy of them.
  static Showing showing_of(const GraphState& state, const GraphFrame& frame, size_t layer,
                            std::span<const ClipWork> clips) {
    const LayerWork& work = frame.layers()[layer];
    const LayerProgress& progress = state.layers[layer];
    return {work, clips.subspan(work.first_clip, work.clip_count), static_cast<float>(progress.since_s),
            progress.inertia_s};
  }

  // The feet aside.
  bool is_only_a_blend(const GraphState& state, const GraphFrame& frame) const {
    for (size_t i = 0; i < memories_.size(); ++i) {
      if (memories_[i].cuts != state.layers[i].cuts || frame.layers()[i].weight != (i == 0 ? 1.0f : 0.0f)) return false;
    }
    const Showing now = showing_of(state, frame, 0, frame.clips());
    return memories_.front().blend == LayerBlend::kOverride && !memories_.front().is_masked && !now.work.adds_up &&
           now.work.empty == 0 && now.work.held == 0 && now.since_s >= now.inertia_s;
  }

  void remember(const GraphState& state, const GraphFrame& frame) {
    for (size_t i = 0; i < memories_.size(); ++i) memories_[i].last = showing_of(state, frame, i, last_clips_);
    std::ranges::copy(frame.clips(), last_clips_.begin());
    last_time_s_ = state.time_s;
    has_shown_ = true;
  }

  // In body space, for a state that locks its feet.
  std::optional<Vec3> ground_velocity(int state, const Showing& showing) const {
    const Program& program = graph_.program();
    if (!is_index(state, program.states) || !program.states[state].locks_feet) return std::nullopt;
    Vec3 velocity_m_s;
    for (const ClipWork& work : showing.clips) {
      if (work.clip == kNone) continue;
      const Vec2 own_m_s = program.facts[work.clip].velocity_m_s;
      velocity_m_s += Vec3{-own_m_s.x, 0, own_m_s.y} * (work.weight * work.rate);
    }
    return velocity_m_s;
  }

  void lock_feet(int state, const Showing& now, float passed_s, LocalPose& out) {
    const auto last_pose = [&]() -> const LocalPose& { return show_last(); };
    foot_lock_->apply(ground_velocity(state, now), passed_s, last_pose, out);
  }

  [[gnu::noinline]] const LocalPose& show_last() {
    show(memories_.front(), memories_.front().last, 0, rest_, own_);
    return own_;
  }

  float shifted_time(const ClipWork& work, float shift_s) const {
    const float time_s = work.time_s + work.rate * shift_s;
    if (shift_s == 0 || !work.loops) return time_s;
    const float duration_s = graph_.clips()[work.clip].duration_s;
    return duration_s > 0 ? time_s - duration_s * std::floor(time_s / duration_s) : 0;
  }

  // Fills `layers_`, and gives their number. With no shift, they are the clips' first frames.
  size_t list_layers(const Showing& showing, std::optional<float> shift_s) {
    size_t count = 0;
    for (const ClipWork& work : showing.clips) {
      if (work.clip == kNone && showing.work.adds_up) continue;
      // Filled in place, since copying a whole one would wait for the stores that made it.
      Layer& layer = layers_[count++];
      layer.clip = work.clip == kNone ? PackedClip() : clips_[work.clip];
      layer.time_s = shift_s && work.clip != kNone ? shifted_time(work, *shift_s) : 0;
      layer.weight = work.weight;
      layer.mask = showing.work.adds_up ? &clip_masks_[work.clip] : nullptr;
    }
    return count;
  }

  void blend_clips(const Showing& showing, std::optional<float> shift_s, LocalPose& out) {
    const size_t count = list_layers(showing, shift_s);
    if (showing.work.adds_up) return add_up(count, out);
    kernels_.blend(std::span(layers_).first(count), out);
  }

  // Under a Direct tree, a joint takes the clips that animate it, and the rest pose for any weight
  // short of 1. Morphs add up with no limit, so their mean is scaled back to a sum.
  [[gnu::noinline]] void add_up(size_t count, LocalPose& out) {
    const std::span<const Layer> playing = std::span(layers_).first(count);
    for (size_t joint = 0; joint < out.character().joint_count(); ++joint) {
      float covered = 0;
      for (const Layer& layer : playing) covered += layer.weight * layer.mask->weights()[joint];
      fill_.set(joint, 1 - covered);
    }
    layers_[count] = {.mask = &fill_};
    kernels_.blend(std::span(layers_).first(count + 1), out);
    float total = 0;
    for (const Layer& layer : playing) total += layer.weight;
    std::ranges::transform(out.morph_weights(), rest_.morph_weights(), out.morph_weights().begin(),
                           [&](float mean, float rest) { return rest + (mean - rest) * total; });
  }

  // A layer's own pose, `shift_s` after it was decided. An additive one's is laid on the rest pose.
  void show(const LayerMemory& memory, const Showing& showing, float shift_s, const LocalPose& below, LocalPose& out) {
    if (memory.blend == LayerBlend::kAdditive) {
      blend_clips(showing, std::nullopt, first_frames_);
      blend_clips(showing, shift_s, moved_);
      out.reset_to_rest();
      kernels_.add(first_frames_, moved_, 1, nullptr, out);
    } else {
      blend_clips(showing, shift_s, out);
    }
    if (showing.work.empty > 0) kernels_.towards(below, showing.work.empty, nullptr, out);
    if (showing.work.held > 0) kernels_.towards(memory.held, showing.work.held, nullptr, out);
    if (showing.inertia_s > 0) memory.inertia.apply(showing.since_s + shift_s, showing.inertia_s, out);
  }

  // Takes from the last pose what the new state starts from. A poser that has just been made or has
  // been rolled back has no use for that, and starts from the new state itself.
  [[gnu::noinline]] void cut(LayerMemory& memory, const Showing& now, const LocalPose& below, float passed_s) {
    constexpr float kMomentS = 1.0f / 120;
    Showing plain = now;
    plain.work.held = plain.inertia_s = 0;
    if (!has_shown_ || passed_s < 0) {
      show(memory, plain, 0, below, memory.held);
      return memory.inertia.clear();
    }
    const float until_cut_s = std::max(0.0f, passed_s - now.since_s);
    if (now.inertia_s == 0) {
      show(memory, memory.last, until_cut_s, below, own_);
      return std::swap(memory.held, own_);
    }
    const auto show_both = [&](float after_cut_s) {
      show(memory, memory.last, until_cut_s + after_cut_s, below, own_);
      show(memory, plain, after_cut_s - now.since_s, below, other_);
    };
    // The old inertia is part of the old motion, so it is replaced only once that has been posed.
    show_both(0);
    next_inertia_.begin(own_, other_);
    show_both(kMomentS);
    next_inertia_.finish(own_, other_, kMomentS);
    std::swap(memory.inertia, next_inertia_);
  }

  [[gnu::noinline]] void lay_over(const LayerMemory& memory, float weight, LocalPose& out) {
    const bool overrides = memory.blend == LayerBlend::kOverride;
    if (overrides) {
      kernels_.towards(own_, weight, &memory.reach.joints, out);
    } else {
      kernels_.add(rest_, own_, weight, &memory.reach.joints, out);
    }
    const std::span<float> morphs = out.morph_weights();
    const std::span<const float> from = overrides ? morphs : rest_.morph_weights();
    for (const uint32_t morph : memory.reach.morphs)
      morphs[morph] += (own_.morph_weights()[morph] - from[morph]) * weight;
  }

  Graph graph_;
  const Kernels& kernels_;
  std::vector<PackedClip> clips_;
  std::vector<JointMask> clip_masks_;  ///< Only for a graph with a Direct tree.
  std::vector<Layer> layers_;
  std::vector<LayerMemory> memories_;
  std::vector<ClipWork> last_clips_;
  double last_time_s_ = 0;
  bool has_shown_ = false;
  std::optional<FootLock> foot_lock_;
  JointMask fill_;
  LocalPose rest_;
  LocalPose own_;
  LocalPose other_;
  LocalPose first_frames_;
  LocalPose moved_;
  LocalPose for_crowd_;
  Inertia next_inertia_;
};

}  // namespace graphs

GraphPoser::GraphPoser(std::unique_ptr<graphs::Posing> posing) : posing_(std::move(posing)) {}
GraphPoser::GraphPoser(GraphPoser&& other) noexcept = default;
GraphPoser& GraphPoser::operator=(GraphPoser&& other) noexcept = default;
GraphPoser::~GraphPoser() = default;

Result<GraphPoser> GraphPoser::make(const Graph& graph, PackedCharacter character, std::span<const PackedClip> clips,
                                    const graphs::Kernels* kernels) {
  std::vector<PackedClip> in_order;
  for (const ClipFacts& facts : graph.clips()) {
    const auto found = std::ranges::find(clips, facts.name, &PackedClip::name);
    if (found == clips.end()) {
      return fail({.code = ErrorCode::kNotFound,
                   .cause = "the graph plays \"" + facts.name + "\", which is not among the packed clips",
                   .remedy = "Take the clips from `load_graph_clips`"});
    }
    SINEW_CHECK(check_suits(*found, character));
    in_order.push_back(*found);
  }
  return GraphPoser(std::make_unique<graphs::Posing>(graph, character, std::move(in_order),
                                                     kernels != nullptr ? *kernels : graphs::kRuntimeKernels));
}

void GraphPoser::pose(const GraphState& state, const GraphFrame& frame, LocalPose& out) noexcept {
  posing_->pose(state, frame, out);
}

CrowdMember GraphPoser::as_member(const GraphState& state, const GraphFrame& frame) noexcept {
  return posing_->as_member(state, frame);
}

}  // namespace sinew
