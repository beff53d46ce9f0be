#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/core/bytes.h"
#include "sinew/core/limits.h"
#include "sinew/core/progress.h"
#include "sinew/core/result.h"

// The library touches no disk, network, clock or thread itself, so that it also runs in a browser.
// A shell supplies them through these. `sinew/native/host.h` has them for a desktop or a server.
namespace sinew {

enum class FileKind : uint8_t { kMissing, kFile, kFolder };

/// Paths use forward slashes. Every function may be called from several threads at once.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  virtual FileKind kind(const std::string& path) const = 0;
  virtual Result<SharedBytes> read(const std::string& path, const Limits& limits) const = 0;
  /// The names in a folder, sorted.
  virtual Result<std::vector<std::string>> list(const std::string& folder) const = 0;
  /// The path with every link followed, so that two names for one place compare equal.
  virtual std::string real_path(const std::string& path) const = 0;
  /// All or nothing: after a failure, the file that was there is unharmed. Makes missing folders.
  virtual Status write(const std::string& path, ByteView bytes) = 0;
  /// Moves a file or a folder in one step.
  virtual Status rename(const std::string& from, const std::string& to) = 0;
  /// Removes a file, or a folder with all that is in it. A missing one is no error.
  virtual Status remove(const std::string& path) = 0;
};

/// A buffer view of `EXT_meshopt_compression`, with `mode` and `filter` as the extension spells them.
struct MeshoptView {
  ByteView bytes;
  size_t count = 0;
  size_t stride = 0;
  std::string_view mode;
  std::string_view filter;
};

/// A decoded primitive of `KHR_draco_mesh_compression`.
struct DracoMesh {
  size_t vertex_count = 0;
  std::vector<uint32_t> triangles;
  /// By unique id: every component of every vertex, with integers left unnormalised.
  std::map<uint32_t, std::vector<float>> attributes;
};

/// Decoders for compressed glTF. Where one is empty, files that need it are refused.
struct MeshCodecs {
  std::function<Result<Bytes>(const MeshoptView& view)> meshopt;
  std::function<Result<DracoMesh>(ByteView bytes)> draco;
};

struct SimplifyRequest {
  std::span<const float> positions;  ///< Three for each vertex.
  std::span<const uint32_t> triangles;
  size_t most_triangles = 0;
  bool keep_topology = true;  ///< Keeps seams and holes, even if the budget is then out of reach.
};

/// Gives fewer triangles, over some of the same vertices.
using Simplifier = std::function<std::vector<uint32_t>(const SimplifyRequest& request)>;

struct DownloadRequest {
  std::string url;
  uint64_t most_bytes = 0;
  Progress progress;
};

struct Host {
  std::shared_ptr<FileSystem> files;
  MeshCodecs codecs;
  ParallelFor parallel_for = serial_for;
  std::function<Result<Bytes>(const DownloadRequest& request)> download;  ///< May be empty.
  std::string today;                                                      ///< YYYY-MM-DD, for provenance.
  std::string data_folder;                                                ///< Where packs and avatars are installed.
  Limits limits;
  Simplifier simplify;  ///< May be empty.
};

/// What a format's reader needs besides the bytes.
struct ReadOptions {
  std::string path;  ///< For messages, and for naming a clip that has no name.
  Limits limits;
  MeshCodecs codecs;
  /// Gives a file that the one being read names, such as a buffer or a texture, by its path from
  /// that file's folder. It refuses a path that leads out of the folder. May be empty.
  std::function<Result<SharedBytes>(std::string_view relative_path)> read_neighbour;
};

/// The options for reading the file at `path` of `host`, with its neighbours in reach.
ReadOptions read_options_for(const Host& host, const std::string& path);

}  // namespace sinew
