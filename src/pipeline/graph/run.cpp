#include <fmt/format.h>

#include <array>

#include "asset/joint_licence.h"
#include "core/text.h"
#include "motion/placement.h"
#include "pipeline/graph/baker.h"
#include "pipeline/graph/opened_graph.h"
#include "pipeline/graph/timeline_player.h"
#include "pipeline/overwrite.h"
#include "sinew/library/licences.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

Result<Timeline> timeline_for(const Host& host, const GraphRunJob& job) {
  constexpr float kAfterLastInputS = 2;
  constexpr double kMostFrames = 100'000;
  Timeline timeline;
  if (!job.timeline.empty()) {
    SINEW_TRY(const SharedBytes bytes, host.files->read(job.timeline, host.limits));
    SINEW_TRY(timeline, read_timeline(bytes.view(), job.timeline));
  }
  const float last_s = timeline.inputs.empty() ? 0 : timeline.inputs.back().time_s;
  const float duration_s = job.duration_s.value_or(timeline.duration_s.value_or(last_s + kAfterLastInputS));
  if (!(duration_s >= 0 && job.fps > 0 && duration_s * job.fps <= kMostFrames)) {
    return fail({.code = ErrorCode::kLimitExceeded,
                 .file = job.timeline,
                 .cause = fmt::format("{} s at {} fps is not from 0 to {} frames", duration_s, job.fps, kMostFrames),
                 .remedy = "Give another duration, or a lower rate"});
  }
  timeline.duration_s = duration_s;
  return timeline;
}

// All that a run has shown so far.
class RunTrace {
 public:
  RunTrace(const Graph& graph, Quat model_from_body) : graph_(graph), model_from_body_(model_from_body) {}

  // The object goes where the timeline sends it, and otherwise where the clips do.
  void add(float time_s, float step_s, std::optional<Vec3> velocity_m_s, const GraphState& state,
           const GraphFrame& frame) {
    const RootStep root = frame.root_motion();
    Placement place = places.empty() ? Placement{} : places.back();
    const Vec3 shift_m =
        velocity_m_s ? model_from_body_ * (*velocity_m_s * Vec3{-step_s, step_s, step_s}) : Vec3{root.x_m, 0, root.z_m};
    place = {place.apply(shift_m), place.turn_rad + (velocity_m_s ? 0 : root.turn_rad)};
    places.push_back(place);
    times_s.push_back(time_s);

    Json::Array layers;
    for (size_t i = 0; i < frame.layers().size(); ++i) layers.push_back(describe_layer(i, state, frame));
    frames_.emplace_back(Json::Object{{"time", time_s},
                                      {"position", Json::Array{place.shift_m.x, place.shift_m.y, place.shift_m.z}},
                                      {"heading", degrees(place.turn_rad)},
                                      {"layers", std::move(layers)}});
    for (const GraphEvent& event : frame.events()) add_event(time_s, event);
  }

  Report finish(const GraphState& state, const GraphFrame& frame) {
    for (size_t i = 0; i < frame.layers().size(); ++i) {
      std::vector<std::string> playing;
      for (const ClipWork& work : clips_of(i, frame))
        playing.push_back(fmt::format("{} {:.3g}", clip_name(work), work.weight));
      if (playing.empty()) continue;
      text_ += printable(fmt::format("{:7.3f} s  {} plays {}", times_s.back(), graph_.state_name(state, i),
                                     list_in_words(playing))) +
               "\n";
    }
    const Placement& end = places.back();
    text_ += fmt::format("It ends at ({:.3f}, {:.3f}, {:.3f}) m, turned {:.1f} degrees to the left.\n", end.shift_m.x,
                         end.shift_m.y, end.shift_m.z, degrees(end.turn_rad));
    return {.text = std::move(text_),
            .json = Json::Object{{"events", std::move(events_)}, {"frames", std::move(frames_)}}};
  }

  std::vector<float> times_s;
  std::vector<Placement> places;
  std::vector<ClipEvent> clip_events;

 private:
  static std::span<const ClipWork> clips_of(size_t layer, const GraphFrame& frame) {
    return frame.clips().subspan(frame.layers()[layer].first_clip, frame.layers()[layer].clip_count);
  }

  std::string clip_name(const ClipWork& work) const {
    return work.clip == kNone ? label_of({}) : graph_.clips()[work.clip].name;
  }

  Json describe_layer(size_t layer, const GraphState& state, const GraphFrame& frame) const {
    Json::Array clips;
    for (const ClipWork& work : clips_of(layer, frame)) {
      clips.emplace_back(
          Json::Object{{"clip", clip_name(work)}, {"time", work.time_s}, {"weight", work.weight}, {"rate", work.rate}});
    }
    return Json::Object{{"state", graph_.state_name(state, layer)},
                        {"phase", graph_.phase(state, layer)},
                        {"weight", frame.layers()[layer].weight},
                        {"clips", std::move(clips)}};
  }

