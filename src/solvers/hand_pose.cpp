#include "sinew/solvers/hand_pose.h"

#include "sinew/solvers/ik.h"
#include "solvers/tpose_axes.h"

// Shapes are worked out for the left hand of a T-pose: fingers along +X, the palm down, and the
// thumb towards +Z. The right hand is its mirror image.
namespace sinew {
namespace {

constexpr std::array<std::string_view, kAllHandShapes.size()> kHandShapeNames{
    "open", "relaxed", "fist", "grip", "trigger", "point", "pinch", "thumbs-up"};

constexpr std::array<HandPose, kAllHandShapes.size()> kHandShapes{{
    {.curls = {0, 0, 0, 0, 0}, .spread = 0.4f},
    {.curls = {0.25f, 0.16f, 0.22f, 0.27f, 0.32f}, .spread = 0.2f},
    {.curls = {1, 1, 1, 1, 1}},
    {.curls = {0.7f, 0.6f, 0.64f, 0.67f, 0.7f}},
    {.curls = {0.7f, 0.3f, 0.72f, 0.75f, 0.78f}},
    {.curls = {1, 0, 1, 1, 1}},
    {.curls = {0.5f, 0.5f, 0.22f, 0.16f, 0.12f}, .spread = 0.3f, .pinch = 1},
    {.curls = {0, 1, 1, 1, 1}, .spread = 1},
}};

// The joints of one finger, from the hand outwards.
struct FingerBones {
  std::array<Bone, 3> bones{};
  size_t count = 0;
};

FingerBones mapped_bones(PackedCharacter character, Side side, Finger finger) {
  FingerBones chain;
  for (int segment = 0; segment < 3; ++segment) {
    const Bone bone = finger_bone(side, finger, segment);
    if (character.joint_of(bone) != kNone) chain.bones[chain.count++] = bone;
  }
  return chain;
}

// The chain that follows this finger's curl.
FingerBones bones_following(PackedCharacter character, Side side, Finger finger) {
  const auto has = [&](Finger other) { return mapped_bones(character, side, other).count > 0; };
  constexpr std::array kOuter{Finger::kMiddle, Finger::kRing, Finger::kLittle};
  const auto outer_count = std::ranges::count_if(kOuter, has);
  if (finger == Finger::kThumb || outer_count > 1) return mapped_bones(character, side, finger);
  const Finger shared = outer_count == 1 ? *std::ranges::find_if(kOuter, has) : Finger::kIndex;
  if (finger == Finger::kMiddle) return mapped_bones(character, side, shared);
  return finger == shared ? FingerBones{} : mapped_bones(character, side, finger);
}

// Each segment's turn relative to the one before.
using FingerTurns = std::array<Quat, 3>;

FingerTurns finger_turns(Finger finger, size_t count, float curl, float spread) {
  // With fewer joints, each has to bend further to close the hand.
  constexpr std::array<std::array<float, 3>, 3> kFullCurlDeg{{{125, 0, 0}, {88, 112, 0}, {85, 100, 62}}};
  constexpr std::array<float, 5> kFullSpreadDeg{0, -14, -2, 10, 24};
  FingerTurns turns;
  for (size_t i = 0; i < count; ++i) turns[i] = axis_angle(-kForward, radians(kFullCurlDeg[count - 1][i]) * curl);
  const float apart = (spread > 0 ? spread : spread / 4) * (1 - curl);
  turns[0] = axis_angle(kUp, radians(kFullSpreadDeg[static_cast<size_t>(finger)]) * apart) * turns[0];
  return turns;
}

// A thumb has no one hinge, so each segment is aimed: out from the hand, or across the curled fingers.
FingerTurns thumb_turns(size_t count, float curl, float spread) {
  constexpr Vec3 kStraight{1, 0, 1};
  constexpr Vec3 kTucked{1, -0.15f, 0.35f};
  constexpr std::array<Vec3, 3> kOut{{{0.62f, -0.1f, 0.78f}, {0.2f, -0.05f, 1}, {-0.05f, 0, 1}}};
  constexpr std::array<Vec3, 3> kClosed{{{0.72f, -0.52f, 0.46f}, {0.72f, -0.62f, -0.2f}, {0.3f, -0.2f, -0.93f}}};
  constexpr float kRollDeg = 35;  // Brings the pad round to face the fingers.
  FingerTurns turns;
  Quat before;
  Vec3 last = normalize(kStraight);
  for (size_t i = 0; i < count; ++i) {
    // Two segments stand for the first and the last, and one for the middle.
    const size_t segment = count == 3 ? i : (count == 2 ? 2 * i : 1);
    const Vec3 open = lerp(normalize(kStraight), normalize(spread > 0 ? kOut[segment] : kTucked), std::abs(spread));
    const Vec3 aim = normalize(lerp(normalize(open), normalize(kClosed[segment]), curl));
    Quat total = shortest_arc(last, aim) * before;
    if (i == 0) total = axis_angle(aim, radians(kRollDeg) * curl) * total;
    turns[i] = inverse(before) * total;
    before = total;
    last = aim;
  }
  return turns;
}

Vec3 on_hand(Side side, Vec3 left) { return side == Side::kLeft ? left : Vec3{-left.x, left.y, left.z}; }

// Rigs seldom have a joint at the fingertip, so it is judged from the segment before.
Vec3 tip_offset_of(PackedCharacter character, Side side, const FingerBones& chain, Vec3 straight) {
  const Bone last = chain.bones[chain.count - 1];
  const Bone before = chain.count > 1 ? chain.bones[chain.count - 2] : on_side(side, Bone::kLeftHand);
  const float before_m =
      distance(solvers::tpose_position_m(character, last), solvers::tpose_position_m(character, before));
  return solvers::joint_from_body(character, last).vector(on_hand(side, normalize(straight)) * (0.85f * before_m));
}

void pinch(Side side, float amount, LocalPose& pose) {
  const PackedCharacter character = pose.character();
  const FingerBones thumb = bones_following(character, side, Finger::kThumb);
  FingerBones finger = bones_following(character, side, Finger::kIndex);
  if (finger.count == 0) finger = bones_following(character, side, Finger::kMiddle);
  if (thumb.count == 0 || finger.count == 0) return;
  const auto chain_of = [&](const FingerBones& bones, Vec3 straight) {
    return Chain{.root = character.joint_of(bones.bones[0]),
                 .tip = character.joint_of(bones.bones[bones.count - 1]),
                 .tip_offset = tip_offset_of(character, side, bones, straight)};
  };
  const auto tip_of = [&](const Chain& chain) { return model_from_joint(pose, chain.tip).point(chain.tip_offset); };
  const Chain of_thumb = chain_of(thumb, {1, 0, 1});
  const Chain of_finger = chain_of(finger, kLeft);
  // The pads meet, which leaves the thickness of a finger between the bones.
  const float pad_m = 0.4f * length(model_from_joint(pose, of_finger.tip).vector(of_finger.tip_offset));
  const Vec3 apart_m = normalize(model_from_joint(pose, of_thumb.root).translation - tip_of(of_finger)) * pad_m;
  // Each goes half of the way, and then the rest.
  const Vec3 middle_m = lerp(tip_of(of_thumb), tip_of(of_finger), 0.5f);
  apply_chain_ik(of_thumb, {middle_m + apart_m, amount}, pose);
  apply_chain_ik(of_finger, {tip_of(of_thumb) - apart_m, amount}, pose);
  apply_chain_ik(of_thumb, {tip_of(of_finger) + apart_m, amount * amount}, pose);
}

}  // namespace

HandPose hand_pose_of(HandShape shape) noexcept { return kHandShapes[static_cast<size_t>(shape)]; }

std::string_view name_of(HandShape shape) noexcept { return kHandShapeNames[static_cast<size_t>(shape)]; }

std::optional<HandShape> hand_shape_named(std::string_view name) noexcept {
  const auto found = std::ranges::find(kHandShapeNames, name);
  if (found == kHandShapeNames.end()) return std::nullopt;
  return kAllHandShapes[found - kHandShapeNames.begin()];
}

std::string_view name_of(Finger finger) noexcept {
  constexpr std::array<std::string_view, kAllFingers.size()> kNames{"thumb", "index", "middle", "ring", "little"};
  return kNames[static_cast<size_t>(finger)];
}

bool has_finger(PackedCharacter character, Side side, Finger finger) noexcept {
  return side != Side::kMiddle && bones_following(character, side, finger).count > 0;
}

void apply_hand_pose(Side side, const HandPose& hand, LocalPose& pose) noexcept {
  const PackedCharacter character = pose.character();
  const float weight = solvers::unit_weight(hand.weight);
  if (weight == 0 || side == Side::kMiddle || character.joint_of(on_side(side, Bone::kLeftHand)) == kNone) return;
  const float spread = solvers::unit_weight(hand.spread) - solvers::unit_weight(-hand.spread);
  std::array<std::pair<int, Quat>, 3 * kAllFingers.size()> posed_before;
  size_t posed_count = 0;
  for (const Finger finger : kAllFingers) {
    const FingerBones chain = bones_following(character, side, finger);
    if (chain.count == 0) continue;
    const float curl = solvers::unit_weight(hand.curl(finger));
    const FingerTurns turns = finger == Finger::kThumb ? thumb_turns(chain.count, curl, spread)
                                                       : finger_turns(finger, chain.count, curl, spread);
    for (size_t i = 0; i < chain.count; ++i) {
      const Bone bone = chain.bones[i];
      const int joint = character.joint_of(bone);
      const Quat turn = side == Side::kLeft ? turns[i] : Quat{turns[i].x, -turns[i].y, -turns[i].z, turns[i].w};

      posed_before[posed_count++] = {joint, pose.rotation(joint)};
      pose.set_rotation(joint, solvers::turn_on_tpose(character, bone, turn));
    }
  }
  if (hand.pinch > 0) pinch(side, hand.pinch, pose);
  for (const auto& [joint, before] : std::span(posed_before).first(weight < 1 ? posed_count : 0)) {
    pose.set_rotation(joint, slerp(before, pose.rotation(joint), weight));
  }
}

}  // namespace sinew
