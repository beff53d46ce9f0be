#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/fit.h"

// Lays finished data out as packed files. Choosing that data is the job of `motion/packing`.
namespace sinew::packed {

struct JointData {
  std::string name;
  int parent = kNone;
  int source_node = kNone;
  Transform rest;
};

struct CharacterData {
  std::vector<JointData> joints;
  std::vector<std::string> morph_names;
  std::vector<float> rest_morphs;
  std::vector<SkinJoint> palette;
  std::vector<PaletteRange> skins;
  std::optional<FitTable> fit;
  std::vector<Transform> fit_rest;  ///< With `fit`, one for each joint.
};

uint32_t signature_of(const CharacterData& character);

Bytes write_character(const CharacterData& character);

struct BlockData {
  size_t slot = 0;
  Block block;
  std::vector<uint32_t> channels;
};

struct ClipData {
  ClipHeader header;  ///< The writer fills in its size, rate and lists.
  std::string name;
  std::optional<HumanoidSource> source;
  std::vector<float> times_s;
  std::vector<BlockData> blocks;
  std::vector<uint32_t> rows;
};

/// One clip. A file is `seal` around any number of these.
Bytes write_clip(const ClipData& clip);

}  // namespace sinew::packed
