#include "pipeline/overwrite.h"

#include <algorithm>

namespace sinew {

Status check_is_no_input(const Host& host, const std::string& output, std::span<const std::string> inputs) {
  if (host.files->kind(output) != FileKind::kFile) return {};
  const std::string real = host.files->real_path(output);
  if (std::ranges::none_of(inputs, [&](const std::string& input) { return host.files->real_path(input) == real; }))
    return {};
  return fail({.code = ErrorCode::kInvalidArgument,
               .file = output,
               .cause = "the output would replace this file, which is one of its inputs",
               .remedy = "Give another name or folder to -o"});
}

}  // namespace sinew
