#include "retarget/body_shape.h"

#include "humanoid/poser.h"
#include "retarget/volumes.h"

namespace sinew {
namespace {

bool is_trunk(Bone bone) { return bone <= Bone::kJaw || on_side(Side::kLeft, bone) == Bone::kLeftShoulder; }

// The bone whose volume holds what `bone` carries, if any does.
std::optional<Bone> volume_bone(Bone bone, const BoneSet& present) {
  const Bone left = on_side(Side::kLeft, bone);
  if (left == Bone::kLeftUpperLeg || left == Bone::kLeftHand) return bone;
  if (left == Bone::kLeftShoulder) return parent_among(bone, present);
  if (!is_trunk(bone)) return std::nullopt;
  return bone > Bone::kHead ? Bone::kHead : bone;
}

// `count` directions spread evenly over the sphere.
std::vector<Vec3> spread_directions(int count) {
  constexpr double kGoldenAngle = 2.399963229728653;
  std::vector<Vec3> directions{-kUp};
  for (int i = 0; i < count; ++i) {
    const double y = 1 - (2 * i + 1.0) / count;
    const double radius = std::sqrt(1 - y * y);
    directions.push_back(
        Vec3d{radius * strict::cos(i * kGoldenAngle), y, radius * strict::sin(i * kGoldenAngle)}.as<float>());
  }
  return directions;
}

struct Vertex {
  SkinPoint point;
  Vec3 tpose_m;
  bool is_worn = false;  // Of a rigid piece on a skinned body, such as a cape.
};

// Appends the vertices that reach furthest in some direction. Near ties go to the earlier vertex,
// so that rounding does not choose among the corners of a flat sole.
void add_outermost(std::span<const Vertex> vertices, std::span<const Vec3> directions, float rounding_m,
                   SkinPoints& points) {
  std::vector<bool> taken(vertices.size());
  for (const Vec3 direction : directions) {
    size_t best = 0;
    for (size_t i = 1; i < vertices.size(); ++i) {
      if (dot(vertices[i].tpose_m - vertices[best].tpose_m, direction) > rounding_m) best = i;
    }
    if (vertices.empty() || taken[best]) continue;
    taken[best] = true;
    points.push_back(vertices[best].point);
  }
}

// Reads the mesh in the T-pose, sorted by the bone that carries it.
class MeshSurvey {
 public:
  MeshSurvey(const Asset& asset, const HumanoidRig& rig)
      : asset_(asset),
        rig_(rig),
        hierarchy_(asset.nodes),
        carriers_(carrying_bones(hierarchy_, rig.map)),
        carries_(asset.nodes.size()),
        moves_skin_(asset.nodes.size()) {
    for (const int node : carrying_nodes(hierarchy_, rig.map)) carries_[node] = true;
    matrices_ = hierarchy_.to_model(rig.tpose);
    const Affine body_from_model = inverse(to_affine(rig.model_from_body));
    for (Affine& matrix : matrices_) matrix = body_from_model * matrix;
    for (const PosedPrimitive& part : pose_meshes(asset, matrices_)) read(part);
  }

  const std::vector<Vertex>& vertices(Bone bone) const { return vertices_[bone]; }
  const PerBone<std::vector<Vec3>>& surfaces() const { return surfaces_; }

  std::vector<TwistJoint> twist_joints() const {
    std::vector<TwistJoint> joints;
    for (const int node : hierarchy_.order()) {
      const std::optional<Bone> limb = carriers_[node];
      if (!limb || rig_.map[*limb] == node || !moves_skin_[node]) continue;
      const Bone left = on_side(Side::kLeft, *limb);
      if (left != Bone::kLeftUpperArm && left != Bone::kLeftLowerArm && left != Bone::kLeftUpperLeg &&
          left != Bone::kLeftLowerLeg)
        continue;
      const Vec3 start = rig_.skeleton.joints_m[*limb];
      const Vec3 span = rig_.skeleton.joints_m[static_cast<Bone>(static_cast<int>(*limb) + 1)] - start;
      const Vec3 offset = matrices_[node].translation - start;
      const float along = dot(offset, span) / dot(span, span);
      const bool on_line = distance(offset, span * along) < (carries_[node] ? 0.02f : 0.08f) * length(span);
      if (on_line && along > -0.05f && along < 1.05f) joints.push_back({node, *limb, std::clamp(along, 0.0f, 1.0f)});
    }
    return joints;
  }

 private:
  // Hair, tails and skirts hang from chains of their own, and give way or move by themselves.
  bool is_loose(int node) const {
    const int parent = hierarchy_.parent(node);
    return !carries_[node] && (parent == kNone || !carries_[parent] || !hierarchy_.children(node).empty());
  }

