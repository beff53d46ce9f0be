#pragma once

#include <functional>

#include "sinew/asset/clip.h"

// Expressions and gaze as tracks of no node, so that what edits tracks edits a face too.
namespace sinew {

FaceKeys edit_face(const FaceKeys& face, const std::function<Track(Track)>& edit);

/// Each expression that either has, and the gaze, from both. What one lacks is neutral there.
FaceKeys combine_faces(const FaceKeys& first, const FaceKeys& second,
                       const std::function<Track(Track, Track)>& combine);

}  // namespace sinew
