#include "pipeline/export/destination.h"

#include <algorithm>

#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/overwrite.h"
#include "sinew/formats/formats.h"

namespace sinew {
namespace {

constexpr std::string_view kCreditsFile = "CREDITS.txt";

Result<std::string> earlier_credits(const Host& host, const ExportDestination& to) {
  const std::string path = to.path_of(std::string(kCreditsFile));
  if (!to.archive.empty() || host.files->kind(path) != FileKind::kFile) return {};
  SINEW_TRY(const SharedBytes bytes, host.files->read(path, host.limits));
  return decode_text(bytes.view());
}

}  // namespace

Result<ExportDestination> ExportDestination::of(const Host& host, const std::string& output) {
  if (output.ends_with('/') || host.files->kind(output) == FileKind::kFolder)
    return ExportDestination{.folder = output};
  if (extension_of(output) == ".zip") return ExportDestination{.archive = output};
  const Result<FileFormat> format = format_for_path(output);
  if (format && !holds_one_clip(*format)) {
    return ExportDestination{.folder = folder_of(output), .model_file = file_name_of(output)};
  }
  return fail({.code = ErrorCode::kInvalidArgument,
               .file = output,
               .cause = format ? "this format holds one clip and no model" : "this names no archive, folder or model",
               .remedy = format ? "Write it with `sinew clip extract`"
                                : "End the name in .zip, in a slash, or in .glb, .gltf, .vrm, .fbx, .usda or .usdz"});
}

std::string ExportDestination::path_of(const std::string& name) const {
  return join_paths(archive.empty() ? folder : archive, name);
}

Status deliver(const Host& host, const ExportDestination& to, std::span<const CreditedWork> works,
               std::span<const std::string> inputs, std::vector<ZipEntry>& files) {
  SINEW_TRY(const std::string earlier, earlier_credits(host, to));
  files.push_back({std::string(kCreditsFile), SharedBytes(to_bytes(credits_text(works, earlier)))});
  if (!to.archive.empty()) {
    SINEW_TRY(const Bytes archive, write_zip(files, to.archive));
    return host.files->write(to.archive, archive);
  }
  for (const ZipEntry& file : files) SINEW_CHECK(check_is_no_input(host, to.path_of(file.path), inputs));
  // Backwards, so that no model is ever there without its credits and the files that it names.
  for (size_t i = files.size(); i-- > 0;)
    SINEW_CHECK(host.files->write(to.path_of(files[i].path), files[i].bytes.view()));
  return {};
}

}  // namespace sinew
