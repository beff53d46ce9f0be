#include "sinew/library/builtins.h"

#include <fmt/core.h>

#include <array>

#include "library/builtins/figure.h"
#include "library/builtins/motions.h"
#include "sinew/core/text.h"
#include "sinew/core/version.h"

namespace sinew {
namespace {

struct BuiltinRecipe {
  std::string_view name;
  Asset (*make)();
};

constexpr std::array<BuiltinRecipe, 8> kBuiltinRecipes{{
    {"mannequin", [] { return builtins::make_figure({}); }},
    {"brute", [] { return builtins::make_figure(builtins::brute_proportions()); }},
    {"idle", [] { return to_asset(builtins::make_idle()); }},
    {"walk", [] { return to_asset(builtins::make_walk()); }},
    {"run", [] { return to_asset(builtins::make_run()); }},
    {"jump", [] { return to_asset(builtins::make_jump()); }},
    {"fall", [] { return to_asset(builtins::make_fall()); }},
    {"wave", [] { return to_asset(builtins::make_wave()); }},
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
