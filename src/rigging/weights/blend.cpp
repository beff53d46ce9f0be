#include "rigging/weights/blend.h"

#include <algorithm>

namespace sinew::rigging {

float Blend::weight_of(int node) const {
  const auto found = std::ranges::find(items(), node, &Influence::node);
  return found == items().end() ? 0 : found->weight;
}

void Blend::add(int node, float weight) {
  if (!(weight > 0)) return;
  if (const auto same = std::ranges::find(items(), node, &Influence::node); same != items().end()) {
    same->weight += weight;
  } else if (count_ < items_.size()) {
    items_[count_++] = {node, weight};
  } else if (Influence& least = *std::ranges::min_element(items_, {}, &Influence::weight); least.weight < weight) {
    least = {node, weight};
  }
}

void Blend::add(const Blend& other, float share) {
  for (const Influence& item : other.items()) add(item.node, item.weight * share);
}

void Blend::limit(size_t most) {
  std::ranges::sort(items(), [](const Influence& a, const Influence& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.node < b.node;
  });
  while (count_ > most || (count_ > 0 && !(items_[count_ - 1].weight > 0))) --count_;
  double total = 0;
  for (const Influence& item : items()) total += item.weight;
  for (Influence& item : items()) item.weight = static_cast<float>(item.weight / total);
}

Blend blend_at(std::span<const Blend> blends, const std::array<uint32_t, 3>& corners, Vec3 shares) {
  Blend mixed;
  for (int k = 0; k < 3; ++k) mixed.add(blends[corners[k]], shares[k]);
  return mixed;
}

Blend read_blend(const Primitive& primitive, size_t vertex, const Skin& skin) {
  Blend blend;
  for (size_t slot = vertex * primitive.influences; slot < (vertex + 1) * primitive.influences; ++slot) {
    if (primitive.joints[slot] < skin.joints.size())
      blend.add(skin.joints[primitive.joints[slot]], primitive.weights[slot]);
  }
  blend.limit(SIZE_MAX);
  return blend;
}

}  // namespace sinew::rigging
