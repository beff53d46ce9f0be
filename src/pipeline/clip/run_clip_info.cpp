#include <fmt/format.h>

#include "core/text.h"
#include "pipeline/clip/facts.h"
#include "pipeline/clip/selection.h"
#include "sinew/pipeline/clip_tools.h"
#include "sinew/pipeline/corrections.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

constexpr size_t kWidestClipName = 32;

Status describe_clips_of(const Host& host, const ClipInfoJob& job, const std::string& input, bool is_alone,
                         Report& report, Json::Array& described) {
  SINEW_TRY(const Asset asset, load_asset(host, input));
  report.warnings.insert(report.warnings.end(), asset.warnings.begin(), asset.warnings.end());
  SINEW_TRY(const std::vector<const Clip*> clips, clip_tools::select_clips(asset, job.clips, is_alone));
  if (clips.empty()) return {};
  SINEW_TRY(const Performer performer, make_performer(host, asset));
  SINEW_TRY(const MotionRig rig, make_motion_rig(asset, performer.rig()));
  std::vector<clip_tools::ClipFacts> facts(clips.size());
  host.parallel_for(clips.size(), [&](size_t i) { facts[i] = clip_tools::facts_of(rig, *clips[i]); });

  size_t width = 0;
  for (const Clip* clip : clips) width = std::max(width, std::min(clip->name.size(), kWidestClipName));
  report.text += printable(input) + "\n";
  for (size_t i = 0; i < clips.size(); ++i) {
    report.text += fmt::format("  {:<{}}  {}\n", printable(clips[i]->name), width, facts[i].line);
    described.push_back(std::move(facts[i].json.add("file", input)));
  }
  return {};
}

}  // namespace

Result<Report> run_clip_info(const Host& host, const ClipInfoJob& job, const Progress& progress) {
  SINEW_TRY(const std::vector<std::string> inputs, expand_folders(host, job.inputs));
  Report report;
  Json::Array described;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (progress && !progress(i, inputs.size(), inputs[i])) {
      return fail({.code = ErrorCode::kCancelled, .cause = "the listing was cancelled"});
    }
    const Status status = describe_clips_of(host, job, inputs[i], inputs.size() == 1, report, described);
    if (!status) report.errors.push_back(status.error());
  }
  if (described.empty() && report.errors.empty()) return fail(clip_tools::no_clip_in(job.inputs, job.clips));
  report.json = Json::Object{{"clips", std::move(described)}};
  return report;
}

}  // namespace sinew
