#include "rigging/weights/claims.h"

namespace sinew::rigging {
namespace {

// Animators keep some bones small, and let others take more than what is nearest to them.
float remoteness_of(const BoneShape& shape) {
  if (shape.is(Bone::kHips)) return 0.85f;
  if (shape.is(Bone::kSpine) || shape.is(Bone::kChest) || shape.is(Bone::kUpperChest)) return 0.95f;
  if (shape.is(Bone::kLeftUpperLeg)) return 1.1f;
  return shape.is(Bone::kNeck) ? 1.25f : 1;
}

struct Offer {
  float score = 0;
  uint32_t shape = 0;
  Vec3 foot;
};

class Claimer {
 public:
  Claimer(const Solid& body, std::span<const BoneShape> shapes) : body_(body), shapes_(shapes) {
    std::vector<Seed> seeds;
    for (uint32_t shape = 0; shape < shapes.size(); ++shape) {
      remoteness_.push_back(remoteness_of(shapes[shape]));
      if (shapes[shape].is_eye()) continue;
      for (const Segment& line : shapes[shape].segments) {
        const int steps = static_cast<int>(std::min(distance(line.from, line.to) / body.cell * 2, 1000.0f)) + 1;
        for (int step = 0; step < steps; ++step) {
          const float share = (static_cast<float>(step) + 0.5f) / static_cast<float>(steps);
          seeds.push_back({body.index_at(lerp(line.from, line.to, share)), shape});
        }
      }
    }
    volume_ = flood(body, seeds, kAirCost);
  }

  Claim claim(Vec3 point, Vec3 normal) {
    const size_t cell = body_.index_at(point);
    const float by_volume = std::min(volume_.distances[cell], 1e4f * body_.cell);
    list_offers(point, 3 * (by_volume + body_.cell));
    for (const Offer& offer : offers_) {
      const float facing = dot(normalize(point - offer.foot), normal);
      // Outside the body, only the nearest bone can be meant for this part of it.
      const bool is_inside = body_.contains(offer.foot);
      const bool is_near = is_inside || offer.shape == offers_.front().shape;
      if (!(facing > 0) || !is_near || !is_clear(point, offer.foot)) continue;
      // A bone that lies squarely beneath the skin warms it most. One outside is seen through the whole limb.
      return {offer.shape, distance(point, offer.foot) * (is_inside ? 1 : 0.5f), 0.1f + 0.9f * facing};
    }
    return {volume_.labels[cell], by_volume + body_.cell / 2};
  }

 private:
  static constexpr int kAirCost = 5;

  void list_offers(Vec3 point, float farthest) {
    offers_.clear();
    for (uint32_t shape = 0; shape < shapes_.size(); ++shape) {
      if (shapes_[shape].is_eye()) continue;
      for (const Segment& line : shapes_[shape].segments) {
        const float share = line.share_at(point);
        const Vec3 foot = lerp(line.from, line.to, std::clamp(share, 0.0f, 1.0f));
        const float gap = distance(point, foot);
        if (gap > farthest) continue;
        // A bone turns about its start, so what lies behind that belongs to its parent.
        const float behind = share < 0 && shapes_[shape].parent != kNone ? -share * distance(line.from, line.to) : 0;
        offers_.push_back({(gap + 1.5f * behind) * remoteness_[shape], shape, foot});
      }
    }
    std::ranges::stable_sort(offers_, {}, &Offer::score);
  }

  // Whether the way to a bone crosses no gap. It may end in the air, as a bone may lie outside.
  bool is_clear(Vec3 point, Vec3 foot) const {
    const int steps = static_cast<int>(std::min(distance(point, foot) / body_.cell * 2, 1000.0f)) + 1;
    bool has_left = false;
    for (int step = 1; step <= steps; ++step) {
      const bool inside = body_.contains(lerp(point, foot, static_cast<float>(step) / static_cast<float>(steps)));
      if (inside && has_left) return false;
      has_left = has_left || !inside;
    }
    return true;
  }

  const Solid& body_;
  std::span<const BoneShape> shapes_;
  std::vector<float> remoteness_;
  Flood volume_;
  std::vector<Offer> offers_;
};

// An eye bone turns an eyeball and nothing of the face: the small loose pieces centred on it.
void claim_eyeballs(const Surface& surface, std::span<const uint32_t> pieces, std::span<const BoneShape> shapes,
                    std::span<Claim> claims) {
  std::vector<uint32_t> eyes;
  for (uint32_t shape = 0; shape < shapes.size(); ++shape) {
    if (shapes[shape].is_eye()) eyes.push_back(shape);
  }
  if (eyes.size() != 2) return;
  const auto centre_of = [&](uint32_t eye) { return shapes[eye].segments.front().from; };
  const float apart = distance(centre_of(eyes[0]), centre_of(eyes[1]));
  for (const uint32_t eye : eyes) {
    std::vector<float> nearest(pieces.size(), INFINITY);
    std::vector<float> farthest(pieces.size(), 0);
    for (size_t point = 0; point < pieces.size(); ++point) {
      const float gap = distance(surface.points[point], centre_of(eye));
      nearest[pieces[point]] = std::min(nearest[pieces[point]], gap);
      farthest[pieces[point]] = std::max(farthest[pieces[point]], gap);
    }
    for (size_t point = 0; point < pieces.size(); ++point) {
      const float radius = farthest[pieces[point]];
      if (radius < 0.6f * apart && nearest[pieces[point]] > 0.7f * radius) claims[point] = {eye, radius, 1};
    }
  }
}

}  // namespace

std::vector<Vec3> away_from_bones(std::span<const Vec3> points, std::span<const BoneShape> shapes) {
  std::vector<Vec3> ways;
  ways.reserve(points.size());
  for (const Vec3 point : points) {
    Vec3 shortest{INFINITY, 0, 0};
    for (const BoneShape& shape : shapes) {
      const Vec3 way = point - shape.segments.front().nearest(point);
      if (dot(way, way) < dot(shortest, shortest)) shortest = way;
    }
    ways.push_back(normalize(shortest));
  }
  return ways;
}

std::vector<Claim> claim_points(const Surface& surface, std::span<const uint32_t> pieces, const Solid& body,
                                std::span<const BoneShape> shapes) {
  const std::vector<Vec3> normals = point_normals(surface);
  Claimer claimer(body, shapes);
  std::vector<Claim> claims;
  std::vector<int> lead(pieces.size());  // By piece: positive where enough of its points lie over a bone.
  for (size_t point = 0; point < pieces.size(); ++point) {
    claims.push_back(claimer.claim(surface.points[point], normals[point]));
    lead[pieces[point]] += claims.back().strength > 0 ? 9 : -1;
  }
  for (size_t point = 0; point < pieces.size(); ++point) {
    Claim& claim = claims[point];
    if (claim.strength > 0) continue;
    claim.through_volume = lead[pieces[point]] <= 0;
    claim.strength = claim.through_volume ? 1 : 0;
  }
  claim_eyeballs(surface, pieces, shapes, claims);
  return claims;
}

}  // namespace sinew::rigging
