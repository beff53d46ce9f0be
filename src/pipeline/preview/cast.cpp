#include "pipeline/preview/cast.h"

#include <fmt/core.h>

#include "asset/paths.h"
#include "sinew/core/text.h"
#include "sinew/humanoid/mapping.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

std::optional<HumanoidRig> humanoid_rig_of(const Asset& asset) {
  if (!asset.declared_map) return std::nullopt;
  HumanoidRig rig{.map = *asset.declared_map, .standing = rest_pose(asset)};
  if (asset.format == FileFormat::kVrm0) rig.model_from_body.rotation = {0, 1, 0, 0};
  return rig;
}

Result<const Clip*> choose_clip(const Asset& asset, const std::string& name, bool must_move, Warnings& warnings) {
  if (!name.empty()) return find_clip(asset, name);
  if (asset.clips.size() <= 1) return asset.clips.empty() ? nullptr : &asset.clips.front();
  std::vector<std::string> names;
  for (const Clip& clip : asset.clips) names.push_back(clip.name);
  warnings.push_back({.file = asset.path,
                      .cause = fmt::format("none of its {} clips is named, so {} is shown", names.size(),
                                           must_move ? "the first" : "the rest pose"),
                      .remedy = "Choose with --clip from " + list_in_words(names)});
  return must_move ? &asset.clips.front() : nullptr;
}

Result<int> focus_node_of(const Asset& asset, const std::optional<HumanoidRig>& rig, const std::string& name) {
  if (name.empty()) return kNone;
  const std::optional<Bone> bone = bone_named(name);
  if (bone && rig && rig->map.has(*bone)) return rig->map[*bone];
  if (const int node = find_node(asset, name); node != kNone) return node;
  return fail({.code = ErrorCode::kNotFound,
               .file = asset.path,
               .cause = fmt::format("there is no bone or node \"{}\" to focus on", name),
               .remedy = "Give a humanoid bone such as leftHand, or a node's name; `sinew inspect` lists both"});
}

/// Loads each file once.
class Caster {
 public:
  Caster(const Host& host, const PreviewCast& wanted, Cast& cast) : host_(host), wanted_(wanted), cast_(cast) {}

  Result<const Asset*> load(const std::string& name) {
    if (const auto known = loaded_.find(name); known != loaded_.end()) return known->second;
    SINEW_TRY(Asset asset, load_asset(host_, name));
    cast_.warnings.insert(cast_.warnings.end(), asset.warnings.begin(), asset.warnings.end());
    return loaded_[name] = &cast_.assets.emplace_back(std::move(asset));
  }

  /// An actor at rest.
  Result<Actor> actor_of(const Asset& asset) {
    const std::optional<HumanoidRig> rig = humanoid_rig_of(asset);
    SINEW_TRY(const int focus_node, focus_node_of(asset, rig, wanted_.focus));
    return Actor{.figure = make_figure(asset, stance_of(rig), cast_.warnings, host_.parallel_for),
                 .label = file_name_of(asset.path),
                 .focus_node = focus_node};
  }

  Status add_playing_own_clip(const std::string& name, bool must_move) {
    SINEW_TRY(const Asset* asset, load(name));
    SINEW_TRY(Actor actor, actor_of(*asset));
    if (!wanted_.rest) {
      SINEW_TRY(actor.clip, choose_clip(*asset, wanted_.clip, must_move || asset->meshes.empty(), cast_.warnings));
    }
    cast_.actors.push_back(std::move(actor));
    return {};
  }

  Status add_source(const std::string& name) {
    SINEW_TRY(const Asset* asset, load(name));
    SINEW_TRY(Actor actor, actor_of(*asset));
    const Clip* played = cast_.actors.front().clip;
    const bool takes_same_name = wanted_.source_clip.empty() && played != nullptr && asset->clips.size() > 1;
    if (played != nullptr || !wanted_.source_clip.empty()) {
      SINEW_TRY(actor.clip,
                choose_clip(*asset, takes_same_name ? played->name : wanted_.source_clip, true, cast_.warnings));
    }
    actor.label = "source: " + actor.label;
    cast_.actors.insert(cast_.actors.begin(), std::move(actor));
    return {};
  }

 private:
  const Host& host_;
  const PreviewCast& wanted_;
  Cast& cast_;
  std::map<std::string, const Asset*> loaded_;
};

}  // namespace

std::optional<Stance> stance_of(const std::optional<HumanoidRig>& rig) {
  if (!rig) return std::nullopt;
  return Stance{rig->map, rig->standing, rig->model_from_body};
}

Status gather_cast(const Host& host, const PreviewCast& wanted, bool must_move, Cast& cast) {
  Caster caster(host, wanted, cast);
  std::vector<std::string> models{wanted.model};
  models.insert(models.end(), wanted.beside.begin(), wanted.beside.end());
  for (const std::string& model : models) {
    SINEW_CHECK(caster.add_playing_own_clip(model, must_move));
  }
  if (const std::string& source = wanted.with_source ? wanted.clip_file : wanted.source; !source.empty()) {
    SINEW_CHECK(caster.add_source(source));
  }
  for (size_t i = 0; i < std::min(wanted.labels.size(), cast.actors.size()); ++i)
    cast.actors[i].label = wanted.labels[i];
  return {};
}

}  // namespace sinew
