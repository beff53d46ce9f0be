#include "pipeline/posing/new_clip.h"

#include <fmt/format.h>

#include "pipeline/overwrite.h"
#include "sinew/library/licences.h"
#include "sinew/pipeline/files.h"

namespace sinew::posing {

void append_new_clip(Clip clip, Asset& model) {
  const std::string stem = clip.name;
  for (int number = 2; std::ranges::count(model.clips, clip.name, &Clip::name) > 0; ++number) {
    clip.name = fmt::format("{} {}", stem, number);
  }
  model.clips.push_back(std::move(clip));
}

Result<std::string> save_new_clip(const Host& host, Asset model, Clip clip, const std::string& output,
                                  Warnings& warnings) {
  SINEW_TRY(const FileFormat format, format_for_path(output));
  if (holds_one_clip(format)) {
    SINEW_CHECK(check_is_no_input(host, output, std::span(&model.path, 1)));
    model.clips.clear();
  }
  append_new_clip(std::move(clip), model);
  // Hair and parts are no humanoid bones, so a .tpanim has to keep the model's own skeleton.
  SINEW_TRY(const Warnings lost, save_asset(host, model, output, {.keep_skeleton = format == FileFormat::kTpanim}));
  const Warnings terms = licence_warnings(model);
  warnings.insert(warnings.begin(), terms.begin(), terms.end());
  warnings.insert(warnings.end(), lost.begin(), lost.end());
  return model.clips.back().name;
}

}  // namespace sinew::posing
