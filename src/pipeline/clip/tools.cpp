#include "pipeline/clip/tools.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <locale>
#include <sstream>

#include "core/text.h"
#include "pipeline/clip/facts.h"
#include "pipeline/clip/selection.h"
#include "pipeline/wrong_request.h"
#include "sinew/motion/additive.h"
#include "sinew/motion/join.h"
#include "sinew/motion/mirror.h"
#include "sinew/motion/reduce.h"
#include "sinew/motion/root_motion.h"
#include "sinew/motion/timing.h"

namespace sinew::clip_tools {
namespace {

constexpr float kShortestCycleS = 0.5f;
constexpr float kLongestCycleS = 4;
constexpr float kShortestPartS = 1e-3f;
constexpr double kAnyLengthS = 1e6;

Status require_between(const std::string& option, double value, double least, double most) {
  if (value >= least && value <= most) return {};
  return wrong_request(option, fmt::format("{:g} is out of range", value),
                       fmt::format("Give a number from {:g} to {:g}", least, most));
}

Result<float> parse_moment(const std::string& option, const std::string& text, const Clip& clip) {
  constexpr double kShownS = 0.005;  // Lengths are shown with two decimals, and copied from there.
  constexpr double kOnFrame = 0.15;  // So "0.33" is frame 10, and leaves no sliver of a frame.
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  double number = 0;
  std::string unit;
  const bool is_number = static_cast<bool>(stream >> number);
  std::getline(stream >> std::ws, unit);
  if (!is_number || (!unit.empty() && unit != "s" && unit != "f")) {
    return wrong_request(option, fmt::format("\"{}\" is no moment", text),
                         "Give seconds, such as 1.5, or a frame, such as 45f");
  }
  const double fps = frame_rate_of(clip);
  double time_s = unit == "f" ? number / fps : number;
  if (!(time_s >= 0 && time_s <= clip.duration_s + kShownS)) {
    return wrong_request(option, fmt::format("{} lies outside the clip \"{}\"", text, clip.name),
                         fmt::format("Give seconds from 0 to {:.2f}, or a frame from 0f to {:.0f}f", clip.duration_s,
                                     clip.duration_s * fps));
  }
  if (std::abs(time_s * fps - std::round(time_s * fps)) < kOnFrame) time_s = std::round(time_s * fps) / fps;
  return std::min(static_cast<float>(time_s), clip.duration_s);
}

Result<std::vector<float>> parse_cuts(const SplitTool& tool, const Clip& clip) {
  std::vector<float> cuts_s;
  for (const std::string& list : tool.cuts) {
    std::istringstream moments(list);
    for (std::string moment; std::getline(moments, moment, ',');) {
      SINEW_TRY(const float cut_s, parse_moment("--at", moment, clip));
      cuts_s.push_back(cut_s);
    }
  }
  std::ranges::sort(cuts_s);
  const auto too_near = [](float earlier_s, float later_s) { return later_s - earlier_s < kShortestPartS; };
  if (cuts_s.empty() || too_near(0, cuts_s.front()) || too_near(cuts_s.back(), clip.duration_s) ||
      std::ranges::adjacent_find(cuts_s, too_near) != cuts_s.end()) {
    return wrong_request("--at", "one of the parts would be empty",
                         fmt::format("Give different moments after 0 and before {:.2f} s", clip.duration_s));
  }
  return cuts_s;
}

ToolResult made(Clip clip, std::string note = {}, Json::Object details = {}) {
  ToolResult result{.note = std::move(note), .details = std::move(details)};
  result.clips.push_back(std::move(clip));
  return result;
}

class ToolUse {
 public:
  ToolUse(const MotionRig& rig, std::span<const Clip> clips, const Limits& limits)
      : rig_(rig), clips_(clips), clip_(clips.front()), limits_(limits) {}

