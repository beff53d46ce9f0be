#pragma once

#include <map>
#include <string>
#include <vector>

#include "sinew/asset/asset.h"
#include "sinew/core/result.h"
#include "sinew/graph/definition.h"

// A graph goes by the names of clips and joints, so whatever renames or drops one has to mind it.
// A character's graph that cannot be read is left as it is: whoever runs it reports that.
namespace sinew {

/// Whether a model in this format has its graph inside it.
constexpr bool holds_graph(FileFormat format) { return format >= FileFormat::kGltf && format <= FileFormat::kVrm1; }

/// `names` maps old names to new ones. Any other name stays.
void replace_clip_names(GraphDefinition& definition, const std::map<std::string, std::string>& names);

/// Gives each clip the name at its place in `names`, in the character's graph too.
void set_clip_names(Asset& character, const std::vector<std::string>& names);

/// Makes the masks of the character's graph follow a joint that was renamed.
void rename_in_masks(Asset& character, const std::string& old_name, const std::string& name);

/// Adds a warning about `file` if the character's graph plays clips that the character lacks.
void warn_of_missing_clips(const Asset& character, const std::string& file, Warnings& warnings);

}  // namespace sinew
