#include <fmt/format.h>

#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/posing/new_clip.h"
#include "pipeline/posing/spec_file.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/posing.h"

namespace sinew {
namespace {

PartKey read_part_key(const spec::Field& field) {
  spec::allow_only(field, {"t", "pos", "rot", "scale"});
  PartKey key{spec::time_of(field)};
  spec::required(field["t"]);
  if (field["pos"]) key.position_m = field["pos"].vec3();
  if (field["rot"]) key.rotation = spec::rotation_of(field["rot"]);
  if (const spec::Field scale = field["scale"]) {
    key.scale = scale.lenient().size() > 0 ? scale.vec3() : Vec3{1, 1, 1} * scale.real(1);
  }
  return key;
}

// "object" and "play" are for a scene, which has objects to choose from and to play the clip on.
void read_part_animation(const spec::Field& root, PartAnimation& animation) {
  spec::allow_only(root, {"version", "object", "clip", "loop", "mode", "play", "tracks"});
  if (!root["clip"].view().empty()) animation.clip = root["clip"].text();
  animation.loop = root["loop"].flag();
  const std::string_view mode = root["mode"].view("relative");
  animation.absolute = mode == "absolute";
  if (mode != "relative" && mode != "absolute")
    spec::reject(root["mode"], "this is no mode", "Give relative or absolute");
  for (const spec::Field& field : spec::required(root["tracks"]).items()) {
    spec::allow_only(field, {"part", "keys"});
    PartTrack& track = animation.tracks.emplace_back(PartTrack{spec::required(field["part"]).text()});
    for (const spec::Field& key : spec::required(field["keys"]).items()) track.keys.push_back(read_part_key(key));
  }
}

}  // namespace

Result<PartAnimation> parse_part_animation(std::string_view json, const std::string& path) {
  PartAnimation animation{.clip = stem_of(path)};
  SINEW_CHECK(spec::parse(json, path, [&](const spec::Field& root) { read_part_animation(root, animation); }));
  return animation;
}

Result<Report> run_animate_parts(const Host& host, const PartsJob& job) {
  SINEW_TRY(const Asset asset, load_asset(host, job.model));
  SINEW_TRY(const std::string text, spec::text_of(host, job.spec));
  SINEW_TRY(const PartAnimation animation, parse_part_animation(text, job.spec));
  SINEW_TRY(Clip clip, animate_parts(asset, animation).map_error([&](Error error) {
    if (error.file.empty()) error.file = job.spec;
    return error;
  }));
  record_step(clip.info, asset, host, "animate parts");
  std::vector<std::string> parts;
  for (const PartTrack& track : animation.tracks) {
    if (std::ranges::count(parts, track.part) == 0) parts.push_back(track.part);
  }
  const float duration_s = clip.duration_s;
  Warnings warnings = asset.warnings;
  for (const std::string& part : parts) {
    if (std::ranges::count(asset.nodes, part, &Node::name) < 2) continue;
    warnings.push_back({asset.path, "", fmt::format("several parts are named \"{}\", and the first moves", part),
                        "Give them names of their own"});
  }
  SINEW_TRY(const std::string name, posing::save_new_clip(host, asset, std::move(clip), job.output, warnings));
  return Report{
      .text = fmt::format("Wrote {} with \"{}\", which moves {} for {:.2f} s.\n", printable(job.output),
                          printable(name), printable(list_in_words(parts)), duration_s),
      .json = Json::Object{{"output", job.output}, {"clip", name}, {"duration", duration_s}, {"parts", parts}},
      .warnings = std::move(warnings)};
}

}  // namespace sinew
