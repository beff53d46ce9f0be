#include "pipeline/retarget/plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/batch/shard.h"
#include "pipeline/wrong_request.h"
#include "sinew/pipeline/files.h"

namespace sinew {
namespace {

bool names_a_folder(const Host& host, const std::string& name) {
  return name.ends_with('/') || host.files->kind(name) == FileKind::kFolder;
}

std::string output_extension(const RetargetJob& job, const std::string& character) {
  if (!job.extension.empty()) return job.extension.starts_with('.') ? job.extension : "." + job.extension;
  return format_for_path(character) ? extension_of(character) : ".glb";
}

std::string free_output_path(const RetargetJob& job, const std::string& character, std::set<std::string>& taken) {
  const std::string stem = safe_file_name(stem_of(character.substr(character.find(':') + 1)));
  for (int copy = 1;; ++copy) {
    std::string output =
        join_paths(job.output, stem + (copy > 1 ? fmt::format(" ({})", copy) : "") + output_extension(job, character));
    if (taken.insert(to_lower(output)).second) return output;
  }
}

}  // namespace

Result<RetargetPlan> plan_retarget(const Host& host, const RetargetJob& job, const Ledger& ledger) {
  SINEW_TRY(const Shard shard, parse_shard(job.shard));
  SINEW_TRY(std::vector<std::string> characters, expand_folders(host, job.characters));
  ledger.drop_leftovers(characters, job.characters, characters, job.output);
  const bool is_folder = names_a_folder(host, job.output);
  const bool is_batch = is_folder || characters != job.characters || characters.size() > 1;
  if (is_batch && !is_folder && format_for_path(job.output)) {
    return wrong_request(job.output, "several characters do not go into one file", "Give a folder as the output");
  }
  if (!is_batch && !job.extension.empty() && to_lower(output_extension(job, "")) != extension_of(job.output)) {
    return format_conflict(job.output, job.extension);
  }
  RetargetPlan plan{.inputs = InputGuard(host, characters), .is_batch = is_batch};
  SINEW_TRY(plan.sources, expand_folders(host, job.sources));
  ledger.drop_leftovers(plan.sources, job.sources, characters, job.output);
  for (const std::string& source : plan.sources) plan.inputs.add(source);
  std::set<std::string> taken;
  for (size_t i = 0; i < characters.size(); ++i) {
    RetargetTarget target{characters[i], is_batch ? free_output_path(job, characters[i], taken) : job.output};
    SINEW_TRY(const FileFormat format, format_for_path(target.output));
    target.in_place =
        !holds_one_clip(format) && host.files->real_path(target.output) == host.files->real_path(characters[i]);
    if (!target.in_place) SINEW_CHECK(plan.inputs.check(target.output));
    if (shard.takes(i)) plan.targets.push_back(std::move(target));
  }
  return plan;
}

std::string recipe_words(const RetargetJob& job, const RetargetPlan& plan) {
  std::string words = fmt::format("retarget {} {} {}\n{}{}", name_of(job.fit), job.replace, job.licence,
                                  recipe_words(job.character_corrections), recipe_words(job.source_corrections));
  for (const std::vector<std::string>* names : {&plan.sources, &job.clips, &job.contacts}) {
    for (const std::string& name : *names) words += name + "\n";
    words += "\n";
  }
  return words;
}

}  // namespace sinew
