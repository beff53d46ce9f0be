#include "sinew/library/avatars.h"

#include <fmt/format.h>

#include <algorithm>

#include "asset/paths.h"
#include "core/text.h"
#include "library/packs/recipes.h"
#include "library/packs/sha256.h"
#include "sinew/formats/formats.h"
#include "sinew/library/licences.h"
#include "sinew/library/provenance.h"

namespace sinew {
namespace {

Result<Asset> download_avatar(const Host& host, const Avatar& avatar, const Progress& progress) {
  constexpr uint64_t kMostAvatarBytes = uint64_t{256} << 20U;
  const uint64_t most_bytes = std::min(kMostAvatarBytes, host.limits.file_bytes);
  SINEW_TRY(Bytes bytes, download_with(host, {.url = avatar.url, .most_bytes = most_bytes, .progress = progress}));
  if (!as_text(bytes).starts_with("glTF")) {
    return fail(
        {.file = avatar.url, .cause = "the server sent something that is no VRM or GLB", .remedy = "Try again later"});
  }
  // It gets no way to read files beside it.
  return read_asset(SharedBytes(std::move(bytes)), {.path = avatar.url, .limits = host.limits, .codecs = host.codecs});
}

// Every condition of either holds. The file knows its authors better than the registry does.
Licence stricter_of(const Licence& listed, const Licence& own) {
  Licence both = own.name.empty() || (listed.needs_credit && !own.needs_credit) ? listed : own;
  both.title = own.title.empty() ? listed.title : own.title;
  both.authors = own.authors.empty() ? listed.authors : own.authors;
  both.copyright = own.copyright;
  both.needs_credit = listed.needs_credit || own.needs_credit;
  both.non_commercial = own.non_commercial;
  both.no_modification = own.no_modification;
  both.no_redistribution = own.no_redistribution;
  return both;
}

// Names repeat across collections. A namesake that is there already is kept.
std::string free_avatar_path(const Host& host, const Avatar& avatar, std::string_view extension,
                             const std::string& source) {
  std::string name = safe_file_name(avatar.name.empty() ? avatar.id : avatar.name);
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '#'; }, '_');
  const std::string folder = join_paths(packs_folder(host), kAvatarsPack);
  const std::string stem = join_paths(folder, name);
  for (const std::string& file : host.files->list(folder).value_or(std::vector<std::string>{})) {
    if (to_lower(stem_of(file)) != to_lower(name)) continue;
    const Result<Asset> there =
        host.files->read(join_paths(folder, file), host.limits).and_then([&](const SharedBytes& bytes) {
          return read_asset(bytes, {.path = file, .limits = host.limits, .codecs = host.codecs});
        });
    if (there && !there->provenance.empty() && there->provenance.back().source == source) break;
    return fmt::format("{}_{}{}", stem, sha256_of(as_bytes(source)).substr(0, 6), extension);
  }
  return stem + std::string(extension);
}

}  // namespace

Result<AddedAvatar> add_avatar(const Host& host, const Avatar& avatar, const std::string& output,
                               const Progress& progress, Warnings& warnings) {
  if (!output.empty() && extension_of(output) != ".vrm" && extension_of(output) != ".glb") {
    return fail({.code = ErrorCode::kInvalidArgument,
                 .file = output,
                 .cause = "an avatar is saved as a .vrm or a .glb",
                 .remedy = "Change the name, and use `sinew convert` for other formats"});
  }
  SINEW_TRY(Asset asset, download_avatar(host, avatar, progress));
  const Licence own = asset.licence;
  asset.licence = stricter_of(avatar.licence, own);
  if (conditions_of(asset.licence) != conditions_of(avatar.licence)) {
    warnings.push_back({.file = avatar.name,
                        .cause = fmt::format("the registry lists it as {}, but the file itself says: {}",
                                             avatar.licence.name, list_in_words(conditions_of(own))),
                        .remedy = "The stricter terms are kept. Ask its author which hold"});
  }
  record_step(asset, host, "import");
  asset.provenance.back().source = avatar.url;

  const bool is_vrm = asset.format == FileFormat::kVrm0 || asset.format == FileFormat::kVrm1;
  const std::string path =
      output.empty() ? free_avatar_path(host, avatar, is_vrm ? ".vrm" : ".glb", avatar.url) : output;
  SINEW_TRY(const WrittenAsset written, write_asset(asset, is_vrm ? asset.format : FileFormat::kGlb, {.path = path}));
  SINEW_CHECK(host.files->write(path, written.bytes));
  return AddedAvatar{.path = path,
                     .name = output.empty() ? fmt::format("pack:{}/{}", kAvatarsPack, stem_of(path)) : path,
                     .licence = asset.licence};
}

}  // namespace sinew
