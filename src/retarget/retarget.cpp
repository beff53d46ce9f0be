#include "sinew/retarget/retarget.h"

#include <fmt/core.h>

#include "retarget/body_shape.h"
#include "retarget/by_name.h"
#include "retarget/plain_fit.h"
#include "sinew/core/text.h"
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

// The clip in the humanoid form, with all that a fit needs to know about its source.
HumanoidClip annotated(const Performer& source, const Clip& clip) {
  HumanoidClip motion = to_humanoid_clip(source.asset(), *source.rig(), clip);
  GroundContacts ground = contacts_of(motion);
  const auto chosen = source.overrides().contacts.find(clip.name);
  motion.info.contacts = chosen == source.overrides().contacts.end() ? std::move(ground.contacts) : chosen->second;
  motion.info.ground_velocity_m_s = ground.ground_velocity_m_s;
  if (ground.ground_velocity_m_s != Vec3{}) motion.info.root_motion = RootMotion::kInPlace;
  if (motion.info.body.empty()) motion.info.body = source.volumes();
  return motion;
}

void fit_humanoid(const Performer& source, const Clip& clip, const Performer& character, Fit fit, FittedClip& fitted) {
  const HumanoidRig& rig = *character.rig();
  HumanoidClip motion =
      fit == Fit::kPlain ? to_humanoid_clip(source.asset(), *source.rig(), clip) : annotated(source, clip);
  const BoneSet undriven = undriven_bones(motion.skeleton);
  motion = fit_plainly(std::move(motion), rig.skeleton, rig.map.bones());
  fitted.clip = to_node_clip(character.asset(), rig, motion, undriven);
}

}  // namespace

Result<Match> match_for(const Performer& source, const Clip& clip, const Performer& character) {
  return choose_match(source, clip, character, match_names(source, clip, character));
}

Result<FittedClip> fit_clip(const Performer& source, const Clip& clip, const Performer& character, Fit fit) {
  const NameMatch names = match_names(source, clip, character);
  FittedClip fitted;
  SINEW_TRY(fitted.match, choose_match(source, clip, character, names));
  if (fitted.match == Match::kHumanoid) {
    fit_humanoid(source, clip, character, fit, fitted);
  } else {
    fitted.clip = fit_by_name(source, clip, character, names);
  }
  fitted.clip.info.licence = licence_of(source.asset(), clip);
  if (fitted.clip.info.provenance.empty()) fitted.clip.info.provenance = source.asset().provenance;
  return fitted;
}

Status annotate_clips(Asset& asset, const FitOverrides& overrides) {
  SINEW_TRY(const Performer performer, Performer::make(asset, overrides));
  if (!performer.rig()) return {};
  for (Clip& clip : asset.clips) clip.info = annotated(performer, clip).info;
  return {};
}

std::string_view name_of(Fit fit) { return kFitNames[static_cast<size_t>(fit)]; }

std::optional<Fit> fit_named(std::string_view name) {
  const auto* found = std::ranges::find(kFitNames, name);
  return found == kFitNames.end() ? std::nullopt : std::optional(static_cast<Fit>(found - kFitNames.begin()));
}

std::string_view name_of(Match match) {
  constexpr std::array<std::string_view, 3> kNames{"same skeleton", "humanoid", "by name"};
  return kNames[static_cast<size_t>(match)];
}

}  // namespace sinew
