#pragma once

#include <string>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/pipeline/report.h"

namespace sinew {

/// The steps are taken in the order of the fields.
struct RigMapJob {
  std::string input;
  bool reset = false;              ///< Deletes the model's `.bonemap`.
  std::vector<std::string> fixes;  ///< Lines such as "LeftHand=hand_l", or "LeftToes=" for no joint.
  bool save = false;               ///< Writes the fixes to the `.bonemap`; with none, the whole map.
  bool list_joints = false;        ///< Also shows the model's joints as a tree.
};

/// Shows a model's humanoid map, after changing it as asked. The model's own file is never written.
Result<Report> run_rig_map(const Host& host, const RigMapJob& job);

}  // namespace sinew
