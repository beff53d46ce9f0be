#include "sinew/runtime/character.h"

#include <algorithm>

#include "runtime/container.h"
#include "runtime/fit.h"

namespace sinew {
namespace {

using packed::CharacterHeader;

bool character_lists_fit(const CharacterHeader& header, size_t size) {
  using packed::fits;
  const size_t joints = header.parents.count;
  const bool counts_agree = header.joints.count == joints && header.morph_names.count == header.rest_morphs.count &&
                            header.rest.count == packed::groups_for(joints) * packed::kFloatsPerGroup &&
                            header.fit.count <= 1 && header.fit_rest.count == header.fit.count * header.rest.count;
  return counts_agree && fits(header.parents, size) && fits(header.joints, size) && fits(header.rest, size) &&
         fits(header.rest_morphs, size) && fits(header.morph_names, size) && fits(header.palette, size) &&
         fits(header.skins, size) && fits(header.fit, size) && fits(header.fit_rest, size) &&
         fits(header.sections, size) &&
         std::ranges::all_of(
             header.sections.in(&header),
             [&](const auto& section) { return fits(section.name, size) && fits(section.content, size); }) &&
         std::ranges::all_of(header.joints.in(&header), [&](const auto& joint) { return fits(joint.name, size); }) &&
         std::ranges::all_of(header.morph_names.in(&header), [&](auto name) { return fits(name, size); });
}

// What is wrong with a character, or null.
const char* character_fault(const CharacterHeader& header, size_t size) {
  const size_t joints = header.parents.count;
  if (joints == 0 || joints > kMostJoints || header.rest_morphs.count > kMostMorphs) {
    return "the number of joints or morphs is out of range";
  }
  if (!character_lists_fit(header, size)) return "a list has the wrong length or lies outside the file";
  int joint = 0;
  for (const int32_t parent : header.parents.in(&header)) {
    if (parent < kNone || parent >= joint++) return "a joint comes before its parent";
  }
  if (!packed::all_finite(header.rest.in(&header)) || !packed::all_finite(header.rest_morphs.in(&header)) ||
      !packed::all_finite(header.fit_rest.in(&header))) {
    return "the rest pose is not finite";
  }
  for (const SkinJoint& entry : header.palette.in(&header)) {
    if (entry.joint >= joints || !packed::all_finite(entry.inverse_bind.values)) return "a skin's joint is invalid";
  }
  for (const packed::PaletteRange skin : header.skins.in(&header)) {
    if (uint64_t{skin.first} + skin.count > header.palette.count) return "a skin lies outside the palette";
  }
  if (header.fit.count != 0 && !packed::is_sound(header.fit.in(&header).front(), joints)) {
    return "the humanoid map is invalid";
  }
  return nullptr;
}

template <typename NameOf>
int index_named(size_t count, std::string_view name, NameOf name_of_index) {
  for (size_t index = 0; index < count; ++index) {
    if (name_of_index(index) == name) return static_cast<int>(index);
  }
  return kNone;
}

}  // namespace

Result<PackedCharacter> PackedCharacter::load(ByteView bytes, std::string_view file) {
  SINEW_TRY(const ByteView content, packed::unseal(packed::kCharacterMagic, bytes, file));
  if (content.size() < sizeof(CharacterHeader)) return packed::malformed(file, {}, "the character is missing");
  const auto* header = reinterpret_cast<const CharacterHeader*>(content.data());
  if (const char* fault = character_fault(*header, content.size())) return packed::malformed(file, {}, fault);
  return PackedCharacter(header);
}

size_t PackedCharacter::joint_count() const noexcept { return header_->parents.count; }

int PackedCharacter::parent(size_t joint) const noexcept { return header_->parents.in(header_)[joint]; }

std::string_view PackedCharacter::joint_name(size_t joint) const noexcept {
  return packed::text_in(header_, header_->joints.in(header_)[joint].name);
}

int PackedCharacter::find_joint(std::string_view name) const noexcept {
  return index_named(joint_count(), name, [this](size_t joint) { return joint_name(joint); });
}

int PackedCharacter::source_node(size_t joint) const noexcept { return header_->joints.in(header_)[joint].source_node; }

Transform PackedCharacter::rest(size_t joint) const noexcept {
  return packed::read_transform(header_->rest.in(header_).data(), joint);
}

bool PackedCharacter::is_humanoid() const noexcept { return header_->fit.count != 0; }

int PackedCharacter::joint_of(Bone bone) const noexcept {
  return is_humanoid() ? header_->fit.in(header_).front().bones[bone].joint : kNone;
}

size_t PackedCharacter::morph_count() const noexcept { return header_->rest_morphs.count; }

std::string_view PackedCharacter::morph_name(size_t morph) const noexcept {
  return packed::text_in(header_, header_->morph_names.in(header_)[morph]);
}

int PackedCharacter::find_morph(std::string_view name) const noexcept {
  return index_named(morph_count(), name, [this](size_t morph) { return morph_name(morph); });
}

size_t PackedCharacter::skin_count() const noexcept { return header_->skins.count; }

std::span<const SkinJoint> PackedCharacter::skin(size_t index) const noexcept {
  const packed::PaletteRange range = header_->skins.in(header_)[index];
  return palette().subspan(range.first, range.count);
}

std::span<const SkinJoint> PackedCharacter::palette() const noexcept { return header_->palette.in(header_); }

ByteView PackedCharacter::section(std::string_view name) const noexcept {
  for (const packed::Section& section : header_->sections.in(header_)) {
    if (packed::text_in(header_, section.name) == name) return section.content.in(header_);
  }
  return {};
}

Bytes with_section(PackedCharacter character, std::string_view name, ByteView content) {
  constexpr size_t kSectionAlignment = 16;
  const CharacterHeader& old = character.header();
  const packed::FileHeader& file = reinterpret_cast<const packed::FileHeader*>(&old)[-1];
  packed::ListWriter<CharacterHeader> out(
      ByteView(reinterpret_cast<const uint8_t*>(&old), file.size - sizeof file - packed::kTailBytes));
  std::vector<packed::Section> sections;
  for (const packed::Section& section : old.sections.in(&old)) {
    if (packed::text_in(&old, section.name) != name) sections.push_back(section);
  }
  sections.push_back({.name = out.add<char>(name)});
  out.align_in_file(kSectionAlignment);
  sections.back().content = out.add<uint8_t>(content);
  CharacterHeader header = old;
  header.sections = out.add<packed::Section>(sections);
  return packed::seal(packed::kCharacterMagic, out.finish(header));
}

}  // namespace sinew
