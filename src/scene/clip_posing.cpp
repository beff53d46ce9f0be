#include "scene/clip_posing.h"

#include "core/text.h"

namespace sinew::scenes {

Value posing_of(const Value& object, const std::string& clip) {
  Value::object_t parts = members(member(member(member(object, "clips"), clip), "posing"));
  const Value::object_t& shared = members(member(object, "posing"));
  parts.insert(shared.begin(), shared.end());
  std::erase_if(parts, [](const auto& part) { return part.second.empty(); });
  return parts;
}

bool has_effect(const Value& posing) {
  bool acts = false;
  for_each_pose_key(posing, [&](const Value& key) { acts = acts || number_at(key, "weight", 1) > 0; });
  return acts;
}

Warnings unbaked_warnings(const Value& object, const std::vector<std::string>& clips) {
  std::vector<std::string> posed;
  for (const std::string& clip : clips) {
    const bool is_listed = member(object, "clips").contains(clip);
    if (is_listed && has_effect(posing_of(object, clip))) posed.push_back('"' + clip + '"');
  }
  if (posed.empty()) return {};
  return {{text_at(object, "name"), "",
           fmt::format("the IK and hand poses on {} are not baked, so they are left out", list_in_words(posed)),
           "Bake them into keys, and take the baked clip"}};
}

}  // namespace sinew::scenes
