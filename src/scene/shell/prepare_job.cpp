// The scene that `sinew edit` starts with.
#include "asset/paths.h"
#include "scene/session.h"
#include "scene/shell/jobs.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace scenes {
namespace {

Value adding_files(const std::vector<std::string>& files) { return {{"command", "add_files"}, {"files", files}}; }

// By name, since editing a model gives it other bytes. An object's first step is its import.
bool has_object_from(const Document& document, const std::string& file) {
  const std::string stem = stem_of(file.substr(file.find(':') + 1));
  return std::ranges::any_of(members(document.at({"objects"})), [&](const auto& entry) {
    const Value& steps = member(entry.second, "provenance");
    return steps.is_array() && !steps.empty() && stem_of(text_at(steps.front(), "source")) == stem;
  });
}

Result<Report> start_scene(const ScenePlace& place, std::vector<std::string> files) {
  if (files.empty()) files = {"builtin:walk"};
  // The commands run before anything is written, so that a failure leaves no scene behind.
  Session session(place.host, place.identity);
  SINEW_TRY(Report report, session.apply(adding_files(files)));
  if (session.document.at({"objects"}).empty()) {
    files.insert(files.begin(), "builtin:mannequin");
    SINEW_TRY(report, session.apply(adding_files(files)));
  }
  SINEW_CHECK(session.load(place.storage, place.path, report.warnings));
  return report;
}

Result<Report> add_to_scene(const ScenePlace& place, const std::vector<std::string>& files) {
  Session session(place.host, place.identity);
  Warnings warnings;
  SINEW_CHECK(session.load(place.storage, place.path, warnings));
  Value commands = Value::array();
  std::vector<std::string> fresh;
  for (const std::string& file : files) {
    if (has_object_from(session.document, file)) {
      commands.push_back({{"command", "import"}, {"file", file}});
    } else {
      fresh.push_back(file);
    }
  }
  if (!fresh.empty()) commands.push_back(adding_files(fresh));
  SINEW_TRY(Report report, session.apply(commands));
  SINEW_CHECK(session.save());
  report.warnings.insert(report.warnings.begin(), warnings.begin(), warnings.end());
  return report;
}

}  // namespace
}  // namespace scenes

Result<Report> run_scene_prepare(const ScenePlace& place, const std::vector<std::string>& files) {
  SINEW_TRY(const std::vector<std::string> paths, expand_folders(place.host, files));
  if (place.host.files->kind(place.path) == FileKind::kMissing) return scenes::start_scene(place, paths);
  return paths.empty() ? Result<Report>() : scenes::add_to_scene(place, paths);
}

}  // namespace sinew
