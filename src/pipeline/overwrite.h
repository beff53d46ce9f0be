#pragma once

#include <set>
#include <span>
#include <string>

#include "pipeline/batch/watch.h"
#include "sinew/asset/host.h"

namespace sinew {

/// The files that a job must not write over, by whatever name or link.
class InputGuard {
 public:
  InputGuard(const Host& host, std::span<const std::string> inputs);

  void add(const std::string& input) { real_paths_.insert(files_->real_path(input)); }
  Status check(const std::string& output, const std::string& remedy = "Give another name or folder to -o") const;
  /// A host that writes over none of these files, nor any that `watch` has seen read by then. What a model draws on
  /// is known only once it is read, and an output's side files only as they are written.
  Host enforced_on(const Host& host, const ReadWatch& watch) const;

 private:
  std::shared_ptr<FileSystem> files_;
  std::set<std::string> real_paths_;
};

/// Fails if writing `output` would destroy one of `inputs`.
Status check_is_no_input(const Host& host, const std::string& output, std::span<const std::string> inputs);

/// The same, but that `output` may be `edited`: the input of which it is a new version.
Status check_spares_others(const Host& host, const std::string& output, const std::string& edited,
                           std::span<const std::string> others);

/// A host that writes over no file that was read through it, such as the texture of a model.
Host sparing_inputs(const Host& host);

}  // namespace sinew
