#include "solvers/spring_plan.h"

#include "runtime/format.h"
#include "sinew/solvers/springs.h"
#include "solvers/tpose_axes.h"

namespace sinew::solvers {
namespace {

Status check_spring(PackedCharacter character, const Liveliness& liveliness, size_t index) {
  const Spring& spring = liveliness.springs[index];
  const auto wrong = [&](std::string cause) {
    return fail({.code = ErrorCode::kInvalidArgument,
                 .place = "spring " + (spring.name.empty() ? std::to_string(index) : '"' + spring.name + '"'),
                 .cause = std::move(cause),
                 .remedy = "Mend the spring, or remove it"});
  };
  const auto missing = [&](int joint) {
    return wrong("it names joint " + std::to_string(joint) + ", and the character has " +
                 std::to_string(character.joint_count()));
  };
  if (spring.center != kNone && !is_joint(character, spring.center)) return missing(spring.center);
  for (const SpringJoint& joint : spring.joints) {
    if (!is_joint(character, joint.node)) return missing(joint.node);
    if (joint.tail == kNone) continue;
    if (!is_joint(character, joint.tail)) return missing(joint.tail);
    if (is_below(character, joint.tail, joint.node)) continue;
    return wrong('"' + std::string(character.joint_name(joint.tail)) + "\" does not hang from \"" +
                 std::string(character.joint_name(joint.node)) + '"');
  }
  for (const int collider : spring.colliders) {
    if (collider < 0 || static_cast<size_t>(collider) >= liveliness.colliders.size()) {
      return wrong("it names collider " + std::to_string(collider) + ", which is not there");
    }
    if (!is_joint(character, liveliness.colliders[collider].node)) return missing(liveliness.colliders[collider].node);
  }
  return {};
}

Swing make_swing(PackedCharacter character, const SpringJoint& joint) {
  const Transform rest = character.rest(joint.node);
  Vec3 tail;
  for (int below = joint.tail; below > joint.node; below = character.parent(below)) {
    tail = to_affine(character.rest(below)).point(tail);
  }
  if (joint.tail == kNone) tail = inverse(rest.rotation) * normalize(rest.translation) * kUnseenTailLength;
  const SpringSettings& settings = joint.settings;
  return {.rest = quad::of(rest.rotation),
          .tail = quad::of(tail),
          .axis_in_parent = quad::of(rest.rotation * normalize(tail)),
          .fall_m = quad::of(settings.gravity_direction * (settings.gravity * kSpringStepS)),
          .length = length(tail),
          .kept_speed = 1 - unit_weight(settings.drag),
          .pull_m = settings.stiffness * kSpringStepS,
          .radius_m = settings.radius_m,
          .place = static_cast<uint32_t>(packed::place_of(joint.node))};
}

class SpringPlanner {
 public:
  SpringPlanner(PackedCharacter character, const Liveliness& liveliness)
      : character_(character), liveliness_(liveliness), joints_(character.joint_count()) {
    for (const Spring& spring : liveliness.springs) {
      for (const SpringJoint& joint : spring.joints) {
        Role& role = joints_[joint.node];
        if (role.spring == nullptr) role = {&spring, &joint};  // The first spring keeps a joint that two name.
        need(joint.node);
      }
      need(spring.center);
      for (const int collider : spring.colliders) need(liveliness.colliders[collider].node);
    }
  }

  SpringPlan plan() {
    plan_.links.emplace_back();
    placed_colliders_.resize(liveliness_.colliders.size());
    // Joints are breadth-first, so neighbours in the plan seldom wait for each other.
    for (size_t joint = 0; joint < joints_.size(); ++joint) {
      if (joints_[joint].is_needed && !is_swung(static_cast<int>(joint))) add(static_cast<int>(joint));
    }
    // A collider on a spring moves before the springs that meet it.
    for (const Collider& collider : liveliness_.colliders) {
      if (is_joint(character_, collider.node) && joints_[collider.node].is_needed) add(collider.node);
    }
    for (size_t joint = 0; joint < joints_.size(); ++joint) {
      if (joints_[joint].is_needed) add(static_cast<int>(joint));
    }
    for (const SpringLink& link : plan_.links) {
      if (link.swing != kNone) connect(*joints_[link.joint].spring, link.joint, plan_.swings[link.swing]);
    }
    return std::move(plan_);
  }

 private:
  struct Role {
    const Spring* spring = nullptr;
    const SpringJoint* joint = nullptr;
    bool is_needed = false;
    uint32_t link = 0;
  };

  void need(int joint) {
    for (; joint != kNone; joint = character_.parent(joint)) joints_[joint].is_needed = true;
  }

  bool is_swung(int joint) const {
    while (joint != kNone && joints_[joint].spring == nullptr) joint = character_.parent(joint);
    return joint != kNone;
  }

  uint32_t add(int joint) {
    if (joint == kNone) return 0;
    Role& role = joints_[joint];
    if (role.link != 0) return role.link;
    SpringLink link{.joint = joint,
                    .parent = add(character_.parent(joint)),
                    .place = static_cast<uint32_t>(packed::place_of(joint))};
    if (role.spring != nullptr) {
      link.swing = static_cast<int>(plan_.swings.size());
      plan_.swings.push_back(make_swing(character_, *role.joint));
    }
    for (size_t i = 0; i < liveliness_.colliders.size(); ++i) {
      if (liveliness_.colliders[i].node != joint) continue;
      placed_colliders_[i] = static_cast<uint32_t>(plan_.colliders.size());
      plan_.colliders.push_back(liveliness_.colliders[i]);
    }
    link.colliders_end = static_cast<uint32_t>(plan_.colliders.size());
    role.link = static_cast<uint32_t>(plan_.links.size());
    plan_.links.push_back(link);
    return role.link;
  }

  void connect(const Spring& spring, int joint, Swing& swing) {
    // A spring may be its own centre, whose place is then that of its parent.
    const int center = spring.center == joint ? character_.parent(joint) : spring.center;
    if (spring.center != kNone) swing.center = center == kNone ? 0 : static_cast<int>(joints_[center].link);
    swing.first_hit = static_cast<uint32_t>(plan_.hits.size());
    swing.hit_count = static_cast<uint32_t>(spring.colliders.size());
    for (const int collider : spring.colliders) plan_.hits.push_back(placed_colliders_[collider]);
  }

  PackedCharacter character_;
  const Liveliness& liveliness_;
  std::vector<Role> joints_;
  std::vector<uint32_t> placed_colliders_;
  SpringPlan plan_;
};

}  // namespace

Result<SpringPlan> plan_springs(PackedCharacter character, const Liveliness& liveliness) {
  for (size_t spring = 0; spring < liveliness.springs.size(); ++spring) {
    SINEW_CHECK(check_spring(character, liveliness, spring));
  }
  return SpringPlanner(character, liveliness).plan();
}

}  // namespace sinew::solvers
