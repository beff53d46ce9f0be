#include "sinew/c/life.h"

#include <bit>

#include "bindings/c/runtime/handles.h"
#include "sinew/solvers/life.h"

using namespace sinew;
using namespace sinew::c;

struct sinew_life {
  SharedBytes owner;
  Life value;
};

namespace {

template <typename Work>
sinew_result change_life(sinew_life* life, bool arguments_are_sound, const Work& work) {
  if (!life || !arguments_are_sound) return SINEW_INVALID_ARGUMENT;
  work(life->value);
  return SINEW_OK;
}

}  // namespace

sinew_result sinew_life_create(const sinew_character* character, sinew_life** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_life> {
    SINEW_CHECK(require({{"character", character}}));
    SINEW_TRY(Life life, Life::load(character->value));
    return sinew_life{character->owner, std::move(life)};
  });
}

void sinew_life_free(sinew_life* life) { delete life; }

sinew_result sinew_life_update(sinew_life* life, sinew_pose* pose, const sinew_transform* world_from_model,
                               float step_s) {
  return change_life(life, pose && world_from_model,
                     [&](Life& own) { own.update(step_s, std::bit_cast<Transform>(*world_from_model), pose->value); });
}

sinew_result sinew_life_teleport(sinew_life* life) {
  return change_life(life, true, [](Life& own) { own.springs.teleport(); });
}

sinew_result sinew_life_reset(sinew_life* life) {
  return change_life(life, true, [](Life& own) { own.springs.reset(); });
}

size_t sinew_life_count_expressions(const sinew_life* life) { return life ? life->value.face.expressions().size() : 0; }

const char* sinew_life_get_expression_name(const sinew_life* life, size_t expression) {
  return expression < sinew_life_count_expressions(life) ? life->value.face.expressions()[expression].name.c_str()
                                                         : nullptr;
}

int32_t sinew_life_find_expression(const sinew_life* life, const char* name) {
  return life && name ? life->value.face.find(name) : -1;
}

sinew_result sinew_life_set_expression(sinew_life* life, size_t expression, float weight) {
  return change_life(life, expression < sinew_life_count_expressions(life),
                     [&](Life& own) { own.face.set_weight(static_cast<int>(expression), weight); });
}

sinew_result sinew_life_set_gaze(sinew_life* life, float yaw_deg, float pitch_deg) {
  return change_life(life, true, [&](Life& own) { own.face.set_gaze(Gaze{radians(yaw_deg), radians(pitch_deg)}); });
}

sinew_result sinew_life_aim_gaze(sinew_life* life, const sinew_pose* pose, const sinew_vec3* target) {
  return change_life(life, pose && target, [&](Life& own) {
    own.face.set_gaze(own.face.gaze_towards(pose->value, std::bit_cast<Vec3>(*target)));
  });
}

sinew_result sinew_life_clear_gaze(sinew_life* life) {
  return change_life(life, true, [](Life& own) { own.face.set_gaze(std::nullopt); });
}

size_t sinew_life_count_materials(const sinew_life* life) { return life ? life->value.face.materials().size() : 0; }

sinew_result sinew_life_get_material(const sinew_life* life, size_t index, sinew_material_value* value) {
  if (!value || index >= sinew_life_count_materials(life)) return SINEW_INVALID_ARGUMENT;
  const auto& [material, property, v] = life->value.face.materials()[index];
  *value = {material, static_cast<sinew_material_property>(property), {v.x, v.y, v.z, v.w}};
  return SINEW_OK;
}
