#include <algorithm>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/bvh/bvh.h"
#include "formats/bvh/bvh_calibration.h"
#include "formats/bvh/bvh_document.h"
#include "formats/bvh/bvh_space.h"
#include "sinew/asset/sampling.h"
#include "sinew/humanoid/mapping.h"

namespace sinew {
namespace {

bool has_channel(const BvhJoint& joint, TrackPath path) {
  return std::ranges::any_of(joint.channels, [&](const BvhChannel& channel) { return channel.path == path; });
}

std::vector<Quat> rotation_keys(const BvhJoint& joint, const BvhMotion& motion) {
  std::vector<Quat> keys(motion.rows);
  for (size_t row = 0; row < motion.rows; ++row) {
    Quatd rotation;
    for (const BvhChannel& channel : joint.channels) {
      const double angle_deg = motion.at(row, channel.column);
      if (channel.path != TrackPath::kRotation || angle_deg == 0) continue;
      Vec3d axis;
      axis[channel.axis] = 1;
      rotation = rotation * axis_angle(axis, radians(angle_deg));
    }
    keys[row] = rotation.as<float>();
  }
  return keys;
}

// An axis with no channel has its value from `fallback`.
std::vector<Vec3> vector_keys(const BvhJoint& joint, const BvhMotion& motion, TrackPath path, Vec3 fallback) {
  std::vector<Vec3> keys(motion.rows, fallback);
  for (const BvhChannel& channel : joint.channels) {
    if (channel.path != path) continue;
    for (size_t row = 0; row < motion.rows; ++row) keys[row][channel.axis] = motion.at(row, channel.column);
  }
  return keys;
}

Vec3 median_of(std::vector<Vec3> points) {
  const auto middle = points.begin() + static_cast<ptrdiff_t>(points.size() / 2);
  Vec3 median;
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::nth_element(points, middle, {}, [axis](Vec3 point) { return point[axis]; });
    median[axis] = (*middle)[axis] + 0.0f;  // Zeros of either sign sort as equal.
  }
  return median;
}

// Most files give positions in place of the OFFSET, and some give what is added to it.
bool adds_to_offset(Vec3 typical, Vec3 offset, bool carries_body) {
  if (!carries_body) return length(typical) < length(offset) / 2;
  // The hips may travel anywhere along the ground, and lie on it: only their height tells.
  constexpr float kMinorAxis = 0.2f;
  constexpr float kLowerThanLying = 0.05f;
  for (int axis = 0; axis < 3; ++axis) {
    const bool counts = std::abs(offset[axis]) > kMinorAxis * length(offset);
    if (counts && typical[axis] / offset[axis] > kLowerThanLying) return false;
  }
  return true;
}

// Whether each joint has most of its skeleton below it.
std::vector<bool> body_carriers(std::span<const BvhJoint> joints) {
  std::vector<size_t> sizes(joints.size(), 1);
  for (size_t joint = joints.size(); joint-- > 0;) {
    if (joints[joint].parent != kNone) sizes[joints[joint].parent] += sizes[joint];
  }
  std::vector<bool> carriers(joints.size());
  size_t skeleton_size = 0;
  for (size_t joint = 0; joint < joints.size(); ++joint) {
    if (joints[joint].parent == kNone) skeleton_size = sizes[joint];
    carriers[joint] = 2 * sizes[joint] > skeleton_size;
  }
  return carriers;
}

// Also gives the node a rest, where the file leaves the length of its bone to the frames.
std::vector<Vec3> position_keys(const BvhJoint& joint, const BvhMotion& motion, bool carries_body, Node& node) {
  std::vector<Vec3> keys = vector_keys(joint, motion, TrackPath::kTranslation, {});
  const Vec3 typical = median_of(keys);
  if (joint.offset == Vec3{}) {
    if (joint.parent != kNone) node.rest.translation = typical;
    return keys;
  }
  if (!adds_to_offset(typical, joint.offset, carries_body)) {
    return vector_keys(joint, motion, TrackPath::kTranslation, joint.offset);
  }
  for (Vec3& key : keys) key += joint.offset;
  return keys;
}

Clip clip_of(std::span<const BvhJoint> joints, const BvhMotion& motion, std::span<Node> nodes) {
  Clip clip{.duration_s = static_cast<float>(static_cast<double>(motion.rows - 1) / motion.fps),
            .info = {.fps = motion.fps}};
  const std::vector<float> times_s = FrameGrid{motion.rows, clip.duration_s}.times_s();
  const std::vector<bool> carriers = body_carriers(joints);
  for (int node = 0; node < static_cast<int>(joints.size()); ++node) {
    const BvhJoint& joint = joints[node];
    const auto add_unless_at_rest = [&](TrackPath path, const std::vector<Vec3>& keys, Vec3 rest) {
      const bool moves = std::ranges::any_of(keys, [&](Vec3 key) { return key != rest; });
      if (moves || (carriers[node] && path == TrackPath::kTranslation)) {
        clip.tracks.push_back(make_track(node, path, times_s, keys));
      }
    };
    if (has_channel(joint, TrackPath::kTranslation)) {
      const std::vector<Vec3> keys = position_keys(joint, motion, carriers[node], nodes[node]);
      add_unless_at_rest(TrackPath::kTranslation, keys, nodes[node].rest.translation);
    }
    if (has_channel(joint, TrackPath::kRotation)) {
      clip.tracks.push_back(make_track(node, times_s, rotation_keys(joint, motion)));
    }
    if (has_channel(joint, TrackPath::kScale)) {
      add_unless_at_rest(TrackPath::kScale, vector_keys(joint, motion, TrackPath::kScale, {1, 1, 1}), {1, 1, 1});
    }
  }
  return clip;
}

void settle_space(Asset& asset, bool in_centimetres) {
  const std::optional<Mapping> humanoid = find_humanoid(asset);
  const HumanoidMap* map = humanoid ? &humanoid->map : nullptr;
  convert_to_metres_y_up(asset, map, in_centimetres);
  if (asset.clips.empty()) return;
  replace_calibration_row(asset, map);
  if (map != nullptr) stand_rest_pose(asset, *map);
}

// Nearly every file is read in place, with just its names decoded. `storage` holds any other.
std::string_view text_of(ByteView bytes, std::string& storage) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";  // As in text that was copied from a web page.
  std::string_view raw = as_text(bytes);
  if (raw.starts_with("\uFEFF")) raw.remove_prefix(3);
  const bool wide = bytes.size() >= 2 && (bytes[0] == 0 || bytes[1] == 0 || (bytes[0] >= 0xFE && bytes[1] >= 0xFE));
  if (!wide && raw.find(kNoBreakSpace) == std::string_view::npos) return raw;
  storage = wide ? decode_text(bytes) : std::string(raw);
  for (size_t at = 0; (at = storage.find(kNoBreakSpace, at)) != std::string::npos;) storage.replace(at, 2, "  ");
  return storage;
}

}  // namespace

