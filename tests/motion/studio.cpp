#include "studio.h"

#include "library/builtins/motions.h"
#include "sinew/library/builtins.h"
#include "sinew/retarget/retarget.h"

namespace sinew::test {

Studio::Studio(Asset model) : asset(std::move(model)), rig(must(make_motion_rig(asset))), clip(asset.clips.at(0)) {}

std::vector<Affine> matrices_at(const Asset& asset, const Clip& clip, float time_s) {
  NodePose pose = rest_pose(asset);
  sample_clip(clip, time_s, pose);
  return Hierarchy(asset.nodes).to_model(pose);
}

Affine Studio::frame(const Clip& played, const std::string& node, float time_s) const {
  return matrices_at(asset, played, time_s).at(find_node(asset, node));
}

Vec3 Studio::place(const Clip& played, const std::string& node, float time_s) const {
  return frame(played, node, time_s).translation;
}

float Studio::worst_gap_m(const Clip& a, const Clip& b) const {
  float worst_m = 0;
  for (const float time_s : baking_grid(a).times_s()) {
    const std::vector<Affine> in_a = matrices_at(asset, a, time_s);
    const std::vector<Affine> in_b = matrices_at(asset, b, time_s);
    for (size_t node = 0; node < in_a.size(); ++node) {
      worst_m = std::max(worst_m, distance(in_a[node].translation, in_b[node].translation));
    }
  }
  return worst_m;
}

float Studio::worst_toe_slide_m(const Clip& played) const {
  float worst_m = NAN;
  for (const Contact& contact : played.info.contacts.value()) {
    if (contact.part != ContactPart::kLeftToe && contact.part != ContactPart::kRightToe) continue;
    const std::string toe = contact.part == ContactPart::kLeftToe ? "leftToes" : "rightToes";
    worst_m = std::fmax(worst_m, distance(place(played, toe, contact.start_s), place(played, toe, contact.end_s)));
  }
  return worst_m;
}

float walking_speed_m_s() { return builtins::make_walk().info.ground_velocity_m_s.z; }

HumanoidClip travelling_walk(int cycles, float turn_deg) {
  const HumanoidClip cycle = builtins::make_walk();
  const size_t period = cycle.frames.size() - 1;
  const size_t steps = period * cycles;
  HumanoidClip walk{"Walk", cycle.skeleton, cycle.duration_s * static_cast<float>(cycles), {}, {.fps = cycle.info.fps}};
  const auto heading = [&](float step) {
    return axis_angle(kUp, radians(turn_deg) * step / static_cast<float>(steps));
  };
  Vec3 spot_m;
  for (size_t step = 0; step <= steps; ++step) {
    HumanoidPose& pose = walk.frames.emplace_back(cycle.frames[step % period]);
    const Quat turn = heading(static_cast<float>(step));
    for (Quat& own : pose.turns.values) own = turn * own;
    pose.hips_m = spot_m + turn * pose.hips_m;
    spot_m += heading(static_cast<float>(step) + 0.5f) * cycle.info.ground_velocity_m_s * cycle.grid().step_s();
  }
  return walk;
}

Asset performed_by(const std::string& character, const HumanoidClip& motion) {
  Asset model = must(make_builtin(character));
  const Asset source = to_asset(motion);
  const Performer performer = must(Performer::make(model));
  model.clips.push_back(must(fit_clip(must(Performer::make(source)), source.clips[0], performer, Fit::kPlain)).clip);
  return model;
}

Asset trotting_creature() {
  Asset creature{.nodes = {{"body", kNone, {.translation = {0, 0.5f, 0}}},
                           {"foot.L", 0, {.translation = {0.2f, -0.5f, 0}}},
                           {"foot.R", 0, {.translation = {-0.2f, -0.5f, 0}}},
                           {"tail", 0, {.translation = {0, 0, -0.6f}}},
                           {"tip", 3, {.translation = {0, 0, -0.4f}}}}};
  const std::vector<float> times_s = FrameGrid{31, 1}.times_s();
  std::array<std::vector<Vec3>, 3> places;
  std::vector<Quat> wags;
  for (const float time_s : times_s) {
    const auto wave = [](float phase) { return static_cast<float>(std::sin(2 * kPi * phase)); };
    places[0].push_back({0, 0.5f + 0.002f * wave(2 * time_s), 0});
    for (const int foot : {1, 2}) {
      const float phase = std::fmod(time_s + 0.5f * static_cast<float>(foot), 1.0f);
      places[foot].push_back(creature.nodes[foot].rest.translation +
                             Vec3{0, std::max(0.0f, -0.15f * wave(phase)), std::abs(phase - 0.5f) - 0.25f});
    }
    wags.push_back(axis_angle(kUp, 0.3f + 0.4f * wave(time_s)));
  }
  Clip trot{.name = "Trot", .duration_s = 1, .tracks = {make_track(3, times_s, wags)}};
  for (const int node : {0, 1, 2})
    trot.tracks.push_back(make_track(node, TrackPath::kTranslation, times_s, places[node]));
  creature.clips.push_back(std::move(trot));
  return creature;
}

}  // namespace sinew::test
