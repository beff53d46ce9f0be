#pragma once

#include <optional>
#include <string>
#include <string_view>

// Paths as text, with forward slashes. Nothing here touches a disk.
namespace sinew {

/// "a/b" for "a/b/c.glb", and "." for "c.glb".
std::string folder_of(std::string_view path);

/// "c.glb" for "a/b/c.glb".
std::string file_name_of(std::string_view path);

/// "c" for "a/b/c.glb".
std::string stem_of(std::string_view path);

/// ".glb" for "a/b/C.GLB", in lower case. Empty if there is none.
std::string extension_of(std::string_view path);

/// `extension` has its dot.
std::string with_extension(std::string_view path, std::string_view extension);

std::string join_paths(std::string_view folder, std::string_view name);

/// A path that a file names, tidied, with backslashes as slashes. Nothing if it is absolute or
/// climbs out of its folder.
std::optional<std::string> contained_path(std::string_view path);

/// Any text as the name of one file that is legal on every system.
std::string safe_file_name(std::string_view text);

}  // namespace sinew
