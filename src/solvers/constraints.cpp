// The formulas are those of VRMC_node_constraint 1.0.
#include "sinew/solvers/constraints.h"

#include "solvers/tpose_axes.h"

namespace sinew {
namespace {

class ConstraintSorter {
 public:
  ConstraintSorter(PackedCharacter character, std::span<const Constraint> constraints)
      : character_(character), waiting_(character.joint_count()) {
    for (const Constraint& constraint : constraints) waiting_[constraint.node] = &constraint;
  }

  // Adds the joint's constraint, if it has one, after all that it reads.
  Status add(int joint) {
    const Constraint* constraint = waiting_[joint];
    if (constraint == nullptr) return {};
    if (std::ranges::find(path_, joint) != path_.end()) return fail(cycle_through(joint));
    path_.push_back(joint);
    if (constraint->kind == ConstraintKind::kAim) {
      for (const int end : {joint, constraint->source}) {
        for (int above = character_.parent(end); above != kNone; above = character_.parent(above)) {
          SINEW_CHECK(add(above));
        }
      }
    } else {
      SINEW_CHECK(add(constraint->source));
    }
    path_.pop_back();
    waiting_[joint] = nullptr;
    ordered.push_back(*constraint);
    return {};
  }

  std::vector<Constraint> ordered;

 private:
  Error cycle_through(int joint) const {
    const auto label = [&](int of) {
      const std::string name(character_.joint_name(of));
      return name.empty() ? "#" + std::to_string(character_.source_node(of)) : '"' + name + '"';
    };
    std::string names;
    for (auto step = std::ranges::find(path_, joint); step != path_.end(); ++step) {
      names += label(*step) + (names.empty() ? " follows " : ", which follows ");
    }
    return {.code = ErrorCode::kMalformedFile,
            .cause = "the constraints form a cycle: " + names + label(joint),
            .remedy = "Remove one of them"};
  }

  PackedCharacter character_;
  std::vector<const Constraint*> waiting_;
  std::vector<int> path_;
};

Quat constrained_rotation(const Constraint& constraint, const LocalPose& pose, Quat rest) {
  const PackedCharacter character = pose.character();
  const Quat source = pose.rotation(constraint.source);
  const Quat source_rest = character.rest(constraint.source).rotation;
  if (constraint.kind == ConstraintKind::kRotation) return rest * inverse(source_rest) * source;
  if (constraint.kind == ConstraintKind::kRoll) {
    return rest * twist_about(inverse(rest) * source * inverse(source_rest) * rest, constraint.axis);
  }
  const Affine parent_from_model = inverse(model_from_joint(pose, character.parent(constraint.node)));
  const Vec3 goal = parent_from_model.point(model_from_joint(pose, constraint.source).translation);
  const Transform local = pose.transform(constraint.node);
  return shortest_arc(rest * (local.scale * constraint.axis), goal - local.translation) * rest;
}

}  // namespace

Result<Constraints> Constraints::make(PackedCharacter character, std::span<const Constraint> constraints) {
  for (size_t i = 0; i < constraints.size(); ++i) {
    if (solvers::is_joint(character, constraints[i].node) && solvers::is_joint(character, constraints[i].source))
      continue;
    return fail({.code = ErrorCode::kInvalidArgument,
                 .place = "constraint " + std::to_string(i),
                 .cause = "it names a joint that the character does not have",
                 .remedy = "Mend the constraint, or remove it"});
  }
  ConstraintSorter sorter(character, constraints);
  for (const Constraint& constraint : constraints) SINEW_CHECK(sorter.add(constraint.node));
  return Constraints(character, std::move(sorter.ordered));
}

void Constraints::apply(LocalPose& pose) const noexcept {
  if (&pose.character().header() != &character_.header()) return;
  for (const Constraint& constraint : ordered_) {
    const Quat rest = character_.rest(constraint.node).rotation;
    const Quat rotation =
        slerp(rest, constrained_rotation(constraint, pose, rest), solvers::unit_weight(constraint.weight));
    pose.set_rotation(constraint.node, is_finite(rotation) ? rotation : rest);
  }
}

}  // namespace sinew
