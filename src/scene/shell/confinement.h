#pragma once

#include "sinew/scene/jobs.h"

namespace sinew::scenes {

/// The same place, with paths taken from `folder` and refused where they lead out of it, by ".." or
/// by a link. Installed packs can still be read. Nothing can be downloaded.
ScenePlace confine(ScenePlace place, const std::string& folder);

}  // namespace sinew::scenes
