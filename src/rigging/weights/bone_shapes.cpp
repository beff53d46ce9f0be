#include "rigging/weights/bone_shapes.h"

#include "humanoid/mapping/names.h"
#include "humanoid/poser.h"
#include "rigging/skeleton.h"

namespace sinew::rigging {
namespace {

using mapping::Duty;

// The bone that continues this one's line, among those that the model has.
std::optional<Bone> next_in_line(Bone bone, const HumanoidMap& map) {
  const Bone left = on_side(Side::kLeft, bone);
  if (bone == Bone::kHead || left == Bone::kLeftHand) return std::nullopt;
  // The first child in the list of bones is the one in line.
  const auto child = std::ranges::find_if(kAllBones, [&](Bone other) { return parent_of(other) == bone; });
  if (child == kAllBones.end()) return std::nullopt;
  return map.has(*child) ? std::optional(*child) : next_in_line(*child, map);
}

class Shaper {
 public:
  Shaper(const Asset& asset, std::span<const Affine> matrices, const Solid& body)
      : asset_(asset),
        tree_(asset.nodes),
        map_(map_of(asset)),
        parts_(carrying_bones(tree_, map_)),
        names_(mapping::read_names(asset.nodes)),
        is_bone_(bone_flags(asset)),
        matrices_(matrices),
        body_(body) {
    choose_deformers();
  }

  std::vector<BoneShape> shapes() const {
    std::vector<BoneShape> shapes;
    std::vector<int> shape_of(tree_.size(), kNone);
    for (const int node : tree_.order()) {
      if (!deforms_[node]) continue;
      const int above = marked_ancestor(asset_, node, deforms_);
      shape_of[node] = static_cast<int>(shapes.size());
      BoneShape shape{node, above == kNone ? kNone : shape_of[above], {}, parts_[node], is_mapped(node)};
      for (const Vec3 end : ends_of(node)) shape.segments.push_back({at(node), end});
      if (shape.parent != kNone && names_[node].duty == Duty::kTwist && !leads_to_mapped(node)) {
        share_line(shapes[shape.parent].segments.front(), shape);
      }
      shapes.push_back(std::move(shape));
    }
    return shapes;
  }

 private:
  Vec3 at(int node) const { return matrices_[node].translation; }
  bool is_mapped(int node) const { return parts_[node] && map_[*parts_[node]] == node; }
  bool leads_to_mapped(int node) const {
    return std::ranges::any_of(map_.nodes.values,
                               [&](int other) { return other != kNone && tree_.is_below(other, node); });
  }

  // A root that stands on the ground, or outside the body, moves the character and not its skin.
  bool is_ground_root(int node) const {
    if (marked_ancestor(asset_, node, deforms_) != kNone || tree_.children(node).empty()) return false;
    if (!body_.contains(at(node))) return true;
    const bool is_low = at(node).y < body_.middle_of(1, 3);
    return is_low && tree_.children(node).size() > 1;
  }

  bool is_helper(int node) const {
    const Duty duty = names_[node].duty;
    const int parent = tree_.parent(node);
    const bool is_leaf = tree_.children(node).empty();
    if (map_.count() > 0) {
      if (!parts_[node]) return !body_.contains(at(node)) || leads_to_mapped(node) || duty != Duty::kBone;
      if (leads_to_mapped(node)) return false;
      const bool is_last =
          !next_in_line(*parts_[node], map_) && is_mapped(parent) && tree_.children(parent).size() == 1;
      if (is_leaf && is_last && is_finger(*parts_[node])) return true;
    }
    if (duty == Duty::kControl || duty == Duty::kSocket || (duty == Duty::kEnd && is_leaf)) return true;
    return map_.count() == 0 && is_ground_root(node);
  }

  void choose_deformers() {
    std::vector<bool> offered = asset_.skins.empty() ? is_bone_ : std::vector<bool>(tree_.size());
    for (const Skin& skin : asset_.skins) {
      for (const int joint : skin.joints) offered[joint] = true;
    }
    deforms_.resize(tree_.size());
    for (const int node : tree_.order()) deforms_[node] = is_mapped(node) || (offered[node] && !is_helper(node));
    if (std::find(deforms_.begin(), deforms_.end(), true) == deforms_.end()) deforms_ = offered;
  }

