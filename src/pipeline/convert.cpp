#include "sinew/pipeline/convert.h"

#include <fmt/format.h>

#include "core/text.h"
#include "pipeline/odd_size.h"
#include "pipeline/overwrite.h"
#include "sinew/library/licences.h"
#include "sinew/library/provenance.h"
#include "sinew/pipeline/corrections.h"
#include "sinew/pipeline/files.h"

namespace sinew {

Result<Report> run_convert(const Host& host, const ConvertJob& job) {
  SINEW_TRY(const FileFormat format, format_for_path(job.output));
  SINEW_TRY(Asset asset, load_asset(host, job.input));
  if (!job.clips.empty()) {
    SINEW_CHECK(check_is_no_input(host, job.output, std::span(&job.input, 1)));
    std::vector<Clip> chosen;
    for (const std::string& name : job.clips) {
      SINEW_TRY(const Clip* clip, find_clip(asset, name));
      chosen.push_back(*clip);
    }
    asset.clips = std::move(chosen);
  }
  set_missing_licence(asset, job.licence);
  if (format == FileFormat::kTpanim || format == FileFormat::kVrma) {
    SINEW_TRY(const Performer performer, make_performer(host, asset));
    SINEW_CHECK(annotate_clips(asset, performer.overrides()));
    warn_of_odd_size(asset, performer.rig(), asset.warnings);
  }
  record_step(asset, host, "convert");
  SINEW_TRY(const Warnings lost, save_asset(host, asset, job.output));
  if (holds_one_clip(format)) asset.meshes.clear();  // The model's own terms do not go with a clip.

  Report report{.text = fmt::format("Wrote {} with {}.\n", printable(job.output), count_of(asset.clips.size(), "clip")),
                .json = Json::Object{{"output", job.output}, {"clips", asset.clips.size()}},
                .warnings = licence_warnings(asset)};
  report.warnings.insert(report.warnings.end(), asset.warnings.begin(), asset.warnings.end());
  report.warnings.insert(report.warnings.end(), lost.begin(), lost.end());
  return report;
}

}  // namespace sinew
