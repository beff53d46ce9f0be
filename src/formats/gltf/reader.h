#pragma once

#include <vector>

#include "formats/gltf/accessors.h"
#include "sinew/asset/asset.h"

// The reader's steps, in the order in which they run. Each notes its errors in the document's
// `Faults`, and may rely on the earlier ones having had none.
namespace sinew::gltf {

struct Reader {
  Field root;
  const ReadOptions& options;
  Accessors accessors;
  Asset& asset;
};

void read_images(Reader& reader);
void read_materials(Reader& reader);
void read_meshes(Reader& reader);
void read_nodes(Reader& reader);
void read_skins(Reader& reader);
void read_clips(Reader& reader);

float linear_from_srgb(float value);

/// The textureInfo that gives a material its colour, whichever shading model it has.
Field base_color_texture_of(const Field& material);

}  // namespace sinew::gltf
