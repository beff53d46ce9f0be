#include "sinew/retarget/retarget.h"

#include <fmt/format.h>

#include "core/text.h"
#include "motion/ground_info.h"
#include "retarget/arms.h"
#include "retarget/by_name.h"
#include "retarget/capture_faults.h"
#include "retarget/feet.h"
#include "retarget/head.h"
#include "retarget/other_nodes.h"
#include "retarget/plain_fit.h"
#include "retarget/turning_loop.h"
#include "retarget/twist.h"
#include "sinew/motion/contacts.h"

namespace sinew {
namespace {

constexpr std::array<std::string_view, 3> kFitNames{"plain", "feet", "full"};

std::string place_of(const Clip& clip) { return fmt::format("clip \"{}\"", clip.name); }

Result<Match> choose_match(const Performer& source, const Clip& clip, const Performer& character,
                           const NameMatch& names) {
  if (names.same_skeleton) return Match::kSameSkeleton;
  if (source.rig() && character.rig()) return Match::kHumanoid;
  // A few missing props do not make it another skeleton.
  if (names.matched >= 3 * names.missing.size()) return Match::kByName;
  const Performer& other = source.rig() ? character : source;
  return fail(
      {.code = ErrorCode::kMismatch,
       .file = source.asset().path,
       .place = place_of(clip),
       .cause = fmt::format("it was made for another skeleton: {} has no {}", character.asset().path,
                            list_in_words(names.missing)),
       .remedy = source.rig() || character.rig()
                     ? fmt::format("If {} is a humanoid too, map its bones with `sinew rig map`", other.asset().path)
                     : "Use a clip that was made for this model, or give the bones the same names"});
}

HumanoidClip without_faults(const Performer& source, const Clip& clip, Warnings& warnings) {
  HumanoidClip motion = to_humanoid_clip(source.asset(), *source.rig(), clip);
  const auto warn = [&](std::string cause) {
    warnings.push_back({source.asset().path, place_of(clip), std::move(cause), "--fit plain plays it as it is"});
  };
  if (const size_t count = overwrite_stray_frames(motion)) {
    warn(
        fmt::format("a calibration pose or a dropout in {} is played as the take around it", count_of(count, "frame")));
  }
  if (lower_to_floor(motion)) warn("its hips never leave their standing height, so the body is lowered to the floor");
  return motion;
}

// The clip in the humanoid form, with all that a fit needs to know about its source.
HumanoidClip annotated(const Performer& source, const Clip& clip, Warnings& warnings) {
  HumanoidClip motion = without_faults(source, clip, warnings);
  if (motion.info.body.empty()) motion.info.body = source.volumes();
  // Contacts that the clip carries were found for another floor than one that the user gives.
  GroundContacts ground = source.overrides().floor_m ? find_contacts(motion) : contacts_of(motion);
  const auto chosen = source.overrides().contacts.find(clip.name);
  if (chosen != source.overrides().contacts.end()) ground.contacts = chosen->second;
  set_ground(motion.info, std::move(ground));
  return motion;
}

// Between two keys a player swings the leg in an arc, which takes a fast planted foot off the floor.
// So a run is sampled more finely than it was made.
HumanoidClip annotated_finely(const Performer& source, const Clip& clip, Warnings& warnings) {
  constexpr float kLongestStepLegs = 0.1f;
  const size_t warned = warnings.size();
  HumanoidClip motion = annotated(source, clip, warnings);
  const bool was_mended = warnings.size() > warned;
  if (motion.info.contacts->empty() || motion.frames.size() < 2 || was_mended) return motion;
  float speed_m_s = 0;
  for (size_t frame = 1; frame < motion.frames.size(); ++frame) {
    const Vec3 step_m = reject(motion.frames[frame].hips_m - motion.frames[frame - 1].hips_m, kUp);
    speed_m_s = std::max(speed_m_s, length(step_m / motion.grid().step_s() + motion.info.ground_velocity_m_s));
  }
  const double fps = motion.info.fps;
  const double parts =
      std::min(std::ceil(speed_m_s / fps / (kLongestStepLegs * motion.skeleton.leg_m())), std::floor(75 / fps));
  if (!(parts > 1)) return motion;
  Clip finer{clip.name, clip.duration_s, clip.tracks, std::move(motion.info)};
  finer.info.fps = fps * parts;
  return to_humanoid_clip(source.asset(), *source.rig(), finer);
}

// One clip on its way to one character.
class Fitting {
 public:
  Fitting(const Performer& source, const Clip& clip, const Performer& character, Fit fit)
      : source_(source), clip_(clip), character_(character), fit_(fit) {}

