#include "pipeline/clip/selection.h"

#include <algorithm>

#include "core/text.h"

namespace sinew::clip_tools {

Result<std::vector<const Clip*>> select_clips(const Asset& asset, std::span<const std::string> names, bool is_alone) {
  std::vector<const Clip*> chosen;
  if (names.empty()) {
    for (const Clip& clip : asset.clips) chosen.push_back(&clip);
  }
  for (const std::string& name : names) {
    const Result<const Clip*> clip = find_clip(asset, name);
    if (!clip && is_alone) return fail(clip.error());
    if (clip && std::ranges::find(chosen, *clip) == chosen.end()) chosen.push_back(*clip);
  }
  return chosen;
}

Error no_clip_in(std::span<const std::string> inputs, std::span<const std::string> names) {
  return {.code = ErrorCode::kNotFound,
          .file = list_in_words(inputs),
          .cause = names.empty() ? "there is no animation" : "there is no clip named " + list_in_words(names),
          .remedy = "See what a file holds with `sinew inspect`"};
}

}  // namespace sinew::clip_tools
