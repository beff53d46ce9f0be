#pragma once

#include <map>

#include "pipeline/check/outcome.h"

namespace sinew::check {

std::string to_table(const Outcome& outcome);

Json outcome_json(const Outcome& outcome);

/// JPEG files, by the clip's index and the flaw whose worst frame each shows.
using WorstFrames = std::map<std::pair<size_t, Flaw>, Bytes>;

/// Draws each figure that is over its limit, and for a clip that passes the one that is nearest.
/// Where that would be too many for one page, the worst are drawn.
WorstFrames draw_worst_frames(const Outcome& outcome, const Performer& character, const ParallelFor& parallel_for,
                              Warnings& warnings);

/// A page that needs no other file and runs no script.
std::string to_html(const Outcome& outcome, const WorstFrames& pictures);

}  // namespace sinew::check
