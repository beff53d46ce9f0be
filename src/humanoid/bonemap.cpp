#include "sinew/humanoid/bonemap.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "core/text.h"

namespace sinew {
namespace {

constexpr size_t kLongestQuote = 80;

// "LeftUpperArm", and "LeftMiddle1" for the first segment of a finger.
std::string bonemap_name(Bone bone) {
  if (is_finger(bone)) {
    constexpr std::array kFingerNames{"Thumb", "Index", "Middle", "Ring", "Little"};
    const int in_hand = static_cast<int>(on_side(Side::kLeft, bone)) - static_cast<int>(Bone::kLeftThumbMetacarpal);
    return fmt::format("{}{}{}", side_of(bone) == Side::kLeft ? "Left" : "Right", kFingerNames[in_hand / 3],
                       in_hand % 3 + 1);
  }
  std::string name(name_of(bone));
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

std::optional<Bone> bone_in_bonemap(std::string_view text) {
  std::string key = to_lower(text);
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.'; });
  if (const size_t pinky = key.find("pinky"); pinky != std::string::npos) key.replace(pinky, 5, "little");
  for (const Bone bone : kAllBones) {
    if (key == to_lower(name_of(bone)) || key == to_lower(bonemap_name(bone))) return bone;
  }
  return std::nullopt;
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

std::string_view without_namespace(std::string_view name) { return name.substr(name.find_last_of(":|") + 1); }

// "Try "X", or ..." if one of `known` is a slip of the finger away from `typed`.
std::string remedy_for_typo(std::string_view typed, std::span<const std::string> known, std::string_view otherwise) {
  const auto key = [](std::string_view name) { return to_lower(without_namespace(name).substr(0, kLongestQuote)); };
  const std::string wanted = key(typed);
  const auto distance_to = [&](const std::string& name) { return edit_distance(wanted, key(name)); };
  const auto nearest = std::ranges::min_element(known, {}, distance_to);
  if (nearest == known.end() || distance_to(*nearest) > std::min<size_t>(3, wanted.size() / 3))
    return std::string(otherwise);
  return fmt::format("Try \"{}\". {}", *nearest, otherwise);
}

// A mesh often has the name of a joint. The joint is meant.
int joint_with_exact_name(const Asset& asset, std::string_view name) {
  for (const Skin& skin : asset.skins) {
    for (const int joint : skin.joints) {
      if (asset.nodes[joint].name == name) return joint;
    }
  }
  const auto bare =
      std::ranges::find_if(asset.nodes, [&](const Node& node) { return node.name == name && node.mesh == kNone; });
  return bare != asset.nodes.end() ? static_cast<int>(bare - asset.nodes.begin()) : find_node(asset, name);
}

int joint_in_bonemap(const Asset& asset, std::string_view name) {
  if (const int exact = joint_with_exact_name(asset, name); exact != kNone) return exact;
  if (name.starts_with('#')) {
    int index = kNone;
    const char* end = std::from_chars(name.data() + 1, name.data() + name.size(), index).ptr;
    return end == name.data() + name.size() && index >= 0 && index < std::ssize(asset.nodes) ? index : kNone;
  }
  // Exporters add and drop namespaces, so a name that fits just one joint without them will do.
  const std::string wanted = to_lower(without_namespace(name));
  int found = kNone;
  for (int node = 0; node < std::ssize(asset.nodes) && !wanted.empty(); ++node) {
    if (to_lower(without_namespace(asset.nodes[node].name)) != wanted) continue;
    if (found != kNone) return kNone;
    found = node;
  }
  return found;
}

Error unknown_bone(std::string_view text) {
  std::vector<std::string> names;
  names.reserve(kBoneCount);
  for (const Bone bone : kAllBones) names.push_back(bonemap_name(bone));
  return {.cause = fmt::format("\"{}\" is no humanoid bone", text.substr(0, kLongestQuote)),
          .remedy = remedy_for_typo(text, names, "Bones have names such as Hips, LeftUpperArm and RightIndex1")};
}

Error unknown_joint(const Asset& asset, std::string_view text) {
  std::vector<std::string> names;
  names.reserve(asset.nodes.size());
  for (const Node& node : asset.nodes) names.push_back(node.name);
  return {.code = ErrorCode::kNotFound,
          .cause = fmt::format("the model has no joint named \"{}\"", text.substr(0, kLongestQuote)),
          .remedy = remedy_for_typo(text, names, "`sinew rig map FILE --joints` lists the joints")};
}

bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with(';') || line.starts_with("//");
}

// A comment may follow a joint. "#12" is none, but a joint by its number.
std::string_view without_trailing_comment(std::string_view text) {
  for (size_t at = 0; at < text.size(); ++at) {
    const bool starts_word = at == 0 || text[at - 1] == ' ' || text[at - 1] == '\t';
    const bool is_number = text[at] == '#' && text.find_first_of("0123456789", at) == at + 1;
    if (starts_word && !is_number && is_comment(text.substr(at))) return trim(text.substr(0, at));
  }
  return text;
}

// Takes a line off the front of `text`. It may end in LF, CR LF or CR.
std::string_view take_bonemap_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  return line;
}

}  // namespace

Result<MapFix> read_map_fix(const Asset& asset, std::string_view line) {
  const size_t equals = line.find('=');
  if (equals == std::string_view::npos) {
    return fail({.cause = fmt::format("\"{}\" has no \"=\"", trim(line).substr(0, kLongestQuote)),
                 .remedy = "Write a bone and its joint, as in \"LeftUpperArm = UpperArm_L\""});
  }
  const std::string_view bone_text = trim(line.substr(0, equals));
  const std::optional<Bone> bone = bone_in_bonemap(bone_text);
  if (!bone) return fail(unknown_bone(bone_text));
  std::string_view joint_text = trim(line.substr(equals + 1));
  if (find_node(asset, joint_text) == kNone) joint_text = without_trailing_comment(joint_text);
  if (joint_text.empty()) return MapFix{*bone, kNone};
  int node = joint_in_bonemap(asset, joint_text);
  if (node == kNone && joint_text.size() > 2 && joint_text.starts_with('"') && joint_text.ends_with('"')) {
    node = joint_in_bonemap(asset, joint_text.substr(1, joint_text.size() - 2));
  }
  if (node == kNone) return fail(unknown_joint(asset, joint_text));
  return MapFix{*bone, node};
}

Result<std::vector<MapFix>> read_bonemap(const Asset& asset, ByteView bytes, const std::string& path,
                                         Warnings& warnings) {
  const std::string whole = decode_text(bytes);
  std::vector<MapFix> fixes;
  std::string_view text = whole;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trim(take_bonemap_line(text));
    if (line.empty() || is_comment(line)) continue;
    const std::string place = fmt::format("line {}", number);
    Result<MapFix> fix = read_map_fix(asset, line);
    if (!fix) return fail({fix.error().code, path, place, fix.error().cause, fix.error().remedy});
    if (std::erase_if(fixes, [&](const MapFix& earlier) { return earlier.bone == fix->bone; }) > 0) {
      warnings.push_back(
          {path, place, bonemap_name(fix->bone) + " is given again, and this line counts", "Delete one of the lines"});
    }
    const auto rival = std::ranges::find(fixes, fix->node, &MapFix::node);
    if (fix->node != kNone && rival != fixes.end()) {
      return fail({.file = path,
                   .place = place,
                   .cause = fmt::format("the joint \"{}\" is already {}", node_label(asset, fix->node),
                                        bonemap_name(rival->bone)),
                   .remedy = "Give each joint to one bone only"});
    }
    fixes.push_back(*fix);
  }
  return fixes;
}