  SkinPoint skin_point(const PosedPrimitive& part, size_t vertex, Bone carrier) {
    const Primitive& primitive = *part.primitive;
    const int skin_index = asset_.nodes[part.node].skin;
    std::vector<SkinPull>& pulls = scratch_;
    pulls.clear();
    for (size_t i = vertex * primitive.influences; skin_index != kNone && i < (vertex + 1) * primitive.influences;
         ++i) {
      const Skin& skin = asset_.skins[skin_index];
      if (!(primitive.weights[i] > 0) || primitive.joints[i] >= skin.joints.size()) continue;
      const int node = skin.joints[primitive.joints[i]];
      moves_skin_[node] = true;
      const Bone bone = carriers_[node].value_or(Bone::kHips);
      const Vec3 place_m =
          matrices_[node].point(skin.inverse_binds[primitive.joints[i]].point(primitive.positions[vertex]));
      pulls.push_back({bone, primitive.weights[i], place_m - rig_.skeleton.joints_m[bone]});
    }
    if (pulls.empty()) pulls.push_back({carrier, 1, part.positions_model_m[vertex] - rig_.skeleton.joints_m[carrier]});
    std::ranges::sort(pulls, [](const SkinPull& a, const SkinPull& b) {
      return std::pair(a.weight, a.bone) > std::pair(b.weight, b.bone);
    });
    SkinPoint point;
    std::copy_n(pulls.begin(), std::min(pulls.size(), point.pulls.size()), point.pulls.begin());
    float total = 0;
    for (const SkinPull& pull : point.pulls) total += pull.weight;
    for (SkinPull& pull : point.pulls) pull.weight /= total;
    return point;
  }

  void read(const PosedPrimitive& part) {
    const BoneSet present = rig_.map.bones();
    const bool rigid = asset_.nodes[part.node].skin == kNone;
    std::vector<std::optional<Bone>> owners(part.positions_model_m.size());
    for (size_t v = 0; v < owners.size(); ++v) {
      const int node = strongest_node(asset_, part, v);
      const std::optional<Bone> bone = carriers_[node];
      if (!bone || !is_finite(part.positions_model_m[v])) continue;
      const bool of_arm = *bone >= Bone::kLeftShoulder && !is_trunk(*bone);
      const bool is_prop = of_arm && rigid && !asset_.skins.empty();
      if (is_prop || (is_loose(node) && !rigid && volume_bone(*bone, present))) continue;
      vertices_[*bone].push_back(
          {skin_point(part, v, *bone), part.positions_model_m[v], rigid && !asset_.skins.empty()});
      owners[v] = volume_bone(*bone, present);
    }
    const std::vector<uint32_t>& corners = part.primitive->triangles;
    for (size_t i = 0; i + 2 < corners.size(); i += 3) {
      for (size_t k = 0; k < 3; ++k) add_edge(part, owners, corners[i + k], corners[i + (k + 1) % 3]);
    }
  }

  // A coarse mesh has too few vertices to show its shape, so points are strewn along its edges.
  void add_edge(const PosedPrimitive& part, std::span<const std::optional<Bone>> owners, uint32_t from, uint32_t to) {
    const Vec3 start = part.positions_model_m[from];
    const Vec3 end = part.positions_model_m[to];
    if (!owners[from]) return;
    const int steps = owners[to] ? 1 + static_cast<int>(std::min(distance(start, end) / step_m_, 16.0f)) : 1;
    for (int i = 0; i < steps; ++i) {
      const Bone owner = 2 * i <= steps ? *owners[from] : *owners[to];
      surfaces_[owner].push_back(lerp(start, end, static_cast<float>(i) / static_cast<float>(steps)) -
                                 rig_.skeleton.joints_m[owner]);
    }
  }

