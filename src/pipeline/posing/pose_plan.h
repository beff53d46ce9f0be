#pragma once

#include "sinew/pipeline/bake.h"
#include "sinew/pipeline/posing.h"

namespace sinew::posing {

/// A `PoseRequest` in the terms of one model and clip.
struct Plan {
  const Posable& model;
  Clip clip;  ///< With the expressions and gaze that were asked for.
  Posing posing;
  float last_key_s = 0;
  Warnings warnings;
};

/// The limb that ends in a bone such as "leftHand". The error is for an option.
Result<HumanLimb> limb_named(const Posable& model, std::string_view name);
Result<HandShape> shape_named(std::string_view name);
/// The model's own spelling of an expression's name.
Result<std::string> expression_named(const Posable& model, std::string_view name);
Status check_humanoid(const Posable& model);
Status check_has_gaze(const Posable& model);

/// Replaces the track of that name.
void set_expression(ExpressionTrack track, Clip& clip);

/// Adds the keys of a pose file.
Status read_pose_file(std::string_view text, const std::string& path, Plan& plan);

/// With a `ground`, the feet are placed on that model.
Result<BakedClip> bake_plan(const Plan& plan, BakeOptions options, const Asset* ground);

/// Bakes all that a request asks for. With no clip, the rest pose plays until the request's last key.
/// `ground` is the model that the request names, or null.
Result<BakedClip> bake_request(const Host& host, const Posable& model, const Clip* clip, const PoseRequest& request,
                               const Asset* ground, double fps);

}  // namespace sinew::posing