std::string write_bonemap(const Asset& asset, std::span<const MapFix> fixes, ByteView earlier) {
  std::vector<MapFix> sorted(fixes.begin(), fixes.end());
  std::ranges::stable_sort(sorted, {}, &MapFix::bone);
  std::string text;
  const std::string whole = decode_text(earlier);
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string_view line = take_bonemap_line(rest);
    const Result<MapFix> old = read_map_fix(asset, line);
    const auto is_old = [&](const MapFix& fix) { return old && fix.bone == old->bone && fix.node == old->node; };
    if (trim(line).empty() || is_comment(trim(line)) || std::erase_if(sorted, is_old) > 0)
      text += std::string(line) + '\n';
  }
  for (const MapFix& fix : sorted) {
    text += bonemap_name(fix.bone) + " =";
    if (fix.node != kNone) {
      const std::string& name = asset.nodes[fix.node].name;
      const bool reads_back = !name.empty() && trim(name) == name && printable(name) == name &&
                              joint_with_exact_name(asset, name) == fix.node;
      text += reads_back ? " " + name : fmt::format(" #{}", fix.node);
    }
    text += '\n';
  }
  return text;
}

void set_map_fix(Asset& asset, MapFix fix) {
  std::erase_if(asset.map_fixes, [&](const MapFix& earlier) {
    return earlier.bone == fix.bone || (fix.node != kNone && earlier.node == fix.node);
  });
  asset.map_fixes.push_back(fix);
}

}  // namespace sinew
