#pragma once

#include <memory>
#include <string>

#include "sinew/core/bytes.h"
#include "sinew/core/result.h"

namespace sinew {

/// Writing that outlasts a power cut, beside a `Host`'s file system. Once a call has succeeded its
/// bytes are on the medium; after a failure the file is as it was.
class Storage {
 public:
  virtual ~Storage() = default;

  /// Replaces the file in one step. Makes missing folders.
  virtual Status replace(const std::string& path, ByteView bytes) = 0;
  /// Adds to the end of a file that exists. A crash may leave part of the bytes there.
  virtual Status append(const std::string& path, ByteView bytes) = 0;
  /// Keeps others from locking this path while the result lives, or until the process ends.
  /// The result is null if another holds the lock. Makes missing folders.
  virtual Result<std::shared_ptr<void>> lock(const std::string& path) = 0;
};

}  // namespace sinew
