#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/asset/asset.h"
#include "sinew/asset/host.h"

namespace sinew {

/// Reads glTF, GLB, VRM, VRMA, `.tpanim`, BVH or FBX, told apart by content.
Result<Asset> read_asset(const SharedBytes& bytes, const ReadOptions& options);

enum class UpAxis : uint8_t { kY, kZ };

struct WriteOptions {
  std::string path;  ///< For messages, and for naming the files that go with this one.
  /// For FBX and USD, which state their axes and units. The other formats have no choice.
  UpAxis up = UpAxis::kY;
  double metres_per_unit = 0;  ///< 0 takes the format's custom.
  /// For `.tpanim`: keeps the clip on its own skeleton, even where that is a humanoid.
  bool keep_skeleton = false;
};

/// A file that belongs with the main one, such as a texture of a `.usda`.
struct SideFile {
  std::string relative_path;
  SharedBytes bytes;
};

struct WrittenAsset {
  Bytes bytes;
  std::vector<SideFile> side_files;
  Warnings warnings;  ///< What the format could not hold.
};

/// The format that a path's extension asks for. ".vrm" gives `kVrm1`.
Result<FileFormat> format_for_path(std::string_view path);

/// A VRM keeps its version whichever is asked for. VRMA, `.tpanim` and BVH hold one clip, so the
/// asset must have exactly one.
Result<WrittenAsset> write_asset(const Asset& asset, FileFormat format, const WriteOptions& options = {});

/// Whether the format holds a skeleton and one clip, and no mesh.
bool holds_one_clip(FileFormat format);

}  // namespace sinew
