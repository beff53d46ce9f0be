#include "pipeline/preview/cast.h"

#include <fmt/format.h>

#include <map>

#include "core/text.h"
#include "pipeline/preview/dressing.h"
#include "pipeline/preview/staged_model.h"
#include "pipeline/wrong_request.h"
#include "sinew/pipeline/corrections.h"
#include "sinew/pipeline/files.h"
#include "sinew/retarget/quality.h"

namespace sinew {
namespace {

Result<int> focus_node_of(const Performer& performer, const std::string& name) {
  if (name.empty()) return kNone;
  const std::optional<Bone> bone = bone_named(name);
  if (bone && performer.rig() && performer.rig()->map.has(*bone)) return performer.rig()->map[*bone];
  if (const int node = find_node(performer.asset(), name); node != kNone) return node;
  return fail({.code = ErrorCode::kNotFound,
               .file = performer.asset().path,
               .cause = fmt::format("there is no bone or node \"{}\" to focus on", name),
               .remedy = "Give the name of a node, or of a humanoid bone that the model has, such as leftHand"});
}

Status check_cast_options(const PreviewCast& wanted) {
  if (wanted.clip_file.empty() && (!wanted.fits.empty() || wanted.with_source)) {
    return wrong_request(wanted.with_source ? "--with-source" : "--fit", "no file is given to take the clip from",
                         "Name one after the model, as in `sinew preview hero.glb dance.bvh`");
  }
  if (wanted.rest && !(wanted.clip.empty() && wanted.clip_file.empty())) {
    return wrong_request("--rest", "the rest pose and a clip are both asked for", "Leave out one of them");
  }
  if (!wanted.source_clip.empty() && wanted.source.empty() && !wanted.with_source) {
    return wrong_request("--source-clip", "no source is given", "Name its file with --source");
  }
  for (const std::string& fit : wanted.fits) {
    if (!fit_named(fit))
      return wrong_request("--fit", fmt::format("\"{}\" is no fit", fit), "Give plain, feet or full");
  }
  return {};
}

class Caster {
 public:
  Caster(const Host& host, const PreviewCast& wanted, Cast& cast) : host_(host), wanted_(wanted), cast_(cast) {}

  Result<Actor> playing_own_clip(const std::string& name, const std::string& clip_name, bool must_move) {
    SINEW_TRY(const Performer* model, load(name));
    const Clip* clip = nullptr;
    if (!wanted_.rest) {
      SINEW_TRY(clip, choose_clip(model->asset(), clip_name, must_move || model->asset().meshes.empty()));
    }
    SINEW_TRY(Actor actor, actor_of(*model, clip));
    if (clip != nullptr && model->rig()) actor.floor_m = floor_under_clip_m(model->asset(), *model->rig(), *clip);
    return actor;
  }

  Result<Actor> playing_fitted_clip(const std::string& name, Fit fit) {
    SINEW_TRY(const Performer* model, load(name));
    SINEW_TRY(const Performer* source, load(wanted_.clip_file));
    SINEW_TRY(const Clip* clip, choose_clip(source->asset(), wanted_.clip, true));
    if (clip == nullptr) {
      return fail(
          {ErrorCode::kNotFound, source->asset().path, "", "this file has no clip", "Choose a file that has clips"});
    }
    SINEW_TRY(FittedClip fitted, fit_clip(*source, *clip, *model, fit));
    for (const Warning& warning : fitted.warnings) warn(warning);
    SINEW_TRY(Actor actor, actor_of(*model, &cast_.fitted.emplace_back(std::move(fitted.clip))));
    if (!wanted_.fits.empty()) actor.label += fmt::format(", {} fit", name_of(fit));
    return actor;
  }

  Status dress(const std::string& name, Actor& actor) {
    SINEW_TRY(const Performer* model, load(name));
    return dress_actor(host_, wanted_, *model, actor, cast_);
  }

