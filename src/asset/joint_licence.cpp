#include "asset/joint_licence.h"

#include <algorithm>

#include "core/text.h"

namespace sinew {
namespace {

constexpr std::string_view kUnknownLicence = "NOASSERTION";  // As SPDX spells it.
constexpr std::string_view kUnknownLabel = " (no licence stated)";
constexpr std::string_view kBetweenLicences = " AND ";
constexpr std::string_view kBetweenTitles = " + ";

std::vector<std::string> listed_items(std::string_view list, std::string_view separator) {
  std::vector<std::string> items;
  for (size_t start = 0; start < list.size();) {
    const size_t end = std::min(list.find(separator, start), list.size());
    items.emplace_back(list.substr(start, end - start));
    start = end + separator.size();
  }
  return items;
}

void add_new_items(std::string& list, std::string_view separator, std::string_view more) {
  for (const std::string& item : listed_items(more, separator)) {
    if (std::ranges::count(listed_items(list, separator), item) > 0) continue;
    if (!list.empty()) list += separator;
    list += item;
  }
}

// The same licence, in the form that it has as one part of several.
Licence labelled_as_part(Licence licence) {
  if (is_joint(licence)) return licence;
  const std::vector<std::string> titles = listed_items(licence.title, kBetweenTitles);
  std::string label = titles.size() > 1 || licence.authors.empty() ? "" : " by " + list_in_words(licence.authors);
  label += licence.name.empty() ? std::string(kUnknownLabel) : " (" + licence.name + ")";
  licence.title.clear();
  for (const std::string& title : titles) add_new_items(licence.title, kBetweenTitles, title + label);
  if (licence.name.empty()) licence.name = kUnknownLicence;
  return licence;
}

void add_conditions(const Licence& more, Licence& licence) {
  licence.needs_credit |= more.needs_credit;
  licence.non_commercial |= more.non_commercial;
  licence.no_modification |= more.no_modification;
  licence.no_redistribution |= more.no_redistribution;
}

}  // namespace

Licence titled_licence(Licence licence, std::span<const ProvenanceStep> history) {
  if (licence.title.empty() && !history.empty()) licence.title = history.front().source;
  return licence;
}

Licence join_licences(Licence first, const Licence& second) {
  const bool differ = first.name != second.name;
  const Licence next = differ ? labelled_as_part(second) : second;
  if (differ) first = labelled_as_part(std::move(first));
  add_new_items(first.name, kBetweenLicences, next.name);
  add_new_items(first.url, " ", next.url);
  add_new_items(first.title, kBetweenTitles, next.title);
  add_new_items(first.copyright, "; ", next.copyright);
  for (const std::string& author : next.authors) {
    if (std::ranges::count(first.authors, author) == 0) first.authors.push_back(author);
  }
  add_conditions(next, first);
  return first;
}

bool is_joint(const Licence& licence) { return licence.name.find(kBetweenLicences) != std::string::npos; }

bool lacks_licence(const Licence& licence) {
  return licence.name.empty() || std::ranges::count(listed_items(licence.name, kBetweenLicences), kUnknownLicence) > 0;
}

std::vector<std::string> unlicensed_titles(const Licence& licence) {
  std::vector<std::string> titles;
  for (const std::string& title : listed_items(licence.title, kBetweenTitles)) {
    if (title.ends_with(kUnknownLabel)) titles.push_back(title.substr(0, title.size() - kUnknownLabel.size()));
  }
  if (titles.empty() && lacks_licence(licence)) titles.push_back(licence.title);
  return titles;
}

void fill_licence(const Licence& named, Licence& licence) {
  if (!lacks_licence(licence)) return;
  if (licence.url.empty() || is_joint(licence)) add_new_items(licence.url, " ", named.url);
  std::string names;
  for (const std::string& name : listed_items(licence.name, kBetweenLicences)) {
    add_new_items(names, kBetweenLicences, name == kUnknownLicence ? named.name : name);
  }
  licence.name = names.empty() ? named.name : names;
  const std::string label = " (" + named.name + ")";
  for (size_t at = licence.title.find(kUnknownLabel); at != std::string::npos;
       at = licence.title.find(kUnknownLabel, at + label.size())) {
    licence.title.replace(at, kUnknownLabel.size(), label);
  }
  add_conditions(named, licence);
}

}  // namespace sinew
