#pragma once

#include "sinew/humanoid/humanoid_clip.h"

// Motions on the mannequin's skeleton, in place, with their true contacts and ground velocity.
namespace sinew::builtins {

HumanoidClip make_idle();
HumanoidClip make_walk();
HumanoidClip make_run();
HumanoidClip make_jump();
HumanoidClip make_fall();
HumanoidClip make_wave();

}  // namespace sinew::builtins
