#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/asset/provenance.h"

namespace sinew {

/// An entry of the Open Source Avatars registry.
struct Avatar {
  std::string id;
  std::string name;
  std::string collection;
  std::string url;
  std::string thumbnail_url;
  Licence licence;  ///< That of its collection.
};

struct AvatarQuery {
  /// A URL or a folder that holds `projects.json`. Empty for the public registry.
  std::string registry;
  std::string collection;  ///< The id of one, or part of its name. Empty for all.
  std::string search;      ///< Part of an avatar's name. Empty for all.
  bool include_cc_by = false;
  bool refresh = false;  ///< Downloads the lists again even if that has been done today.
  Progress progress;
};

/// The public avatars under CC0, and under CC-BY if asked, by collection and name.
/// A collection with any other licence, or none, is left out with a warning.
Result<std::vector<Avatar>> list_avatars(const Host& host, const AvatarQuery& query, Warnings& warnings);

/// The avatar with this id, or the only one with this name in any letter case.
Result<Avatar> find_avatar(const Host& host, const AvatarQuery& query, std::string_view name, Warnings& warnings);

struct AddedAvatar {
  std::string path;
  std::string name;  ///< What to call it in a command: "pack:avatars/NAME", or the path.
  Licence licence;   ///< The stricter of the collection's terms and the file's own.
};

/// Downloads an avatar and writes it with its licence and credit inside: to `output`, or among
/// the packs if that is empty.
Result<AddedAvatar> add_avatar(const Host& host, const Avatar& avatar, const std::string& output,
                               const Progress& progress, Warnings& warnings);

}  // namespace sinew