  Clip through_humanoid(const NameMatch& names) {
    Clip fitted = fit_humanoid_bones();
    const std::vector<std::string> lost =
        add_other_nodes(source_, clip_, character_, names.namesakes, fit_, Hanging::kAlike, fitted);
    if (!lost.empty()) {
      // With no clip named, a library that repeats it is told once.
      warnings_.push_back(
          {source_.asset().path, "",
           fmt::format("the motion of {} is left out, as neither the humanoid map nor a namesake carries it to {}",
                       list_in_words(lost), character_.asset().path),
           "Give the same bones the same names and parents, or map them with `sinew rig map`"});
    }
    return fitted;
  }

  Clip by_name(const NameMatch& names) {
    Clip fitted = fit_by_name(source_, clip_, character_, names);
    if (!names.missing.empty()) {
      warn(fmt::format("{} has no {}, so that motion is left out", character_.asset().path,
                       list_in_words(names.missing)),
           "Give the bones the same names if they are the same");
    }
    const bool as_it_is =
        fit_ == Fit::kPlain && character_.overrides().arm_spacing_deg == 0 && !source_.overrides().floor_m;
    if (as_it_is || !source_.rig() || !character_.rig()) return fitted;
    const HumanoidClip original = annotated_finely(source_, clip_, warnings_);
    fitted.info.fps = original.info.fps;
    const HumanoidClip before = to_humanoid_clip(character_.asset(), *character_.rig(), fitted);
    HumanoidClip after = before;
    if (source_.overrides().floor_m) lift_as_source(after);
    if (fit_ != Fit::kPlain) {
      overwrite_stray_frames(after);
      lower_to_floor(after);
    }
    after.info.root_motion = original.info.root_motion;
    set_ground(after.info, contacts_of(original), before.skeleton.leg_m() / original.skeleton.leg_m());
    keep_contact(original, after);
    return amend_clip(character_.asset(), *character_.rig(), fitted, before, after);
  }

  Warnings take_warnings() { return std::move(warnings_); }

 private:
  Clip fit_humanoid_bones() {
    const HumanoidRig& rig = *character_.rig();
    const BoneSet undriven = undriven_bones(source_.rig()->skeleton);
    if (fit_ == Fit::kPlain) {
      HumanoidClip motion =
          fit_plainly(to_humanoid_clip(source_.asset(), *source_.rig(), clip_), rig.skeleton, rig.map.bones());
      space(motion);
      return to_node_clip(character_.asset(), rig, motion, undriven);
    }
    const HumanoidClip original = annotated_finely(source_, clip_, warnings_);
    HumanoidClip motion = fit_plainly(original, rig.skeleton, rig.map.bones());
    keep_contact(original, motion);
    Clip fitted = to_node_clip(character_.asset(), rig, motion, undriven);
    if (fit_ == Fit::kFull) share_twist(character_.asset(), rig, character_.shape().twist_joints, motion, fitted);
    return fitted;
  }

  // Names carry a clip over where it is in the model, whatever floor the source is said to have.
  void lift_as_source(HumanoidClip& motion) const {
    const HumanoidClip given = to_humanoid_clip(source_.asset(), *source_.rig(), clip_);
    const float wanted_m = given.frames.front().hips_m.y * motion.skeleton.leg_m() / given.skeleton.leg_m();
    const float lift_m = wanted_m - motion.frames.front().hips_m.y;
    for (HumanoidPose& pose : motion.frames) pose.hips_m.y += lift_m;
  }

