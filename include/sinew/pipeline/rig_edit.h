#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/pipeline/report.h"
#include "sinew/rigging/simplify.h"
#include "sinew/rigging/weights.h"

namespace sinew {

/// The edits of `sinew/rigging` as a user gives them. A bone is named as `find_bone` takes it, a
/// point is "X,Y,Z" in metres in the model, and a side is "left" or "right".
namespace rig_edit {

struct Rename {
  std::string bone;
  std::string name;
};

/// Exactly one of `to` and `by` is given.
struct Move {
  std::string bone;
  std::string to;
  std::string by;
};

/// At most one of `at` and `by`, which counts from the parent, is given.
struct Add {
  std::string parent;
  std::string name;
  std::string at;
  std::string by;
};

struct Delete {
  std::vector<std::string> bones;
};

struct Mirror {
  std::string from = "left";
};

struct Weights {};

struct Smooth {
  SmoothOptions options;
};

struct Normalise {};

struct MirrorWeights {
  std::string from = "left";
};

struct CopyWeights {
  std::string donor;                ///< Empty for the model's other meshes.
  std::vector<std::string> meshes;  ///< Names of nodes or of their meshes, or none for all.
};

struct Paint {
  std::string bone;
  std::vector<std::string> points;
  float radius_m = 0.05f;
  float strength = 0.5f;
  bool erase = false;
};

struct Auto {
  std::vector<std::string> joints;  ///< Such as "leftHand=0.7,1.4,0".
  std::string facing;               ///< "+z", "-x" and so on, or a direction. Empty finds it.
  bool no_fingers = false;
  bool replace = false;
};

struct TPose {};

struct Vrm {
  std::string name;
  std::vector<std::string> authors;
  std::string licence;  ///< For a model that states none.
  float height_m = 0;   ///< 0 keeps its size.
};

struct Simplify {
  int triangles = kAvatarTriangles;
};

}  // namespace rig_edit

using RigEdit =
    std::variant<rig_edit::Rename, rig_edit::Move, rig_edit::Add, rig_edit::Delete, rig_edit::Mirror, rig_edit::Weights,
                 rig_edit::Smooth, rig_edit::Normalise, rig_edit::MirrorWeights, rig_edit::CopyWeights, rig_edit::Paint,
                 rig_edit::Auto, rig_edit::TPose, rig_edit::Vrm, rig_edit::Simplify>;

/// Makes the edit and appends it to the asset's provenance. After an error the asset is as it was.
Result<Report> apply_rig_edit(const Host& host, Asset& asset, const RigEdit& edit, const Progress& progress = {});

struct RigEditJob {
  std::string input;
  std::string output;  ///< May be the input.
  RigEdit edit;
};

Result<Report> run_rig_edit(const Host& host, const RigEditJob& job, const Progress& progress = {});

/// Lists a model's bones as a tree, with where each rests and how many vertices it moves.
Result<Report> run_rig_bones(const Host& host, const std::string& input);

}  // namespace sinew
