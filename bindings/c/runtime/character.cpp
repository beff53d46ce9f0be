#include <algorithm>

#include "bindings/c/runtime/handles.h"

using namespace sinew;
using namespace sinew::c;

namespace {

struct StoredBytes {
  SharedBytes owner;
  ByteView view;
};

Result<StoredBytes> store_bytes(const void* bytes, size_t size, sinew_storage storage) {
  if (size > 0) SINEW_CHECK(require({{"bytes", bytes}}));
  const ByteView given(static_cast<const uint8_t*>(bytes), size);
  if (storage == SINEW_BORROW) return StoredBytes{.view = given};
  if (storage != SINEW_COPY) return wrong_argument("storage", "it is unknown", "Give SINEW_COPY or SINEW_BORROW");
  const SharedBytes copy(Bytes(given.begin(), given.end()));
  return StoredBytes{copy, copy.view()};
}

const char* name_at(const std::vector<std::string>& names, size_t index) {
  return index < names.size() ? names[index].c_str() : nullptr;
}

}  // namespace

sinew_result sinew_character_load(const void* bytes, size_t size, sinew_storage storage, const char* name,
                                  sinew_character** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_character> {
    SINEW_TRY(const StoredBytes stored, store_bytes(bytes, size, storage));
    SINEW_TRY(const PackedCharacter packed, PackedCharacter::load(stored.view, name ? name : ""));
    sinew_character character{stored.owner, packed};
    for (size_t i = 0; i < packed.joint_count(); ++i) character.joint_names.emplace_back(packed.joint_name(i));
    for (size_t i = 0; i < packed.morph_count(); ++i) character.morph_names.emplace_back(packed.morph_name(i));
    return character;
  });
}

void sinew_character_free(sinew_character* character) { delete character; }

size_t sinew_character_count_joints(const sinew_character* character) {
  return character ? character->value.joint_count() : 0;
}

const char* sinew_character_get_joint_name(const sinew_character* character, size_t joint) {
  return character ? name_at(character->joint_names, joint) : nullptr;
}

int32_t sinew_character_get_parent(const sinew_character* character, size_t joint) {
  return joint < sinew_character_count_joints(character) ? character->value.parent(joint) : kNone;
}

int32_t sinew_character_get_source_node(const sinew_character* character, size_t joint) {
  return joint < sinew_character_count_joints(character) ? character->value.source_node(joint) : kNone;
}

int32_t sinew_character_find_joint(const sinew_character* character, const char* name) {
  return character && name ? character->value.find_joint(name) : kNone;
}

int32_t sinew_character_find_bone(const sinew_character* character, const char* bone) {
  const std::optional<Bone> named = bone ? bone_named(bone) : std::nullopt;
  return character && named ? character->value.joint_of(*named) : kNone;
}

size_t sinew_character_count_morphs(const sinew_character* character) {
  return character ? character->value.morph_count() : 0;
}

const char* sinew_character_get_morph_name(const sinew_character* character, size_t morph) {
  return character ? name_at(character->morph_names, morph) : nullptr;
}

int32_t sinew_character_find_morph(const sinew_character* character, const char* name) {
  return character && name ? character->value.find_morph(name) : kNone;
}

size_t sinew_character_count_palette(const sinew_character* character) {
  return character ? character->value.palette().size() : 0;
}

size_t sinew_character_count_skins(const sinew_character* character) {
  return character ? character->value.skin_count() : 0;
}

sinew_result sinew_character_get_skin(const sinew_character* character, size_t skin, size_t* first, size_t* count) {
  if (skin >= sinew_character_count_skins(character) || !first || !count) return SINEW_INVALID_ARGUMENT;
  const std::span<const SkinJoint> joints = character->value.skin(skin);
  *first = static_cast<size_t>(joints.data() - character->value.palette().data());
  *count = joints.size();
  return SINEW_OK;
}

sinew_result sinew_clips_load(const void* bytes, size_t size, sinew_storage storage, const char* name,
                              sinew_clips** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_clips> {
    SINEW_TRY(const StoredBytes stored, store_bytes(bytes, size, storage));
    SINEW_TRY(const std::vector<PackedClip> packed, PackedClip::load_all(stored.view, name ? name : ""));
    sinew_clips clips{stored.owner};
    for (const PackedClip clip : packed) clips.items.push_back({clip, std::string(clip.name())});
    return clips;
  });
}

void sinew_clips_free(sinew_clips* clips) { delete clips; }

size_t sinew_clips_count(const sinew_clips* clips) { return clips ? clips->items.size() : 0; }

const sinew_clip* sinew_clips_get(const sinew_clips* clips, size_t index) {
  return index < sinew_clips_count(clips) ? &clips->items[index] : nullptr;
}

const sinew_clip* sinew_clips_find(const sinew_clips* clips, const char* name) {
  if (!clips || !name) return nullptr;
  const auto found = std::ranges::find(clips->items, std::string_view(name), &sinew_clip::name);
  return found != clips->items.end() ? &*found : nullptr;
}

const char* sinew_clip_get_name(const sinew_clip* clip) { return clip ? clip->name.c_str() : nullptr; }
float sinew_clip_get_duration(const sinew_clip* clip) { return clip ? clip->value.duration_s() : 0; }
int32_t sinew_clip_is_loop(const sinew_clip* clip) { return clip && clip->value.loops() ? 1 : 0; }
float sinew_clip_wrap_time(const sinew_clip* clip, float time_s) { return clip ? clip->value.wrap(time_s) : 0; }

sinew_result sinew_clip_check(const sinew_clip* clip, const sinew_character* character, sinew_error** error) {
  return guarded(error, [&]() -> Status {
    SINEW_CHECK(require({{"clip", clip}, {"character", character}}));
    return check_suits(clip->value, character->value);
  });
}
