#pragma once

#include <span>

#include "scene/commands/edit.h"

// Putting files into the scene's library, and finding them there. Each gives hashes.
namespace sinew::scenes {

/// Whether a file has clips and no mesh.
bool is_motion_alone(const Asset& asset);
/// A model; or for motion alone, a `.tpanim` for each clip. `asset` is what `load_asset` gave for `name`. The clips
/// stay on their own skeleton if one of `takers` has bones for more than the humanoid form holds.
Result<std::vector<std::string>> import_file(Edit& edit, const std::string& name, Asset asset,
                                             std::span<const Subject> takers = {});
/// What was warned of when a model was imported. `file` is its entry in the library.
Warnings import_warnings_of(const Value& file);
/// A model of the library; or else a path, a built-in or a pack's model, which is imported.
Result<std::string> shelve_model(Edit& edit, const std::string& name, const std::string& licence = {});
/// A file that is named likewise and serves as a reference pose. Of one that is new, only the skeleton is kept.
Result<std::string> shelve_reference(Edit& edit, const std::string& name);
/// Writes the asset as a GLB or a VRM.
Result<std::string> shelve_asset(Edit& edit, const Asset& asset, const std::string& stem);
Result<std::string> shelve_clip_file(Edit& edit, const std::string& name, const SharedBytes& bytes);
/// A `.tpanim` for each of the named clips of the file at `path` of the bench, or with none, for all.
Result<std::vector<std::string>> shelve_clips_of(Edit& edit, Workbench& bench, const std::string& path,
                                                 const std::vector<std::string>& clips, bool keep_skeleton = false);
/// One clip of a file that is named as for `shelve_model`. `clip` may be empty where there is one. It stays on its
/// own skeleton if one of `takers` has bones for more than the humanoid form holds.
Result<std::string> shelve_clip(Edit& edit, const std::string& name, const std::string& clip,
                                const std::string& licence = {}, std::span<const Subject> takers = {});

/// Takes a file that an edit has superseded out of the library, unless something still uses it.
Status retire_file(Edit& edit, const std::string& hash);

/// Gives the path on the bench.
Result<std::string> put_file(const Edit& edit, Workbench& bench, const std::string& hash);
/// For a file of the library the same, and for any other its name.
Result<std::string> path_for_file(const Edit& edit, Workbench& bench, const std::string& name);
/// The object's model, with its map fixes and corrections beside it.
Result<std::string> put_model_of(const Edit& edit, Workbench& bench, const Subject& subject);

/// The asset's map fixes as an object holds them.
Value map_fixes_of(const Asset& asset);
/// Appends to the object's provenance. `hash` is the file that the step drew on.
Status note_step(Edit& edit, const Subject& subject, const std::string& tool, const std::string& hash);

/// Gives an object a clip of the library under a name that is free, and returns that name.
/// `settings` has any of "name", "replace" and "play", and members for the clip's entry.
Result<std::string> give_clip(Edit& edit, const std::string& id, const std::string& hash, const Value& settings);
/// The same for a "builtin:" or "pack:" clip that a graph plays, under the name that it has already unless one is
/// given. How it fits is nothing for the user to mend, and is not warned of: a fall never touches the ground.
Result<std::string> lend_clip(Edit& edit, const Subject& subject, const std::string& origin,
                              const std::string& name = {});
/// Stores a clip of the object's own nodes as a `.tpanim` with that skeleton.
Result<std::string> shelve_own_clip(Edit& edit, const Subject& subject, const Clip& clip, const std::string& tool);
/// Puts a clip of the object's own nodes in place of the one with its name, or adds it.
Status store_edited_clip(Edit& edit, const Subject& subject, const Clip& clip);
/// The clip as it is edited: without the object's settings, and empty if it is new.
Result<Clip> clip_for_editing(Edit& edit, const Subject& subject, const std::string& name);

}  // namespace sinew::scenes
