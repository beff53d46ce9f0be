#pragma once

#include "sinew/preview/film.h"
#include "sinew/retarget/retarget.h"

namespace sinew {

/// A model made ready to be drawn in any number of clips. Its asset must outlive it.
class StagedModel {
 public:
  static Result<StagedModel> make(const Performer& performer, const ParallelFor& parallel_for, Warnings& warnings);

  /// `clip` animates the model's own nodes, or is null for the rest pose.
  Result<Actor> actor(const Clip* clip) const;

 private:
  StagedModel(const Asset& asset, std::shared_ptr<const Figure> figure) : asset_(&asset), figure_(std::move(figure)) {}

  const Asset* asset_;
  std::shared_ptr<const Figure> figure_;
};

}  // namespace sinew
