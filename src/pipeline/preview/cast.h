#pragma once

#include <deque>
#include <vector>

#include "sinew/pipeline/preview.h"
#include "sinew/preview/film.h"

namespace sinew {

/// The actors of a preview, with the models and clips that they point into.
struct Cast {
  std::deque<Asset> assets;
  std::deque<Clip> fitted;
  std::vector<Actor> actors;
  Warnings warnings;
};

/// `must_move` picks the first of several clips where none is named, rather than the rest pose.
Status gather_cast(const Host& host, const PreviewCast& wanted, bool must_move, Cast& cast);

}  // namespace sinew
