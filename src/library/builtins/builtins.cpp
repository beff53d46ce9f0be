#include "sinew/library/builtins.h"

#include <fmt/format.h>

#include <array>

#include "core/text.h"
#include "library/builtins/figure.h"
#include "library/builtins/motions.h"
#include "sinew/core/version.h"

namespace sinew {
namespace {

struct BuiltinRecipe {
  std::string_view name;
  Asset (*make)();
};

// No motion moves the eyes, and a skeleton without eyes should not be told that it misses any.
Asset motion_file(const HumanoidClip& motion) {
  Asset asset = to_asset(motion);
  const HumanoidMap& map = *asset.declared_map;
  std::erase_if(asset.clips.front().tracks, [&](const Track& track) {
    return track.node == map[Bone::kLeftEye] || track.node == map[Bone::kRightEye];
  });
  return asset;
}

constexpr std::array<BuiltinRecipe, 8> kBuiltinRecipes{{
    {"mannequin", [] { return builtins::make_figure({}); }},
    {"brute", [] { return builtins::make_figure(builtins::brute_proportions()); }},
    {"idle", [] { return motion_file(builtins::make_idle()); }},
    {"walk", [] { return motion_file(builtins::make_walk()); }},
    {"run", [] { return motion_file(builtins::make_run()); }},
    {"jump", [] { return motion_file(builtins::make_jump()); }},
    {"fall", [] { return motion_file(builtins::make_fall()); }},
    {"wave", [] { return motion_file(builtins::make_wave()); }},
}};

// The step has no date, so that a built-in is the same on every day.
void record_origin(const std::string& path, Asset& asset) {
  asset.licence = {.name = "CC0-1.0",
                   .url = "https://creativecommons.org/publicdomain/zero/1.0/",
                   .title = asset.path,
                   .authors = {"Sinew"}};
  asset.path = path;
  asset.provenance = {{.tool = "generate",
                       .model = "sinew",
                       .version = std::string(kVersion),
                       .licence = asset.licence.name,
                       .source = path}};
  for (Clip& clip : asset.clips) {
    clip.info.licence = asset.licence;
    clip.info.provenance = asset.provenance;
  }
}

}  // namespace

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  names.reserve(kBuiltinRecipes.size());
  for (const BuiltinRecipe& recipe : kBuiltinRecipes) names.emplace_back(recipe.name);
  return names;
}

Result<Asset> make_builtin(std::string_view name) {
  for (const BuiltinRecipe& recipe : kBuiltinRecipes) {
    if (recipe.name != to_lower(name)) continue;
    Asset asset = recipe.make();
    record_origin(fmt::format("builtin:{}", recipe.name), asset);
    return asset;
  }
  return fail({.code = ErrorCode::kNotFound,
               .file = fmt::format("builtin:{}", name),
               .cause = "there is no built-in of this name",
               .remedy = "Choose from " + list_in_words(builtin_names(), kBuiltinRecipes.size())});
}

}  // namespace sinew
