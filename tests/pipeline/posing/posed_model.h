#pragma once

#include "sinew/library/builtins.h"
#include "sinew/pipeline/bake.h"
#include "sinew/solvers/joint_space.h"
#include "support/near.h"
#include "support/places.h"
#include "support/results.h"

namespace sinew::test {

/// A model made ready to be posed. It stays where it is, as its parts point into `asset`.
struct PosedModel {
  explicit PosedModel(Asset loaded)
      : asset(std::move(loaded)), performer(must(Performer::make(asset))), model(must(Posable::make(performer))) {}
  PosedModel(const PosedModel&) = delete;

  /// A built-in motion on this model.
  Clip fitted(std::string_view motion) const {
    const Asset source = must(make_builtin(motion));
    return must(fit_clip(must(Performer::make(source)), source.clips.front(), performer)).clip;
  }

  /// Where every node is in body space, by the editable model's own matrices.
  std::vector<Vec3> places(const LocalPose& pose) const {
    const Affine body_from_model = performer.rig() ? inverse(to_affine(performer.rig()->model_from_body)) : Affine{};
    std::vector<Vec3> points;
    for (const Affine& matrix : Hierarchy(asset.nodes).to_model(model.to_nodes(pose))) {
      points.push_back(body_from_model.point(matrix.translation));
    }
    return points;
  }

  Vec3 place(const LocalPose& pose, Bone bone) const { return places(pose)[performer.rig()->map[bone]]; }

  float widest_gap_m(const LocalPose& one, const LocalPose& other) const {
    const std::vector<Vec3> first = places(one);
    const std::vector<Vec3> second = places(other);
    float widest_m = 0;
    for (size_t node = 0; node < first.size(); ++node)
      widest_m = std::max(widest_m, distance(first[node], second[node]));
    return widest_m;
  }

  Asset asset;
  Performer performer;
  Posable model;
};

/// Runs `check` on the built-in figures, and on rigs of the corpus where that is at hand.
template <typename Check>
void for_each_humanoid(Check check) {
  for (const char* name : {"mannequin", "brute"}) {
    SCOPED_TRACE(name);
    check(PosedModel(must(make_builtin(name))));
  }
  SINEW_NEEDS_SHARED();
  for (const char* name : {"100avatars/david.vrm", "quaternius/ual1/AnimationLibrary_Godot_Standard.gltf",
                           "rocketbox/Male_Adult_01.fbx", "seedsan/seedsan.fbx"}) {
    SCOPED_TRACE(name);
    check(PosedModel(load_corpus(std::string("characters/") + name)));
  }
}

}  // namespace sinew::test
