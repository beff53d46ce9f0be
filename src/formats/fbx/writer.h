#pragma once

#include <span>
#include <vector>

#include "formats/fbx/layout.h"
#include "formats/fbx/new_scene.h"

namespace sinew::fbx {

inline constexpr std::string_view kWrittenUvSet = "UVMap";

/// The objects that one model came to, for the takes to connect to.
struct ModelIds {
  int64_t model = 0;
  std::vector<int64_t> shape_channels;
};

/// What the parts of the writer share.
struct Export {
  const Asset& asset;
  const WriteOptions& options;
  Layout layout;
  NewScene scene;
  std::vector<ModelIds> ids;  ///< For each model of the layout.
  Warnings warnings;
};

/// Writes the materials that meshes use, with their textures embedded. The result has the id of
/// each of the asset's materials, and last that of a plain one for primitives that have none.
std::vector<int64_t> write_materials(Export& file);

/// The geometry, skin and blend shapes of one model.
void write_mesh(Export& file, int model, std::span<const int64_t> material_ids);

/// Writes a stack for each clip, and the `Takes` section's entry for it.
void write_takes(Export& file, std::span<const std::string> names, NewRecord& takes);

/// The rate that a clip is keyed at.
double written_fps(const Clip& clip);

/// A time in a clip as FBX counts it. One that lies on a frame gets exactly that frame's tick.
int64_t ticks_at(double time_s, double fps);

std::vector<double> matrix_numbers(const Affined& matrix);

}  // namespace sinew::fbx
