#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sinew/asset/pose.h"
#include "sinew/preview/picture.h"

namespace sinew {

/// How a humanoid stands in its file.
struct Stance {
  HumanoidMap map;
  NodePose standing;
  Transform model_from_body;  ///< In body space it faces +Z and stands on y = 0.
};

/// A model made ready for drawing, with its textures decoded. It points into its asset.
struct Figure;

/// With no stance, the model keeps its own axes and stands on its lowest point. One with no mesh
/// becomes a stick figure. An image that cannot be decoded gives a warning and a plain colour.
std::shared_ptr<const Figure> make_figure(const Asset& asset, const std::optional<Stance>& stance, Warnings& warnings,
                                          const ParallelFor& parallel_for = serial_for);

/// A model at rest that is drawn with an actor, at its own size. The camera pays it no heed.
struct Prop {
  std::shared_ptr<const Figure> figure;
  int node = kNone;  ///< The actor's node that carries it. With none, it stands in body space.
};

/// A figure and what it does, in a panel of its own.
struct Actor {
  std::shared_ptr<const Figure> figure;
  const Clip* clip = nullptr;  ///< Null for the rest pose.
  std::string label;
  float floor_m = 0;       ///< The height of the floor in body space, where the clip has a floor of its own.
  int focus_node = kNone;  ///< Shown in close-up. `kNone` shows the whole figure.
  std::vector<Prop> props;
  /// Changes a material for one frame, as an expression does. May be empty.
  std::function<void(float time_s, int index, Material& material)> restyle;
};

struct Shot {
  int width = 360;  ///< Of one panel, in pixels.
  int height = 420;
  float yaw_deg = 35;    ///< Where the camera stands: 0 is in front of the figure, 90 on its left.
  float pitch_deg = 14;  ///< 90 looks straight down.
  float zoom = 1;
  bool skeleton = false;  ///< Draws the bones over the mesh.
  bool labels = true;
  std::vector<float> times_s{0};  ///< One for each frame.
};

/// Actors side by side, with cameras that keep them in view through all frames of a shot. All are
/// seen at one scale relative to their height. The actors' clips must outlive the film.
class Film {
 public:
  Film(std::vector<Actor> actors, Shot shot);

  /// May be called from several threads at once.
  Picture draw(size_t frame) const;

 private:
  struct Plan;
  std::shared_ptr<const Plan> plan_;
};

}  // namespace sinew
