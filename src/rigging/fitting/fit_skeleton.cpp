#include <fmt/format.h>

#include "rigging/fitting/figure.h"
#include "rigging/fitting/upright.h"
#include "rigging/skeleton.h"
#include "rigging/weights/skin_access.h"
#include "sinew/rigging/auto_rig.h"

namespace sinew::rigging {
namespace {

constexpr Vec3 kOtherSide{-1, 1, 1};

float sign_of(Side side) { return side == Side::kLeft ? 1 : -1; }

// Limbs can be found on many an animal, seen from some side. Gives what shows this to be one, if anything.
std::string flaw_as_biped(const Upright& upright, const Stance& stance, const PerBone<Vec3>& joints) {
  const Solid& body = upright.solid;
  const Bounds bounds = bounds_of_points(upright.surface.points);
  const Vec3 size = bounds.high - bounds.low;
  if (size.z > 0.95f) return "it is about as long from front to back as it is tall, or longer";
  if (size.x > 2) return "it is more than twice as wide as it is tall";

  float in_legs = 0;
  for (const Side side : kBothSides) {
    const Vec3 shin = lerp(joints[on_side(side, Bone::kLeftFoot)], joints[on_side(side, Bone::kLeftLowerLeg)], 0.5f);
    in_legs += level_section(body, shin, 0.12f, sign_of(side)).area / level_section(body, shin, 10).area;
  }
  if (upright.symmetry < 0.6f) return "its two sides are not alike";
  if (stance.crotch_y && (in_legs < 0.55f || joints[Bone::kLeftFoot].x > 0.22f)) return "it does not stand on two legs";
  const Vec3 head = joints[Bone::kHead];
  if (!body.contains(head) && !body.contains(head + kUp * 0.04f)) return "it has no head above its arms";
  return {};
}

// Places the joints of one upright figure, in its own space.
class SkeletonFitter {
 public:
  SkeletonFitter(const Upright& upright, const RigHints& hints)
      : upright_(upright), body_(upright.solid), wants_fingers_(hints.fingers) {
    const Affine body_from_model = inverse(upright.model_from_body);
    for (const Bone bone : kAllBones) {
      if (const auto& hint = hints.joints_model_m[bone]) {
        hints_[bone] = body_from_model.point(*hint);
      } else if (const auto& twin = hints.joints_model_m[mirror_of(bone)]) {
        hints_[bone] = body_from_model.point(*twin) * kOtherSide;
      }
    }
  }

  /// Gives why the figure is no biped, or nothing.
  std::string fit() {
    const std::array<std::optional<Arm>, 2> arms = find_arms();
    for (const Side side : kBothSides) {
      if (!place_arm(side, arms[static_cast<size_t>(side)])) return "no pair of arms stands out from its body";
    }
    const float shoulder_y = (joints_[Bone::kLeftUpperArm].y + joints_[Bone::kRightUpperArm].y) / 2;
    if (shoulder_y < 0.25f || shoulder_y > 0.95f) return "it has no head above its arms and legs below";
    Stance stance = find_stance(body_, shoulder_y);
    if (const auto& hip = hints_[Bone::kLeftUpperLeg]) stance.hip_y = std::clamp(hip->y, 0.1f, 0.9f);
    if (!stance.crotch_y && !hints_[Bone::kLeftUpperLeg]) {
      guesses_.emplace_back("its legs do not part, so they were placed by usual proportions");
    }
    for (const Side side : kBothSides) {
      const std::optional<Leg> leg = find_leg(body_, stance, sign_of(side));
      if (!leg) return "it does not stand on two legs";
      place_leg(side, *leg);
    }
    place_trunk(shoulder_y);
    return is_hinted() ? std::string() : flaw_as_biped(upright_, stance, joints_);
  }

  FittedSkeleton finish(const std::string& path) {
    if (is_symmetric_) even_out();
    if (wants_fingers_) place_fingers();
    const Affine& model_from_body = upright_.model_from_body;
    FittedSkeleton fitted{.up_model = normalize(model_from_body.y),
                          .facing_model = normalize(model_from_body.z),
                          .height_m = length(model_from_body.y)};
    for (const Bone bone : kAllBones) {
      if (hints_[bone]) place(bone, {});
      fitted.joints_model_m[bone] = model_from_body.point(joints_[bone]);
      if (tips_[bone]) fitted.tips_model_m[bone] = model_from_body.point(*tips_[bone]);
    }
    fitted.bones = bones_;
    for (std::string& guess : guesses_) {
      fitted.warnings.push_back(
          {path, "", std::move(guess), "Check them with `sinew preview --skeleton`, and give --joint"});
    }
    return fitted;
  }

 private:
  bool is_hinted() const { return hints_[Bone::kLeftUpperArm] && hints_[Bone::kLeftHand]; }

