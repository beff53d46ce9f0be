#pragma once

#include <map>
#include <vector>

#include "formats/fbx/polygons.h"
#include "formats/fbx/textures.h"
#include "sinew/asset/asset.h"

namespace sinew::fbx {

/// Turns the materials that meshes use into the asset's, each once.
class MaterialLibrary {
 public:
  MaterialLibrary(Document& document, const ObjectGraph& graph, Asset& asset)
      : document_(document), graph_(graph), textures_(document, graph, asset.images), materials_(asset.materials) {}

  /// The materials of a model, in the order that its polygons number them.
  Result<std::vector<MaterialSlot>> slots_of(const Object& model);
  void warn_of_losses() { textures_.warn_of_losses(); }

 private:
  Result<std::vector<const Object*>> model_textures(const Object& model, size_t slot_count);
  Result<MaterialSlot> slot_of(const Object* object, const Object* model_texture);

  Document& document_;
  const ObjectGraph& graph_;
  TextureLibrary textures_;
  std::vector<Material>& materials_;
  std::map<std::pair<const Object*, const Object*>, MaterialSlot> known_;
};

}  // namespace sinew::fbx
