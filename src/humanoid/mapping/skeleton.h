#pragma once

#include <span>
#include <vector>

#include "humanoid/mapping/evidence.h"

namespace sinew::mapping {

/// A tree of the eligible joints in one pose. Joints keep their node indices.
class Skeleton {
 public:
  /// `parents` has an entry for every node; those of joints that are not eligible are ignored.
  Skeleton(const Evidence& evidence, const Placement& pose, std::vector<int> parents);

  const Evidence& evidence() const { return *evidence_; }
  const Placement& pose() const { return *pose_; }
  const Joint& joint(int node) const { return evidence_->joints[node]; }
  const BoneName& name(int node) const { return joint(node).name; }
  Vec3 at(int node) const { return (*pose_)[node].translation; }
  float gap(int a, int b) const { return distance(at(a), at(b)); }

  /// Every joint, each followed by all that are below it.
  std::span<const int> order() const { return order_; }
  /// The joint, and then all that are below it.
  std::span<const int> subtree(int node) const { return order().subspan(links_[node].first, links_[node].size); }
  const std::vector<int>& parents() const { return parents_; }
  int parent(int node) const { return parents_[node]; }
  std::span<const int> children(int node) const { return links_[node].children; }
  int depth(int node) const { return links_[node].depth; }
  /// True for the node itself too.
  bool carries(int ancestor, int node) const;
  /// The lowest joint that carries both, or `kNone`.
  int fork_of(int a, int b) const;
  /// The joints strictly between the two, from the top down.
  std::vector<int> between(int ancestor, int node) const;

  /// The length of the longest chain below the joint.
  float reach(int node) const { return links_[node].reach; }
  /// The child that this chain goes through, or `kNone`.
  int main_child(int node) const { return links_[node].main_child; }
  /// The child that is named as an end point, and so is no joint of this tree, or `kNone`.
  int end_point(int node) const;
  /// Where the joint's bone seems to end: at its main child, its end point, or across its skin.
  Vec3 tip(int node) const;
  /// How the name and the skin speak for the joint as this bone.
  float fit(int node, Bone bone) const;

 private:
  struct Links {
    std::vector<int> children;
    int main_child = kNone;
    int depth = 0;
    size_t first = 0;
    size_t size = 1;
    float reach = 0;
  };

  const Evidence* evidence_;
  const Placement* pose_;
  std::vector<int> parents_;
  std::vector<Links> links_;
  std::vector<int> order_;
};

/// The joints as the file links them, each below its nearest eligible ancestor.
Skeleton skeleton_as_linked(const Evidence& evidence, const Placement& pose);

/// The same with loose parts, such as feet that hang from the root, linked to where they belong
/// in the body. Nothing if no part is loose.
std::optional<Skeleton> with_loose_parts_joined(const Skeleton& skeleton);

}  // namespace sinew::mapping
