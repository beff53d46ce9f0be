#include <array>

#include "library/builtins/anatomy.h"

namespace sinew::builtins {
namespace {

using enum Bone;
using Loop = Cage::Loop;

struct TrunkSlice {
  float level;
  float half_width_m, front_m, back_m;
  float belly;  ///< The share of the belly that this slice gets.
  float bone;   ///< Along hips, spine, chest and upper chest.
};

constexpr std::array<TrunkSlice, 10> kTrunkSlices{{
    {0.00f, 0.168f, 0.082f, -0.118f, 0.15f, 0},
    {0.14f, 0.156f, 0.088f, -0.104f, 0.55f, 0.1f},
    {0.16f, 0.160f, 0.097f, -0.106f, 0.75f, 0.15f},
    {0.34f, 0.134f, 0.094f, -0.078f, 1.12f, 1},
    {0.52f, 0.146f, 0.108f, -0.092f, 0.92f, 1.9f},
    {0.67f, 0.160f, 0.126f, -0.106f, 0.3f, 2.6f},
    {0.76f, 0.163f, 0.125f, -0.110f, 0, 3},
    {0.85f, 0.172f, 0.106f, -0.110f, 0, 3},
    {0.93f, 0.172f, 0.076f, -0.100f, 0, 3},
    {0.985f, 0.160f, 0.050f, -0.086f, 0, 3},
}};

constexpr size_t kHemRow = 1;
constexpr size_t kArmpitRow = 6;
constexpr size_t kShoulderRow = 9;
constexpr size_t kCollarRow = 10;
// A row holds half a ring of twelve, from the breastbone round the left side to the spine.
constexpr size_t kRowLength = 7;
constexpr size_t kFlankColumn = 3;

struct LimbSlice {
  float at;  ///< 0 at the limb's root, 1 at its middle joint, 2 at its end.
  float radius_m, depth_m;
  float forward_m;
  float bone;  ///< Along the limb's parent and its three bones.
};

constexpr std::array<LimbSlice, 9> kLegSlices{{
    {0.27f, 0.082f, 0.094f, -0.004f, 0.92f},
    {0.55f, 0.073f, 0.081f, 0.004f, 1},
    {0.85f, 0.056f, 0.060f, 0.004f, 1.05f},
    {1.00f, 0.055f, 0.063f, 0.008f, 1.5f},
    {1.13f, 0.051f, 0.055f, -0.004f, 1.95f},
    {1.33f, 0.058f, 0.064f, -0.014f, 2},
    {1.70f, 0.038f, 0.042f, -0.006f, 2},
    {1.92f, 0.035f, 0.040f, -0.003f, 2.2f},
    {2.08f, 0.027f, 0.032f, 0, 3},
}};

constexpr std::array<LimbSlice, 10> kArmSlices{{
    {0.07f, 0.060f, 0.060f, 0, 0.68f},
    {0.22f, 0.058f, 0.058f, 0, 1},
    {0.48f, 0.050f, 0.052f, 0, 1},
    {0.50f, 0.044f, 0.047f, 0, 1},
    {0.82f, 0.037f, 0.040f, 0, 1.05f},
    {1.00f, 0.037f, 0.040f, -0.004f, 1.5f},
    {1.20f, 0.039f, 0.042f, 0, 1.95f},
    {1.50f, 0.031f, 0.037f, 0, 2},
    {1.87f, 0.022f, 0.028f, 0, 2.15f},
    {2.00f, 0.020f, 0.027f, 0, 2.6f},
}};

constexpr size_t kSleeveSlices = 4;

struct ShoeSlice {
  float forward_m, half_width_m, height_m;
  float toes;  ///< How much the toe bone moves it.
};

constexpr std::array<ShoeSlice, 7> kShoeSlices{{
    {-0.070f, 0.026f, 0.075f, 0},
    {-0.052f, 0.042f, 0.098f, 0},
    {0.035f, 0.046f, 0.110f, 0},
    {0.095f, 0.050f, 0.066f, 0},
    {0.135f, 0.053f, 0.055f, 0.85f},
    {0.175f, 0.047f, 0.050f, 1},
    {0.208f, 0.024f, 0.036f, 1},
}};

Loop add_trunk_row(const Oval& oval, const BoneShares& shares, Cage& cage) {
  Loop row = cage.add_ring(oval, 2 * (kRowLength - 1), shares);
  row.resize(kRowLength);
  return row;
}

std::vector<Loop> add_trunk_rows(const Anatomy& anatomy, Cage& cage) {
  const Proportions& body = anatomy.body;
  const float hips = body.hip_width_m / Proportions{}.hip_width_m;
  const float shoulders = body.shoulder_width_m / Proportions{}.shoulder_width_m;
  std::vector<Loop> rows;
  for (const TrunkSlice& slice : kTrunkSlices) {
    const float belly_m = body.belly_m * slice.belly;
    const float front_m = slice.front_m * body.trunk_girth + belly_m;
    const float back_m = slice.back_m * body.trunk_girth;
    const float width = hips + (shoulders - hips) * smoothstep(0.1f, 0.8f, slice.level);
    rows.push_back(add_trunk_row({{0, anatomy.trunk_height_m(slice.level), (front_m + back_m) / 2},
                                  kForward * ((front_m - back_m) / 2),
                                  kLeft * (slice.half_width_m * width + 0.4f * belly_m),
                                  0.45f},
                                 along_chain({kHips, kSpine, kChest, kUpperChest}, slice.bone), cage));
  }
  // The collar and the neck, whose rings dip at the front.
  const auto add_neck_row = [&](float height_m, float radius_m, float bone) {
    const Vec3 size_m = anatomy.head_scale * radius_m;
    rows.push_back(
        add_trunk_row({anatomy.joints_m[kNeck] + kUp * height_m, {0, -0.25f * size_m.y, size_m.z}, kLeft * size_m.x},
                      along_chain({kUpperChest, kNeck, kHead}, bone), cage));
  };
  add_neck_row(0.2f * body.neck_m, 0.062f, 0.2f);
  add_neck_row(0.42f * body.neck_m, 0.047f, 0.9f);
  add_neck_row(body.neck_m + 0.04f * anatomy.head_scale.y, 0.049f, 2);
  return rows;
}

void add_trunk_faces(const std::vector<Loop>& rows, const Palette& palette, Cage& cage) {
  for (size_t row = 0; row + 1 < rows.size(); ++row) {
    const Vec3 color = row < kHemRow ? palette.trousers : (row < kCollarRow ? palette.shirt : palette.skin);
    for (size_t column = 0; column + 1 < kRowLength; ++column) {
      const bool is_flank = column == kFlankColumn || column + 1 == kFlankColumn;
      if (!is_flank || row < kArmpitRow || row >= kShoulderRow) cage.add_quad(rows[row], rows[row + 1], column, color);
    }
  }
  cage.faces.push_back({rows.back(), palette.skin});
}

void pull_towards(Bone bone, float share, Cage::Vertex& vertex) {
  vertex.shares = mix(vertex.shares, along_chain({bone}), share);
}

Vec3 limb_point(const Anatomy& anatomy, Bone root, Bone middle, Bone end, float at) {
  const PerBone<Vec3>& joints = anatomy.joints_m;
  return at < 1 ? lerp(joints[root], joints[middle], at) : lerp(joints[middle], joints[end], at - 1);
}

void add_leg(const Anatomy& anatomy, Loop above, Cage& cage) {
  // The leg's opening runs like the hem of a pair of briefs: low in the middle, high at the hip.
  constexpr std::array<float, kRowLength> kDipsM{0.035f, 0.02f, 0, 0, 0.01f, 0.035f, 0.04f};
  constexpr std::array<float, kRowLength> kThighShares{0.1f, 0.35f, 0.45f, 0.4f, 0.3f, 0.25f, 0.1f};
  const float thigh = anatomy.body.thigh_m / Proportions{}.thigh_m;
  for (size_t i = 0; i < kRowLength; ++i) {
    cage.vertices[above[i]].position.y -= kDipsM[i] * thigh;
    pull_towards(kLeftUpperLeg, kThighShares[i], cage.vertices[above[i]]);
  }
  above.push_back(cage.add_vertex({0, anatomy.joints_m[kLeftUpperLeg].y - 0.085f * thigh, -0.01f},
                                  along_chain({kHips, kLeftUpperLeg}, 0.3f)));

  // Girth is added, not multiplied, so that a short thick leg does not turn lumpy.
  const float padding_m = 0.056f * (anatomy.body.leg_girth - 1);
  for (const LimbSlice& slice : kLegSlices) {
    const float extra_m = padding_m * (1 - 0.5f * smoothstep(1.5f, 2.1f, slice.at));
    const Vec3 centre = limb_point(anatomy, kLeftUpperLeg, kLeftLowerLeg, kLeftFoot, slice.at);
    Loop ring = cage.add_ring(
        {centre + kForward * slice.forward_m, kForward * (slice.depth_m + extra_m), kLeft * (slice.radius_m + extra_m)},
        8, along_chain({kHips, kLeftUpperLeg, kLeftLowerLeg, kLeftFoot}, slice.bone), -45);
    cage.bridge(ring, above, anatomy.body.palette.trousers);
    above = std::move(ring);
  }
  cage.faces.push_back({{above.rbegin(), above.rend()}, anatomy.body.palette.trousers});
}

// The rim of the hole in the trunk, from the top of the shoulder round the front.
Loop arm_opening(const std::vector<Loop>& rows, Cage& cage) {
  Loop rim{rows[kShoulderRow][kFlankColumn]};
  for (size_t row = kShoulderRow; row >= kArmpitRow; --row) rim.push_back(rows[row][kFlankColumn - 1]);
  rim.push_back(rows[kArmpitRow][kFlankColumn]);
  for (size_t row = kArmpitRow; row <= kShoulderRow; ++row) rim.push_back(rows[row][kFlankColumn + 1]);
  constexpr std::array kCollarShares{0.9f, 0.7f, 0.7f, 0.5f, 0.2f, 0.2f, 0.2f, 0.5f, 0.7f, 0.7f};
  constexpr std::array kArmShares{0.2f, 0.08f, 0.15f, 0.2f, 0.12f, 0.25f, 0.12f, 0.2f, 0.15f, 0.08f};
  for (size_t i = 0; i < rim.size(); ++i) {
    pull_towards(kLeftShoulder, kCollarShares[i], cage.vertices[rim[i]]);
    pull_towards(kLeftUpperArm, kArmShares[i], cage.vertices[rim[i]]);
  }
  return rim;
}

Loop add_arm(const Anatomy& anatomy, Loop inner, Cage& cage) {
  const Proportions& body = anatomy.body;
  for (size_t i = 0; i < kArmSlices.size(); ++i) {
    const LimbSlice& slice = kArmSlices[i];
    const float girth = body.arm_girth + (anatomy.hand_scale - body.arm_girth) * smoothstep(1.6f, 2.1f, slice.at);
    const Vec3 centre = limb_point(anatomy, kLeftUpperArm, kLeftLowerArm, kLeftHand, slice.at);
    Loop ring = cage.add_ring({centre + kForward * (slice.forward_m * girth), kUp * (slice.radius_m * girth),
                               kForward * (slice.depth_m * girth)},
                              10, along_chain({kLeftShoulder, kLeftUpperArm, kLeftLowerArm, kLeftHand}, slice.bone));
    cage.bridge(inner, ring, i < kSleeveSlices ? body.palette.shirt : body.palette.skin);
    inner = std::move(ring);
  }
  return inner;
}

void add_shoe(const Anatomy& anatomy, Cage& cage) {
  constexpr float kSoleM = 0.02f;
  const Palette& palette = anatomy.body.palette;
  const Vec3 under_ankle = anatomy.joints_m[kLeftFoot] * Vec3{1, 0, 1};
  std::vector<Loop> rings;
  for (const auto [forward_m, side_m, top_m, toes] : kShoeSlices) {
    const float vamp_m = kSoleM + 0.65f * (top_m - kSoleM);
    const std::array<Vec2, 9> outline{{{-1.04f, kSoleM},
                                       {-1.04f, 0},
                                       {0, 0},
                                       {1.04f, 0},
                                       {1.04f, kSoleM},
                                       {0.95f, vamp_m},
                                       {0.55f, top_m},
                                       {-0.55f, top_m},
                                       {-0.95f, vamp_m}}};
    Loop& ring = rings.emplace_back();
    for (const Vec2 point : outline) {
      ring.push_back(cage.add_vertex(under_ankle + Vec3{point.x * side_m, point.y, forward_m} * anatomy.foot_scale,
                                     along_chain({kLeftFoot, kLeftToes}, toes)));
    }
  }
  for (size_t row = 1; row < rings.size(); ++row) {
    for (size_t i = 0; i < rings[row].size(); ++i) {
      cage.add_quad(rings[row - 1], rings[row], i, i < 4 ? palette.sole : palette.shoe);
    }
  }
  const Loop& heel = rings.front();
  const Loop& tip = rings.back();
  cage.faces.push_back({{heel[4], heel[3], heel[2], heel[1], heel[0]}, palette.sole});
  cage.faces.push_back({{heel[0], heel[8], heel[7], heel[6], heel[5], heel[4]}, palette.shoe});
  cage.faces.push_back({{tip[0], tip[1], tip[2], tip[3], tip[4]}, palette.sole});
  cage.faces.push_back({{tip[4], tip[5], tip[6], tip[7], tip[8], tip[0]}, palette.shoe});
}

}  // namespace

void add_left_body(const Anatomy& anatomy, Cage& cage) {
  const std::vector<Loop> rows = add_trunk_rows(anatomy, cage);
  add_trunk_faces(rows, anatomy.body.palette, cage);
  add_leg(anatomy, rows.front(), cage);
  add_shoe(anatomy, cage);
  add_left_hand(anatomy, add_arm(anatomy, arm_opening(rows, cage), cage), cage);
}

}  // namespace sinew::builtins
