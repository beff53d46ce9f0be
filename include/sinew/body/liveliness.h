#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sinew/body/humanoid_map.h"
#include "sinew/core/vector.h"

// What a character does by itself once its clips have posed it, as VRM 1.0 defines it. A `node` is
// a node of the model; in a packed character it is a joint.
namespace sinew {

enum class ColliderShape : uint8_t { kSphere, kCapsule, kPlane };

/// Points and directions are in the node's space. The radius does not scale with the node.
struct Collider {
  int node = kNone;
  ColliderShape shape = ColliderShape::kSphere;
  bool inside = false;  ///< Keeps springs within the sphere or capsule.
  Vec3 offset;
  Vec3 tail;  ///< A capsule's other end.
  Vec3 normal{0, 0, 1};
  float radius_m = 0;
  friend bool operator==(const Collider&, const Collider&) = default;
};

struct SpringSettings {
  float stiffness = 1;  ///< The pull towards the rest pose.
  float drag = 0.5f;    ///< The share of its speed that the tail loses in a step.
  float gravity = 0;
  Vec3 gravity_direction{0, -1, 0};  ///< In the world.
  float radius_m = 0;                ///< Of the ball at the tail that meets the colliders.
  friend bool operator==(const SpringSettings&, const SpringSettings&) = default;
};

/// How far beyond a joint with no tail its tail is taken to lie, in the joint's own units.
inline constexpr float kUnseenTailLength = 0.07f;

struct SpringJoint {
  int node = kNone;
  int tail = kNone;  ///< A node below it. With none, the bone that leads to the joint is carried on.
  SpringSettings settings;
  friend bool operator==(const SpringJoint&, const SpringJoint&) = default;
};

struct Spring {
  std::string name;
  std::vector<SpringJoint> joints;
  std::vector<int> colliders;  ///< Into `Liveliness::colliders`, in the order in which they act.
  int center = kNone;          ///< A node whose motion the spring does not feel.
  bool from_file = false;      ///< The model's source file holds it, so a writer need not add it.
  friend bool operator==(const Spring&, const Spring&) = default;
};

enum class ConstraintKind : uint8_t {
  kRoll,      ///< Takes the source's twist about `axis`.
  kAim,       ///< Points `axis` at the source.
  kRotation,  ///< Turns from its rest as the source does from its own.
};

struct Constraint {
  int node = kNone;
  int source = kNone;
  ConstraintKind kind = ConstraintKind::kRotation;
  Vec3 axis{1, 0, 0};  ///< Of unit length, in the node's space.
  float weight = 1;
  friend bool operator==(const Constraint&, const Constraint&) = default;
};

struct MorphBind {
  int node = kNone;  ///< Unused in a packed character, where `morph` counts over all meshes.
  int morph = 0;
  float weight = 1;
  friend bool operator==(const MorphBind&, const MorphBind&) = default;
};

enum class MaterialProperty : uint8_t {
  kColor,
  kEmissionColor,
  kShadeColor,
  kMatcapColor,
  kRimColor,
  kOutlineColor,
  kTextureTransform,  ///< Scale u, scale v, offset u, offset v.
};

struct MaterialBind {
  int material = kNone;
  MaterialProperty property = MaterialProperty::kColor;
  Vec4 base;    ///< With no expression.
  Vec4 target;  ///< With this one at full weight.
  friend bool operator==(const MaterialBind&, const MaterialBind&) = default;
};

/// What an expression does to a group of others, such as the blinks, while it shows.
enum class Override : uint8_t { kNothing, kBlock, kBlend };

struct Expression {
  std::string name;  ///< A VRM 1.0 preset, such as "happy" or "aa", or the model's own.
  bool binary = false;
  Override mouth = Override::kNothing;
  Override blink = Override::kNothing;
  Override look = Override::kNothing;
  std::vector<MorphBind> morphs;
  std::vector<MaterialBind> materials;
  friend bool operator==(const Expression&, const Expression&) = default;
};

/// A gaze of `input_deg` or more gives `output`: degrees of an eye, or the weight of an expression.
struct GazeRange {
  float input_deg = 90;
  float output = 10;
  friend bool operator==(const GazeRange&, const GazeRange&) = default;
};

/// How the eyes follow a gaze.
struct GazeRules {
  bool by_expression = false;  ///< Or else by the eye bones.
  Vec3 offset{0, 0.06f, 0};    ///< The point between the eyes, in the head's space.
  GazeRange inner, outer, down, up;
  friend bool operator==(const GazeRules&, const GazeRules&) = default;
};

struct Liveliness {
  std::vector<Collider> colliders;
  std::vector<Spring> springs;
  std::vector<Constraint> constraints;
  std::vector<Expression> expressions;
  std::optional<GazeRules> gaze;
  friend bool operator==(const Liveliness&, const Liveliness&) = default;
};

/// Calls `visit(int&)` with every node index that is not `kNone`, so that it can be renumbered.
template <typename Visit>
void for_each_node(Liveliness& liveliness, Visit visit) {
  const auto visit_all = [&](auto&... nodes) { ((nodes != kNone ? visit(nodes) : void()), ...); };
  for (Collider& collider : liveliness.colliders) visit_all(collider.node);
  for (Spring& spring : liveliness.springs) {
    visit_all(spring.center);
    for (SpringJoint& joint : spring.joints) visit_all(joint.node, joint.tail);
  }
  for (Constraint& constraint : liveliness.constraints) visit_all(constraint.node, constraint.source);
  for (Expression& expression : liveliness.expressions) {
    for (MorphBind& bind : expression.morphs) visit_all(bind.node);
  }
}

}  // namespace sinew
