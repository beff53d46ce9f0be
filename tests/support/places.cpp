#include "support/places.h"

#include <filesystem>

#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "support/results.h"

namespace sinew::test {

std::string source_path(const std::string& relative) { return SINEW_SOURCE_DIR "/" + relative; }

std::string shared_path(const std::string& relative) { return source_path("../shared/" + relative); }

bool has_shared() { return std::filesystem::exists(shared_path("corpus")); }

std::string program_path() { return SINEW_BINARY_DIR "/bin/sinew"; }

Asset load_corpus(const std::string& relative) {
  return must(load_asset(native_host(), shared_path("corpus/" + relative)));
}

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "sinew-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace sinew::test
