#include "pipeline/rig/saving.h"

#include <fmt/format.h>

#include "core/text.h"
#include "pipeline/side_file.h"
#include "sinew/library/licences.h"
#include "sinew/pipeline/files.h"

namespace sinew {

Result<FileFormat> model_format_for(const std::string& output) {
  SINEW_TRY(const FileFormat format, format_for_path(output));
  if (!holds_one_clip(format)) return format;
  return fail({.code = ErrorCode::kInvalidArgument,
               .file = output,
               .cause = fmt::format("a {} file holds a clip and no model", name_of(format)),
               .remedy = "End the name in .glb, .vrm or .fbx"});
}

Status save_edited(const Host& host, const Asset& asset, const std::string& output, Report& report) {
  SINEW_TRY(const Warnings lost, save_asset(host, asset, output));
  // The model's map fixes name its bones, which may have changed.
  const std::string bonemap = bonemap_beside(host, output);
  if (host.files->real_path(asset.path) == host.files->real_path(output) &&
      host.files->kind(bonemap) == FileKind::kFile) {
    SINEW_CHECK(update_bonemap_file(host, bonemap, asset, asset.map_fixes));
  }
  Warnings warnings = licence_warnings(asset);
  for (const Warnings* more : {&asset.warnings, &std::as_const(report).warnings, &lost})
    warnings.insert(warnings.end(), more->begin(), more->end());
  report.warnings = std::move(warnings);
  report.text += fmt::format("Wrote {}.\n", printable(output));
  report.json.add("output", output);
  return {};
}

}  // namespace sinew
