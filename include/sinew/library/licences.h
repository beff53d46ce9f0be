#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/asset/asset.h"

namespace sinew {

/// Gives the licence `name`, such as "CC-BY-4.0", to the model and to each clip whose file states
/// none. A stated licence is never replaced; the asset gains a warning if it differs. Sinew knows
/// the terms of the Creative Commons licences. An empty `name` does nothing.
void set_missing_licence(Asset& asset, std::string_view name);

/// What a licence asks for, in words such as "credit required" and "no commercial use".
std::vector<std::string> conditions_of(const Licence& licence);

/// Models and clips that come from one maker on one set of terms.
struct CreditedWork {
  std::string title;  ///< The licence's, or else the name of the file that the work first came from.
  Licence licence;
  std::vector<std::string> models;
  std::vector<std::string> clips;
};

/// Adds the model, unless it is a bare skeleton with clips, and every clip on it.
void add_credits(const Asset& asset, std::vector<CreditedWork>& works);

/// One for each work whose licence has conditions.
Warnings licence_warnings(std::span<const CreditedWork> works);

/// The same for one model and the clips on it.
Warnings licence_warnings(const Asset& asset);

/// The content of a `CREDITS.txt`, which lists the works with no stated licence too. All of an
/// `earlier` one is kept, and the entries that it lacks follow it.
std::string credits_text(std::span<const CreditedWork> works, std::string_view earlier = {});

}  // namespace sinew
