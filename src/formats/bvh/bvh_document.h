#pragma once

#include <string>
#include <vector>

#include "formats/bvh/bvh_scanner.h"
#include "sinew/asset/clip.h"
#include "sinew/asset/host.h"

namespace sinew {

/// BVH has no place to state a unit, and no comments. Sinew writes centimetres, and knows its own
/// files by a `Frame Time` with this many decimals, which no other reader minds.
inline constexpr int kOwnFrameTimeDecimals = 13;

struct BvhChannel {
  TrackPath path = TrackPath::kRotation;
  int axis = 0;
  size_t column = 0;
};

/// A ROOT, JOINT or End Site.
struct BvhJoint {
  std::string name;
  int parent = kNone;  ///< An earlier joint.
  Vec3 offset;
  std::vector<BvhChannel> channels;
};

struct BvhMotion {
  size_t rows = 0;
  size_t columns = 0;
  std::vector<float> values;  ///< Row by row.
  double fps = 30;
  bool written_by_sinew = false;

  float at(size_t row, size_t column) const { return values[row * columns + column]; }
};

/// The name of the node that stands for a joint's End Site.
inline std::string end_site_name(const std::string& joint_name) { return joint_name + "_End"; }

/// Moves to just after the word HIERARCHY, past any comment or title. False if it is not there.
bool skip_to_hierarchy(BvhScanner& scanner);

/// Reads from there to just after the word MOTION, or to the end of the text.
Result<std::vector<BvhJoint>> parse_bvh_hierarchy(BvhScanner& scanner, const ReadOptions& options, Warnings& warnings);

/// Reads the rest.
Result<BvhMotion> parse_bvh_motion(BvhScanner& scanner, size_t columns, const ReadOptions& options, Warnings& warnings);

}  // namespace sinew