  const Asset& asset_;
  const HumanoidRig& rig_;
  Hierarchy hierarchy_;
  std::vector<std::optional<Bone>> carriers_;
  std::vector<bool> carries_;
  std::vector<bool> moves_skin_;
  float step_m_ = 0.04f * rig_.skeleton.leg_m();
  std::vector<Affine> matrices_;
  std::vector<SkinPull> scratch_;
  PerBone<std::vector<Vertex>> vertices_;
  PerBone<std::vector<Vec3>> surfaces_;
};

SkinPoint rigid_point(Bone bone, Vec3 offset_m) { return {{SkinPull{bone, 1, offset_m}}}; }

// Skin that the shin pulls at too comes out lowest in poses where the firm part of the sole does not.
void add_sole(std::span<const Vertex> vertices, float rounding_m, SkinPoints& points) {
  std::array<std::vector<Vertex>, 4> by_firmness;
  for (const Vertex& vertex : vertices) {
    const float weight = vertex.point.pulls[0].weight;
    by_firmness[std::ranges::count_if(std::array{0.55f, 0.75f, 0.93f}, [&](float step) { return weight > step; })]
        .push_back(vertex);
  }
  for (const std::vector<Vertex>& group : by_firmness)
    add_outermost(group, spread_directions(&group == &by_firmness.back() ? 160 : 48), rounding_m, points);
}

void add_arm(const MeshSurvey& survey, const HumanoidSkeleton& skeleton, Side side, SkinPoints& points) {
  const float rounding_m = 1e-4f * skeleton.leg_m();
  const std::vector<Vec3> round{kUp, -kUp, kForward, -kForward};
  const Bone forearm = on_side(side, Bone::kLeftLowerArm);
  const Bone hand = on_side(side, Bone::kLeftHand);
  const float middle_m = std::abs(skeleton.joints_m[forearm].x + skeleton.joints_m[hand].x) / 2;
  std::array<std::vector<Vertex>, 2> halves;
  for (const Vertex& vertex : survey.vertices(forearm))
    halves[std::abs(vertex.tpose_m.x) > middle_m ? 1 : 0].push_back(vertex);
  for (const std::vector<Vertex>& half : halves) add_outermost(half, round, rounding_m, points);
  add_outermost(survey.vertices(hand), spread_directions(9), rounding_m, points);

  for (const Finger finger : kAllFingers) {
    for (int segment = 2; segment >= 0; --segment) {
      const std::vector<Vertex>& vertices = survey.vertices(finger_bone(side, finger, segment));
      add_outermost(vertices, std::array{side == Side::kLeft ? kLeft : -kLeft}, rounding_m, points);
      if (!vertices.empty()) break;
    }
  }
}

SkinPoints hand_points(const MeshSurvey& survey, const HumanoidSkeleton& skeleton, Side side) {
  const float rounding_m = 1e-4f * skeleton.leg_m();
  SkinPoints points;
  add_outermost(survey.vertices(on_side(side, Bone::kLeftHand)), spread_directions(32), rounding_m, points);
  const std::array sides{-kUp, kUp, side == Side::kLeft ? kLeft : -kLeft};
  for (const Bone bone : kAllBones) {
    if (is_finger(bone) && side_of(bone) == side) add_outermost(survey.vertices(bone), sides, rounding_m, points);
  }
  return points;
}

}  // namespace

BodyShape measure_body(const Asset& asset, const HumanoidRig& rig) {
  const HumanoidSkeleton& skeleton = rig.skeleton;
  const MeshSurvey survey(asset, rig);
  const float rounding_m = 1e-4f * skeleton.leg_m();

  const std::vector<Vec3> coarse = spread_directions(20);
  FittedVolumes fitted = fit_volumes(survey.surfaces(), skeleton);
  BodyShape shape{.volumes = std::move(fitted.volumes),
                  .volume_skins_m = std::move(fitted.skins_m),
                  .twist_joints = survey.twist_joints()};
  shape.has_mesh = !shape.volumes.empty();
  for (const Side side : kBothSides) {
    const auto i = static_cast<size_t>(side);
    for (const Bone bone : {Bone::kLeftFoot, Bone::kLeftToes})
      add_sole(survey.vertices(on_side(side, bone)), rounding_m, shape.soles[i]);
    if (shape.soles[i].empty())
      add_sole(survey.vertices(on_side(side, Bone::kLeftLowerLeg)), rounding_m, shape.soles[i]);
    if (shape.soles[i].empty()) shape.soles[i] = usual_sole(skeleton, side);
    add_arm(survey, skeleton, side, shape.arms[i]);
    shape.hands[i] = hand_points(survey, skeleton, side);
    if (shape.arms[i].empty()) shape.arms[i] = {rigid_point(on_side(side, Bone::kLeftHand), {})};
    shape.knees[i] = {rigid_point(on_side(side, Bone::kLeftLowerLeg), kForward * (0.06f * skeleton.leg_m()))};
  }
  for (const Bone bone : kAllBones) {
    if (bone > Bone::kHead) break;
    std::vector<Vertex> vertices = survey.vertices(bone);
    if (bone < Bone::kNeck) std::erase_if(vertices, [](const Vertex& vertex) { return vertex.is_worn; });
    add_outermost(vertices, coarse, rounding_m, bone < Bone::kNeck ? shape.trunk : shape.head);
  }
  return shape;
}

SkinPoints usual_sole(const HumanoidSkeleton& skeleton, Side side) {
  const Bone foot = on_side(side, Bone::kLeftFoot);
  const Bone toes = on_side(side, Bone::kLeftToes);
  const Vec3 ankle_m = skeleton.joints_m[foot];
  const Vec3 ball_m = skeleton.bones[toes] ? skeleton.joints_m[toes] - ankle_m : kForward * (0.15f * skeleton.leg_m());
  return {rigid_point(foot, {0, -ankle_m.y, -0.05f * skeleton.leg_m()}),
          rigid_point(foot, {ball_m.x, -ankle_m.y, ball_m.z})};
}

float lowest_m(const SkinPoints& points, const PerBone<Vec3>& joints_m, const HumanoidPose& pose) {
  float lowest = INFINITY;
  for (const SkinPoint& point : points) lowest = std::min(lowest, point.position_m(joints_m, pose).y);
  return lowest;
}

}  // namespace sinew