  // The first deforming node on the way down from `node` to `goal`.
  int step_towards(int node, int goal) const {
    if (!tree_.is_below(goal, node)) return goal;
    int step = goal;
    for (int above = tree_.parent(goal); above != node; above = tree_.parent(above)) {
      if (deforms_[above] && distance(at(above), at(node)) > body_.cell / 4) step = above;
    }
    return step;
  }

  Vec3 ray_end(int node, Vec3 direction) const {
    const Vec3 unit = normalize(direction, kUp);
    return at(node) + unit * (0.8f * body_.depth_along(at(node), unit));
  }

  Vec3 free_end(int node) const {
    const Vec3 spine = map_.count() > 0 ? at(map_[Bone::kHead]) - at(map_[Bone::kHips]) : kUp;
    if (node == map_[Bone::kHead]) return ray_end(node, spine);
    const int parent = marked_ancestor(asset_, node, is_bone_);
    Vec3 direction = parent == kNone ? matrices_[node].y : at(node) - at(parent);
    if (is_mapped(node)) {
      const Bone bone = on_side(Side::kLeft, *parts_[node]);
      const Vec3 forward = cross(at(map_[Bone::kLeftUpperLeg]) - at(map_[Bone::kRightUpperLeg]), spine);
      if (bone == Bone::kLeftFoot || bone == Bone::kLeftToes || bone == Bone::kJaw) direction = forward;
      if (bone == Bone::kLeftEye || bone == Bone::kRightEye) return at(node);
    } else if (parts_[node] == Bone::kHead && parent == map_[Bone::kHead]) {
      return at(node);  // A bone of the face.
    }
    return ray_end(node, direction);
  }

  std::vector<Vec3> ends_of(int node) const {
    if (const std::optional<Bone> next = parts_[node] ? next_in_line(*parts_[node], map_) : std::nullopt) {
      if (is_mapped(node) || tree_.is_below(map_[*next], node)) return {at(step_towards(node, map_[*next]))};
    }
    std::vector<Vec3> ends;
    for (const int child : tree_.children(node)) {
      const bool is_tip =
          is_bone_[child] && names_[child].duty != Duty::kControl && names_[child].duty != Duty::kSocket;
      if ((deforms_[child] || is_tip) && node != map_[Bone::kHead] && at(child) != at(node)) ends.push_back(at(child));
    }
    std::ranges::stable_sort(ends, std::greater(), [&](Vec3 end) { return distance(end, at(node)); });
    if (ends.empty()) ends.push_back(free_end(node));
    return ends;
  }

  // A twist bone that lies on its parent takes the part of that line beside it.
  static void share_line(Segment& line, BoneShape& twist) {
    const Vec3 joint = twist.segments.front().from;
    const float share = line.share_at(joint);
    if (distance(line.nearest(joint), joint) > 0.1f * distance(line.from, line.to)) return;
    if (share > 0.25f) {
      const Vec3 cut = lerp(line.from, line.to, std::min(share, 0.6f));
      twist.segments = {{cut, std::exchange(line.to, cut)}};
    } else {
      const Vec3 cut = lerp(line.from, line.to, 0.4f);
      twist.segments = {{std::exchange(line.from, cut), cut}};
    }
  }

  const Asset& asset_;
  Hierarchy tree_;
  HumanoidMap map_;
  std::vector<std::optional<Bone>> parts_;
  std::vector<mapping::BoneName> names_;
  std::vector<bool> is_bone_;
  std::vector<bool> deforms_;
  std::span<const Affine> matrices_;
  const Solid& body_;
};

}  // namespace

std::vector<BoneShape> bone_shapes(const Asset& asset, std::span<const Affine> model_from_node, const Solid& body) {
  return Shaper(asset, model_from_node, body).shapes();
}

}  // namespace sinew::rigging
