#include "humanoid/mapping/outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <stdexcept>

#include "core/text.h"
#include "sinew/asset/pose.h"

namespace sinew::test {
namespace {

// The middle and the left of a body 1.75 m tall, in a T-pose with the palms down.
const std::map<std::string, Vec3, std::less<>>& landmarks() {
  static const std::map<std::string, Vec3, std::less<>> places{{"floor", {0, 0, 0}},
                                                               {"hips", {0, 0.96f, 0}},
                                                               {"spine", {0, 1.05f, -0.01f}},
                                                               {"chest", {0, 1.17f, -0.015f}},
                                                               {"upperChest", {0, 1.3f, -0.02f}},
                                                               {"neck", {0, 1.48f, -0.03f}},
                                                               {"head", {0, 1.58f, -0.01f}},
                                                               {"crown", {0, 1.75f, 0}},
                                                               {"jaw", {0, 1.59f, 0.02f}},
                                                               {"chin", {0, 1.54f, 0.09f}},
                                                               {"eye", {0.03f, 1.64f, 0.07f}},
                                                               {"breast", {0.08f, 1.3f, 0.08f}},
                                                               {"shoulder", {0.04f, 1.43f, -0.01f}},
                                                               {"upperArm", {0.18f, 1.42f, -0.03f}},
                                                               {"lowerArm", {0.46f, 1.42f, -0.04f}},
                                                               {"hand", {0.71f, 1.42f, -0.03f}},
                                                               {"palm", {0.77f, 1.415f, -0.03f}},
                                                               {"t1", {0.735f, 1.41f, -0.005f}},
                                                               {"t2", {0.765f, 1.4f, 0.02f}},
                                                               {"t3", {0.79f, 1.39f, 0.037f}},
                                                               {"t4", {0.812f, 1.385f, 0.05f}},
                                                               {"upperLeg", {0.09f, 0.91f, 0}},
                                                               {"lowerLeg", {0.095f, 0.5f, 0.01f}},
                                                               {"foot", {0.1f, 0.08f, -0.02f}},
                                                               {"heel", {0.1f, 0, -0.07f}},
                                                               {"toes", {0.1f, 0.02f, 0.11f}},
                                                               {"toeTip", {0.1f, 0.02f, 0.18f}}};
  return places;
}

std::vector<std::string> split_at(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.emplace_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.emplace_back(text);
  return parts;
}

// Which copy of a line is being made.
struct Copy {
  Side side = Side::kMiddle;
  int finger = kNone;  // From the index finger.
};

Vec3 place_of(const std::string& text, int finger) {
  if (const auto parts = split_at(text, "+"); parts.size() == 2)
    return place_of(parts[0], finger) + place_of(parts[1], finger);
  if (const auto ends = split_at(text, "/"); ends.size() == 2)
    return (place_of(ends[0], finger) + place_of(ends[1], finger)) / 2;
  if (const auto xyz = split_at(text, ","); xyz.size() == 3)
    return {std::stof(xyz[0]), std::stof(xyz[1]), std::stof(xyz[2])};
  if (const auto found = landmarks().find(text); found != landmarks().end()) return found->second;
  if (text.size() != 2 || text[0] != 'f') throw std::runtime_error("no such place: " + text);
  constexpr std::array kOutM{0.025f, 0.095f, 0.135f, 0.16f, 0.182f};
  constexpr std::array kSizes{1.0f, 1.04f, 0.98f, 0.86f};
  const auto which = static_cast<size_t>(std::max(finger, 0));
  const float across_m = (0.028f - 0.02f * static_cast<float>(which)) * (text[1] == '0' ? 0.5f : 1.0f);
  return landmarks().at("hand") + Vec3{kOutM.at(text[1] - '0') * kSizes.at(which), 0, across_m};
}

Bone bone_of(std::string text, Copy copy) {
  if (text.size() == 2) {
    const auto finger = static_cast<Finger>(text[0] == 't' ? 0 : std::max(copy.finger, 0) + 1);
    return finger_bone(copy.side, finger, text[1] - '1');
  }
  if (const std::optional<Bone> bone = bone_named(text)) return *bone;
  text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return on_side(copy.side, bone_named("left" + text).value());
}

Vec3 on_built_body(Vec3 place, Side side, const Build& build) {
  const Vec3 shoulder = landmarks().at("upperArm");
  const bool in_arm = place.x > shoulder.x && std::abs(place.y - shoulder.y) < 0.06f && place.z > -0.1f;
  if (in_arm) {
    const Quat lowered = axis_angle(kForward, -radians(build.arms_down_deg));
    place = shoulder + lowered * ((place - shoulder) * (build.stubby ? 0.55f : 1.0f));
  } else if (build.stubby && place.y > landmarks().at("head").y) {
    place = lerp(landmarks().at("head"), place, 3.0f);
  } else if (const float hip_m = landmarks().at("upperLeg").y; build.stubby && place.y < hip_m) {
    place.y = hip_m + (place.y - hip_m) * 0.5f;
  }
  return {side == Side::kRight ? -place.x : place.x, place.y, place.z};
}

// With each list in `brackets` replaced by its entry at `index`.
std::string chosen(std::string text, std::string_view brackets, int index) {
  for (size_t open = text.find(brackets[0]); open != std::string::npos; open = text.find(brackets[0], open + 1)) {
    const size_t size = text.find(brackets[1], open) - open + 1;
    const std::vector<std::string> entries = split_at(text.substr(open + 1, size - 2), "|");
    if (entries.size() > 1) text.replace(open, size, entries.at(index));
  }
  return text;
}

struct OutlineJoint {
  std::string name;
  int parent = kNone;
  Vec3 place;
  std::optional<Bone> bone;
  bool moves_skin = true;
};

class OutlineReader {
 public:
  OutlineReader(std::string_view outline, const Build& build) : lines_(split_at(outline, "\n")), build_(build) {
    std::erase_if(lines_, [](const std::string& line) { return trim(line).empty(); });
    add_lines(0, 0, kNone, {});
  }

