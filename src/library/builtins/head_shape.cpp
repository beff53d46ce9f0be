#include <array>

#include "library/builtins/anatomy.h"

// Everything here is drawn in the mannequin's metres, from the head's joint, and then scaled.
namespace sinew::builtins {
namespace {

constexpr Vec3 kEyeColor{0.012f, 0.01f, 0.012f};
constexpr Vec3 kIvoryColor{0.9f, 0.86f, 0.74f};
constexpr Vec3 kLipTint{0.5f, 0.28f, 0.3f};

struct HeadSlice {
  float front_height_m, front_m;
  float back_height_m, back_m;
  float half_width_m;
};

constexpr std::array<HeadSlice, 7> kSkullSlices{{
    {-0.040f, 0.089f, -0.032f, 0.035f, 0.024f},
    {-0.024f, 0.101f, 0.000f, -0.020f, 0.054f},
    {0.012f, 0.103f, 0.025f, -0.055f, 0.068f},
    {0.050f, 0.103f, 0.055f, -0.078f, 0.076f},
    {0.085f, 0.099f, 0.085f, -0.088f, 0.077f},
    {0.125f, 0.102f, 0.125f, -0.088f, 0.076f},
    {0.172f, 0.070f, 0.162f, -0.058f, 0.050f},
}};

constexpr std::array<HeadSlice, 6> kHairSlices{{
    {0.140f, 0.085f, 0.006f, -0.035f, 0.066f},
    {0.140f, 0.106f, 0.022f, -0.072f, 0.081f},
    {0.165f, 0.118f, 0.085f, -0.104f, 0.085f},
    {0.194f, 0.100f, 0.142f, -0.100f, 0.076f},
    {0.208f, 0.060f, 0.184f, -0.068f, 0.054f},
    {0.212f, 0.018f, 0.205f, -0.020f, 0.018f},
}};

constexpr std::array<HeadSlice, 4> kCrestSlices{{
    {0.135f, 0.080f, 0.060f, -0.070f, 0.026f},
    {0.160f, 0.104f, 0.095f, -0.108f, 0.028f},
    {0.212f, 0.112f, 0.170f, -0.104f, 0.020f},
    {0.226f, 0.050f, 0.214f, -0.045f, 0.008f},
}};

constexpr std::array<HeadSlice, 3> kNoseSlices{{
    {0.034f, 0.116f, 0.032f, 0.090f, 0.014f},
    {0.045f, 0.124f, 0.045f, 0.088f, 0.014f},
    {0.088f, 0.100f, 0.088f, 0.088f, 0.005f},
}};

void add_head_loft(std::span<const HeadSlice> slices, int sides, Vec3 color, Cage& cage) {
  std::vector<Cage::Loop> rings;
  for (const HeadSlice& slice : slices) {
    const Vec3 front{0, slice.front_height_m, slice.front_m};
    const Vec3 back{0, slice.back_height_m, slice.back_m};
    rings.push_back(cage.add_ring({(front + back) / 2, (front - back) / 2, kLeft * slice.half_width_m, 0.3f}, sides,
                                  along_chain({Bone::kHead})));
  }
  cage.add_tube(rings, color);
}

// A line on the face, such as a brow, through points that run towards +X.
void add_stroke(std::initializer_list<Vec3> points, float radius_m, Vec3 color, Cage& cage) {
  std::vector<Cage::Loop> rings;
  for (const Vec3 point : points) {
    rings.push_back(cage.add_ring({point, kUp * radius_m, kForward * radius_m}, 4, along_chain({Bone::kHead})));
  }
  cage.add_tube(rings, color);
}

// From an oval that is sunk in the head to a point.
void add_spike(const Oval& base, Vec3 tip, Vec3 color, Cage& cage) {
  std::vector<Cage::Loop> rings;
  for (const auto& [along, width] : {std::pair(0.0f, 1.0f), std::pair(0.45f, 0.95f), std::pair(1.0f, 0.12f)}) {
    rings.push_back(
        cage.add_ring({lerp(base.centre, tip, along), base.u * width, base.v * width}, 4, along_chain({Bone::kHead})));
  }
  cage.add_tube(rings, color);
}

void place_on_neck(const Anatomy& anatomy, size_t first_vertex, Cage& cage) {
  for (Cage::Vertex& vertex : std::span(cage.vertices).subspan(first_vertex)) {
    vertex.position = anatomy.joints_m[Bone::kHead] + vertex.position * anatomy.head_scale;
  }
}

}  // namespace

void add_left_features(const Anatomy& anatomy, Cage& cage) {
  const Palette& palette = anatomy.body.palette;
  const size_t first = cage.vertices.size();
  cage.add_blob({{0.032f, 0.078f, 0.092f}, {0, 0.0115f, 0}, {-0.0085f, 0, 0.002f}}, {0.001f, 0, 0.005f},
                along_chain({Bone::kLeftEye}), kEyeColor);
  add_stroke({{0.015f, 0.102f, 0.100f}, {0.036f, 0.107f, 0.094f}, {0.053f, 0.101f, 0.081f}}, 0.0038f, palette.hair,
             cage);
  cage.add_blob({{0.0335f, 0.0825f, 0.0962f}, {0, 0.0028f, 0}, {-0.0025f, 0, 0}}, {0, 0, 0.001f},
                along_chain({Bone::kLeftEye}), kIvoryColor);
  if (anatomy.body.is_ogre) {
    add_spike({{0.066f, 0.06f, 0.004f}, {0, 0.025f, 0}, {0.003f, 0, 0.009f}}, {0.128f, 0.105f, -0.024f}, palette.skin,
              cage);
    add_spike({{0.022f, 0.004f, 0.096f}, {0, 0, 0.006f}, {0.0065f, 0, 0}}, {0.029f, 0.042f, 0.108f}, kIvoryColor, cage);
  } else {
    cage.add_blob({{0.078f, 0.062f, 0.002f}, {0.002f, 0.024f, -0.004f}, {-0.007f, 0, 0.014f}}, {0.006f, 0, 0.002f},
                  along_chain({Bone::kHead}), palette.skin);
  }
  place_on_neck(anatomy, first, cage);
}

void add_head(const Anatomy& anatomy, Cage& cage) {
  const Palette& palette = anatomy.body.palette;
  const size_t first = cage.vertices.size();
  add_head_loft(kSkullSlices, 12, palette.skin, cage);
  add_head_loft(anatomy.body.is_ogre ? std::span<const HeadSlice>(kCrestSlices) : kHairSlices, 12, palette.hair, cage);
  add_head_loft(kNoseSlices, 4, palette.skin, cage);
  add_stroke({{-0.024f, 0.015f, 0.096f}, {-0.010f, 0.007f, 0.102f}, {0.010f, 0.007f, 0.102f}, {0.024f, 0.015f, 0.096f}},
             0.0026f, palette.skin * kLipTint, cage);
  place_on_neck(anatomy, first, cage);
}

}  // namespace sinew::builtins