  Result<ToolResult> operator()(const LoopTool& tool) const {
    SINEW_CHECK(require_between("--blend", tool.blend_s, 0, kAnyLengthS));
    if (tool.find || tool.shortest_s || tool.longest_s) return loop_best_cycle(tool);
    const LoopSeam before = measure_seam(rig_, clip_);
    return made(close_loop(rig_, clip_, tool.blend_s), fmt::format("Before: {}.", seam_in_words(before)),
                {{"seam_before", before.angle_deg}});
  }

  Result<ToolResult> operator()(const TrimTool& tool) const {
    if (tool.start.empty() && tool.end.empty() && !tool.recentre) {
      return wrong_request("--start", "nothing is to be cut off", "Give --start, --end or both");
    }
    SINEW_TRY(const float start_s, parse_moment("--start", tool.start.empty() ? "0" : tool.start, clip_));
    SINEW_TRY(const float end_s,
              tool.end.empty() ? Result<float>(clip_.duration_s) : parse_moment("--end", tool.end, clip_));
    if (end_s < start_s) {
      return wrong_request("--end", fmt::format("{:.2f} s is before the start at {:.2f} s", end_s, start_s),
                           "Give the earlier moment to --start");
    }
    return made(recentred(trim_clip(clip_, start_s, end_s), tool.recentre));
  }

  Result<ToolResult> operator()(const SplitTool& tool) const {
    SINEW_TRY(const std::vector<float> cuts_s, parse_cuts(tool, clip_));
    ToolResult result;
    result.clips = split_clip(clip_, cuts_s);
    for (size_t i = 0; i < result.clips.size(); ++i) {
      result.clips[i] = recentred(std::move(result.clips[i]), tool.recentre);
      result.clips[i].name += fmt::format("_{}", i + 1);
    }
    return result;
  }

  Result<ToolResult> operator()(const JoinTool& tool) const {
    SINEW_CHECK(require_between("--crossfade", tool.crossfade_s, 0, kAnyLengthS));
    if (clips_.size() < 2) {
      return wrong_request("--clip", "there is only one clip to join",
                           "Give more files, or --clip for each clip in order; one may come twice");
    }
    std::vector<std::string> names(clips_.size());
    std::ranges::transform(clips_, names.begin(), &Clip::name);
    Clip joined = join_clips(rig_, clips_, {.crossfade_s = tool.crossfade_s, .turn = !tool.keep_heading});
    constexpr size_t kMostNamedParts = 3;
    for (size_t i = 1; i < std::min(names.size(), kMostNamedParts); ++i) joined.name += "+" + names[i];
    if (names.size() > kMostNamedParts) joined.name += fmt::format("+{} more", names.size() - kMostNamedParts);
    const bool has_one_ground = travel_of(rig_, joined).leaves || share_a_ground_speed();
    ToolResult result = made(std::move(joined), fmt::format("It plays {}.", list_in_words(names)), {{"parts", names}});
    if (!has_one_ground) {
      result.warnings.push_back({rig_.asset->path, "",
                                 "the clips run in place at different speeds, so no one ground speed suits the result",
                                 "To travel on with planted feet, put one of them through `sinew clip moving` first"});
    }
    return result;
  }

  Result<ToolResult> operator()(const InPlaceTool& tool) const {
    return made(make_in_place(rig_, clip_, tool.remove_turn));
  }

  Result<ToolResult> operator()(const MovingTool& tool) const {
    SINEW_CHECK(require_between("--ground-speed", tool.ground_speed_m_s.value_or(0), 0, 1000));
    SINEW_CHECK(require_between("--direction", tool.direction_deg.value_or(0), -360, 360));
    std::optional<Vec3> velocity_m_s;
    if (tool.ground_speed_m_s || tool.direction_deg) {
      const Vec3 own_m_s = ground_velocity_of(rig_, clip_);
      const Vec3 direction =
          tool.direction_deg ? axis_angle(kUp, radians(*tool.direction_deg)) * kForward : normalize(own_m_s, kForward);
      velocity_m_s = direction * tool.ground_speed_m_s.value_or(length(own_m_s));
    }
    ToolResult result = made(make_moving(rig_, clip_, velocity_m_s));
    const Travel before = travel_of(rig_, clip_);
    if (!tool.ground_speed_m_s && travel_of(rig_, result.clips.front()).shift_body_m == before.shift_body_m) {
      result.warnings.push_back(warning(before.leaves ? "it travels already" : "its feet show no travel to put back",
                                        "To add some, give --ground-speed in m/s"));
    }
    return result;
  }

