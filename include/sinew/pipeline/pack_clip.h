#pragma once

#include <string>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/motion/packing.h"
#include "sinew/pipeline/report.h"
#include "sinew/retarget/retarget.h"

namespace sinew {

struct PackClipJob {
  std::string input;
  std::string output;
  std::vector<std::string> clips;  ///< The clips to pack, or all if empty.
  float error_mm = 0.2f;
  bool humanoid = false;   ///< Packs them for any humanoid, not for the file's own skeleton.
  bool all_nodes = false;  ///< See `JointChoice`.
};

/// Writes a file's clips for `PackedClip::load_all`.
Result<Report> run_pack_clip(const Host& host, const PackClipJob& job);

/// The same in memory: `model` stands for the job's input, and its clips keep their names.
Result<PackedClipFile> pack_asset_clips(const Host& host, const Performer& model, const PackClipJob& job);

struct PackCharacterJob {
  std::string input;
  std::string output;
  bool all_nodes = false;
};

/// Writes a model's skeleton, skins and humanoid map for `PackedCharacter::load`.
Result<Report> run_pack_character(const Host& host, const PackCharacterJob& job);

/// The same in memory: `model` stands for the job's input.
Result<Bytes> pack_asset_character(const Host& host, const Performer& model, const PackCharacterJob& job,
                                   Warnings& warnings);

}  // namespace sinew
