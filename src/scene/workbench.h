#pragma once

#include "formats/zip/zip.h"
#include "sinew/asset/asset.h"
#include "sinew/asset/host.h"

namespace sinew::scenes {

/// A host with one more folder, which is in memory. Jobs of the pipeline take and give files; this
/// runs them on a scene's files without a disk.
class Workbench {
 public:
  explicit Workbench(Host host);

  const Host& host() const { return host_; }
  /// Gives the path of the new file, whose name is `name`, made safe.
  std::string put(const std::string& name, SharedBytes bytes);
  /// As a `.vrm` if it is one, and else as a `.glb`.
  Result<std::string> put_model(const std::string& stem, const Asset& asset);
  /// Where a job is to write a file; or with no name, the folder for that.
  static std::string output_path(const std::string& name = {});
  /// What jobs have written there, in order, by its path from that folder.
  std::vector<ZipEntry> outputs() const;

 private:
  class Files;

  std::shared_ptr<Files> files_;
  Host host_;
};

/// `text` with each path of a workbench cut down to its file's name, which is all that the user knows it by.
std::string without_bench_folders(std::string text);

/// ".vrm" or ".glb".
std::string model_extension_for(const Asset& asset);

}  // namespace sinew::scenes