  Vec3 place(Bone bone, Vec3 found) {
    bones_[bone] = true;
    return joints_[bone] = hints_[bone].value_or(found);
  }

  // Where the sides differ, a prop or a third arm may have been taken for an arm. If one of the two
  // is also found in what both sides share, that is the body.
  std::array<std::optional<Arm>, 2> find_arms() {
    const std::array own{find_arm(body_, 1), find_arm(body_, -1)};
    const auto agree = [](const std::optional<Arm>& a, const std::optional<Arm>& b, Vec3 mirror) {
      return a && b && distance(a->tip, b->tip * mirror) < 0.08f;
    };
    if (agree(own[0], own[1], kOtherSide)) {
      is_symmetric_ = distance(own[0]->tip, own[1]->tip * kOtherSide) < 0.025f;
      return own;
    }
    Solid shared = symmetric_part(body_);
    const std::array both{find_arm(shared, 1), find_arm(shared, -1)};
    const bool lacks_one = !own[0] || !own[1];
    if (!lacks_one && !agree(own[0], both[0], {1, 1, 1}) && !agree(own[1], both[1], {1, 1, 1})) return own;
    body_ = std::move(shared);
    is_symmetric_ = true;
    return both;
  }

  bool place_arm(Side side, const std::optional<Arm>& found) {
    if (!found && !is_hinted()) return false;
    const Arm arm = found.value_or(Arm{});
    const Vec3 shoulder = place(on_side(side, Bone::kLeftUpperArm), arm.shoulder);
    const Vec3 wrist = place(on_side(side, Bone::kLeftHand), arm.wrist);
    const Vec3 bend = is_hinted() ? Vec3{} : arm.elbow - lerp(arm.shoulder, arm.wrist, 0.5f);
    place(on_side(side, Bone::kLeftLowerArm), lerp(shoulder, wrist, 0.5f) + bend);
    tips_[on_side(side, Bone::kLeftHand)] = is_hinted() ? lerp(shoulder, wrist, 1.33f) : arm.tip;
    return true;
  }

  void place_leg(Side side, const Leg& leg) {
    const Vec3 hip = place(on_side(side, Bone::kLeftUpperLeg), leg.hip);
    const Vec3 ankle = place(on_side(side, Bone::kLeftFoot), leg.ankle);
    place(on_side(side, Bone::kLeftLowerLeg), leg.knee + (hip - leg.hip + ankle - leg.ankle) / 2);
    const Vec3 slide = reject(ankle - leg.ankle, kUp);
    place(on_side(side, Bone::kLeftToes), leg.ball + slide);
    tips_[on_side(side, Bone::kLeftToes)] = leg.toe_tip + slide;
  }

  void place_trunk(float shoulder_y) {
    const Vec3 thighs = lerp(joints_[Bone::kLeftUpperLeg], joints_[Bone::kRightUpperLeg], 0.5f);
    const Vec3 arms = lerp(joints_[Bone::kLeftUpperArm], joints_[Bone::kRightUpperArm], 0.5f);
    const float width = distance(joints_[Bone::kLeftUpperArm], arms);
    // Halfway between the middle of the flesh and the line of the limbs, as a belly or a pack pulls the first away.
    const auto on_spine = [&](float y) {
      const float line_z =
          thighs.z + (arms.z - thighs.z) * std::clamp((y - thighs.y) / (arms.y - thighs.y), 0.0f, 1.0f);
      return Vec3{0, y, (line_z + level_section(body_, {0, y, line_z}, width).centre.z) / 2};
    };
    const float head_y = std::min(find_throat(body_, shoulder_y) + 0.02f, 0.97f);
    const Vec3 head = place(Bone::kHead, on_spine(head_y));
    const Vec3 neck = place(Bone::kNeck, on_spine(shoulder_y + 0.45f * (head.y - shoulder_y)));
    const Vec3 hips = place(Bone::kHips, on_spine(thighs.y + 0.05f * (shoulder_y - thighs.y)));
    for (const auto& [bone, share] :
         {std::pair{Bone::kSpine, 0.2f}, {Bone::kChest, 0.44f}, {Bone::kUpperChest, 0.7f}}) {
      place(bone, on_spine(hips.y + share * (neck.y - hips.y)));
    }
    tips_[Bone::kHead] = Vec3{0, 1, head.z};
    for (const Side side : kBothSides) {
      const Vec3 collar = on_spine((shoulder_y + neck.y) / 2);
      place(on_side(side, Bone::kLeftShoulder), lerp(collar, joints_[on_side(side, Bone::kLeftUpperArm)], 0.3f));
    }
  }

