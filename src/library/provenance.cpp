#include "sinew/library/provenance.h"

#include "asset/paths.h"
#include "sinew/core/version.h"

namespace sinew {
namespace {

// "builtin:walk" and "pack:motion-kit/Walk_Loop" name no place on the user's disk, and stay whole.
std::string recorded_name(std::string_view path) {
  return path.starts_with("builtin:") || path.starts_with("pack:") ? std::string(path) : file_name_of(path);
}

void append_step(std::vector<ProvenanceStep>& steps, const Asset& origin, const Licence& licence, const Host& host,
                 std::string_view tool, std::string_view source) {
  const auto step = [&](std::string_view what, std::string_view from) {
    return ProvenanceStep{.tool = std::string(what),
                          .model = "sinew",
                          .version = std::string(kVersion),
                          .licence = licence.name,
                          .date = host.today,
                          .source = recorded_name(from)};
  };
  const bool is_generated = origin.format == FileFormat::kGenerated;
  const bool starts_here = steps.empty();
  if (starts_here) steps.push_back(step(is_generated ? "generate" : "import", origin.path));
  if (is_generated && steps.front().date.empty()) steps.front().date = host.today;
  if (starts_here && steps.front().tool == tool) steps.clear();
  steps.push_back(step(tool, source.empty() ? origin.path : source));
}

}  // namespace

void record_step(Asset& asset, const Host& host, std::string_view tool, std::string_view source) {
  for (Clip& clip : asset.clips) {
    if (!asset.meshes.empty() || clip.info.provenance.empty()) continue;
    append_step(clip.info.provenance, asset, licence_of(asset, clip), host, tool, source);
  }
  append_step(asset.provenance, asset, asset.licence, host, tool, source);
}

void record_step(ClipInfo& clip, const Asset& origin, const Host& host, std::string_view tool) {
  if (clip.licence == Licence{}) clip.licence = origin.licence;
  if (clip.licence == Licence{}) clip.licence.title = recorded_name(origin.path);  // Its terms stay unknown.
  if (clip.provenance.empty()) clip.provenance = origin.provenance;
  append_step(clip.provenance, origin, clip.licence, host, tool, {});
}

}  // namespace sinew