  Result<ToolResult> operator()(const RootTool& tool) const {
    const int root = find_root_bone(rig_);
    if (root == kNone) return refuse("no root bone could be put under its body", "Name the body's node with --body");
    const std::string name = node_label(*rig_.asset, root);
    ToolResult result = made(move_travel_to_root(rig_, clip_, root, !tool.no_turn),
                             fmt::format("The root bone is {}.", name), {{"root", name}});
    if (!travel_of(rig_, clip_).leaves && ground_velocity_of(rig_, clip_) != Vec3{}) {
      result.warnings.push_back(
          warning("it runs in place, so the root does not travel", "Put its travel back with `sinew clip moving`"));
    }
    return result;
  }

  Result<ToolResult> operator()(const MirrorTool& /*tool*/) const {
    ToolResult result;
    result.clips.push_back(mirror_clip(rig_, clip_, result.warnings));
    return result;
  }

  Result<ToolResult> operator()(const SpeedTool& tool) const {
    SINEW_TRY(const double factor, speed_factor(tool));
    if (clip_.duration_s / factor > limits_.duration_s) {
      return refuse(fmt::format("it would last over {:g} s", limits_.duration_s), "Slow it down less, or trim it");
    }
    return made(change_speed(clip_, factor), fmt::format("It plays {:.3g} times as fast.", factor),
                {{"factor", factor}});
  }

  Result<ToolResult> operator()(const ResampleTool& tool) const {
    SINEW_CHECK(require_between("--fps", tool.fps, 1, 1000));
    const double keys = tool.fps * clip_.duration_s * static_cast<double>(clip_.tracks.size());
    if (keys > static_cast<double>(limits_.keys)) {
      return refuse(fmt::format("it would have over {} keys", limits_.keys), "Lower --fps, or trim it");
    }
    return made(resample_clip(clip_, tool.fps));
  }

  Result<ToolResult> operator()(const RenameTool& /*tool*/) const {
    return made(clip_, fmt::format("It was {}.", clip_.name));
  }

  Result<ToolResult> operator()(const AdditiveTool& tool) const {
    SINEW_TRY(const Clip* reference,
              tool.reference.empty() ? Result<const Clip*>(&clip_) : find_clip(*rig_.asset, tool.reference));
    SINEW_TRY(const float time_s, parse_moment("--at", tool.moment.empty() ? "0" : tool.moment, *reference));
    return made(make_additive(*rig_.asset, clip_, *reference, time_s),
                fmt::format("It holds the differences from {} at {:.2f} s.", reference->name, time_s),
                {{"reference", reference->name}, {"reference_time", time_s}});
  }

  Result<ToolResult> operator()(const ReduceTool& tool) const {
    SINEW_CHECK(require_between("--error", tool.error_mm, 0, 1000));
    SINEW_TRY(ReducedClip reduced, reduce_keys(rig_, clip_, tool.error_mm / 1000, limits_));
    std::string note = fmt::format("{} of {} are left; nothing moves by more than {:.2f} mm.", count_keys(reduced.clip),
                                   count_of(count_keys(clip_), "key"), 1000 * reduced.error_m);
    return made(std::move(reduced.clip), std::move(note),
                {{"keys_before", count_keys(clip_)}, {"error_mm", 1000 * reduced.error_m}});
  }

 private:
  Warning warning(std::string cause, std::string remedy) const {
    return {rig_.asset->path, fmt::format("clip \"{}\"", clip_.name), std::move(cause), std::move(remedy)};
  }

