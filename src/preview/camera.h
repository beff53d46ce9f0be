#pragma once

#include "sinew/asset/pose.h"

namespace sinew::preview {

/// Which way a camera is turned, in body space.
struct ViewAxes {
  Vec3 right, up, back;

  static ViewAxes from_angles(float yaw_deg, float pitch_deg) {
    const Quat turn = axis_angle(kUp, radians(yaw_deg)) * axis_angle(kLeft, radians(-pitch_deg));
    return {turn * kLeft, turn * kUp, turn * kForward};
  }

  Vec3 to_view(Vec3 v) const { return {dot(v, right), dot(v, up), dot(v, back)}; }
  Vec3 from_view(Vec3 v) const { return right * v.x + up * v.y + back * v.z; }
};

struct Camera {
  ViewAxes axes;
  Vec3 target_m;
  float distance_m = 1;
  int width = 0;
  int height = 0;

  /// A long lens, 24 degrees over the longer side, which keeps proportions true.
  float focal_px() const { return 2.35f * static_cast<float>(std::max(width, height)); }
  Vec3 eye_m() const { return target_m + axes.back * distance_m; }
  /// Half the longer side of what is seen at the target.
  float view_radius_m() const { return distance_m * static_cast<float>(std::max(width, height)) / 2 / focal_px(); }

  /// (x * depth, y * depth, depth), with x and y in pixels from the top left corner.
  Vec3 project(Vec3 point_m) const {
    const Vec3 view = axes.to_view(point_m - target_m);
    const float depth = distance_m - view.z;
    return {static_cast<float>(width) / 2 * depth + view.x * focal_px(),
            static_cast<float>(height) / 2 * depth - view.y * focal_px(), depth};
  }

  /// The step from the eye, through a place in the picture, to a depth of 1.
  Vec3 ray(float x_px, float y_px) const {
    const float scale = 1 / focal_px();
    return axes.from_view(
        {(x_px - static_cast<float>(width) / 2) * scale, (static_cast<float>(height) / 2 - y_px) * scale, -1});
  }
};

}  // namespace sinew::preview
