#include "pipeline/export/engines.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "asset/paths.h"
#include "core/text.h"
#include "formats/unique_names.h"
#include "pipeline/export/root_bone.h"
#include "pipeline/graph/references.h"
#include "pipeline/retarget/inputs.h"
#include "sinew/asset/pose.h"

namespace sinew {
namespace {

bool continues_character(char byte) { return (static_cast<uint8_t>(byte) & 0xC0U) == 0x80; }

// Blender cuts a name at 63 bytes. A longer one is cut to leave room for a number that tells two such names apart.
std::string blender_clip_name(std::string name, bool /*loops*/) {
  constexpr size_t kMostBytes = 63;
  if (name.size() <= kMostBytes) return name;
  size_t end = kMostBytes - 4;
  while (end > 0 && continues_character(name[end])) --end;
  name.resize(end);
  return name;
}

// A clip's name may become that of a file, in which "@" parts it from the model's.
std::string unity_clip_name(std::string name, bool /*loops*/) {
  std::ranges::replace(name, '@', '_');
  return safe_file_name(name);
}

std::string unreal_clip_name(std::string name, bool /*loops*/) {
  const auto is_allowed = [](char c) {
    return static_cast<uint8_t>(c) >= 0x80 || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') ||
           (c >= 'a' && c <= 'z');
  };
  std::ranges::replace_if(name, std::not_fn(is_allowed), '_');
  return name;
}

// Godot loops a clip whose name starts or ends with "loop" or "cycle".
std::string godot_clip_name(std::string name, bool loops) {
  std::ranges::replace_if(name, [](char c) { return c == '/' || c == ':' || c == ',' || c == '['; }, '_');
  const std::string lower = to_lower(name);
  const auto is_marked = [&](std::string_view mark) { return lower.starts_with(mark) || lower.ends_with(mark); };
  return loops && !is_marked("loop") && !is_marked("cycle") ? name + "-loop" : name;
}

constexpr std::array<Engine, 5> kEngines{{
    {},
    {.name = "blender", .format = "glb", .metres_per_unit = 1, .clip_name = blender_clip_name},
    {.name = "unity", .format = "fbx", .metres_per_unit = 1, .clip_separator = "@", .clip_name = unity_clip_name},
    {.name = "unreal",
     .format = "fbx",
     .layout = ExportLayout::kClips,
     .up = UpAxis::kZ,
     .metres_per_unit = 0.01,
     .root = RootBone::kTopOfScene,
     .clip_separator = "_",
     .clip_name = unreal_clip_name},
    {.name = "godot", .format = "glb", .root = RootBone::kCarriesTravel, .clip_name = godot_clip_name},
}};

void rename_clips(const Engine& engine, Asset& model) {
  UniqueNames names;
  std::vector<std::string> renamed;
  for (const Clip& clip : model.clips) {
    std::string name = telling_name(model, clip);
    // Blender's exporter puts the object before the action, as in "Armature|Walk".
    if (const size_t bar = name.rfind('|'); bar != std::string::npos && bar + 1 < name.size()) name.erase(0, bar + 1);
    // A number goes in before the mark of a loop, which has to stay last.
    renamed.push_back(engine.clip_name(names.claim(engine.clip_name(name, false)), clip.info.loop));
  }
  set_clip_names(model, renamed);
}

Warnings warn_of_second_skeleton(const Engine& engine, const Asset& model, int root) {
  const Hierarchy tree(model.nodes);
  for (const Skin& skin : model.skins) {
    for (const int joint : skin.joints) {
      if (joint == root || tree.is_below(joint, root)) continue;
      return {{.file = model.path,
               .cause = fmt::format("the joint {} does not hang from {}, and {} takes one root bone",
                                    node_label(model, joint), node_label(model, root), engine.name),
               .remedy = "Delete the bones outside the root, or give them a parent below it"}};
    }
  }
  return {};
}

}  // namespace

Result<Engine> find_engine(std::string_view name) {
  const auto found = std::ranges::find(kEngines, name, &Engine::name);
  if (found != kEngines.end()) return *found;
  return fail({.code = ErrorCode::kInvalidArgument,
               .cause = fmt::format("there are no settings for \"{}\"", name),
               .remedy = "Choose blender, unity, unreal or godot"});
}

Result<Warnings> prepare_for(const Engine& engine, UpAxis up, Asset& model) {
  if (engine.clip_name != nullptr) rename_clips(engine, model);
  if (engine.root == RootBone::kAsItIs || model.skins.empty()) return {};
  SINEW_TRY(const int root, put_travel_on_root(model));
  if (engine.root != RootBone::kTopOfScene) return {};
  raise_to_top(model, root);
  // A Z-up writer gives each top node a quarter turn, which this undoes.
  turn_axes(model, root, up == UpAxis::kZ ? axis_angle(Vec3{1, 0, 0}, radians(-90.0f)) : Quat{});
  return warn_of_second_skeleton(engine, model, root);
}

}  // namespace sinew
