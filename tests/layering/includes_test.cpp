// Holds the includes to the table of modules in docs/architecture.md.
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <set>
#include <sstream>

#include "support/places.h"
#include "support/program.h"

namespace sinew {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

std::vector<std::string> split_at(const std::string& text, char mark) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, mark);) parts.push_back(part);
  return parts;
}

// Each module with all that it may use. A row names only modules of rows above it.
std::map<std::string, Names> documented_modules() {
  std::map<std::string, Names> modules;
  for (const std::string& line : split_at(test::read_file(test::source_path("docs/architecture.md")), '\n')) {
    const std::vector<std::string> cells = split_at(line, '|');
    if (!line.starts_with("| `") || cells.size() != 4) continue;
    const std::string name = split_at(cells[1], '`')[1];
    modules[name] = {name};
    const std::vector<std::string> uses = split_at(cells[3], '`');
    for (size_t i = 1; i < uses.size(); i += 2) modules[name].merge(Names(modules.at(uses[i])));
  }
  return modules;
}

// What each file below a folder includes, with its opening quote or bracket.
std::multimap<fs::path, std::string> includes_below(const std::string& folder) {
  std::multimap<fs::path, std::string> includes;
  const std::string root = test::source_path(folder);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    if (!entry.is_regular_file()) continue;
    for (const std::string& line : split_at(test::read_file(entry.path()), '\n')) {
      if (line.starts_with("#include ")) includes.emplace(fs::relative(entry.path(), root), line.substr(9));
    }
  }
  return includes;
}

TEST(Layering, AModuleIncludesOnlyWhatItsRowAllows) {
  const std::map<std::string, Names> modules = documented_modules();
  size_t checked = 0;
  for (const char* folder : {"src", "include/sinew"}) {
    for (const auto& [file, include] : includes_below(folder)) {
      if (include[0] != '"' || !file.has_parent_path()) continue;
      const std::string used = split_at(include.substr(include.starts_with("\"sinew/") ? 7 : 1), '/')[0];
      const auto own = modules.find(file.begin()->string());
      ASSERT_NE(own, modules.end()) << file << " is in no documented module";
      EXPECT_TRUE(own->second.contains(used) || !modules.contains(used)) << file << " includes " << include;
      ++checked;
    }
  }
  EXPECT_GT(checked, 500U);
}

TEST(Layering, PublicHeadersNeedNoPrivateOrHeavyOnes) {
  for (const auto& [file, include] : includes_below("include")) {
    const bool is_standard = include[0] == '<' && include.find('/') == std::string::npos;
    EXPECT_TRUE(is_standard || include.starts_with("\"sinew/") || include.starts_with("<tl/"))
        << file << " includes " << include;
  }
}

TEST(Layering, OnlyTheNativeHostTouchesTheSystem) {
  const Names system{"<filesystem>", "<fstream>", "<iostream>", "<thread>", "<unistd.h>", "<curl/curl.h>"};
  for (const auto& [file, include] : includes_below("src")) {
    EXPECT_TRUE(*file.begin() == "native" || !system.contains(include)) << file << " includes " << include;
  }
}

}  // namespace
}  // namespace sinew
