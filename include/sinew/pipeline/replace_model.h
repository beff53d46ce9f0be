#pragma once

#include <string>
#include <vector>

#include "sinew/asset/asset.h"
#include "sinew/asset/host.h"
#include "sinew/pipeline/report.h"

namespace sinew {

/// How one clip fares on a new model.
struct CarriedClip {
  std::string name;
  bool plays = true;                    ///< False where too few of its bones are left.
  std::vector<std::string> lost_bones;  ///< Those that it moved on the old model, and cannot on the new.
};

/// Gives `replacement` the clips and the graph of `old_model`. A bone is still there if it has a
/// namesake, or is the same humanoid bone. A clip of its own that has the name of one that is kept
/// is renamed. Fails if it has no bones, and so could keep no clip.
Result<std::vector<CarriedClip>> keep_clips(const Asset& old_model, Asset& replacement);

/// The same account for the clips of a file that is played on the character, which need not change.
Result<std::vector<CarriedClip>> check_clips(const Asset& clip_file, const Asset& old_model, const Asset& replacement);

struct ReplaceModelJob {
  std::string old_model;
  std::string replacement;
  std::vector<std::string> clip_files;  ///< Files and folders.
  std::string output;
};

Result<Report> run_replace_model(const Host& host, const ReplaceModelJob& job);

}  // namespace sinew
