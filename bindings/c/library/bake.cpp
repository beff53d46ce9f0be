#include "sinew/c/bake.h"

#include "bindings/c/library/handles.h"
#include "pipeline/posing/new_clip.h"
#include "pipeline/posing/pose_plan.h"
#include "sinew/library/provenance.h"

using namespace sinew;
using namespace sinew::c;

sinew_result sinew_asset_bake(sinew_asset* asset, const char* clip, const char* pose_json, float fps,
                              sinew_error** error) {
  return guarded(error, [&]() -> Status {
    SINEW_CHECK(require({{"asset", asset}}));
    Asset& own = asset->model->asset;
    SINEW_TRY(const Posable model, Posable::make(*asset->model->performer));
    SINEW_TRY(const Clip* start, clip ? find_clip(own, clip) : nullptr);
    const PoseRequest request{.file = pose_json ? "pose_json" : "",
                              .text = pose_json ? std::optional<std::string>(pose_json) : std::nullopt};
    SINEW_TRY(BakedClip baked, posing::bake_request(asset->host, model, start, request, nullptr, fps));
    if (start) baked.clip.name += " baked";
    record_step(baked.clip.info, own, asset->host, "bake");
    posing::append_new_clip(std::move(baked.clip), own);
    add_warnings(*asset, baked.warnings);
    return {};
  });
}

sinew_result sinew_asset_animate_parts(sinew_asset* asset, const char* spec_json, sinew_error** error) {
  return guarded(error, [&]() -> Status {
    SINEW_CHECK(require({{"asset", asset}, {"spec_json", spec_json}}));
    Asset& own = asset->model->asset;
    SINEW_TRY(const PartAnimation animation, parse_part_animation(spec_json, "spec_json"));
    SINEW_TRY(Clip clip, animate_parts(own, animation));
    record_step(clip.info, own, asset->host, "animate parts");
    posing::append_new_clip(std::move(clip), own);
    return {};
  });
}
