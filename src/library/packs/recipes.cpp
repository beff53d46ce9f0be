#include "library/packs/recipes.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/gltf/field.h"
#include "formats/gltf/licence_text.h"

namespace sinew {
namespace {

using gltf::Field;

void demand(bool holds, const Field& field, std::string cause) {
  if (!holds) field.reject(std::move(cause));
}

std::string read_plain_name(const Field& field) {
  std::string name = field.text();
  demand(name == safe_file_name(name), field, "this should be a plain file name, with no folder in it");
  return name;
}

PackSource read_pack_source(const Field& field) {
  constexpr size_t kDigestDigits = 64;
  const Field licence = field["licence"];
  PackSource source{.file = field["file"].text(),
                    .url = field["url"].text(),
                    .bytes = field["bytes"].count(),
                    .sha256 = to_lower(field["sha256"].view())};
  demand(contained_path(source.file) == source.file, field["file"],
         "this should be a relative path that stays in its folder");
  demand(is_web_address(source.url), field["url"], "this should be an http or https address");
  demand(source.bytes > 0, field["bytes"], "this should be the file's size");
  demand(
      source.sha256.size() == kDigestDigits && source.sha256.find_first_not_of("0123456789abcdef") == std::string::npos,
      field["sha256"], "this should be a SHA-256 checksum of 64 hexadecimal digits");
  if (!trim(licence["name"].view()).empty()) source.licence = licence_named(licence["name"].view());
  source.licence.title = licence["title"].text();
  for (const Field& author : licence["authors"].items()) source.licence.authors.push_back(author.text());
  return source;
}

PackRecipe recipe_from(const Field& root) {
  constexpr uint64_t kRecipeFormat = 1;
  demand(root["format"].count(kRecipeFormat) == kRecipeFormat, root["format"],
         fmt::format("this version of Sinew reads only recipes of format {}", kRecipeFormat));
  PackRecipe recipe{.name = read_plain_name(root["name"]), .description = root["description"].text()};
  demand(to_lower(recipe.name) != kAvatarsPack, root["name"], "this name is kept for `sinew avatars add`");
  std::set<std::string> files;
  for (const Field& field : root["sources"].items()) {
    recipe.sources.push_back(read_pack_source(field));
    demand(files.insert(recipe.sources.back().file).second, field["file"], "another source has this name");
  }
  std::set<std::string> names;
  for (const Field& field : root["items"].items()) {
    recipe.items.push_back({.name = read_plain_name(field["name"]),
                            .category = field["category"].text(),
                            .source = field["source"].text(),
                            .clip = field["clip"].text(),
                            .loop = field["loop"].flag()});
    demand(names.insert(to_lower(recipe.items.back().name)).second, field["name"], "another item has this name");
    demand(files.contains(recipe.items.back().source), field["source"],
           "this should be the file of one of the sources");
  }
  demand(!recipe.items.empty(), root["items"], "a pack needs at least one item");
  return recipe;
}

Result<PackRecipe> load_recipe(const Host& host, const std::string& path) {
  SINEW_TRY(const SharedBytes bytes, host.files->read(path, host.limits));
  return read_recipe(decode_text(bytes.view()), path);
}

std::vector<std::string> visible_names(const Host& host, const std::string& folder) {
  std::vector<std::string> names = host.files->list(folder).value_or(std::vector<std::string>{});
  std::erase_if(names, [](const std::string& name) { return name.starts_with('.'); });
  return names;
}

Error pack_not_installed(const Host& host, std::string_view name, const std::string& pack) {
  Error error{.code = ErrorCode::kNotFound, .file = fmt::format("pack:{}", name)};
  std::vector<std::string> known;
  for (const PackRecipe& recipe : list_packs(host)) known.push_back(recipe.name);
  if (pack == kAvatarsPack) {
    error.cause = "no avatar has been added";
    error.remedy = "Run `sinew avatars add NAME`";
  } else if (std::ranges::count(known, pack) > 0) {
    error.cause = "this pack is not installed";
    error.remedy = fmt::format("Run `sinew pack install {}`", pack);
  } else {
    error.cause = "there is no such pack";
    error.remedy = "The packs are " + list_in_words(known);
  }
  return error;
}

}  // namespace

Result<PackRecipe> read_recipe(std::string text, const std::string& path) {
  constexpr uint32_t kDeepest = 16;
  Warnings mended;
  const auto with_remedy = [](Error error) {
    error.remedy = "Correct the recipe; docs/packs.md describes its fields";
    return error;
  };
  SINEW_TRY(const gltf::Value root, gltf::parse_json(text, path, kDeepest, mended).map_error(with_remedy));
  gltf::Faults faults(root, path);
  PackRecipe recipe = recipe_from(Field(faults));
  SINEW_CHECK(faults.status().map_error(with_remedy));
  recipe.text = std::move(text);
  return recipe;
}

const PackSource& source_of(const PackRecipe& recipe, const PackItem& item) {
  return *std::ranges::find(recipe.sources, item.source, &PackSource::file);
}

std::string file_name_of(const PackItem& item) {
  if (!item.clip.empty()) return item.name + ".tpanim";
  return item.name + (extension_of(item.source) == ".vrm" ? ".vrm" : ".glb");
}

std::string packs_folder(const Host& host) { return join_paths(host.data_folder, "packs"); }

bool is_web_address(std::string_view text) {
  const std::string start = to_lower(text.substr(0, 8));
  return start.starts_with("http://") || start.starts_with("https://");
}

Result<Bytes> download_with(const Host& host, const DownloadRequest& request) {
  if (host.download) return host.download(request);
  return fail({.code = ErrorCode::kUnsupported,
               .file = request.url,
               .cause = "this host cannot download",
               .remedy = "Fetch the file by other means, and give its folder"});
}

std::vector<PackRecipe> list_packs(const Host& host) {
  std::vector<PackRecipe> recipes;
  for (const std::string_view text : built_in_recipe_texts()) {
    if (Result<PackRecipe> recipe = read_recipe(std::string(text), "a built-in recipe"))
      recipes.push_back(std::move(*recipe));
  }
  for (const std::string& name : visible_names(host, packs_folder(host))) {
    if (std::ranges::count(recipes, name, &PackRecipe::name) > 0) continue;
    Result<PackRecipe> recipe = load_recipe(host, join_paths(join_paths(packs_folder(host), name), kInstalledRecipe));
    if (recipe && recipe->name == name) recipes.push_back(std::move(*recipe));
  }
  return recipes;
}

Result<PackRecipe> find_pack(const Host& host, const std::string& name) {
  if (extension_of(name) == ".json") return load_recipe(host, name);
  std::vector<std::string> known;
  for (PackRecipe& recipe : list_packs(host)) {
    if (recipe.name == name || "pack:" + recipe.name == name) return std::move(recipe);
    known.push_back(recipe.name);
  }
  return fail({.code = ErrorCode::kNotFound,
               .file = name,
               .cause = "there is no such pack",
               .remedy = fmt::format("The packs are {}; or give a recipe's .json file", list_in_words(known))});
}

bool is_installed(const Host& host, const PackRecipe& recipe) {
  return host.files->kind(join_paths(packs_folder(host), recipe.name)) == FileKind::kFolder;
}

Result<std::string> locate_in_pack(const Host& host, std::string_view name) {
  const std::string pack(name.substr(0, name.find('/')));
  std::string folder = join_paths(packs_folder(host), pack);
  if (pack != safe_file_name(pack) || host.files->kind(folder) != FileKind::kFolder)
    return fail(pack_not_installed(host, name, pack));
  const std::string wanted = to_lower(name.substr(std::min(pack.size() + 1, name.size())));
  if (wanted.empty()) return folder;

  // The path is made of what the folder holds, and never of what was asked for.
  std::vector<std::string> alike;
  for (const std::string& file : visible_names(host, folder)) {
    if (file == kInstalledRecipe || file == kInstalledCredits || extension_of(file) == ".bonemap") continue;
    const std::string stem = to_lower(stem_of(file));
    if (stem == wanted || to_lower(file) == wanted) return join_paths(folder, file);
    if (stem.find(wanted.substr(0, 4)) != std::string::npos) alike.push_back(stem_of(file));
  }
  const std::string listing = pack == kAvatarsPack ? "`sinew avatars add NAME` adds one"
                                                   : fmt::format("`sinew pack list {}` lists them all", pack);
  return fail({.code = ErrorCode::kNotFound,
               .file = fmt::format("pack:{}", name),
               .cause = "the pack has no such item",
               .remedy = alike.empty() ? listing : fmt::format("It has {}; {}", list_in_words(alike), listing)});
}

}  // namespace sinew