bool looks_like_bvh(ByteView bytes) {
  constexpr size_t kLongestPreamble = 4096;
  std::string storage;
  BvhScanner scanner(text_of(bytes.first(std::min(bytes.size(), kLongestPreamble)), storage), {});
  if (scanner.accept("hierarchy")) return true;
  return skip_to_hierarchy(scanner) && scanner.accept("root");
}

Result<Asset> read_bvh(const SharedBytes& bytes, const ReadOptions& options) {
  std::string storage;
  BvhScanner scanner(text_of(bytes.view(), storage), options.path);
  if (!skip_to_hierarchy(scanner)) return fail(scanner.unexpected_word("HIERARCHY"));

  Asset asset{.path = options.path, .format = FileFormat::kBvh};
  SINEW_TRY(const std::vector<BvhJoint> joints, parse_bvh_hierarchy(scanner, options, asset.warnings));
  size_t columns = 0;
  for (const BvhJoint& joint : joints) {
    asset.nodes.push_back({.name = joint.name, .parent = joint.parent, .rest = {.translation = joint.offset}});
    columns += joint.channels.size();
  }
  SINEW_TRY(const BvhMotion motion, parse_bvh_motion(scanner, columns, options, asset.warnings));
  if (motion.rows == 0) {
    asset.warnings.push_back({options.path, "MOTION", "there are no frames, so this is a skeleton with no clip",
                              "Export it again if it should move"});
  } else {
    asset.clips.push_back(clip_of(joints, motion, asset.nodes));
    asset.clips.back().name = options.path.empty() ? "Take" : stem_of(options.path);
  }
  settle_space(asset, motion.written_by_sinew);
  return asset;
}

}  // namespace sinew
