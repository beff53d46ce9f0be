#pragma once

#include <span>

#include "sinew/asset/asset.h"

// Editing a clip key by key. Times are from 0 on, and keys within 0.1 ms of each other are one key.
// A clip grows to hold its last key. A cubic track becomes a linear one when it is first edited.
namespace sinew {

/// A copy to be edited, with a linear key on every frame of each track. For a clip of another model,
/// copy what `fit_clip` gives.
Clip copy_for_editing(const Clip& clip, std::string name);

/// One property of one node.
struct Channel {
  int node = kNone;
  TrackPath path = TrackPath::kRotation;
};

/// Adds a key, or replaces the one at that time. `value` is as in a `Track`, relative to the parent.
Status set_key(const Asset& asset, Channel channel, float time_s, std::span<const float> value, Clip& clip);
Status set_key(const Asset& asset, int node, float time_s, Quat rotation, Clip& clip);

/// It replaces a key that is already at `to_s`.
Status move_key(Channel channel, float from_s, float to_s, Clip& clip);

/// With its last key goes the track, and the property rests.
Status delete_key(Channel channel, float time_s, Clip& clip);

}  // namespace sinew
