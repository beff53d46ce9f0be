#include "library/builtins/curve.h"
#include "library/builtins/motions.h"
#include "library/builtins/puppet.h"

namespace sinew::builtins {
namespace {

// Nobody stands or moves with both sides alike, so the right foot is further back and turned out.
struct Foothold {
  Vec3 spot_m;
  float splay_deg;
  float tuck_m;  ///< How far it is drawn up in a jump.
};

constexpr Foothold kLeftFoothold{{0.115f, 0, 0.005f}, 7, 0.2f};
constexpr Foothold kRightFoothold{{0.12f, 0, -0.055f}, 14, 0.14f};
constexpr float kStandingDropM = -0.007f;  // Keeps the knees from locking.

constexpr float kTakeOffS = 0.6f;
constexpr float kLandingS = 1.1f;
constexpr float kTiptoeRiseM = 0.055f;
constexpr float kTiptoeDeg = 38;

Puppet standing_puppet() {
  const auto flat = [](const Foothold& hold) { return planted_foot(hold.spot_m, 0, hold.splay_deg); };
  return {.hips_shift_m = kUp * kStandingDropM, .left_foot = flat(kLeftFoothold), .right_foot = flat(kRightFoothold)};
}

// Moves the weight onto the left foot, or with a negative amount onto the right.
void shift_weight(float amount, Puppet& puppet) {
  puppet.hips_shift_m += Vec3{0.022f * amount, -0.002f * amount * amount, 0};
  puppet.hips.tilt += 1.8f * amount;
  puppet.chest.tilt -= 1.2f * amount;
}

// One sway from foot to foot, and two breaths.
Puppet idle_at(float phase) {
  Puppet puppet = standing_puppet();
  shift_weight(cycle(phase, 0.25f), puppet);
  puppet.hips.turn = 1.5f * cycle(phase, 0.3f);
  puppet.chest.lean = -0.5f - 1.1f * cycle(2 * phase, 0.45f);
  puppet.head = {
      .lean = 0.8f * cycle(2 * phase, 0.05f), .turn = 4 * cycle(phase, 0.36f), .tilt = 0.7f * cycle(phase, 0.4f)};
  const auto arm = [phase](float lag) {
    return ArmControl{.swing = 1.2f * cycle(phase, lag),
                      .spread = 9.5f + 1.5f * cycle(phase, lag - 0.1f),
                      .elbow = 15 + 1.5f * cycle(2 * phase, 0.6f),
                      .shrug = -4 + 1.1f * cycle(2 * phase, 0.5f),
                      .grip = 0.28f + 0.03f * cycle(phase, lag + 0.1f)};
  };
  puppet.left_arm = arm(0.4f);
  puppet.right_arm = arm(0.9f);
  return puppet;
}

// Height above the take-off, in free flight.
float flight_m(float time_s) {
  constexpr float kGravityMS2 = 9.81f;
  return kGravityMS2 / 2 * (time_s - kTakeOffS) * (kLandingS - time_s);
}

FootControl jumping_foot(const Foothold& hold, float t) {
  const Curve pitch{{{0.48f, 0},
                     {kTakeOffS, kTiptoeDeg},
                     {0.68f, 48},
                     {0.86f, 26},
                     {1.03f, 40},
                     {kLandingS, kTiptoeDeg},
                     {1.19f, 0}}};
  FootControl foot = planted_foot(hold.spot_m, pitch(t), hold.splay_deg);
  if (t <= kTakeOffS || t >= kLandingS) return foot;
  const float tuck = Curve{{{0.63f, 0}, {0.86f, 1}, {kLandingS, 0}}}(t);
  foot.ankle_m += Vec3{0, flight_m(t) + hold.tuck_m * tuck, (hold.spot_m.z - 0.02f) * tuck};
  foot.toe_bend_deg *= smoothstep(0.15f, 0, flight_m(t));
  foot.heel_down = foot.toe_down = false;
  return foot;
}

ArmControl jumping_arm(float t) {
  const Curve swing{{{0, 0},
                     {0.1f, 6},
                     {0.38f, -38},
                     {0.62f, 72},
                     {0.78f, 88},
                     {kLandingS, 45},
                     {1.36f, 52},
                     {1.72f, -5},
                     {1.95f, 0}}};
  const Curve elbow{
      {{0, 14}, {0.16f, 24}, {0.42f, 10}, {0.62f, 62}, {0.82f, 52}, {1.14f, 38}, {1.4f, 52}, {1.8f, 11}, {2, 14}}};
  const Curve spread{{{0, 9}, {0.4f, 14}, {0.78f, 30}, {kLandingS, 34}, {1.4f, 16}, {1.9f, 9}}};
  const Curve grip{{{0, 0.28f}, {0.4f, 0.55f}, {0.75f, 0.08f}, {1.2f, 0.15f}, {1.8f, 0.28f}}};
  return {.swing = swing(t),
          .spread = spread(t),
          .elbow = elbow(t),
          .shrug = -4 + 14 * smoothstep(30, 95, swing(t)),
          .grip = grip(t)};
}

Puppet jump_at(float t) {
  const Curve rise{{{0.03f, kStandingDropM},
                    {0.38f, -0.25f},
                    {0.5f, -0.16f},
                    {kTakeOffS, kTiptoeRiseM},
                    {0.7f, 0.25f},
                    {1, 0.25f},
                    {kLandingS, kTiptoeRiseM},
                    {1.18f, -0.12f},
                    {1.3f, -0.2f},
                    {1.62f, -0.025f},
                    {1.85f, kStandingDropM}}};
  const Curve back{{{0.03f, 0}, {0.38f, -0.12f}, {0.62f, 0.02f}, {1.05f, 0.01f}, {1.3f, -0.1f}, {1.75f, 0}}};
  const Curve lean{{{0, 0}, {0.38f, 42}, {0.64f, 2}, {0.8f, -2}, {kLandingS, 9}, {1.34f, 34}, {1.75f, -1}, {1.95f, 0}}};
  const bool airborne = t > kTakeOffS && t < kLandingS;
  // The right arm trails the left and swings less far, which turns the chest.
  const float effort = Curve{{{0, 0}, {0.35f, 1}, {1.45f, 1}, {1.95f, 0}}}(t);
  const ArmControl leading = jumping_arm(t);
  ArmControl trailing = jumping_arm(t - 0.035f * effort);
  trailing.swing *= 0.85f;
  trailing.elbow += 9 * effort;
  return {.hips_shift_m = {0, airborne ? kTiptoeRiseM + flight_m(t) : rise(t), back(t)},
          .hips = {.lean = 0.7f * lean(t)},
          .chest = {.lean = lean(t), .turn = 0.2f * (trailing.swing - leading.swing)},
          .head = {.lean = 0.4f * lean(t - 0.05f) - 8 * smoothstep(0.3f, 0.6f, t) * smoothstep(1, 0.7f, t)},
          .left_foot = jumping_foot(kLeftFoothold, t),
          .right_foot = jumping_foot(kRightFoothold, t),
          .left_arm = leading,
          .right_arm = trailing};
}

// The legs tread air while the arms circle for balance.
Puppet fall_at(float phase) {
  const auto foot = [](float p) {
    // High enough that big boots on short legs clear the floor too.
    return FootControl{.ankle_m = {0.15f, 0.47f + 0.07f * cycle(p, 0.8f), -0.04f + 0.15f * cycle(p)},
                       .pitch_deg = 32 - 14 * cycle(p, 0.08f),
                       .splay_deg = 12};
  };
  const auto arm = [](float p) {
    return ArmControl{.swing = 14 + 14 * cycle(p, 0.5f),
                      .spread = 78 + 14 * cycle(p, 0.25f),
                      .twist = -30 + 16 * cycle(p, 0.85f),
                      .elbow = 42 + 12 * cycle(p, 0.45f),
                      .wrist = -6 + 14 * cycle(p, 0.95f),
                      .shrug = 8 + 4 * cycle(p, 0.25f),
                      .grip = 0.1f};
  };
  return {.hips_shift_m = {0, 0.22f + 0.008f * cycle(2 * phase), 0},
          .hips = {.lean = 4, .turn = -5 * cycle(phase), .tilt = 2 * cycle(phase, 0.85f)},
          .chest = {.lean = 9, .turn = 4 * cycle(phase, 0.05f), .tilt = 2.5f * cycle(phase, 0.3f)},
          .head = {.lean = 18, .turn = 2 * cycle(phase, 0.15f)},
          .left_foot = foot(phase),
          .right_foot = foot(phase + 0.5f),
          .left_arm = arm(phase),
          .right_arm = arm(phase + 0.5f)};
}

Puppet wave_at(float t) {
  constexpr float kWavesPerS = 2;
  // The elbow leads on the way up and trails on the way down.
  const float raised = Curve{{{0.08f, 0}, {0.65f, 1}, {2.1f, 1}, {2.8f, 0}}}(t);
  const float bent = Curve{{{0, 0}, {0.5f, 1}, {2.25f, 1}, {2.95f, 0}}}(t);
  const float waving = Curve{{{0.4f, 0}, {0.75f, 1}, {1.9f, 1}, {2.3f, 0}}}(t);
  Puppet puppet = standing_puppet();
  shift_weight(raised, puppet);
  puppet.chest.tilt -= 2.5f * raised + 0.4f * waving * cycle(kWavesPerS * t, 0.5f);
  puppet.chest.turn = -5 * raised;
  puppet.head = {.lean = -3 * bent, .turn = -3 * bent, .tilt = 5 * bent};
  puppet.left_arm.spread += 4 * raised;
  ArmControl& arm = puppet.right_arm;
  arm.swing += 26 * raised;
  arm.spread += 52 * raised + 3 * waving * cycle(kWavesPerS * t, -0.08f);
  arm.twist += -72 * raised;
  arm.elbow += 88 * bent + 19 * waving * cycle(kWavesPerS * t);
  arm.wrist -= 14 * raised;
  arm.waggle = 15 * waving * cycle(kWavesPerS * t, 0.13f);
  arm.shrug += 11 * raised;
  arm.grip -= 0.25f * bent;
  return puppet;
}

}  // namespace

HumanoidClip make_idle() { return animate_loop("Idle", 180, idle_at); }
HumanoidClip make_jump() { return animate("Jump", 60, jump_at); }
HumanoidClip make_fall() { return animate_loop("Fall", 36, fall_at); }
HumanoidClip make_wave() { return animate("Wave", 90, wave_at); }

}  // namespace sinew::builtins
