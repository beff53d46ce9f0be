#include "sinew/library/licences.h"

#include <fmt/format.h>

#include <algorithm>

#include "asset/joint_licence.h"
#include "asset/paths.h"
#include "core/text.h"
#include "formats/gltf/licence_text.h"

namespace sinew {
namespace {

CreditedWork& work_for(const Licence& licence, std::span<const ProvenanceStep> history, const Asset& asset,
                       std::vector<CreditedWork>& works) {
  Licence titled = titled_licence(licence, history);
  if (titled.title.empty()) titled.title = file_name_of(asset.path);
  const auto known = std::ranges::find(works, titled, &CreditedWork::licence);
  return known != works.end() ? *known : works.emplace_back(CreditedWork{.title = titled.title, .licence = titled});
}

std::string makers_in_words(const Licence& licence) {
  if (is_joint(licence)) return "the maker of each part that has these conditions";
  return licence.authors.empty() ? "its maker" : list_in_words(licence.authors);
}

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

std::string in_full(std::span<const std::string> items) { return list_in_words(items, items.size()); }

std::string parts_in_words(const CreditedWork& work) {
  if (work.clips.empty()) return "the model";
  if (!work.models.empty()) return "the model and " + count_of(work.clips.size(), "clip");
  return (work.clips.size() == 1 ? "the clip " : "the clips ") + list_in_words(work.clips, 3);
}

std::string credit_entry(const CreditedWork& work) {
  std::string text = fmt::format("\n{}\n", printable(work.title));
  const auto add_line = [&](std::string_view label, const std::string& value) {
    if (!value.empty()) text += fmt::format("  {:<12}{}\n", label, printable(value));
  };
  const Licence& licence = work.licence;
  add_line("By:", in_full(licence.authors));
  add_line("Copyright:", licence.copyright);
  add_line("Licence:", licence.name.empty() ? "not stated" : licence.name);
  add_line("Link:", licence.url);
  add_line("Conditions:", in_full(conditions_of(licence)));
  add_line("Models:", in_full(work.models));
  add_line("Clips:", in_full(work.clips));
  return text;
}

}  // namespace

void set_missing_licence(Asset& asset, std::string_view name) {
  const Licence named = licence_named(name);
  if (named.name.empty()) return;
  if (lacks_licence(asset.licence)) {
    fill_licence(named, asset.licence);
  } else if (asset.licence.name != named.name) {
    asset.warnings.push_back({.file = asset.path,
                              .cause = fmt::format("it keeps the licence that it states, {}, and does not take {}",
                                                   asset.licence.name, named.name),
                              .remedy = "Only its maker can change that, in the file"});
  }
  for (Clip& clip : asset.clips) {
    if (clip.info.licence != Licence{}) fill_licence(named, clip.info.licence);
  }
}

std::vector<std::string> conditions_of(const Licence& licence) {
  std::vector<std::string> conditions;
  if (licence.needs_credit) conditions.emplace_back("credit required");
  if (licence.non_commercial) conditions.emplace_back("no commercial use");
  const auto names = [&](std::string_view text) { return licence.name.find(text) != std::string::npos; };
  if (names(kVrmPersonalProfit)) conditions.emplace_back("no commercial use by companies");
  if (licence.no_modification) conditions.emplace_back("no modification");
  if (licence.no_redistribution) conditions.emplace_back("no redistribution");
  if (names("CC-BY") && names("-SA")) {
    conditions.emplace_back("changes shared on the same terms");
  }
  return conditions;
}

void add_credits(const Asset& asset, std::vector<CreditedWork>& works) {
  if (!asset.meshes.empty() || asset.clips.empty()) {
    add_once(work_for(asset.licence, asset.provenance, asset, works).models, file_name_of(asset.path));
  }
  for (const Clip& clip : asset.clips) {
    const std::vector<ProvenanceStep>& history = clip.info.provenance.empty() ? asset.provenance : clip.info.provenance;
    add_once(work_for(licence_of(asset, clip), history, asset, works).clips, clip.name);
  }
}

Warnings licence_warnings(std::span<const CreditedWork> works) {
  Warnings warnings;
  for (const CreditedWork& work : works) {
    const Licence& licence = work.licence;
    const std::vector<std::string> conditions = conditions_of(licence);
    if (conditions.empty()) continue;
    const std::string makers = makers_in_words(licence);
    const bool restricts = conditions.size() > (licence.needs_credit ? 1U : 0U);
    warnings.push_back(
        {.file = work.title,
         .cause = fmt::format("the licence of {}{} says: {}", parts_in_words(work),
                              licence.name.empty() ? "" : " (" + licence.name + ")", in_full(conditions)),
         .remedy = restricts ? fmt::format("Check that your use is allowed, or ask {}", makers)
                             : fmt::format("Credit {} wherever you publish it", makers)});
  }
  return warnings;
}

Warnings licence_warnings(const Asset& asset) {
  std::vector<CreditedWork> works;
  add_credits(asset, works);
  return licence_warnings(works);
}

std::string credits_text(std::span<const CreditedWork> works, std::string_view earlier) {
  std::string text(earlier.empty() ? "CREDITS" : earlier);
  if (!text.ends_with('\n')) text += '\n';
  for (const CreditedWork& work : works) {
    const std::string entry = credit_entry(work);
    if (text.find(entry) == std::string::npos) text += entry;
  }
  return text;
}

}  // namespace sinew
