#pragma once

#include "pipeline/check/outcome.h"

namespace sinew::check {

RigOutcome examine_rig(const Performer& character, const CheckLimits& limits);

/// Weights, bind pose and budget: what needs no humanoid map. Sets the counts too.
void examine_meshes(const Asset& asset, const CheckLimits& limits, RigOutcome& outcome);

}  // namespace sinew::check
