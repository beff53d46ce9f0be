#pragma once

#include "pipeline/posing/pose_plan.h"
#include "scene/play/held_pose.h"
#include "scene/play/world.h"
#include "sinew/graph/poser.h"
#include "sinew/scene/scene.h"
#include "sinew/solvers/life.h"

namespace sinew::scenes {

/// An object's posing in the terms of its model, over `clip` or else the rest pose.
Result<posing::Plan> plan_posing(const Model& model, const Value& posing, const Clip* clip);
/// The same into `plan`, which is left empty for no keys, and for a posing that the model has outgrown.
void plan_if_possible(const Model& model, const Value& keys, const Clip* clip, std::optional<posing::Plan>& plan);

/// How an object looks on this screen.
struct Shown : ObjectView {
  std::shared_ptr<const Model> model;  ///< Null where `pose` is.
  std::shared_ptr<const Clip> clip;    ///< The one that is held or plays alone, if any.
  float time_s = 0;                    ///< What the keys of its posing go by.
};

/// A posing at a moment, with its share of the pose.
struct Overlay {
  const posing::Plan* plan = nullptr;  ///< Null leaves that share as it is.
  float time_s = 0;
  float weight = 1;
};

/// Poses the objects of a world. What it remembers, such as the swing of hair, is this screen's own.
class Stage {
 public:
  Result<Shown> view(const World& world, const std::string& id);
  /// Poses only the objects that hold this one.
  Affine world_from_object(const World& world, const std::string& id);
  /// Each object's place, state, phase and parameters.
  Value describe(const World& world);

  /// By object. Each stands in for what its object plays, for as long as it has that object's model.
  std::map<std::string, HeldPose> held;

 private:
  struct Puppet {
    std::shared_ptr<const Part> part;
    std::optional<GraphPoser> poser;
    std::optional<Life> life;
    std::optional<posing::Plan> plan;
    std::map<int, std::optional<posing::Plan>> clip_plans;  ///< By clip of the graph, for those with a posing.
    std::optional<LocalPose> pose;
    uint64_t tick = 0;
  };

  Result<Puppet*> puppet_for(const World& world, const std::string& id);
  static void make_plans(Puppet& puppet);
  static std::vector<Overlay> overlays_of(const Puppet& puppet, float time_s);

  std::map<std::string, Puppet> puppets_;
  int depth_ = 0;
};

}  // namespace sinew::scenes
