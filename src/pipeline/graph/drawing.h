#pragma once

#include <string>
#include <vector>

#include "sinew/graph/definition.h"

namespace sinew {

struct WeighedTree {
  const BlendTree* tree = nullptr;
  std::vector<Vec2> positions;
  Vec2 input;
  std::vector<float> weights;  ///< At `input`.
};

/// Each gives an SVG.
std::string draw_states(const GraphDefinition& definition);
std::string draw_tree(const WeighedTree& weighed);

/// A sheet that grows to hold its text.
class Svg {
 public:
  static constexpr float kLetterWidth = 7.5f;

  /// Markup, which is not escaped.
  void add(const std::string& element) { body_ += element + "\n"; }
  void text(Vec2 at, std::string_view words, bool centred = false, std::string_view style = "");
  void cover(Vec2 corner);
  std::string finish() const;

 private:
  std::string body_;
  Vec2 size_;
};

}  // namespace sinew
