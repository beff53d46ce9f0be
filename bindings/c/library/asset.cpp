#include <algorithm>

#include "bindings/c/library/handles.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/pack_clip.h"

using namespace sinew;
using namespace sinew::c;

namespace {

sinew_asset to_handle(const sinew_host& host, std::unique_ptr<LoadedModel> model) {
  sinew_asset asset{host.value, std::move(model)};
  add_warnings(asset, asset.model->asset.warnings);
  add_warnings(asset, asset.model->performer->warnings());
  return asset;
}

const Clip* clip_at(const sinew_asset* asset, size_t index) {
  return index < sinew_asset_count_clips(asset) ? &asset->model->asset.clips[index] : nullptr;
}

std::vector<std::string> one_or_all(const char* clip) {
  return clip ? std::vector<std::string>{clip} : std::vector<std::string>{};
}

Result<Fit> to_fit(sinew_fit fit) {
  if (fit == SINEW_FIT_FULL) return Fit::kFull;
  if (fit == SINEW_FIT_FEET) return Fit::kFeet;
  if (fit == SINEW_FIT_PLAIN) return Fit::kPlain;
  return wrong_argument("fit", "it is unknown", "Give SINEW_FIT_FULL, SINEW_FIT_FEET or SINEW_FIT_PLAIN");
}

}  // namespace

void sinew::c::add_warnings(sinew_asset& asset, const Warnings& warnings) {
  for (const Warning& warning : warnings) {
    if (std::ranges::find(asset.warnings, warning, &sinew_error::fields) == asset.warnings.end())
      asset.warnings.push_back({SINEW_OK, warning, to_string(warning)});
  }
}

sinew_result sinew_asset_load(const sinew_host* host, const char* path, sinew_asset** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_asset> {
    SINEW_CHECK(require({{"host", host}, {"path", path}}));
    SINEW_TRY(auto model, load_model(host->value, path, {}, ""));
    return to_handle(*host, std::move(model));
  });
}

sinew_result sinew_asset_read(const sinew_host* host, const void* bytes, size_t size, const char* name,
                              sinew_asset** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_asset> {
    SINEW_CHECK(require({{"host", host}, {"name", name}}));
    if (size > 0) SINEW_CHECK(require({{"bytes", bytes}}));
    const auto* first = static_cast<const uint8_t*>(bytes);
    const ReadOptions options{.path = name, .limits = host->value.limits, .codecs = host->value.codecs};
    auto model = std::make_unique<LoadedModel>();
    SINEW_TRY(model->asset, read_asset(SharedBytes(Bytes(first, first + size)), options));
    SINEW_TRY(model->performer, Performer::make(model->asset));
    return to_handle(*host, std::move(model));
  });
}

void sinew_asset_free(sinew_asset* asset) { delete asset; }

int32_t sinew_asset_is_humanoid(const sinew_asset* asset) { return asset && asset->model->performer->rig() ? 1 : 0; }

size_t sinew_asset_count_clips(const sinew_asset* asset) { return asset ? asset->model->asset.clips.size() : 0; }

const char* sinew_asset_get_clip_name(const sinew_asset* asset, size_t clip) {
  const Clip* found = clip_at(asset, clip);
  return found ? found->name.c_str() : nullptr;
}

float sinew_asset_get_clip_duration(const sinew_asset* asset, size_t clip) {
  const Clip* found = clip_at(asset, clip);
  return found ? found->duration_s : 0;
}

size_t sinew_asset_count_warnings(const sinew_asset* asset) { return asset ? asset->warnings.size() : 0; }

const sinew_error* sinew_asset_get_warning(const sinew_asset* asset, size_t warning) {
  return warning < sinew_asset_count_warnings(asset) ? &asset->warnings[warning] : nullptr;
}

sinew_result sinew_asset_retarget(sinew_asset* character, const sinew_asset* source, const char* clip, sinew_fit fit,
                                  sinew_error** error) {
  return guarded(error, [&]() -> Status {
    SINEW_CHECK(require({{"character", character}, {"source", source}}));
    if (character == source) return wrong_argument("source", "it is the character itself", "Load the file twice");
    RetargetJob job{.clips = one_or_all(clip)};
    SINEW_TRY(job.fit, to_fit(fit));
    SINEW_TRY(const Warnings warnings, retarget_in_memory(character->host, job, *source->model, *character->model));
    add_warnings(*character, warnings);
    return {};
  });
}

sinew_result sinew_asset_save(sinew_asset* asset, const char* path, sinew_error** error) {
  return guarded(error, [&]() -> Status {
    SINEW_CHECK(require({{"asset", asset}, {"path", path}}));
    SINEW_TRY(const Warnings lost, save_asset(asset->host, asset->model->asset, path));
    add_warnings(*asset, lost);
    return {};
  });
}

sinew_result sinew_asset_write(sinew_asset* asset, const char* name, sinew_buffer** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_buffer> {
    SINEW_CHECK(require({{"asset", asset}, {"name", name}}));
    SINEW_TRY(const FileFormat format, format_for_path(name));
    SINEW_TRY(WrittenAsset written, write_asset(asset->model->asset, format, {.path = name}));
    if (!written.side_files.empty()) {
      return fail({.code = ErrorCode::kUnsupported,
                   .file = name,
                   .cause = "this format needs further files, such as " + written.side_files.front().relative_path,
                   .remedy = "Call sinew_asset_save, or choose a format that is one file, such as .glb or .usdz"});
    }
    add_warnings(*asset, written.warnings);
    return sinew_buffer{std::move(written.bytes)};
  });
}

sinew_result sinew_asset_pack_character(sinew_asset* asset, sinew_buffer** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_buffer> {
    SINEW_CHECK(require({{"asset", asset}}));
    Warnings warnings;
    SINEW_TRY(Bytes bytes, pack_asset_character(asset->host, *asset->model->performer, {}, warnings));
    add_warnings(*asset, warnings);
    return sinew_buffer{std::move(bytes)};
  });
}

sinew_result sinew_asset_pack_clips(const sinew_asset* asset, const char* clip, sinew_clip_form form, float error_mm,
                                    sinew_buffer** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_buffer> {
    SINEW_CHECK(require({{"asset", asset}}));
    if (form != SINEW_FOR_OWN_SKELETON && form != SINEW_FOR_ANY_HUMANOID)
      return wrong_argument("form", "it is unknown", "Give SINEW_FOR_OWN_SKELETON or SINEW_FOR_ANY_HUMANOID");
    PackClipJob job{.clips = one_or_all(clip), .humanoid = form == SINEW_FOR_ANY_HUMANOID};
    if (error_mm != 0) job.error_mm = error_mm;
    SINEW_TRY(PackedClipFile file, pack_asset_clips(asset->host, *asset->model->performer, job));
    return sinew_buffer{std::move(file.bytes)};
  });
}
