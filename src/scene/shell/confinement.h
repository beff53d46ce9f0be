#pragma once

#include "scene/shell/jobs.h"

namespace sinew::scenes {

/// The same place, with paths taken from `folder` and refused where they lead out of it, by ".." or
/// by a link. Installed packs can still be read. Nothing can be downloaded. With no folder, the packs are all.
ScenePlace confine(ScenePlace place, const std::optional<std::string>& folder);

/// Whether the scene of a place that `confine` gave lies in its folder. The scene may be missing.
Status check_confined(const ScenePlace& place);

}  // namespace sinew::scenes
