#pragma once

#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "sinew/formats/formats.h"
#include "support/results.h"

namespace sinew::test {

using nlohmann::json;

/// A GLB put together and taken apart without the code under test.
struct TinyGltf {
  json root = R"({"asset": {"version": "2.0"}})"_json;
  Bytes binary;

  template <typename T>
  int view(const std::vector<T>& numbers) {
    const size_t offset = (binary.size() + 3) / 4 * 4;
    binary.resize(offset + numbers.size() * sizeof(T));
    std::memcpy(&binary[offset], numbers.data(), numbers.size() * sizeof(T));
    root["buffers"][0]["byteLength"] = binary.size();
    return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", binary.size() - offset}});
  }

  /// `width` is 1 to 4, or 16.
  template <typename T = float>
  int accessor(const std::vector<T>& numbers, size_t width, bool normalized = false) {
    const int whole = (sizeof(T) == 1 ? 5120 : 5122) + (std::is_unsigned_v<T> ? 1 : 0);
    const std::string type = width == 1 ? "SCALAR" : (width == 16 ? "MAT4" : "VEC" + std::to_string(width));
    return add("accessors", {{"bufferView", view(numbers)},
                             {"componentType", std::is_floating_point_v<T> ? 5126 : whole},
                             {"normalized", normalized},
                             {"count", numbers.size() / width},
                             {"type", type}});
  }

  int add(const std::string& list, const json& item);
  /// Adds a channel to animation `clip`.
  void animate(int clip, int node, const std::string& path, const std::vector<float>& times, int output,
               const std::string& interpolation = "LINEAR");
  json& primitive() { return root["meshes"][0]["primitives"][0]; }

  /// The numbers of a plain float accessor.
  std::vector<float> floats(int accessor) const;

  Bytes glb() const;
  Result<Asset> read(const ReadOptions& options = {.path = "tiny.glb"}) const;
  static TinyGltf from_glb(ByteView bytes);
};

/// One node with the triangle (0,0,0), (1,0,0), (0,1,0).
TinyGltf tiny_triangle();

/// That triangle with a morph, skinned to the nodes "root" (1) and "tip" (2), and the clips "bend" and "slide".
TinyGltf tiny_character();

TinyGltf written_glb(const Asset& asset);

}  // namespace sinew::test
