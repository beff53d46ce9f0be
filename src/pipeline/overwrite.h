#pragma once

#include <set>
#include <span>
#include <string>

#include "sinew/asset/host.h"

namespace sinew {

/// The files that a job must not write over, by whatever name or link.
class InputGuard {
 public:
  InputGuard(const Host& host, std::span<const std::string> inputs);

  void add(const std::string& input) { real_paths_.insert(files_->real_path(input)); }
  Status check(const std::string& output, const std::string& remedy = "Give another name or folder to -o") const;

 private:
  std::shared_ptr<FileSystem> files_;
  std::set<std::string> real_paths_;
};

/// Fails if writing `output` would destroy one of `inputs`.
Status check_is_no_input(const Host& host, const std::string& output, std::span<const std::string> inputs);

/// A host that writes over no file that was read through it, such as the texture of a model.
Host sparing_inputs(const Host& host);

}  // namespace sinew
