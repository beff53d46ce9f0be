#include <array>

#include "library/builtins/curve.h"
#include "library/builtins/motions.h"
#include "library/builtins/puppet.h"

// A cycle starts as the left heel strikes. The right side does the same half a cycle later.
namespace sinew::builtins {
namespace {

struct SwingKey {
  float phase, height_m, forward_m;
};

// One foot's cycle, seen from a body that stays in place.
struct Footwork {
  float stride_m;
  float toe_off;  ///< The phase at which the foot leaves the ground.
  Vec3 strike_m;  ///< Where it lands.
  float splay_deg;
  Curve pitch_deg;              ///< With a key beyond each end, to set the slope there.
  std::vector<SwingKey> swing;  ///< The ankle's way through the air.

  FootControl on_ground(float phase) const {
    return planted_foot(strike_m - kForward * (stride_m * phase), pitch_deg(phase), splay_deg);
  }

  Vec3 ankle_in_air(float phase) const {
    // Two keys on the ground at each end make the foot leave and land at the ground's own speed.
    constexpr float kMoment = 0.03f;
    std::array<Curve, 3> path;
    const auto add_key = [&](float time, Vec3 ankle_m) {
      for (int axis = 0; axis < 3; ++axis) path[axis].keys.push_back({time, ankle_m[axis]});
    };
    for (const float time : {toe_off - kMoment, toe_off}) add_key(time, on_ground(time).ankle_m);
    for (const SwingKey& key : swing) add_key(key.phase, {strike_m.x + 0.012f, key.height_m, key.forward_m});
    for (const float time : {0.0f, kMoment}) add_key(1 + time, on_ground(time).ankle_m);
    return {path[0](phase), path[1](phase), path[2](phase)};
  }

  FootControl at(float phase) const {
    phase -= std::floor(phase);
    if (phase <= toe_off) return on_ground(phase);
    return {.ankle_m = ankle_in_air(phase),
            .pitch_deg = pitch_deg(phase),
            .splay_deg = splay_deg,
            .toe_bend_deg = pitch_deg(toe_off) * smoothstep(toe_off + 0.16f, toe_off, phase)};
  }
};

HumanoidClip animate_gait(std::string name, int intervals, const Footwork& feet, Puppet (*trunk_at)(float),
                          ArmControl (*arm_at)(float)) {
  HumanoidClip clip = animate_loop(std::move(name), intervals, [&](float phase) {
    Puppet puppet = trunk_at(phase);
    puppet.left_foot = feet.at(phase);
    puppet.right_foot = feet.at(phase + 0.5f);
    puppet.left_arm = arm_at(phase);
    puppet.right_arm = arm_at(phase + 0.5f);
    return puppet;
  });
  clip.info.ground_velocity_m_s = kForward * (feet.stride_m / clip.duration_s);
  return clip;
}

Puppet walking_trunk(float phase) {
  return {.hips_shift_m = {0.018f * cycle(phase, 0.29f), -0.024f + 0.0137f * cycle(2 * phase, 0.56f), 0},
          .hips = {.lean = 2, .turn = -6 * cycle(phase), .tilt = 3 * cycle(phase, 0.16f)},
          .chest = {.lean = 2.5f + 0.8f * cycle(2 * phase, 0.2f),
                    .turn = 5 * cycle(phase, 0.02f),
                    .tilt = -1.3f * cycle(phase, 0.2f)},
          .head = {.lean = 0.8f * cycle(2 * phase, 0.35f), .turn = cycle(phase, 0.08f)}};
}

// The elbow trails the shoulder, and the hand trails the elbow.
ArmControl walking_arm(float phase) {
  return {.swing = -4 + 16 * cycle(phase, 0.51f),
          .spread = 8 - cycle(phase, 0.5f),
          .elbow = 22 + 10 * cycle(phase, 0.57f),
          .waggle = 6 * cycle(phase, 0.66f),
          .grip = 0.3f + 0.03f * cycle(phase, 0.7f)};
}

Puppet running_trunk(float phase) {
  return {.hips_shift_m = {0.01f * cycle(phase, 0.18f), -0.051f + 0.025f * cycle(2 * phase, 0.84f), 0},
          .hips = {.lean = 9, .turn = -7 * cycle(phase, 0.9f), .tilt = 4 * cycle(phase, 0.13f)},
          .chest = {.lean = 11 + 1.5f * cycle(2 * phase, 0.35f),
                    .turn = 12 * cycle(phase, 0.9f),
                    .tilt = -1.5f * cycle(phase, 0.16f)},
          .head = {.lean = 3 + 1.2f * cycle(2 * phase, 0.5f), .turn = 2 * cycle(phase, 0.95f)}};
}

ArmControl running_arm(float phase) {
  return {.swing = -9 + 33 * cycle(phase, 0.39f),
          .spread = 13 - 3 * cycle(phase, 0.39f),
          .twist = 14 + 6 * cycle(phase, 0.42f),
          .elbow = 92 + 13 * cycle(phase, 0.45f),
          .waggle = 7 * cycle(phase, 0.53f),
          .shrug = -2 + 1.5f * cycle(2 * phase, 0.9f),
          .grip = 0.75f};
}

}  // namespace

HumanoidClip make_walk() {
  const Footwork feet{
      .stride_m = 1.28f,
      .toe_off = 0.6f,
      .strike_m = {0.07f, 0, 0.305f},
      .splay_deg = 6,
      .pitch_deg = {{{-0.1f, -4},
                     {0, -18},
                     {0.11f, 0},
                     {0.29f, 0},
                     {0.4f, 2},
                     {0.5f, 13},
                     {0.6f, 50},
                     {0.66f, 58},
                     {0.8f, 19},
                     {0.9f, -4},
                     {1, -18},
                     {1.11f, 0}}},
      .swing = {{0.68f, 0.227f, -0.316f}, {0.8f, 0.16f, -0.006f}, {0.89f, 0.11f, 0.237f}, {0.96f, 0.104f, 0.301f}}};
  return animate_gait("Walk", 32, feet, walking_trunk, walking_arm);
}

HumanoidClip make_run() {
  const Footwork feet{.stride_m = 2.4f,
                      .toe_off = 0.32f,
                      .strike_m = {0.055f, 0, 0.225f},
                      .splay_deg = 4,
                      .pitch_deg = {{{-0.08f, -5},
                                     {0, -9},
                                     {0.045f, 0},
                                     {0.14f, 0},
                                     {0.24f, 16},
                                     {0.32f, 55},
                                     {0.44f, 98},
                                     {0.56f, 108},
                                     {0.7f, 60},
                                     {0.82f, 14},
                                     {0.92f, -5},
                                     {1, -9},
                                     {1.045f, 0}}},
                      .swing = {{0.43f, 0.315f, -0.535f},
                                {0.56f, 0.46f, -0.385f},
                                {0.69f, 0.37f, -0.08f},
                                {0.81f, 0.235f, 0.18f},
                                {0.92f, 0.138f, 0.265f}}};
  return animate_gait("Run", 22, feet, running_trunk, running_arm);
}

}  // namespace sinew::builtins
