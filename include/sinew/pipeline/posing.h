#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/motion/parts.h"
#include "sinew/pipeline/report.h"

// `sinew bake`, `sinew clip parts` and `sinew rig spring` as whole jobs.
namespace sinew {

/// What a user lays over a clip. Points are "X,Y,Z" in metres, with a humanoid standing on the
/// origin and facing +Z. docs/posing.md has the details.
struct PoseRequest {
  std::string file;                      ///< JSON with keys for any of the following, and for chains.
  std::optional<std::string> text;       ///< That file's content, where it is not on disk.
  std::vector<std::string> reaches;      ///< Such as "leftHand=0.3,1.2,0.4".
  std::string look;                      ///< A point.
  std::vector<std::string> hands;        ///< Such as "fist" or "left=point".
  std::vector<std::string> expressions;  ///< Such as "happy" or "aa=0.5".
  std::string gaze;                      ///< "YAW,PITCH" in degrees, to the left and downwards.
  std::string ground;                    ///< A model for the feet to stand on.
  bool no_springs = false;
  float warm_up_s = 2;
  friend bool operator==(const PoseRequest&, const PoseRequest&) = default;
};

struct BakeJob {
  std::string character;
  std::string clip_file;  ///< Its clip is fitted to the character first. If empty, the character's own is baked.
  std::string clip;       ///< May be empty where there is one clip, or none.
  bool rest = false;      ///< Starts from the rest pose, and not from a clip.
  std::string name;       ///< Of the new clip. Empty for that of the clip, with " baked" if that is taken.
  double fps = 30;
  PoseRequest pose;
  std::string output;  ///< The character with the new clip appended, or the clip alone in a clip file.
};

Result<Report> run_bake(const Host& host, const BakeJob& job);

/// Reads the JSON of `sinew clip parts`. `path` is for messages, and names a clip that has no name.
Result<PartAnimation> parse_part_animation(std::string_view json, const std::string& path);

struct PartsJob {
  std::string model;
  std::string spec;    ///< A JSON file with the tracks.
  std::string output;  ///< As for `BakeJob`.
};

Result<Report> run_animate_parts(const Host& host, const PartsJob& job);

struct SpringJob {
  std::string model;
  std::vector<std::string> roots;      ///< Nodes or humanoid bones.
  std::vector<std::string> colliders;  ///< "NODE=RADIUS" for a sphere, or "NODE..NODE=RADIUS" for a capsule.
  std::string center;
  float stiffness = 1;
  float drag = 0.4f;
  float gravity = 0;
  float radius_m = 0.02f;
  std::string output;
};

Result<Report> run_add_springs(const Host& host, const SpringJob& job);

}  // namespace sinew
