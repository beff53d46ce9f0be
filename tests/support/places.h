#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "sinew/asset/asset.h"

namespace sinew::test {

/// A path from the root of the project.
std::string source_path(const std::string& relative);

/// A path below ../shared, such as "corpus/MANIFEST.tsv".
std::string shared_path(const std::string& relative);
bool has_shared();

/// The built `sinew` program.
std::string program_path();

/// Loads a file below ../shared/corpus. Throws if that fails.
Asset load_corpus(const std::string& relative);

/// An empty folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace sinew::test

/// Skips the test where ../shared is missing, except in CI, where that is a failure.
#define SINEW_NEEDS_SHARED()                                            \
  if (!::sinew::test::has_shared()) {                                   \
    if (std::getenv("CI") != nullptr) FAIL() << "../shared is missing"; \
    GTEST_SKIP() << "../shared is missing";                             \
  }
