#include "pipeline/preview/staged_model.h"

#include "asset/paths.h"

namespace sinew {

Result<StagedModel> StagedModel::make(const Performer& performer, const ParallelFor& parallel_for, Warnings& warnings) {
  const Asset& asset = performer.asset();
  std::optional<Stance> stance;
  if (const auto& rig = performer.rig()) stance = Stance{rig->map, rig->standing, rig->model_from_body};
  return StagedModel(asset, make_figure(asset, stance, warnings, parallel_for));
}

Result<Actor> StagedModel::actor(const Clip* clip) const {
  return Actor{.figure = figure_, .clip = clip, .label = file_name_of(asset_->path)};
}

}  // namespace sinew
