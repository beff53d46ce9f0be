#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/pipeline/report.h"
#include "sinew/retarget/quality.h"

namespace sinew {

/// A figure above its limit fails the check. The units are those of `Flaw`.
struct CheckLimits {
  PerFlaw<float> flaws{{8, 1, 2, 8, 15, 0, 0, 5}};
  /// Where one is not set, going over the avatar budget is only a warning.
  std::optional<int> triangles;
  std::optional<int> materials;
  bool strict = false;  ///< Warnings about the rig fail too.
};

struct CheckJob {
  std::string character;
  /// Files and folders whose clips are fitted to the character. If empty, its own clips are checked.
  std::vector<std::string> clip_files;
  std::vector<std::string> clips;  ///< The clips to check, or all if empty.
  std::string fit;                 ///< "plain", "feet" or "full". Empty for the default.
  bool rig_only = false;
  bool all_loop = false;  ///< Measures the seam of every clip, and not only of those marked or named as loops.
  CheckLimits limits;
  std::string html;  ///< A page to write, if not empty.
};

/// Checks a rig and its clips. `Report::failed` says whether a limit was broken.
Result<Report> run_check(const Host& host, const CheckJob& job, const Progress& progress = {});

/// Each figure by name, or null where it does not apply.
Json to_json(const ClipQuality& quality);

}  // namespace sinew
