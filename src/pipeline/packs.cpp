#include "sinew/pipeline/packs.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/text.h"

namespace sinew {
namespace {

Result<std::vector<PackRecipe>> recipes_for(const Host& host, const PackJob& job) {
  if (job.packs.empty()) return list_packs(host);
  std::vector<PackRecipe> recipes;
  for (const std::string& name : job.packs) {
    SINEW_TRY(PackRecipe recipe, find_pack(host, name));
    recipes.push_back(std::move(recipe));
  }
  return recipes;
}

std::string pack_contents_in_words(const PackRecipe& recipe) {
  const auto characters = static_cast<size_t>(std::ranges::count(recipe.items, "", &PackItem::clip));
  std::vector<std::string> counts;
  if (characters > 0) counts.push_back(count_of(characters, "character"));
  if (characters < recipe.items.size()) counts.push_back(count_of(recipe.items.size() - characters, "clip"));
  return list_in_words(counts);
}

std::string pack_heading(const Host& host, const PackRecipe& recipe) {
  double megabytes = 0;
  std::vector<std::string> licences;
  for (const PackSource& source : recipe.sources) {
    megabytes += static_cast<double>(source.bytes) / 1e6;
    const std::string name = source.licence.name.empty() ? "no stated licence" : source.licence.name;
    if (std::ranges::count(licences, name) == 0) licences.push_back(name);
  }
  return fmt::format(
      "{}: {} · {} · {}\n  {}\n", printable(recipe.name), pack_contents_in_words(recipe),
      printable(list_in_words(licences)),
      is_installed(host, recipe) ? "installed" : fmt::format("not installed, {:.1f} MB to download", megabytes),
      printable(recipe.description));
}

std::string items_by_category(const PackRecipe& recipe) {
  constexpr size_t kLineWidth = 100;
  std::map<std::string, std::vector<std::string>> categories;
  for (const PackItem& item : recipe.items)
    categories[item.category.empty() ? "other" : item.category].push_back(item.name);
  std::string text;
  for (const auto& [category, names] : categories) {
    text += fmt::format("  {} ({})", printable(category), names.size());
    size_t column = kLineWidth;
    for (const std::string& name : names) {
      if (column + name.size() + 2 > kLineWidth) {
        text += "\n  ";
        column = 2;
      }
      text += "  " + printable(name);
      column += name.size() + 2;
    }
    text += '\n';
  }
  return text;
}

Json pack_json(const Host& host, const PackRecipe& recipe) {
  Json::Array sources;
  for (const PackSource& source : recipe.sources) {
    sources.emplace_back(Json::Object{{"file", source.file},
                                      {"url", source.url},
                                      {"bytes", source.bytes},
                                      {"sha256", source.sha256},
                                      {"licence", source.licence.name},
                                      {"authors", source.licence.authors}});
  }
  Json::Array items;
  for (const PackItem& item : recipe.items) {
    items.emplace_back(Json::Object{{"name", item.name},
                                    {"kind", item.clip.empty() ? "character" : "clip"},
                                    {"category", item.category},
                                    {"loop", item.loop},
                                    {"source", item.source}});
  }
  return Json::Object{{"name", recipe.name},
                      {"description", recipe.description},
                      {"installed", is_installed(host, recipe)},
                      {"sources", sources},
                      {"items", items}};
}

}  // namespace

Result<Report> run_pack_list(const Host& host, const PackJob& job) {
  SINEW_TRY(const std::vector<PackRecipe> recipes, recipes_for(host, job));
  Report report;
  Json::Array packs;
  for (const PackRecipe& recipe : recipes) {
    report.text += pack_heading(host, recipe) + (job.packs.empty() ? "" : items_by_category(recipe));
    packs.push_back(pack_json(host, recipe));
  }
  report.json.add("packs", std::move(packs));
  return report;
}

Result<Report> run_pack_install(const Host& host, const PackJob& job) {
  SINEW_TRY(const std::vector<PackRecipe> recipes, recipes_for(host, job));
  Report report;
  Json::Array installed;
  for (const PackRecipe& recipe : recipes) {
    if (const Status outcome = install_pack(host, recipe, job.options); !outcome) {
      if (outcome.error().code == ErrorCode::kCancelled) return fail(outcome.error());
      report.errors.push_back(outcome.error());
      continue;
    }
    SINEW_TRY(const std::string folder, locate_in_pack(host, recipe.name));
    report.text +=
        printable(fmt::format("Installed {} in {}. Use them as in pack:{}/{}.", pack_contents_in_words(recipe), folder,
                              recipe.name, recipe.items.front().name)) +
        "\n";
    installed.emplace_back(Json::Object{{"name", recipe.name}, {"folder", folder}, {"items", recipe.items.size()}});
  }
  report.json.add("installed", std::move(installed));
  return report;
}

Result<Report> run_pack_lint(const Host& host, const PackJob& job) {
  SINEW_TRY(const std::vector<PackRecipe> recipes, recipes_for(host, job));
  Report report;
  Json::Array packs;
  for (const PackRecipe& recipe : recipes) {
    const std::vector<Error> faults = lint_pack(host, recipe, job.options);
    const size_t files = !job.options.from.empty() || is_installed(host, recipe) ? recipe.items.size() : 0;
    const std::string passed =
        fmt::format("{} and {} are CC0", count_of(recipe.sources.size(), "record"), count_of(files, "file"));
    report.text +=
        fmt::format("{}: {}{}.\n", printable(recipe.name), faults.empty() ? passed : count_of(faults.size(), "fault"),
                    files == 0 ? "; install it, or give --from DIR, to check its files" : "");
    report.errors.insert(report.errors.end(), faults.begin(), faults.end());
    packs.emplace_back(Json::Object{
        {"name", recipe.name}, {"records", recipe.sources.size()}, {"files", files}, {"faults", faults.size()}});
  }
  report.json.add("packs", std::move(packs));
  return report;
}

}  // namespace sinew