  void space(HumanoidClip& motion) const {
    if (character_.overrides().arm_spacing_deg != 0) space_arms(motion, character_.overrides().arm_spacing_deg);
  }

  void keep_contact(const HumanoidClip& original, HumanoidClip& motion) {
    space(motion);
    if (fit_ == Fit::kPlain) return;
    const BodyShape& shape = character_.shape();
    if (!shape.has_mesh) {
      warnings_.push_back(
          {.file = character_.asset().path,
           .cause = "no mesh moves with its bones, so its soles are guessed and nothing keeps its arms out of its body",
           .remedy = "Fit the clips to the skinned model for the best result"});
    }
    const FloorPlan plan = plan_floor(original);
    if (original.info.contacts->empty()) {
      warn("nothing in it rests on the ground, so no foot is planted",
           "If it should stand, give --source-floor or --contact");
    }
    warn_of(plant_feet(motion, plan, shape), motion.grid(), "a foot cannot reach the ground",
            "Check the contacts, or set them with --contact");
    lift_head(motion, plan, shape);
    if (fit_ == Fit::kFull) {
      warn_of(clear_arms(motion, original, plan, shape), motion.grid(),
              "a hand cannot reach what it touches in the source",
              "It is as near as these proportions allow; --fit feet leaves the arms alone");
    }
    if (!plan.timeline.loops) close_turning_loop(original, motion);
  }

  void warn(std::string cause, std::string remedy) {
    warnings_.push_back({source_.asset().path, place_of(clip_), std::move(cause), std::move(remedy)});
  }

  void warn_of(const std::vector<bool>& frames, const FrameGrid& grid, std::string_view what, std::string remedy) {
    const auto count = static_cast<size_t>(std::ranges::count(frames, true));
    if (count == 0) return;
    const float first_s = grid.time_s(std::ranges::find(frames, true) - frames.begin());
    warn(fmt::format("on {}, {} in {} from {:.2f} s on", character_.asset().path, what, count_of(count, "frame"),
                     first_s),
         std::move(remedy));
  }

  const Performer& source_;
  const Clip& clip_;
  const Performer& character_;
  Fit fit_;
  Warnings warnings_;
};

}  // namespace

Result<Match> match_for(const Performer& source, const Clip& clip, const Performer& character) {
  return choose_match(source, clip, character, match_names(source, clip, character));
}

Result<FittedClip> fit_clip(const Performer& source, const Clip& clip, const Performer& character, Fit fit) {
  const NameMatch names = match_names(source, clip, character);
  FittedClip fitted;
  SINEW_TRY(fitted.match, choose_match(source, clip, character, names));
  Fitting fitting(source, clip, character, fit);
  fitted.clip = fitted.match == Match::kHumanoid ? fitting.through_humanoid(names) : fitting.by_name(names);
  fitted.warnings = fitting.take_warnings();
  fitted.clip.info.licence = licence_of(source.asset(), clip);
  if (fitted.clip.info.provenance.empty()) fitted.clip.info.provenance = source.asset().provenance;
  return fitted;
}

Status annotate_clips(Asset& asset, const FitOverrides& overrides) {
  SINEW_TRY(const Performer performer, Performer::make(asset, overrides));
  if (!performer.rig()) return {};
  Warnings left_for_the_fit;
  for (Clip& clip : asset.clips) clip.info = annotated(performer, clip, left_for_the_fit).info;
  return {};
}

std::string_view name_of(Fit fit) { return kFitNames[static_cast<size_t>(fit)]; }

std::optional<Fit> fit_named(std::string_view name) {
  const auto found = std::ranges::find(kFitNames, name);
  return found == kFitNames.end() ? std::nullopt : std::optional(static_cast<Fit>(found - kFitNames.begin()));
}

std::string_view name_of(Match match) {
  constexpr std::array<std::string_view, 3> kNames{"same skeleton", "humanoid", "by name"};
  return kNames[static_cast<size_t>(match)];
}

}  // namespace sinew