  std::vector<OutlineJoint> joints;

 private:
  size_t indent(size_t line) const { return lines_[line].find_first_not_of(' '); }

  void add_lines(size_t first, size_t level, int parent, Copy copy) {
    for (size_t line = first; line < lines_.size() && indent(line) >= level; ++line) {
      if (indent(line) != level) continue;
      const std::string& text = lines_[line];
      const bool both = copy.side == Side::kMiddle && text.find('{') != std::string::npos;
      const bool four = copy.finger == kNone && chosen(text, "[]", 0) != text;
      for (int i = 0; i < (both ? 2 : 1) * (four ? 4 : 1); ++i) {
        add_line(line, parent, {both ? kBothSides[i % 2] : copy.side, four ? i / (both ? 2 : 1) : copy.finger});
      }
    }
  }

  void add_line(size_t line, int parent, Copy copy) {
    const std::string text = chosen(chosen(lines_[line], "{}", static_cast<int>(copy.side)), "[]", copy.finger);
    for (const std::string& entry : split_at(trim(text), " > ")) {
      const size_t mark = entry.find_first_of("=@!");
      if (mark == 0) return;
      const std::vector<std::string> parts = split_at(entry.substr(mark + 1), "@");
      joints.push_back({.name = entry.substr(0, mark),
                        .parent = parent,
                        .place = on_built_body(place_of(parts.back(), copy.finger), copy.side, build_),
                        .bone = entry.at(mark) == '=' ? std::optional(bone_of(parts.front(), copy)) : std::nullopt,
                        .moves_skin = entry[mark] != '!'});
      parent = static_cast<int>(joints.size()) - 1;
    }
    add_lines(line + 1, indent(line) + 2, parent, copy);
  }

