#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "formats/fbx/record.h"

namespace sinew::fbx {

struct SyntaxFault {
  size_t offset = 0;
  std::string cause;
  bool too_deep = false;
};

struct RecordTree {
  Record root;
  int64_t version = 0;
};

/// Both forms give the same tree, which points into `file`.
tl::expected<RecordTree, SyntaxFault> parse_binary(std::string_view file, uint32_t most_depth);
tl::expected<RecordTree, SyntaxFault> parse_text(std::string_view file, uint32_t most_depth);

}  // namespace sinew::fbx
