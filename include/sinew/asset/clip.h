#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sinew/asset/provenance.h"
#include "sinew/body/contact.h"
#include "sinew/body/face_keys.h"
#include "sinew/body/humanoid_map.h"
#include "sinew/body/volume.h"

namespace sinew {

enum class TrackPath : uint8_t { kTranslation, kRotation, kScale, kMorphWeights };

enum class Interpolation : uint8_t { kLinear, kStep, kCubicSpline };

/// The keys of one property of one node, laid out as in glTF.
struct Track {
  int node = kNone;
  TrackPath path = TrackPath::kRotation;
  Interpolation interpolation = Interpolation::kLinear;
  std::vector<float> times_s;  ///< At least one, from 0 or later, strictly increasing.
  /// `width()` finite numbers a key; a cubic key has that many for in-tangent, value and out-tangent.
  std::vector<float> values;

  size_t width() const {
    return values.size() / (times_s.size() * (interpolation == Interpolation::kCubicSpline ? 3 : 1));
  }

  friend bool operator==(const Track&, const Track&) = default;
};

enum class RootMotion : uint8_t { kMoving, kInPlace };

struct ClipEvent {
  float time_s = 0;
  std::string name;
  friend bool operator==(const ClipEvent&, const ClipEvent&) = default;
};

/// What a clip carries besides its keys. It travels with the clip through every form.
struct ClipInfo {
  double fps = 0;  ///< The rate that the keys were made at, or 0 where the file does not say.
  bool loop = false;
  RootMotion root_motion = RootMotion::kMoving;
  /// How fast the body would travel if an in-place clip moved it, with the body facing +Z.
  Vec3 ground_velocity_m_s;
  std::optional<std::vector<Contact>> contacts;  ///< Absent until they have been looked for.
  std::vector<BodyVolume> body;                  ///< The shape of the character that the clip was made on.
  std::vector<ClipEvent> events;
  FaceKeys face;
  Licence licence;                         ///< Empty where the clip has the licence of its model.
  std::vector<ProvenanceStep> provenance;  ///< Oldest first.
  friend bool operator==(const ClipInfo&, const ClipInfo&) = default;
};

/// An animation of one model's nodes. A property with no track keeps its rest value.
struct Clip {
  std::string name;
  float duration_s = 0;  ///< At least the time of the last key.
  std::vector<Track> tracks;
  ClipInfo info;
  /// Which animation of the model's `source` this is, so that a writer can leave its bytes alone.
  /// Set it to `kNone` on changing the tracks or giving the clip to another model.
  int source_index = kNone;
};

}  // namespace sinew
