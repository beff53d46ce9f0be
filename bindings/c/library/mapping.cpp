#include <utility>

#include "bindings/c/library/handles.h"
#include "sinew/humanoid/bonemap.h"

using namespace sinew;
using namespace sinew::c;

static_assert(static_cast<int>(Match::kSameSkeleton) == SINEW_MATCH_SAME_SKELETON &&
              static_cast<int>(Match::kHumanoid) == SINEW_MATCH_HUMANOID &&
              static_cast<int>(Match::kByName) == SINEW_MATCH_BY_NAME);

const char* sinew_asset_get_bone(const sinew_asset* asset, const char* bone) {
  if (bone == nullptr || sinew_asset_is_humanoid(asset) == 0) return nullptr;
  const HumanoidMap& map = asset->model->performer->rig()->map;
  const std::optional<Bone> named = bone_named(bone);
  return named && map.has(*named) ? asset->model->asset.nodes[map[*named]].name.c_str() : nullptr;
}

sinew_result sinew_asset_fix_map(sinew_asset* asset, const char* bonemap, sinew_error** error) {
  return guarded(error, [&]() -> Status {
    SINEW_CHECK(require({{"asset", asset}, {"bonemap", bonemap}}));
    LoadedModel& model = *asset->model;
    Warnings warnings;
    SINEW_TRY(std::vector<MapFix> fixes, read_bonemap(model.asset, as_bytes(bonemap), "the bone map", warnings));
    std::swap(model.asset.map_fixes, fixes);
    Result<Performer> performer = Performer::make(model.asset, model.performer->overrides());
    if (!performer) {
      std::swap(model.asset.map_fixes, fixes);
      return fail(performer.error());
    }
    model.performer = std::move(*performer);
    add_warnings(*asset, warnings);
    add_warnings(*asset, model.performer->warnings());
    return {};
  });
}

sinew_result sinew_asset_find_match(const sinew_asset* character, const sinew_asset* source, const char* clip,
                                    sinew_match* match, sinew_error** error) {
  return guarded(error, [&]() -> Status {
    SINEW_CHECK(require({{"character", character}, {"source", source}, {"clip", clip}, {"match", match}}));
    SINEW_TRY(const Clip* found, find_clip(source->model->asset, clip));
    SINEW_TRY(const Match kind, match_for(*source->model->performer, *found, *character->model->performer));
    *match = static_cast<sinew_match>(kind);
    return {};
  });
}
