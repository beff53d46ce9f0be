#include "pipeline/check/views.h"
#include "pipeline/preview/staged_model.h"

namespace sinew::check {
namespace {

constexpr size_t kMostWorstFrames = 120;

struct Candidate {
  size_t clip;
  Flaw flaw;
  float share_of_limit;
};

std::vector<Candidate> frames_worth_drawing(const Outcome& outcome) {
  std::vector<Candidate> chosen;
  for (size_t index = 0; index < outcome.clips.size(); ++index) {
    const ClipOutcome& clip = outcome.clips[index];
    if (outcome.fails(clip, Flaw::kNotFinite)) continue;  // It cannot be played.
    Candidate nearest{index, Flaw::kSlide, 0};
    for (const Flaw flaw : kAllFlaws) {
      if (!clip.quality.flaws[flaw]) continue;
      const Candidate candidate{index, flaw,
                                clip.quality.flaws[flaw]->value / std::max(outcome.limits.flaws[flaw], 0.01f)};
      if (outcome.fails(clip, flaw)) chosen.push_back(candidate);
      if (candidate.share_of_limit > nearest.share_of_limit) nearest = candidate;
    }
    if (!outcome.fails(clip) && nearest.share_of_limit > 0.01f) chosen.push_back(nearest);
  }
  std::ranges::stable_sort(chosen, std::greater{}, &Candidate::share_of_limit);
  chosen.resize(std::min(chosen.size(), kMostWorstFrames));
  return chosen;
}

// A flaw at an instant shows the whole body and a close-up. One that is a change shows before and after.
Bytes draw_flaw(Actor actor, const ClipQuality& quality, Flaw flaw, bool is_on_right) {
  const FlawMeasure& measure = *quality.flaws[flaw];
  const auto time_s = [&](int step) {
    return quality.grid.time_s(
        std::clamp<ptrdiff_t>(static_cast<ptrdiff_t>(measure.worst_frame) + step, 0, std::ssize(measure.by_frame) - 1));
  };
  const bool is_at_feet = flaw == Flaw::kSlide || flaw == Flaw::kHover || flaw == Flaw::kSink;
  Shot shot{.width = 250, .height = 280, .yaw_deg = is_on_right ? -35.0f : 35.0f, .times_s = {time_s(0)}};
  if (flaw == Flaw::kPops || flaw == Flaw::kFlips) shot.times_s = {time_s(-1), time_s(flaw == Flaw::kPops ? 1 : 0)};
  if (flaw == Flaw::kLoopSeam) shot.times_s = {quality.grid.duration_s, 0};
  actor.label.clear();
  const Film whole({actor}, shot);
  if (shot.times_s.size() == 2) return encode_jpeg(contact_sheet(std::array{whole.draw(0), whole.draw(1)}, 2));

  actor.focus_node = measure.worst_node;
  shot.labels = false;
  shot.zoom = is_at_feet ? 0.75f : 0.4f;  // A hand is shown with what it is inside.
  if (is_at_feet) {
    shot.yaw_deg *= 2;
    shot.pitch_deg = 10;
  }
  return encode_jpeg(contact_sheet(std::array{whole.draw(0), Film({actor}, shot).draw(0)}, 2));
}

bool is_right_bone(const Performer& character, int node) {
  return character.rig() && std::ranges::any_of(kAllBones, [&](Bone bone) {
           return character.rig()->map[bone] == node && side_of(bone) == Side::kRight;
         });
}

}  // namespace

WorstFrames draw_worst_frames(const Outcome& outcome, const Performer& character, const ParallelFor& parallel_for,
                              Warnings& warnings) {
  WorstFrames pictures;
  for (const Candidate& candidate : frames_worth_drawing(outcome)) pictures[{candidate.clip, candidate.flaw}] = {};
  if (pictures.empty()) return pictures;
  const Result<StagedModel> staged = StagedModel::make(character, parallel_for, warnings);
  if (!staged) {
    warnings.push_back({staged.error().file, staged.error().place,
                        staged.error().cause + ", so the page has no pictures", staged.error().remedy});
    return {};
  }
  parallel_for(outcome.clips.size(), [&](size_t index) {
    const ClipOutcome& clip = outcome.clips[index];
    auto picture = pictures.lower_bound({index, kAllFlaws.front()});
    if (picture == pictures.end() || picture->first.first != index) return;
    Result<Actor> actor = staged->actor(&clip.clip);
    if (actor && !clip.fit && character.rig())
      actor->floor_m = floor_under_clip_m(character.asset(), *character.rig(), clip.clip);
    for (; actor && picture != pictures.end() && picture->first.first == index; ++picture) {
      const Flaw flaw = picture->first.second;
      picture->second =
          draw_flaw(*actor, clip.quality, flaw, is_right_bone(character, clip.quality.flaws[flaw]->worst_node));
    }
  });
  std::erase_if(pictures, [](const auto& picture) { return picture.second.empty(); });
  return pictures;
}

}  // namespace sinew::check