  // The grid makes small differences between the sides of a symmetric body.
  void even_out() {
    for (const Bone bone : kAllBones) {
      const Bone twin = mirror_of(bone);
      if (side_of(bone) != Side::kLeft || hints_[bone] || distance(joints_[bone], joints_[twin] * kOtherSide) > 0.04f)
        continue;
      joints_[bone] = lerp(joints_[bone], joints_[twin] * kOtherSide, 0.5f);
      joints_[twin] = joints_[bone] * kOtherSide;
    }
  }

  void place_fingers() {
    std::array<std::vector<Digit>, 2> hands;
    for (const Side side : kBothSides) {
      const Bone hand = on_side(side, Bone::kLeftHand);
      hands[static_cast<size_t>(side)] = find_fingers(upright_.surface, joints_[hand], *tips_[hand]);
    }
    if (is_symmetric_ && hands[0].size() != hands[1].size()) {
      const size_t poorer = hands[0].size() < hands[1].size() ? 0 : 1;
      hands[poorer] = hands[1 - poorer];
      for (Digit& digit : hands[poorer]) {
        for (Vec3& joint : digit.joints) joint = joint * kOtherSide;
      }
    }
    for (const Side side : kBothSides) {
      for (const Digit& digit : hands[static_cast<size_t>(side)]) {
        for (int segment = 0; segment < 3; ++segment)
          place(finger_bone(side, digit.finger, segment), digit.joints[segment]);
        tips_[finger_bone(side, digit.finger, 2)] = digit.joints[3];
        tips_[on_side(side, Bone::kLeftHand)].reset();
      }
    }
  }

  const Upright& upright_;
  Solid body_;
  bool wants_fingers_;
  bool is_symmetric_ = false;
  PerBone<std::optional<Vec3>> hints_;
  BoneSet bones_;
  PerBone<Vec3> joints_;
  PerBone<std::optional<Vec3>> tips_;
  std::vector<std::string> guesses_;
};

// Positive if the body faces +Z, by a hint that lies to one side or else by its feet. 0 if neither tells.
float facing_sign(const Upright& upright, const RigHints& hints) {
  constexpr float kLeastToeLead = 0.009f;
  if (hints.facing_model) return 1;
  for (const Bone bone : kAllBones) {
    if (!hints.joints_model_m[bone] || side_of(bone) == Side::kMiddle) continue;
    return inverse(upright.model_from_body).point(*hints.joints_model_m[bone]).x * sign_of(side_of(bone));
  }
  const float lead = toe_lead(upright.solid);
  return std::abs(lead) < kLeastToeLead ? 0 : lead;
}

Status check_hints(const Asset& asset, const RigHints& hints, const Bounds& bounds) {
  if (hints.facing_model && !std::isnormal(length(*hints.facing_model))) {
    return refuse(asset, "the facing has no direction", "Give one such as 0,0,1", ErrorCode::kInvalidArgument);
  }
  for (const Bone bone : kAllBones) {
    const std::optional<Vec3>& hint = hints.joints_model_m[bone];
    if (!hint) continue;
    SINEW_CHECK(check_near(asset, bounds, *hint, fmt::format("the hint for {}", name_of(bone))));
  }
  return {};
}

}  // namespace
}  // namespace sinew::rigging

namespace sinew {

Result<FittedSkeleton> fit_skeleton(const Asset& asset, const RigHints& hints) {
  using namespace rigging;
  SINEW_TRY(const WeldedMesh mesh, weld_nodes(asset, weightable_nodes(asset), bound_matrices(asset)));
  SINEW_CHECK(check_hints(asset, hints, bounds_of_points(mesh.surface.points)));
  std::string first_flaw;
  for (const Vec3 up : {kUp, kForward, -kForward}) {  // Some exporters leave Z up.
    for (Upright& upright : stand_up(mesh.surface, up, hints.facing_model)) {
      const float sign = facing_sign(upright, hints);
      if (sign < 0 || (sign == 0 && asset.format == FileFormat::kVrm0)) turn_round(upright);
      // A mesh is taken to lie on its back only if it has plain legs and feet. A bird in flight has not.
      if (up != kUp && (sign == 0 || find_stance(upright.solid, 0.7f).crotch_y.value_or(0) < 0.15f)) continue;
      SkeletonFitter fitter(upright, hints);
      const std::string flaw = fitter.fit();
      if (first_flaw.empty()) first_flaw = flaw;
      if (!flaw.empty()) continue;
      FittedSkeleton fitted = fitter.finish(asset.path);
      if (sign == 0) {
        fitted.warnings.push_back({asset.path, "",
                                   "its feet do not show which way it faces, so its front and back may be swapped",
                                   "If it walks backwards, give --facing"});
      }
      return fitted;
    }
  }
  return refuse(asset,
                "this is no biped in a T- or A-pose: " +
                    (first_flaw.empty() ? "it has no upright trunk on two legs" : first_flaw),
                "Stand it upright with its arms out and no floor, or place its upper arm and hand with --joint");
}

}  // namespace sinew
