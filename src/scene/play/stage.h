#pragma once

#include "pipeline/posing/pose_plan.h"
#include "scene/play/world.h"
#include "sinew/graph/poser.h"
#include "sinew/scene/scene.h"
#include "sinew/solvers/life.h"

namespace sinew::scenes {

/// An object's posing in the terms of its model, over `clip` or else the rest pose.
Result<posing::Plan> plan_posing(const Model& model, const Value& posing, const Clip* clip);

/// Poses the objects of a world. What it remembers, such as the swing of hair, is this screen's own.
class Stage {
 public:
  Result<ObjectView> view(const World& world, const std::string& id);
  /// Poses only the objects that hold this one.
  Affine world_from_object(const World& world, const std::string& id);
  /// Each object's place, state, phase and parameters.
  Value describe(const World& world);

 private:
  struct Puppet {
    std::shared_ptr<const Part> part;
    std::optional<GraphPoser> poser;
    std::optional<Life> life;
    std::optional<posing::Plan> plan;
    std::optional<LocalPose> pose;
    uint64_t tick = 0;
  };

  Result<Puppet*> puppet_for(const World& world, const std::string& id);

  std::map<std::string, Puppet> puppets_;
  int depth_ = 0;
};

}  // namespace sinew::scenes
