#pragma once

#include <algorithm>
#include <functional>
#include <string_view>

namespace sinew::gltf {

/// Calls `visit` for each value at the end of `path`, in which "*" is every item or member.
template <typename Tree>
void visit_path(Tree& tree, std::string_view path, const std::function<void(Tree&)>& visit) {
  if (path.empty()) return visit(tree);
  const std::string_view step = path.substr(0, path.find('/'));
  const std::string_view rest = path.substr(std::min(path.size(), step.size() + 1));
  if (step != "*") {
    if (Tree* member = tree.find(step)) visit_path(*member, rest, visit);
    return;
  }
  for (Tree& item : tree.items()) visit_path(item, rest, visit);
  for (auto& member : tree.members()) visit_path(member.second, rest, visit);
}

}  // namespace sinew::gltf
