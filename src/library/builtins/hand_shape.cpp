#include <array>

#include "library/builtins/anatomy.h"

namespace sinew::builtins {
namespace {

struct PalmSlice {
  float out_m, half_width_m, half_height_m;
};

constexpr std::array<PalmSlice, 3> kPalmSlices{
    {{0.018f, 0.033f, 0.021f}, {0.058f, 0.043f, 0.02f}, {0.094f, 0.044f, 0.014f}}};

struct FingerSlice {
  float at;     ///< As a share of the finger's length.
  float girth;  ///< As a share of its base's.
  float bone;   ///< Along the hand and the finger's three bones.
};

constexpr std::array<FingerSlice, 5> kFingerSlices{{
    {0.17f, 1, 1},
    {kMiddleKnuckle, 1, 1.5f},
    {kLastKnuckle, 0.9f, 2.5f},
    {0.93f, 0.85f, 3},
    {1.01f, 0.55f, 3},
}};

// Entry `i` of a palm's ring lies this far forward, and the first three and last two are on top.
constexpr std::array kPalmAcross{0.0f, 0.5f, 1.0f, 1.0f, 0.5f, 0.0f, -0.5f, -1.0f, -1.0f, -0.5f};
constexpr size_t kThumbEdge = 2;

Cage::Loop add_palm_ring(const Anatomy& anatomy, const PalmSlice& slice, Cage& cage) {
  Cage::Loop ring;
  for (size_t i = 0; i < kPalmAcross.size(); ++i) {
    const float across = kPalmAcross[i];
    const float height = (i < 3 || i > 7 ? 1.0f : -1.0f) * (1 - 0.2f * across * across);
    const float arch = 1 - 0.06f * (across - 0.3f) * (across - 0.3f);  // The knuckles lie on a curve.
    const Vec3 offset_m{slice.out_m * arch, slice.half_height_m * height, slice.half_width_m * across};
    ring.push_back(cage.add_vertex(anatomy.joints_m[Bone::kLeftHand] + offset_m * anatomy.hand_scale,
                                   along_chain({Bone::kLeftHand})));
  }
  return ring;
}

// `base` starts with its two corners on top.
void add_finger(const Anatomy& anatomy, Finger finger, Cage::Loop base, Cage& cage) {
  const auto bone = [&](int segment) { return finger_bone(Side::kLeft, finger, segment); };
  const bool is_thumb = finger == Finger::kThumb;
  for (const int corner : base) {
    BoneShares& shares = cage.vertices[corner].shares;
    shares = mix(shares, along_chain({bone(0)}), is_thumb ? 0.35f : 0.22f);
  }
  const Vec3 direction = Anatomy::finger_direction(finger);
  // The thumb's first bone lies inside the palm.
  for (const FingerSlice& slice : std::span(kFingerSlices).subspan(is_thumb ? 1 : 0)) {
    const float radius_m = (is_thumb ? 0.0132f : 0.0104f) * slice.girth * anatomy.hand_scale;
    const Vec3 centre = anatomy.joints_m[bone(0)] + direction * (anatomy.finger_m(finger) * slice.at);
    Cage::Loop ring = cage.add_ring({centre, kUp * radius_m, cross(direction, kUp) * radius_m}, 4,
                                    along_chain({Bone::kLeftHand, bone(0), bone(1), bone(2)}, slice.bone), -45);
    cage.bridge(base, ring, anatomy.body.palette.skin);
    base = std::move(ring);
  }
  cage.faces.push_back({base, anatomy.body.palette.skin});
}

}  // namespace

void add_left_hand(const Anatomy& anatomy, const Cage::Loop& wrist, Cage& cage) {
  const Vec3 skin = anatomy.body.palette.skin;
  const Cage::Loop heel = add_palm_ring(anatomy, kPalmSlices[0], cage);
  const Cage::Loop palm = add_palm_ring(anatomy, kPalmSlices[1], cage);
  const Cage::Loop knuckles = add_palm_ring(anatomy, kPalmSlices[2], cage);
  cage.bridge(wrist, heel, skin);
  for (size_t i = 0; i < heel.size(); ++i) {
    if (i != kThumbEdge) cage.add_quad(heel, palm, i, skin);
  }
  cage.bridge(palm, knuckles, skin);

  add_finger(anatomy, Finger::kThumb, {palm[kThumbEdge], heel[kThumbEdge], heel[kThumbEdge + 1], palm[kThumbEdge + 1]},
             cage);
  add_finger(anatomy, Finger::kIndex, {knuckles[1], knuckles[2], knuckles[3], knuckles[4]}, cage);
  add_finger(anatomy, Finger::kMiddle, {knuckles[0], knuckles[1], knuckles[4], knuckles[5]}, cage);
  add_finger(anatomy, Finger::kRing, {knuckles[9], knuckles[0], knuckles[5], knuckles[6]}, cage);
  add_finger(anatomy, Finger::kLittle, {knuckles[8], knuckles[9], knuckles[6], knuckles[7]}, cage);
}

}  // namespace sinew::builtins