  /// By default the clip of the same name as `played`, or else the only one.
  Result<Actor> playing_source(const std::string& name, const Clip* played) {
    SINEW_TRY(const Performer* source, load(name));
    const bool takes_name = wanted_.source_clip.empty() && played != nullptr && source->asset().clips.size() > 1;
    SINEW_TRY(Actor actor, playing_own_clip(name, takes_name ? played->name : wanted_.source_clip, played != nullptr));
    actor.label = "source: " + actor.label;
    return actor;
  }

 private:
  void warn(const Warning& warning) {
    if (std::ranges::count(cast_.warnings, warning) == 0) cast_.warnings.push_back(warning);
  }

  Result<const Performer*> load(const std::string& name) {
    if (!performers_.contains(name)) {
      SINEW_TRY(Asset asset, load_asset(host_, name));
      for (const Warning& warning : asset.warnings) warn(warning);
      SINEW_TRY(Performer performer, make_performer(host_, cast_.assets.emplace_back(std::move(asset))));
      performers_.emplace(name, std::move(performer));
    }
    return &performers_.at(name);
  }

  Result<const Clip*> choose_clip(const Asset& asset, const std::string& name, bool must_move) {
    if (!name.empty()) return find_clip(asset, name);
    if (asset.clips.size() <= 1) return asset.clips.empty() ? nullptr : &asset.clips.front();
    std::vector<std::string> names;
    names.reserve(asset.clips.size());
    for (const Clip& clip : asset.clips) names.push_back(clip.name);
    // Exporters often put a pose of a frame or two before the take.
    constexpr float kLongestPoseS = 0.1f;
    auto first = std::ranges::find_if(asset.clips, [](const Clip& clip) { return clip.duration_s > kLongestPoseS; });
    if (first == asset.clips.end()) first = asset.clips.begin();
    warn({.file = asset.path,
          .cause = fmt::format("none of its {} clips was chosen, so {} is shown", names.size(),
                               must_move ? first->name : "the rest pose"),
          .remedy = "Choose with --clip from " + list_in_words(names)});
    return must_move ? &*first : nullptr;
  }

  Result<Actor> actor_of(const Performer& model, const Clip* clip) {
    SINEW_TRY(const int focus_node, focus_node_of(model, wanted_.focus));
    if (!staged_.contains(&model)) {
      SINEW_TRY(StagedModel staged, StagedModel::make(model, host_.parallel_for, cast_.warnings));
      staged_.emplace(&model, std::move(staged));
    }
    SINEW_TRY(Actor actor, staged_.at(&model).actor(clip));
    actor.focus_node = focus_node;
    return actor;
  }

  const Host& host_;
  const PreviewCast& wanted_;
  Cast& cast_;
  std::map<std::string, Performer> performers_;
  std::map<const Performer*, StagedModel> staged_;
};

}  // namespace

Status gather_cast(const Host& host, const PreviewCast& wanted, bool must_move, Cast& cast) {
  SINEW_CHECK(check_cast_options(wanted));
  Caster caster(host, wanted, cast);
  std::vector<std::string> models{wanted.model};
  models.insert(models.end(), wanted.beside.begin(), wanted.beside.end());
  for (const std::string& model : models) {
    for (const std::string& fit : wanted.fits.empty() ? std::vector<std::string>{"full"} : wanted.fits) {
      SINEW_TRY(Actor actor, wanted.clip_file.empty() ? caster.playing_own_clip(model, wanted.clip, must_move)
                                                      : caster.playing_fitted_clip(model, *fit_named(fit)));
      SINEW_CHECK(caster.dress(model, actor));
      cast.actors.push_back(std::move(actor));
    }
  }
  if (const std::string& source = wanted.with_source ? wanted.clip_file : wanted.source; !source.empty()) {
    SINEW_TRY(Actor actor, caster.playing_source(source, cast.actors.front().clip));
    cast.actors.insert(cast.actors.begin(), std::move(actor));
  }
  for (size_t i = 0; i < std::min(wanted.labels.size(), cast.actors.size()); ++i)
    cast.actors[i].label = wanted.labels[i];
  return {};
}

}  // namespace sinew
