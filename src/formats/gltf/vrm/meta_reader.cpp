#include <string_view>

#include "formats/gltf/licence_text.h"
#include "formats/gltf/vrm/meta.h"

namespace sinew::gltf {
namespace {

// VRoid Hub spells out its terms in the query of a link.
void add_linked_terms(std::string_view url, Licence& licence) {
  const auto says = [&](std::string_view term) { return url.find(term) != std::string_view::npos; };
  licence.needs_credit |= says("credit=necessary");
  licence.no_modification |= says("modification=disallow");
  licence.no_redistribution |= says("redistribution=disallow");
  licence.non_commercial |= says("corporate_commercial_use=disallow") && !says("personal_commercial_use=profit");
}

}  // namespace

Licence read_vrm0_meta(const Field& meta) {
  const std::string_view name = meta["licenseName"].view();
  const std::string_view other_url = meta["otherLicenseUrl"].view();
  Licence licence = licence_mentioned_in(name == "Other" ? other_url : name);
  if (name == "Redistribution_Prohibited") {
    licence = {.name = "Redistribution prohibited", .no_redistribution = true};
  } else if (licence.name.empty()) {
    licence.name = name;
  }
  const std::string_view permission_url = meta["otherPermissionUrl"].view();
  if (licence.url.empty()) licence.url = other_url.empty() ? permission_url : other_url;
  add_linked_terms(other_url, licence);
  add_linked_terms(permission_url, licence);
  licence.non_commercial |= meta["commercialUssageName"].view(meta["commercialUsageName"].view()) == "Disallow";
  licence.title = meta["title"].text();
  if (!meta["author"].view().empty()) licence.authors = {meta["author"].text()};
  return licence;
}

Licence read_vrm1_meta(const Field& meta) {
  const std::string_view commercial = meta["commercialUsage"].view();
  const std::string_view modification = meta["modification"].view();
  const std::string_view other_url = meta["otherLicenseUrl"].view();
  Licence licence = licence_mentioned_in(other_url);
  if (licence.name.empty()) {
    licence.name = commercial == "personalProfit" ? kVrmPersonalProfit : "VRM Public License 1.0";
    licence.url = other_url.empty() ? meta["licenseUrl"].view() : other_url;
  }
  // Each term is at its strictest unless the file says otherwise. What Sinew writes is a modified
  // model, which "allowModification" does not let anyone pass on.
  licence.needs_credit |= meta["creditNotation"].view() != "unnecessary";
  licence.non_commercial |= commercial != "personalProfit" && commercial != "corporation";
  licence.no_modification |= !modification.starts_with("allowModification");
  licence.no_redistribution = !meta["allowRedistribution"].flag() || modification == "allowModification";
  licence.title = meta["name"].text();
  licence.copyright = meta["copyrightInformation"].text();
  for (const Field& author : meta["authors"].items()) {
    if (!author.view().empty()) licence.authors.push_back(author.text());
  }
  return licence;
}

}  // namespace sinew::gltf
