#include "sinew/pipeline/avatars.h"

#include <fmt/format.h>

#include "core/text.h"
#include "sinew/library/licences.h"

namespace sinew {
namespace {

Json avatar_json(const Avatar& avatar) {
  return Json::Object{{"id", avatar.id},
                      {"name", avatar.name},
                      {"collection", avatar.collection},
                      {"licence", avatar.licence.name},
                      {"url", avatar.url},
                      {"thumbnail", avatar.thumbnail_url}};
}

}  // namespace

Result<Report> run_avatars_list(const Host& host, const AvatarsJob& job) {
  Report report;
  SINEW_TRY(const std::vector<Avatar> avatars, list_avatars(host, job.query, report.warnings));
  Json::Array entries;
  const Avatar* previous = nullptr;
  for (const Avatar& avatar : avatars) {
    if (previous == nullptr || previous->collection != avatar.collection) {
      report.text += fmt::format("{} · {}\n", printable(avatar.collection), printable(avatar.licence.name));
    }
    report.text += fmt::format("  {:<30}  {}\n", printable(avatar.name), printable(avatar.id));
    entries.push_back(avatar_json(avatar));
    previous = &avatar;
  }
  report.text += count_of(avatars.size(), "avatar") +
                 (job.query.include_cc_by ? ".\n" : " under CC0. --include-cc-by adds those that ask for credit.\n");
  report.json.add("avatars", std::move(entries));
  return report;
}

Result<Report> run_avatars_add(const Host& host, const AvatarsJob& job) {
  Report report;
  SINEW_TRY(const Avatar avatar, find_avatar(host, job.query, job.avatar, report.warnings));
  SINEW_TRY(const AddedAvatar added, add_avatar(host, avatar, job.output, job.query.progress, report.warnings));
  const CreditedWork work{.title = added.licence.title, .licence = added.licence, .models = {avatar.name}};
  for (const Warning& warning : licence_warnings({&work, 1})) report.warnings.push_back(warning);
  report.text = printable(fmt::format("Added {} by {} ({}) as {}", avatar.name, list_in_words(added.licence.authors),
                                      added.licence.name, added.name)) +
                "\n";
  report.json = Json::Object{
      {"avatar", avatar_json(avatar)}, {"name", added.name}, {"output", added.path}, {"licence", added.licence.name}};
  return report;
}

}  // namespace sinew
