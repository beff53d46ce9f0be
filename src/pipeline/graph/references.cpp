#include "pipeline/graph/references.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "sinew/formats/graph_file.h"

namespace sinew {
namespace {

template <typename Visit>
void for_each_clip_name(GraphDefinition& definition, const Visit& visit) {
  for_each_motion(definition, [&](GraphMotion& motion) {
    if (!motion.clip.empty()) visit(motion.clip);
  });
  for (ClipCue& cue : definition.events) visit(cue.clip);
  for (std::string& clip : definition.keep_travel) visit(clip);
}

template <typename Change>
void change_graph_of(Asset& character, const Change& change) {
  if (character.graph.empty()) return;
  const Result<GraphDefinition> before = read_graph(as_bytes(character.graph), character.path);
  if (!before) return;
  GraphDefinition after = *before;
  change(after);
  if (after != *before) character.graph = write_graph(after);
}

}  // namespace

void replace_clip_names(GraphDefinition& definition, const std::map<std::string, std::string>& names) {
  for_each_clip_name(definition, [&](std::string& name) {
    if (const auto found = names.find(name); found != names.end()) name = found->second;
  });
}

void set_clip_names(Asset& character, const std::vector<std::string>& names) {
  change_graph_of(character, [&](GraphDefinition& definition) {
    for_each_clip_name(definition, [&](std::string& name) {
      const Result<const Clip*> clip = find_clip(character, name);
      if (clip) name = names[static_cast<size_t>(*clip - character.clips.data())];
    });
  });
  for (size_t i = 0; i < character.clips.size(); ++i) character.clips[i].name = names[i];
}

void rename_in_masks(Asset& character, const std::string& old_name, const std::string& name) {
  change_graph_of(character, [&](GraphDefinition& definition) {
    for (GraphLayer& layer : definition.layers) {
      if (!layer.mask) continue;
      std::ranges::replace(layer.mask->joints, old_name, name);
      std::ranges::replace(layer.mask->branches, old_name, name);
    }
  });
}

void warn_of_missing_clips(const Asset& character, const std::string& file, Warnings& warnings) {
  if (character.graph.empty()) return;
  const Result<GraphDefinition> definition = read_graph(as_bytes(character.graph), character.path);
  if (!definition) return;
  std::vector<std::string> missing;
  for_each_motion(*definition, [&](const GraphMotion& motion) {
    if (motion.clip.empty() || find_clip(character, motion.clip)) return;
    if (std::ranges::count(missing, motion.clip) == 0) missing.push_back(motion.clip);
  });
  if (missing.empty()) return;
  warnings.push_back({.file = file,
                      .cause = fmt::format("its graph cannot run without {}", list_in_words(missing, 6)),
                      .remedy = "Keep every clip that the graph plays, or put them back with `sinew retarget`"});
}

}  // namespace sinew
