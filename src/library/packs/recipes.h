#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sinew/library/packs.h"

namespace sinew {

/// What an installed pack holds besides its items.
inline constexpr std::string_view kInstalledRecipe = "pack.json";
inline constexpr std::string_view kInstalledCredits = "CREDITS.txt";

/// Where added avatars go. No recipe may have this name.
inline constexpr std::string_view kAvatarsPack = "avatars";

/// The files of the project's packs/ folder, built in by cmake/packs.cmake.
std::vector<std::string_view> built_in_recipe_texts();

/// `path` is for messages.
Result<PackRecipe> read_recipe(std::string text, const std::string& path);

const PackSource& source_of(const PackRecipe& recipe, const PackItem& item);

/// "Walk_Loop.tpanim", "Witch.vrm" or "Mannequin.glb".
std::string file_name_of(const PackItem& item);

/// The folder that holds every installed pack.
std::string packs_folder(const Host& host);

bool is_web_address(std::string_view text);

/// `host.download`, or an error where the host has no network.
Result<Bytes> download_with(const Host& host, const DownloadRequest& request);

}  // namespace sinew
