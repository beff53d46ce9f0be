// The lists of the Open Source Avatars registry. Today each project names a list of its own and has
// a licence. Until 2025 there was one list for all, and no licence.
#include <fmt/format.h>

#include <algorithm>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/gltf/field.h"
#include "formats/gltf/licence_text.h"
#include "library/packs/recipes.h"
#include "library/packs/sha256.h"
#include "sinew/library/avatars.h"

namespace sinew {
namespace {

using gltf::Field;

constexpr std::string_view kPublicRegistry = "https://raw.githubusercontent.com/ToxSam/open-source-avatars/main/data";
constexpr std::string_view kProjectsFile = "projects.json";
constexpr std::string_view kCombinedFile = "avatars.json";

struct Collection {
  std::string id;
  std::string name;
  std::string list;
  Licence licence;
};

bool mentions(std::string_view text, std::string_view part) {
  return to_lower(text).find(to_lower(part)) != std::string::npos;
}

class RegistryReader {
 public:
  RegistryReader(const Host& host, const AvatarQuery& query, Warnings& warnings)
      : host_(host),
        query_(query),
        warnings_(warnings),
        base_(query.registry.empty() ? kPublicRegistry : query.registry) {
    if (file_name_of(base_) == kProjectsFile) base_ = folder_of(base_);
  }

  const std::string& base() const { return base_; }

  /// `name` comes from the registry, and may not lead out of it.
  Result<gltf::Value> read_list(const std::string& name) {
    const std::optional<std::string> inside = contained_path(name);
    if (!inside || name.find_first_of("%?#:") != std::string::npos) {
      return fail({.file = join_paths(base_, kProjectsFile),
                   .cause = fmt::format("it names the list \"{}\", which is no plain path inside the registry", name),
                   .remedy = "Tell the registry's keepers"});
    }
    const std::string place = join_paths(base_, *inside);
    if (is_web_address(base_)) return fetch_list(place);
    SINEW_TRY(const SharedBytes bytes, host_.files->read(place, host_.limits));
    return parse_list(bytes.view(), place);
  }

 private:
  static Result<gltf::Value> parse_list(ByteView bytes, const std::string& place) {
    constexpr uint32_t kDeepest = 64;
    Warnings mended;
    Result<gltf::Value> list = gltf::parse_json(decode_text(bytes), place, kDeepest, mended);
    if (list && list->get<gltf::Array>() != nullptr) return list;
    return fail({.file = place,
                 .place = list ? "" : list.error().place,
                 .cause = list ? "this is no list of the avatar registry" : list.error().cause,
                 .remedy = "Check the registry's address, or try again later"});
  }

  // A list can have megabytes, so it is downloaded once a day. Its copy starts with that day's date.
  Result<gltf::Value> fetch_list(const std::string& url) {
    constexpr uint64_t kMostListBytes = uint64_t{64} << 20U;
    const std::string path = join_paths(host_.data_folder, "cache/avatars/" + sha256_of(as_bytes(url)));
    const SharedBytes copy = host_.files->read(path, host_.limits).value_or(SharedBytes());
    const std::string_view date = as_text(copy.view()).substr(0, as_text(copy.view()).find('\n'));
    const auto read_copy = [&] { return parse_list(copy.view().subspan(date.size()), path); };
    if (!query_.refresh && !copy.empty() && date == host_.today) {
      if (Result<gltf::Value> list = read_copy()) return list;
    }
    const Result<Bytes> fresh =
        download_with(host_, {.url = url, .most_bytes = kMostListBytes, .progress = query_.progress});
    if (!fresh) {
      if (copy.empty() || fresh.error().code != ErrorCode::kInputOutput) return fail(fresh.error());
      warnings_.push_back({url, "", fmt::format("{}, so the copy of {} is used", fresh.error().cause, date), ""});
      return read_copy();
    }
    SINEW_TRY(gltf::Value list, parse_list(*fresh, url));
    // With no copy, the list is merely downloaded again next time.
    static_cast<void>(host_.files->write(path, as_bytes(host_.today + "\n" + decode_text(*fresh))));
    return list;
  }