  tl::unexpected<Error> refuse(std::string cause, std::string remedy) const {
    const Warning why = warning(std::move(cause), std::move(remedy));
    return fail({ErrorCode::kMismatch, why.file, why.place, why.cause, why.remedy});
  }

  bool share_a_ground_speed() const {
    const Vec3 first_m_s = ground_velocity_of(rig_, clip_);
    return std::ranges::all_of(clips_.subspan(1), [&](const Clip& clip) {
      return distance(ground_velocity_of(rig_, clip), first_m_s) <= 0.05f * length(first_m_s);
    });
  }

  Clip recentred(Clip clip, bool is_wanted) const {
    return is_wanted && rig_.roams ? recentre_clip(rig_, clip) : std::move(clip);
  }

  Result<ToolResult> loop_best_cycle(const LoopTool& tool) const {
    const float shortest_s =
        tool.shortest_s.value_or(std::min({kShortestCycleS, clip_.duration_s, tool.longest_s.value_or(INFINITY)}));
    const float longest_s = tool.longest_s.value_or(std::max(kLongestCycleS, 2 * shortest_s));
    SINEW_CHECK(require_between("--shortest", shortest_s, 0, kAnyLengthS));
    SINEW_CHECK(require_between("--longest", longest_s, shortest_s, kAnyLengthS));
    const std::optional<Cycle> cycle = find_cycle(rig_, clip_, shortest_s, longest_s);
    if (!cycle) {
      return refuse(fmt::format("it lasts {:.2f} s, too short for a cycle of {:g} s", clip_.duration_s, shortest_s),
                    "Lower --shortest, or leave out --find to loop all of it");
    }
    const Clip part = trim_clip(clip_, cycle->from_s, cycle->to_s);
    const LoopSeam before = measure_seam(rig_, part);
    return made(recentred(close_loop(rig_, part, tool.blend_s), true),
                fmt::format("The best cycle is from {:.2f} s to {:.2f} s. Before: {}.", cycle->from_s, cycle->to_s,
                            seam_in_words(before)),
                {{"start", cycle->from_s}, {"end", cycle->to_s}, {"seam_before", before.angle_deg}});
  }

  Result<double> speed_factor(const SpeedTool& tool) const {
    constexpr double kLeastFactor = 0.01;
    constexpr double kMostFactor = 100;
    if (std::ranges::count(std::array{!tool.factor, !tool.duration_s, !tool.ground_speed_m_s}, false) != 1) {
      return wrong_request("--factor", "the new speed must be given once",
                           "Give one of --factor, --duration and --ground-speed");
    }
    if (tool.factor) {
      SINEW_CHECK(require_between("--factor", *tool.factor, kLeastFactor, kMostFactor));
      return *tool.factor;
    }
    const double now = tool.duration_s ? clip_.duration_s : ground_speed_m_s(rig_, clip_);
    if (now == 0) return refuse(tool.duration_s ? "it is a single pose" : "it covers no ground", "Give --factor");
    const double wanted = tool.duration_s ? *tool.duration_s : *tool.ground_speed_m_s;
    SINEW_CHECK(require_between(tool.duration_s ? "--duration" : "--ground-speed", wanted, now * kLeastFactor,
                                now * kMostFactor));
    return tool.duration_s ? now / wanted : wanted / now;
  }

  const MotionRig& rig_;
  std::span<const Clip> clips_;
  const Clip& clip_;
  const Limits& limits_;
};

}  // namespace

std::string_view name_of_tool(const ClipTool& tool) {
  constexpr std::array<std::string_view, std::variant_size_v<ClipTool>> kNames{
      "loop",   "trim",  "split",    "join",   "inplace",  "moving", "root",
      "mirror", "speed", "resample", "rename", "additive", "reduce"};
  return kNames[tool.index()];
}

Result<ToolResult> use_tool(const ClipTool& tool, const MotionRig& rig, std::span<const Clip> clips,
                            const Limits& limits) {
  return std::visit(ToolUse(rig, clips, limits), tool);
}

}  // namespace sinew::clip_tools
