#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/usd/usda_text.h"
#include "sinew/formats/formats.h"

namespace sinew {

/// The stage's unit and axes, which are baked into the data so that no prim needs a scale.
struct UsdSpace {
  double units_per_metre = 1;
  Quatd stage_from_model;
};

struct UsdJoint {
  int node = kNone;    ///< `kNone` for a twin, which lies on its parent and only has another bind matrix.
  int parent = kNone;  ///< An earlier joint.
  std::string name;    ///< As the asset has it, made unique.
  std::string path;
  Affined model_from_bind;
};

/// A node's mesh, and how it hangs on the skeleton.
struct UsdMesh {
  int node = kNone;
  std::string name;
  Affined model_from_mesh;
  bool skinned = false;
  /// The skeleton's joint for each of the skin's, or the one joint that carries a rigid part.
  std::vector<size_t> joints;
  std::vector<std::string> morph_tokens;  ///< Unique in the stage.
};

/// What goes where in the stage. One skeleton moves every mesh.
struct UsdStage {
  const Asset& asset;
  UsdSpace space;
  std::string root_name;
  std::vector<UsdJoint> joints;  ///< Empty where nothing can move.
  std::vector<UsdMesh> meshes;
  std::vector<std::string> material_names;
  double time_codes_per_second = 0;  ///< 0 with no clips.

  /// Such as "</Hero/Skeleton>".
  std::string path_to(const std::string& below_root) const { return "</" + root_name + "/" + below_root + ">"; }
  std::string material_path(int material) const { return path_to("Materials/" + material_names[material]); }

  /// A matrix into model space as one into the stage, with the stage's unit on both sides.
  Affined to_stage(const Affined& model_from_local) const;
  /// A joint's transform relative to its parent, in the stage's unit.
  Transformd local_transform(const UsdJoint& joint, std::span<const Transform> pose) const;
  double time_code(float time_s) const;
};

UsdStage plan_usd_stage(const Asset& asset, const WriteOptions& options);

/// The metadata that the root prim needs for choosing among the clips, one entry a line.
std::string clip_variant_metadata(const Asset& asset);

/// The skeleton, an animation for each clip, and the variant set that chooses one.
void write_usd_skeleton(const UsdStage& stage, UsdaText& out);

void write_usd_mesh(const UsdStage& stage, const UsdMesh& mesh, UsdaText& out);

/// Adds the images to `written` as side files in `texture_folder`.
void write_usd_materials(const UsdStage& stage, const std::string& texture_folder, const std::string& path,
                         UsdaText& out, WrittenAsset& written);

}  // namespace sinew
