#include "pipeline/check/outcome.h"

#include <fmt/format.h>

#include "asset/paths.h"
#include "core/text.h"

namespace sinew::check {

bool Outcome::fails(const Finding& finding) const {
  return finding.severity == Severity::kError || (limits.strict && finding.severity == Severity::kWarning);
}

bool Outcome::fails(const ClipOutcome& clip, Flaw flaw) const {
  return clip.quality.flaws[flaw] && clip.quality.flaws[flaw]->value > limits.flaws[flaw];
}

bool Outcome::fails(const ClipOutcome& clip) const {
  return std::ranges::any_of(kAllFlaws, [&](Flaw flaw) { return fails(clip, flaw); });
}

bool Outcome::fails() const {
  const auto is_failing = [&](const auto& part) { return fails(part); };
  return !refused.empty() || std::ranges::any_of(rig.findings, is_failing) || std::ranges::any_of(clips, is_failing);
}

std::string Outcome::verdict() const {
  const auto is_failing = [&](const auto& part) { return fails(part); };
  const size_t faults = std::ranges::count_if(rig.findings, is_failing);
  const size_t warnings = std::ranges::count(rig.findings, Severity::kWarning, &Finding::severity);
  const size_t failed_clips = std::ranges::count_if(clips, is_failing);
  std::string text = fails() ? "Failed: the rig " : "Passed: the rig ";
  if (faults + warnings == 0) {
    text += "is sound";
  } else {
    text += "has " + (faults > 0 ? count_of(faults, "fault") : count_of(warnings, "warning"));
  }
  if (failed_clips > 0) {
    text += fmt::format("; {} of {} over a limit", failed_clips, count_of(clips.size(), "clip"));
  } else if (!clips.empty()) {
    text += fmt::format("; {} within the limits", count_of(clips.size(), "clip"));
  }
  if (!refused.empty()) text += fmt::format("; {} could not be checked", count_of(refused.size(), "input"));
  return text + ".";
}

std::string Outcome::title_of(const ClipOutcome& clip) const {
  const bool has_namesake = std::ranges::any_of(
      clips, [&](const ClipOutcome& other) { return other.clip.name == clip.clip.name && other.file != clip.file; });
  return has_namesake ? fmt::format("{} ({})", clip.clip.name, file_name_of(clip.file)) : clip.clip.name;
}

std::string Outcome::frames_in_words(const ClipOutcome& clip, Flaw flaw) const {
  const FlawMeasure& measure = *clip.quality.flaws[flaw];
  std::string text = fmt::format("worst at frame {} ({:.2f} s)", clip.frame_of(measure.worst_frame),
                                 clip.quality.grid.time_s(measure.worst_frame));
  if (measure.worst_node != kNone) text += " on " + node_label(character, measure.worst_node);
  std::vector<std::string> spans;
  size_t count = 0;
  for (const auto [first, last] : clip.frames_over(flaw, limits.flaws[flaw])) {
    spans.push_back(first == last ? fmt::format("{}", first) : fmt::format("{}-{}", first, last));
    count += last - first + 1;
  }
  return count > 1 ? text + "; over the limit in frames " + list_in_words(spans, 6) : text;
}

size_t ClipOutcome::frame_of(size_t reading) const {
  return static_cast<size_t>(std::llround(quality.grid.time_s(reading) * fps));
}

std::vector<FrameSpan> ClipOutcome::frames_over(Flaw flaw, float limit) const {
  const std::vector<float>& readings = quality.flaws[flaw]->by_frame;
  const auto is_over = [&](size_t reading) { return readings[reading] > (is_count(flaw) ? 0 : limit); };
  std::vector<FrameSpan> spans;
  for (size_t reading = 0; reading < readings.size(); ++reading) {
    if (!is_over(reading)) continue;
    const size_t frame = frame_of(reading);
    if (spans.empty() || (!is_over(reading - 1) && spans.back().last + 1 < frame)) spans.push_back({frame, frame});
    spans.back().last = frame;
  }
  return spans;
}

std::string_view name_of(Severity severity) {
  constexpr std::array<std::string_view, 3> kNames{"error", "warning", "note"};
  return kNames[static_cast<size_t>(severity)];
}

std::string key_of(Flaw flaw) {
  std::string key = to_lower(name_of(flaw));
  std::ranges::replace(key, ' ', '_');
  return key;
}

std::string_view meaning_of(Flaw flaw) {
  constexpr PerFlaw<std::string_view> kMeanings{{
      "Mean speed of a planted sole over the ground, in % of a leg a second",
      "Mean distance of a planted sole from the floor, in % of a leg",
      "The deepest that a sole goes under the floor, in % of a leg",
      "Mean share of forearm and hand vertices inside the trunk, head or thighs",
      "The worst jerk of a limb beyond its source's, or else its neighbouring frames', in degrees a frame squared",
      "Frames in which a main bone turns by over 120 degrees",
      "Frames with a value that is not a number",
      "The most that a joint differs between a loop's first and last pose",
  }};
  return kMeanings[flaw];
}

std::string remedy_for(const ClipOutcome& clip, Flaw flaw) {
  switch (flaw) {
    case Flaw::kSlide:
    case Flaw::kHover:
    case Flaw::kSink:
      return clip.fit && clip.fit != Fit::kPlain
                 ? "Look at these frames, and save a floor or contacts with `sinew retarget --floor` or `--contact`"
                 : "Fit the clip with `sinew retarget --fit full`, which plants the feet";
    case Flaw::kPenetration:
      return clip.fit == Fit::kFull ? "Look at these frames, and save a wider `sinew retarget --arm-spacing`"
                                    : "Fit the clip with `sinew retarget --fit full`, which keeps the arms out";
    case Flaw::kPops:
    case Flaw::kFlips:
      return clip.fit
                 ? "Look at these frames beside the source; check the map with `sinew rig map`, or try a simpler fit"
                 : "Smooth the keys there, or raise the limit if the move is meant";
    case Flaw::kNotFinite:
      return "Look for an enormous scale or translation in the keys of that joint";
    case Flaw::kLoopSeam:
      return "Close the loop with `sinew clip loop`";
  }
  return {};
}

}  // namespace sinew::check
