#include "rigging/fitting/figure.h"

// Sweeping down the distance from the wrist, each fingertip appears as an island, which grows until
// it meets another at the web between them. The islands that last long are fingers.
namespace sinew::rigging {
namespace {

constexpr float kHandCells = 88;

struct Island {
  size_t tip = 0;
  uint32_t joined_to = 0;
  float free_length = 0;  // From the tip to where it first met a finger. 0 until then.
};

// The triangles near the hand, with the wrist at the origin, pointing along +Y, and 1 long.
Surface cut_hand(const Surface& surface, const Affine& hand_from_body) {
  Surface hand{.triangles = surface.triangles};
  for (const Vec3 point : surface.points) hand.points.push_back(hand_from_body.point(point));
  std::erase_if(hand.triangles, [&](const Triangle& corners) {
    return std::ranges::all_of(corners, [&](uint32_t corner) { return length(hand.points[corner]) > 1.5f; });
  });
  std::vector<Vec3> outwards;
  outwards.reserve(hand.points.size());
  for (const Vec3 point : hand.points) outwards.push_back(reject(point, kUp));
  orient(hand, outwards);
  return hand;
}

// Thinning parts fingers that lie closer together than a cell is wide.
Solid thinned_hand(Surface hand, float thinning) {
  const std::vector<Vec3> normals = point_normals(hand);
  for (size_t point = 0; point < normals.size(); ++point) hand.points[point] -= normals[point] * thinning;
  return make_solid(hand, {{-0.7f, -0.05f, -0.7f}, {0.7f, 1.15f, 0.7f}}, 1 / kHandCells);
}

std::vector<float> distances_from_wrist(const Solid& hand) {
  std::vector<Seed> seeds;
  for (size_t cell = 0; cell < hand.filled.size(); ++cell) {
    if (hand.filled[cell] != 0 && length(hand.centre_of(cell)) < 0.12f) seeds.push_back({cell});
  }
  return flood(hand, seeds, 6, 1.5f).distances;
}

class Islands {
 public:
  Islands(const Solid& hand, std::span<const float> distances)
      : distances_(distances), of_cell_(distances.size(), UINT32_MAX) {
    std::vector<uint32_t> order;
    for (uint32_t cell = 0; cell < distances.size(); ++cell) {
      if (hand.filled[cell] != 0 && std::isfinite(distances[cell])) order.push_back(cell);
    }
    std::ranges::stable_sort(order, std::greater(), [&](uint32_t cell) { return distances[cell]; });
    const auto steps = steps_around(hand);
    for (const uint32_t cell : order) {
      of_cell_[cell] = static_cast<uint32_t>(islands_.size());
      islands_.push_back({cell, of_cell_[cell]});
      for (const auto& [offset, tenths] : steps) {
        if (of_cell_[cell + offset] != UINT32_MAX) join(of_cell_[cell], of_cell_[cell + offset], distances[cell]);
      }
    }
  }

  /// The five that reach farthest, at most.
  std::vector<Island> fingers() const {
    std::vector<Island> found;
    for (const Island& island : islands_) {
      if (island.free_length > 0 && distances_[island.tip] > 0.4f && found.size() < 5) found.push_back(island);
    }
    return found;
  }

 private:
  uint32_t root(uint32_t island) {
    while (islands_[island].joined_to != island) {
      island = islands_[island].joined_to = islands_[islands_[island].joined_to].joined_to;
    }
    return island;
  }

  void join(uint32_t a, uint32_t b, float level) {
    constexpr float kShortestFinger = 0.08f;
    const uint32_t elder = std::min(root(a), root(b));
    const uint32_t younger = std::max(root(a), root(b));
    if (elder == younger) return;
    islands_[younger].joined_to = elder;
    if (distances_[islands_[younger].tip] - level < kShortestFinger) return;
    for (Island* island : {&islands_[elder], &islands_[younger]}) {
      if (island->free_length == 0) island->free_length = distances_[island->tip] - level;
    }
  }

  std::span<const float> distances_;
  std::vector<uint32_t> of_cell_;
  std::vector<Island> islands_;
};

// The first joint lies in the palm, beyond the part that stands free.
std::array<Vec3, 4> finger_joints(const Solid& hand, const Island& finger, bool is_thumb) {
  const Vec3 tip = hand.centre_of(finger.tip);
  const float free_length = std::min(finger.free_length, 0.5f * length(tip));
  const Rings rings = rings_from(hand, finger.tip, free_length);
  const Vec3 web = rings.at(0.9f * free_length).centre;
  const auto at = [&](float along) {
    if (along < 0.9f * free_length) return rings.at(along).centre;
    const Vec3 onwards = normalize(normalize(web - tip) + normalize(-web) * (is_thumb ? 2.0f : 0.5f));
    return web + onwards * (along - 0.9f * free_length);
  };
  const float whole =
      is_thumb ? 0.75f * length(tip) : std::clamp(1.25f * free_length, 0.4f * length(tip), 0.55f * length(tip));
  return {at(whole), at(0.58f * whole), at(0.28f * whole), tip};
}

// `forward` is the way that the body faces. The joints are in the hand's space.
std::vector<Digit> digits_of(const Solid& hand, Vec3 forward) {
  const std::vector<float> distances = distances_from_wrist(hand);
  std::vector<Island> islands = Islands(hand, distances).fingers();
  if (islands.size() < 2) return {};

  // A thumb is the shortest, and parts from the rest nearest to the wrist.
  const auto base_of = [&](const Island& island) { return 2 * distances[island.tip] - island.free_length; };
  std::ranges::stable_sort(islands, {}, base_of);
  const bool has_thumb = islands.size() == 5 || base_of(islands[0]) < 0.87f * base_of(islands[1]);
  const Vec3 thumb_side = has_thumb ? hand.centre_of(islands[0].tip) : forward;
  const auto from_thumb = [&](const Island& island) {
    const Vec3 at = hand.centre_of(island.tip);
    return -dot(normalize(at), reject(thumb_side, kUp));
  };
  std::ranges::stable_sort(std::span(islands).subspan(has_thumb ? 1 : 0), {}, from_thumb);

  std::vector<Digit> digits;
  for (size_t i = 0; i < islands.size(); ++i) {
    Finger finger = kAllFingers[has_thumb ? i : i + 1];
    if (has_thumb && islands.size() == 2 && i == 1) finger = Finger::kMiddle;
    digits.push_back({finger, finger_joints(hand, islands[i], finger == Finger::kThumb)});
  }
  return digits;
}

}  // namespace

std::vector<Digit> find_fingers(const Surface& surface, Vec3 wrist, Vec3 tip) {
  const float size = distance(wrist, tip);
  if (!(size > 0.01f)) return {};
  const Transform body_from_hand{wrist, shortest_arc(kUp, tip - wrist), Vec3{1, 1, 1} * size};
  const Surface hand = cut_hand(surface, inverse(to_affine(body_from_hand)));
  std::vector<Digit> digits;
  // Thinning also parts the segments of a doll's finger, so the hand is tried as it is too.
  for (const float thinning : {1.5f / kHandCells, 0.0f}) {
    if (digits.size() == kAllFingers.size()) break;
    std::vector<Digit> found = digits_of(thinned_hand(hand, thinning), inverse(body_from_hand.rotation) * kForward);
    if (found.size() > digits.size()) digits = std::move(found);
  }
  for (Digit& digit : digits) {
    for (Vec3& joint : digit.joints) joint = to_affine(body_from_hand).point(joint);
  }
  return digits;
}

}  // namespace sinew::rigging