  const Host& host_;
  const AvatarQuery& query_;
  Warnings& warnings_;
  std::string base_;
};

Collection read_collection(const Field& project) {
  Collection collection{
      .id = project["id"].text(), .name = project["name"].text(), .list = project["avatar_data_file"].text()};
  std::string_view licence = trim(project["license"].view());
  if (collection.list.empty()) {
    collection.list = kCombinedFile;
    // The registry has since stated CC0 for the collections that it had then.
    if (licence.empty() && collection.name.starts_with("100Avatars")) licence = "CC0";
  }
  // Only the plain names are trusted: "CC0 except the hats" is not CC0.
  const Licence named = licence.empty() ? Licence{} : licence_named(licence);
  const bool is_plain = to_lower(licence).find_first_not_of("cby0123456789.-_ ") == std::string::npos;
  if (is_plain && (named.name.starts_with("CC0") || named.name.starts_with("CC-BY"))) collection.licence = named;
  // The old layout's creators are opaque ids, which would be no credit to anyone.
  const std::string creator = project["avatar_data_file"] ? project["creator_id"].text() : "";
  collection.licence.authors = {creator.empty() ? collection.name : creator};
  return collection;
}

std::vector<Collection> chosen_collections(const Field& projects, const AvatarQuery& query, const std::string& base,
                                           Warnings& warnings) {
  std::vector<Collection> chosen;
  for (const Field& project : projects.items()) {
    Collection collection = read_collection(project);
    if (!project["is_public"].flag(true) ||
        (collection.id != query.collection && !mentions(collection.name, query.collection)))
      continue;
    if (collection.licence.name.empty()) {
      warnings.push_back(
          {base, collection.name, "this collection is not stated to be CC0 or CC-BY, so it is left out", ""});
    } else if (query.include_cc_by || !collection.licence.needs_credit) {
      chosen.push_back(std::move(collection));
    }
  }
  return chosen;
}

void add_entries(const Field& list, const Collection& collection, std::string_view search,
                 std::vector<Avatar>& avatars) {
  for (const Field& entry : list.items()) {
    if (collection.list == kCombinedFile && entry["project_id"].view() != collection.id) continue;
    if (!entry["is_public"].flag(true) || entry["is_draft"].flag() || !mentions(entry["name"].view(), search)) continue;
    Avatar avatar{.id = entry["id"].text(),
                  .name = std::string(trim(entry["name"].view())),
                  .collection = collection.name,
                  .url = entry["model_file_url"].text(),
                  .thumbnail_url = entry["thumbnail_url"].text(),
                  .licence = collection.licence};
    avatar.licence.title = avatar.name;
    if (is_web_address(avatar.url)) avatars.push_back(std::move(avatar));
  }
}

}  // namespace

Result<std::vector<Avatar>> list_avatars(const Host& host, const AvatarQuery& query, Warnings& warnings) {
  RegistryReader registry(host, query, warnings);
  SINEW_TRY(const gltf::Value projects, registry.read_list(std::string(kProjectsFile)));
  std::vector<Avatar> avatars;
  std::optional<Error> failure;
  for (const Collection& collection : chosen_collections(Field(projects), query, registry.base(), warnings)) {
    const Result<gltf::Value> list = registry.read_list(collection.list);
    if (list) {
      add_entries(Field(*list), collection, query.search, avatars);
      continue;
    }
    failure = list.error();
    if (failure->code == ErrorCode::kCancelled) return fail(*failure);
    warnings.push_back({failure->file, failure->place,
                        fmt::format("{}, so {} is left out", failure->cause, collection.name), failure->remedy});
  }
  if (failure && avatars.empty()) return fail(*failure);
  std::ranges::stable_sort(avatars, {},
                           [](const Avatar& avatar) { return std::pair(avatar.collection, to_lower(avatar.name)); });
  return avatars;
}

Result<Avatar> find_avatar(const Host& host, const AvatarQuery& query, std::string_view name, Warnings& warnings) {
  SINEW_TRY(const std::vector<Avatar> avatars, list_avatars(host, query, warnings));
  const Avatar* namesake = nullptr;
  std::vector<std::string> ids;
  for (const Avatar& avatar : avatars) {
    if (avatar.id == name) return avatar;
    if (to_lower(avatar.name) != to_lower(name)) continue;
    namesake = &avatar;
    ids.push_back(fmt::format("{} ({})", avatar.id, avatar.collection));
  }
  if (ids.size() == 1) return *namesake;
  if (!ids.empty()) {
    return fail({ErrorCode::kMismatch, std::string(name), "", "several avatars have this name",
                 "Give one of the ids " + list_in_words(ids)});
  }
  return fail({.code = ErrorCode::kNotFound,
               .file = std::string(name),
               .cause = fmt::format("the registry has no {} avatar of this name or id",
                                    query.include_cc_by ? "CC0 or CC-BY" : "CC0"),
               .remedy = fmt::format("Look for it with `sinew avatars list --search TEXT`{}",
                                     query.include_cc_by ? "" : ", or add --include-cc-by")});
}

}  // namespace sinew