  void add_event(float time_s, const GraphEvent& event) {
    const char* kind = std::array{"entered", "left", "event"}[static_cast<size_t>(event.kind)];
    const std::string& layer = graph_.definition().layers[event.layer].machine.name;
    const std::string where = graph_.definition().layers.size() > 1 ? " in " + layer : "";
    text_ += printable(fmt::format("{:7.3f} s  {} {}{}", time_s, kind, event.name, where)) + "\n";
    events_.emplace_back(Json::Object{{"time", time_s}, {"kind", kind}, {"layer", event.layer}, {"name", event.name}});
    if (event.kind == GraphEventKind::kClip) clip_events.push_back({time_s, std::string(event.name)});
  }

  const Graph& graph_;
  Quat model_from_body_;
  std::string text_;
  Json::Array frames_;
  Json::Array events_;
};

// A baked clip is the work of every clip that went into it, and owes what any of them asks for.
Licence joint_licence(const Asset& character, std::span<const Clip> clips) {
  std::optional<Licence> all;
  for (const Clip& clip : clips) {
    const Licence next = titled_licence(licence_of(character, clip), clip.info.provenance);
    all = all ? join_licences(*all, next) : next;
  }
  return all.value_or(Licence{});
}

Status save_baked(const Host& host, const GraphRunJob& job, Asset& character, Clip clip, Report& report) {
  SINEW_TRY(const FileFormat format, format_for_path(job.output));
  if (holds_one_clip(format)) SINEW_CHECK(check_is_no_input(host, job.output, std::span(&character.path, 1)));
  SINEW_CHECK(check_spares_others(host, job.output, character.path, std::span(&job.input.file, 1)));
  clip.name = job.name;
  clip.info.fps = job.fps;
  record_step(clip.info, character, host, "graph run");
  std::erase_if(character.clips, [&](const Clip& own) { return own.name == job.name || holds_one_clip(format); });
  character.clips.push_back(std::move(clip));
  record_step(character, host, "graph run");
  SINEW_TRY(const Warnings lost, save_asset(host, character, job.output));
  const Warnings terms = licence_warnings(character);
  report.warnings.insert(report.warnings.begin(), terms.begin(), terms.end());
  report.warnings.insert(report.warnings.end(), lost.begin(), lost.end());
  report.text += printable(fmt::format("Wrote {} with the clip {}", job.output, job.name)) + "\n";
  report.json.add("output", job.output);
  return {};
}

}  // namespace

Result<Report> run_graph(const Host& host, const GraphRunJob& job) {
  if (trim(job.name).empty()) {
    return fail({ErrorCode::kInvalidArgument, job.output, "--name", "a clip cannot have an empty name",
                 "Give it one, or leave --name out"});
  }
  SINEW_TRY(OpenedGraph opened, open_graph(host, job.input));
  if (!job.output.empty() && !opened.character) {
    return fail({ErrorCode::kInvalidArgument, job.output, "", "there is no character to bake a clip for",
                 "Name one with --character"});
  }
  SINEW_TRY(const BoundGraph bound, bind_opened(opened, JointChoice::kAllNodes));
  const Graph& graph = bound.graph;
  SINEW_TRY(Timeline timeline, timeline_for(host, job));
  const auto last_frame = static_cast<size_t>(std::lround(*timeline.duration_s * job.fps));
  SINEW_TRY(TimelinePlayer player, TimelinePlayer::make(graph, std::move(timeline), job.timeline));
  SINEW_TRY(const auto settings, parse_settings(graph, job.settings, opened.file));
  std::optional<MotionRig> rig;
  std::optional<GraphBaker> baker;
  if (opened.character) {
    SINEW_TRY(rig, make_motion_rig(*opened.character));
  }
  if (!job.output.empty()) {
    SINEW_TRY(baker, GraphBaker::make(*opened.character, bound));
  }

  GraphState state = graph.start();
  GraphFrame frame(graph);
  RunTrace trace(graph, rig ? rig->model_from_body.rotation : Quat{});
  for (const auto& [parameter, value] : settings) graph.set(state, parameter, value);
  for (size_t i = 0; i <= last_frame; ++i) {
    const float step_s = i == 0 ? 0 : static_cast<float>(1 / job.fps);
    const double time_s = static_cast<double>(i) / job.fps;
    player.apply(time_s - step_s / 2, step_s, state);
    graph.step(state, step_s, frame);
    trace.add(static_cast<float>(time_s), step_s, player.velocity_m_s(), state, frame);
    if (baker) baker->add_frame(state, frame);
  }

  Report report = trace.finish(state, frame);
  report.warnings = std::move(opened.warnings);
  report.warnings.insert(report.warnings.end(), bound.warnings.begin(), bound.warnings.end());
  if (!rig)
    report.warnings.push_back(
        {opened.file, "", "every clip is taken to last 1 s and go nowhere", "Name their model with --character"});
  if (!baker) return report;
  Clip clip = baker->finish(trace.times_s);
  if (!job.in_place)
    clip = place_clip(*rig, clip, carriers_of(*rig, std::array<const Clip*, 1>{&clip}), trace.times_s, trace.places);
  clip.info.events = std::move(trace.clip_events);
  clip.info.licence = joint_licence(*opened.character, bound.clips);
  SINEW_CHECK(save_baked(host, job, *opened.character, std::move(clip), report));
  return report;
}

}  // namespace sinew
