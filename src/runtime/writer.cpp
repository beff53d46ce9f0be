#include "runtime/writer.h"

#include "runtime/container.h"

namespace sinew::packed {
namespace {

std::vector<float> planes_of_pose(std::span<const Transform> pose) {
  const size_t lanes = groups_for(pose.size()) * kGroupSize;
  std::vector<float> planes(lanes * kPlanesPerGroup);
  for (size_t joint = 0; joint < lanes; ++joint) {
    write_transform(joint < pose.size() ? pose[joint] : Transform{}, joint, planes.data());
  }
  return planes;
}

}  // namespace

uint32_t signature_of(const CharacterData& character) {
  std::string text = std::to_string(character.rest_morphs.size());
  for (const JointData& joint : character.joints) text += '\n' + std::to_string(joint.parent) + ' ' + joint.name;
  return checksum_of(as_bytes(text));
}

Bytes write_character(const CharacterData& character) {
  ListWriter<CharacterHeader> out;
  std::vector<Transform> rest(character.joints.size());
  std::ranges::transform(character.joints, rest.begin(), &JointData::rest);
  // The rest pose comes first, where it is aligned for the widest vector if the file is.
  out.align_in_file(alignof(Plane));
  CharacterHeader header{.signature = signature_of(character), .rest = out.add<float>(planes_of_pose(rest))};

  std::vector<int32_t> parents;
  std::vector<JointRecord> records;
  for (const JointData& joint : character.joints) {
    parents.push_back(joint.parent);
    records.push_back({joint.source_node, out.add<char>(joint.name)});
  }
  std::vector<List<char>> morph_names;
  morph_names.reserve(character.morph_names.size());
  for (const std::string& name : character.morph_names) morph_names.push_back(out.add<char>(name));

  header.parents = out.add<int32_t>(parents);
  header.joints = out.add<JointRecord>(records);
  header.rest_morphs = out.add<float>(character.rest_morphs);
  header.morph_names = out.add<List<char>>(morph_names);
  header.palette = out.add<SkinJoint>(character.palette);
  header.skins = out.add<PaletteRange>(character.skins);
  if (character.fit) {
    header.fit = out.add<FitTable>({&*character.fit, 1});
    header.fit_rest = out.add<float>(planes_of_pose(character.fit_rest));
  }
  return seal(kCharacterMagic, out.finish(header));
}

Bytes write_clip(const ClipData& clip) {
  ListWriter<ClipHeader> out;
  ClipHeader header = clip.header;
  header.rate = std::bit_cast<decltype(header.rate)>(rate_of(header));
  if (clip.source) header.source = out.add<HumanoidSource>({&*clip.source, 1});
  header.times_s = out.add<float>(clip.times_s);
  std::vector<uint32_t> offsets(slot_count(header));
  for (const BlockData& data : clip.blocks) {
    offsets[data.slot] = out.add<Block>({&data.block, 1}).offset;
    out.add<uint32_t>(data.channels);
  }
  header.blocks = out.add<uint32_t>(offsets);
  header.rows = out.add<uint32_t>(clip.rows);
  header.name = out.add<char>(clip.name);
  header.size = out.size();
  return out.finish(header);
}

}  // namespace sinew::packed
