#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/retarget/retarget.h"

namespace sinew {

/// `FitOverrides` as a user gives them, and as the `.fit.json` beside a model stores them.
struct Corrections {
  /// "node", "bind", "first-frame", "motion", or the path of a model. Empty finds the best.
  std::string reference;
  std::optional<float> floor_m;
  std::optional<float> arm_spacing_deg;
  std::map<std::string, std::vector<Contact>> contacts;  ///< By clip name.
  friend bool operator==(const Corrections&, const Corrections&) = default;
};

/// Those stored beside the model at `path`, if any, with `given` laid over them.
Result<Corrections> load_corrections(const Host& host, const std::string& path, const Corrections& given = {});

/// Stores them beside the model at `path`, and gives the name of that file.
Result<std::string> save_corrections(const Host& host, const std::string& path, const Corrections& corrections);

/// Reads the reference model, if one is named.
Result<FitOverrides> to_overrides(const Host& host, const Corrections& corrections);

/// `Performer::make` with the corrections that are stored beside the asset's file.
Result<Performer> make_performer(const Host& host, const Asset& asset);

/// Reads "PART=START-END", with times in seconds, such as "leftHeel=0.1-0.45". The parts
/// "leftFoot" and "rightFoot" stand for heel and toe, and "none" gives no contact.
Result<std::vector<Contact>> parse_contact(const std::string& text);

}  // namespace sinew
