// `sinew scene publish`.
#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/overwrite.h"
#include "scene/publish.h"
#include "scene/shell/opened.h"

namespace sinew {
namespace {

Result<std::vector<ZipEntry>> read_player_page(const Host& host, const std::string& folder) {
  if (host.files->kind(join_paths(folder, "index.html")) != FileKind::kFile) {
    return fail({ErrorCode::kNotFound, folder, "", "the player's page is not here", "Run `./run build editor`"});
  }
  SINEW_TRY(const std::vector<std::string> names, host.files->list(folder));
  std::vector<ZipEntry> page;
  for (const std::string& name : names) {
    SINEW_TRY(SharedBytes bytes, host.files->read(join_paths(folder, name), host.limits));
    page.push_back({name, std::move(bytes)});
  }
  return page;
}

// An earlier publication may be replaced, but no page, scene or credits of the user's own.
Status check_replaces_nothing_else(const Host& host, const std::string& folder, std::span<const ZipEntry> files) {
  const auto is_there = [&](std::string_view name) {
    return host.files->kind(join_paths(folder, name)) != FileKind::kMissing;
  };
  if (is_there("sinew-player.js") && is_there(scenes::kPublishedScene)) return {};
  for (const ZipEntry& file : files) {
    if (!is_there(file.path)) continue;
    return fail({ErrorCode::kMismatch, join_paths(folder, file.path), "",
                 "this file would be replaced, and is not from an earlier publication", "Give a new or empty folder"});
  }
  return {};
}

Status write_publication(const ScenePlace& place, const std::string& output, std::span<const ZipEntry> files) {
  const Host& host = place.host;
  if (extension_of(output) == ".zip") {
    SINEW_TRY(const Bytes archive, write_zip(files, output));
    return host.files->write(output, archive);
  }
  if (host.files->kind(output) == FileKind::kFile) {
    return fail({ErrorCode::kInvalidArgument, output, "", "this is a file", "Give a folder, or a .zip"});
  }
  SINEW_CHECK(check_is_no_input(host, join_paths(output, scenes::kPublishedScene), std::span(&place.path, 1)));
  SINEW_CHECK(check_replaces_nothing_else(host, output, files));
  // Backwards, so that the scene is never there without its credits.
  for (size_t i = files.size(); i-- > 0;) {
    SINEW_CHECK(host.files->write(join_paths(output, files[i].path), files[i].bytes.view()));
  }
  return {};
}

}  // namespace

Result<Report> run_scene_publish(const ScenePlace& place, const std::string& player_folder, const std::string& output) {
  SINEW_TRY(const scenes::OpenedScene opened, scenes::open_for_reading(place));
  SINEW_TRY(std::vector<ZipEntry> page, read_player_page(place.host, player_folder));
  Result<scenes::Publication> made = scenes::publish(opened.session->document, opened.session->cast, std::move(page));
  if (!made && made.error().file.empty()) made.error().file = place.path;
  SINEW_TRY(scenes::Publication publication, std::move(made));
  SINEW_CHECK(write_publication(place, output, publication.files));

  std::vector<std::string> names;
  size_t bytes = 0;
  for (const ZipEntry& file : publication.files) {
    names.push_back(file.path);
    bytes += file.bytes.size();
  }
  Warnings warnings = std::move(publication.licences);
  warnings.insert(warnings.end(), publication.faults.begin(), publication.faults.end());
  warnings.insert(warnings.end(), opened.warnings.begin(), opened.warnings.end());
  return Report{
      fmt::format("Published {} as {}: {}, {:.1f} MB.\nPut them on a web server, and open index.html there.\n",
                  printable(place.path), printable(output), count_of(names.size(), "file"),
                  static_cast<double>(bytes) / 1e6),
      Json::Object{{"output", output}, {"files", names}, {"bytes", bytes}}, std::move(warnings)};
}

}  // namespace sinew
