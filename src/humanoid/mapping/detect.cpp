#include "humanoid/mapping/detect.h"

#include <algorithm>

#include "humanoid/mapping/figure.h"

namespace sinew::mapping {
namespace {

// The best figure of one skeleton, with what speaks against it, if anything does.
struct Verdict {
  std::optional<Figure> figure;
  std::string objection;

  bool accepted() const { return figure && objection.empty(); }
};

// Once the best figure has proved to be an animal, only figures beside it or on its back are left.
Verdict judge_figures(const Skeleton& skeleton, bool take_any) {
  Verdict verdict;
  std::vector<int> animals;
  for (const Figure& figure : find_figures(skeleton, verdict.objection)) {
    const auto shares_limbs = [&](int limb) { return skeleton.carries(figure.base, limb); };
    if (std::ranges::any_of(animals, shares_limbs)) continue;
    std::string objection = take_any ? "" : objection_to(skeleton, figure);
    if (objection.empty()) return {.figure = figure};
    if (animals.empty()) verdict = {.figure = figure, .objection = std::move(objection)};
    for (const LimbPair* pair : {&figure.arms, &figure.legs}) {
      for (const Limb& limb : pair->limbs) animals.push_back(limb.end);
    }
  }
  return verdict;
}

float confidence_in(const Skeleton& skeleton, Bone bone, int node) {
  const float fit = name_fit(skeleton.name(node), bone);
  const bool guessed_finger = is_finger(bone) && !skeleton.name(node).finger;
  if (fit >= kNamedFit && !guessed_finger) return fit >= 2.5f ? 0.95f : 0.85f;
  if (fit < 0) return 0.4f;
  const bool moves_skin = skeleton.joint(node).vertices > 0;
  return (is_required(bone) ? 0.7f : 0.55f) + (moves_skin || fit > 0 ? 0.1f : 0);
}

Mapping mapping_of(const Asset& asset, const Skeleton& skeleton, Figure figure) {
  Mapping mapping;
  if (settle_sides(skeleton, figure)) {
    mapping.warnings.push_back({.file = asset.path,
                                .cause = "the bones named left are on the character's right, going by its feet, "
                                         "knees and thumbs, so the sides were exchanged",
                                .remedy = "If the names are right, set the bones with `sinew rig map`"});
  }
  mapping.map = map_figure(skeleton, figure);
  for (const Bone bone : kAllBones) {
    if (!mapping.map.has(bone)) continue;
    mapping.origins[bone] = MapOrigin::kDetected;
    mapping.confidence[bone] = confidence_in(skeleton, bone, mapping.map[bone]);
  }
  return mapping;
}

bool is_beyond_doubt(const Skeleton& skeleton, const Verdict& verdict) {
  if (!verdict.accepted() || named_limb_joints(skeleton, *verdict.figure) < 12) return false;
  // Limbs that move no skin may be a control rig's copy of the ones that do, and limbs that meet
  // only at a root on the floor have lost their links.
  const Figure& figure = *verdict.figure;
  const Trunk trunk(figure, skeleton.pose());
  return skeleton.joint(figure.legs.limbs[0].end).active && skeleton.joint(figure.arms.limbs[0].end).active &&
         figure.arms.fork != figure.base && distance(skeleton.at(figure.base), trunk.pelvis) < 0.5f * trunk.height;
}

}  // namespace

Error no_humanoid(const Asset& asset, const std::string& reason) {
  return {.code = ErrorCode::kMismatch,
          .file = asset.path,
          .cause = "this is no humanoid: " + reason,
          .remedy = "If it is one, name its bones with `sinew rig map FILE --set BONE=JOINT --save`"};
}

Result<Mapping> detect_humanoid(const Asset& asset, std::span<const MapFix> pins) {
  constexpr size_t kFewestJoints = 14;
  constexpr float kJoiningCost = 1.5f;
  if (asset.nodes.size() < kFewestJoints)
    return fail(no_humanoid(asset, "it has too few joints for a head and four limbs"));
  Evidence evidence = gather_evidence(asset);
  pin_joints(pins, evidence);

  std::string objection;
  for (const Placement& pose : evidence.poses) {
    const Skeleton linked = skeleton_as_linked(evidence, pose);
    const Verdict verdict = judge_figures(linked, !pins.empty());
    if (objection.empty()) objection = verdict.objection;
    const auto joined = is_beyond_doubt(linked, verdict) ? std::nullopt : with_loose_parts_joined(linked);
    const Verdict second = joined ? judge_figures(*joined, !pins.empty()) : Verdict{};
    const bool joining_helps =
        second.figure && (!verdict.figure || second.figure->score - kJoiningCost > verdict.figure->score);
    if (joining_helps && second.accepted()) return mapping_of(asset, *joined, *second.figure);
    if (verdict.accepted()) return mapping_of(asset, linked, *verdict.figure);
    if (joining_helps || (joined && !verdict.figure)) objection = second.objection;
    // A bind pose that shows a figure has the last word: a rearing horse is still a horse.
    if (evidence.skinned && (verdict.figure || second.figure)) break;
  }
  return fail(no_humanoid(asset, objection));
}

}  // namespace sinew::mapping