  std::vector<std::string> lines_;
  Build build_;
};

// Halfway to the first child that lies elsewhere, or else a little further along the joint's own line.
Vec3 middle_of_skin(const std::vector<OutlineJoint>& joints, int index) {
  const OutlineJoint& joint = joints[index];
  if (joint.bone == Bone::kHead) return joint.place + Vec3{0, 0.07f, 0.03f};
  if (joint.bone == Bone::kLeftEye || joint.bone == Bone::kRightEye) return joint.place + kForward * 0.005f;
  for (const OutlineJoint& child : joints) {
    if (child.parent == index && distance(child.place, joint.place) > 0) return (joint.place + child.place) / 2;
  }
  if (joint.bone == Bone::kLeftFoot || joint.bone == Bone::kRightFoot) return joint.place + Vec3{0, -0.04f, 0.06f};
  return joint.parent == kNone ? joint.place : lerp(joints[joint.parent].place, joint.place, 1.25f);
}

void add_skin(const std::vector<OutlineJoint>& joints, std::span<const int> node_of, Asset& asset) {
  const std::vector<Affine> placed = rest_matrices(asset);
  Skin skin;
  Primitive primitive{.influences = 1};
  for (int i = 0; i < std::ssize(joints); ++i) {
    skin.joints.push_back(node_of[i]);
    skin.inverse_binds.push_back(inverse(placed[node_of[i]]));
    const size_t count = joints[i].bone == Bone::kHead ? 60 : (joints[i].moves_skin ? 10 : 0);
    const Vec3 position = placed[node_of[i]].point(middle_of_skin(joints, i) - joints[i].place);
    primitive.positions.insert(primitive.positions.end(), count, position);
    primitive.joints.insert(primitive.joints.end(), count, static_cast<uint16_t>(i));
    primitive.weights.insert(primitive.weights.end(), count, 1.0f);
  }
  asset.skins.push_back(std::move(skin));
  asset.meshes.push_back({.primitives = {std::move(primitive)}});
  asset.nodes.push_back({.name = "Body", .mesh = 0, .skin = 0});
}

}  // namespace

OutlinedRig build_outline(std::string_view outline, const Build& build) {
  const std::vector<OutlineJoint> joints = OutlineReader(outline, build).joints;
  std::vector<int> node_of(joints.size());
  std::iota(node_of.begin(), node_of.end(), 1);
  if (build.shuffled) std::ranges::shuffle(node_of, std::mt19937(1));

  OutlinedRig rig;
  rig.asset.nodes.resize(joints.size() + 1);
  rig.asset.nodes[0].name = "Armature";
  if (build.misplaced) {
    rig.asset.nodes[0].rest = {.translation = {40, -250, 0},
                               .rotation = axis_angle(kForward, 2.5f) * axis_angle(Vec3{1, 0, 0}, radians(90.0f)),
                               .scale = {100, 100, 100}};
  }
  for (size_t i = 0; i < joints.size(); ++i) {
    const OutlineJoint& joint = joints[i];
    const bool top = joint.parent == kNone;
    rig.asset.nodes[node_of[i]] = {.name = build.numbered ? fmt::format("Bone.{:03}", node_of[i]) : joint.name,
                                   .parent = top ? 0 : node_of[joint.parent],
                                   .rest = {.translation = joint.place - (top ? Vec3{} : joints[joint.parent].place)}};
    if (joint.bone) rig.map[*joint.bone] = node_of[i];
  }
  if (build.skinned) add_skin(joints, node_of, rig.asset);
  return rig;
}

std::string describe(const Build& build) {
  return fmt::format("{}, arms {} degrees down{}{}{}{}", build.skinned ? "skinned" : "bare", build.arms_down_deg,
                     build.stubby ? ", stubby" : "", build.misplaced ? ", misplaced" : "",
                     build.shuffled ? ", shuffled" : "", build.numbered ? ", numbered" : "");
}

}  // namespace sinew::test
