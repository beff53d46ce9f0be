#include "scene/commands/elbow_room.h"

#include "sinew/asset/pose.h"

namespace sinew::scenes {
namespace {

constexpr Bounds kBoxOfNothingM{{-0.25f, 0, -0.25f}, {0.25f, 0.5f, 0.25f}};
constexpr float kGapShare = 0.1f;   // Of the longest side.
constexpr float kFarthestM = 1e6f;  // The schema's limit.

// In the space of an object, where a character faces +Z and stands on y = 0.
Bounds box_of_model(const Model& model) {
  std::vector<Affine> object_from_node = rest_matrices(model.asset);
  if (const std::optional<HumanoidRig>& rig = model.performer->rig()) {
    for (Affine& matrix : object_from_node) matrix = inverse(to_affine(rig->model_from_body)) * matrix;
  }
  const std::optional<Bounds> box = bounds_of(pose_meshes(model.asset, object_from_node));
  return box && is_finite(box->high - box->low) && box->high != box->low ? *box : kBoxOfNothingM;
}

Bounds placed_box(const Bounds& box, const Value& object) {
  const Affine placing =
      to_affine(Transform{to_vec3(member(object, "position")), to_rotation(member(object, "rotation")),
                          to_vec3(member(object, "scale"), {1, 1, 1})});
  const Vec3 half = (box.high - box.low) * 0.5f;
  const auto unsigned_of = [](Vec3 v) { return Vec3{std::abs(v.x), std::abs(v.y), std::abs(v.z)}; };
  const auto& [x, y, z, origin] = placing;
  const Vec3 reach = unsigned_of(x) * half.x + unsigned_of(y) * half.y + unsigned_of(z) * half.z;
  const Vec3 middle = placing.point(box.low + half);
  return {middle - reach, middle + reach};
}

/// The boxes of objects, in the space of their socket or else the world's. It measures each model once.
class Surveyor {
 public:
  explicit Surveyor(Cast& cast) : cast_(cast) {}

  Bounds box_of(const Value& object) {
    const std::shared_ptr<const Model> model = cast_.model_of(object).value_or(nullptr);
    const auto [known, is_new] = boxes_.emplace(model, kBoxOfNothingM);
    if (is_new && model) known->second = box_of_model(*model);
    return placed_box(known->second, object);
  }

 private:
  Cast& cast_;
  std::map<std::shared_ptr<const Model>, Bounds> boxes_;
};

bool surrounds_from_above(const Bounds& outer, const Bounds& inner) {
  return outer.low.x <= inner.low.x && outer.high.x >= inner.high.x && outer.low.z <= inner.low.z &&
         outer.high.z >= inner.high.z;
}

bool shares_lane(const Bounds& a, const Bounds& b, float gap_m) {
  return a.low.y < b.high.y + gap_m && b.low.y < a.high.y + gap_m && a.low.z < b.high.z + gap_m &&
         b.low.z < a.high.z + gap_m;
}

}  // namespace

Vec3 position_beside(Edit& edit, const Value& original, const Value& copy) {
  Surveyor surveyor(edit.cast);
  const Bounds first = surveyor.box_of(original);
  const Bounds box = surveyor.box_of(copy);
  const Vec3 size_m = box.high - box.low;
  const float gap_m = kGapShare * std::max({size_m.x, size_m.y, size_m.z});

  std::vector<Bounds> in_lane;
  for (const Value& object : edit.document.at({"objects"})) {
    if (member(object, "socket") != member(original, "socket")) continue;
    const Bounds other = surveyor.box_of(object);
    if (shares_lane(other, box, gap_m) && !surrounds_from_above(other, first)) in_lane.push_back(other);
  }
  std::ranges::sort(in_lane, {}, [](const Bounds& other) { return other.low.x; });
  float left_m = first.high.x + gap_m;
  for (const Bounds& other : in_lane) {
    if (other.low.x < left_m + size_m.x + gap_m) left_m = std::max(left_m, other.high.x + gap_m);
  }

  Vec3 position = to_vec3(member(copy, "position"));
  position.x = std::min(kFarthestM, std::ceil((position.x + left_m - box.low.x) * 1000) / 1000);
  return position;
}

}  // namespace sinew::scenes
