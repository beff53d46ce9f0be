#pragma once

#include <string>
#include <vector>

namespace sinew::test {

struct Outcome {
  int exit_code = 0;  ///< Negative where a signal ended the program.
  std::string out;
  std::string err;
};

/// Runs the built program in `folder`, which also holds its packs, with no shell between.
Outcome run_sinew(const std::string& folder, const std::vector<std::string>& words);

std::string read_file(const std::string& path);
void write_file(const std::string& path, const std::string& content);

}  // namespace sinew::test
