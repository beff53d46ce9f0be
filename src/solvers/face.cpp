// The rules are those of VRMC_vrm 1.0, for expressions and for look-at.
#include "sinew/solvers/face.h"

#include "sinew/runtime/liveliness.h"
#include "solvers/tpose_axes.h"

namespace sinew {
namespace {

constexpr std::array<std::string_view, 4> kLookExpressions{"lookLeft", "lookRight", "lookDown", "lookUp"};

Override Expression::* group_of(std::string_view name) {
  if (name == "aa" || name == "ih" || name == "ou" || name == "ee" || name == "oh") return &Expression::mouth;
  if (name == "blink" || name == "blinkLeft" || name == "blinkRight") return &Expression::blink;
  return std::ranges::count(kLookExpressions, name) > 0 ? &Expression::look : nullptr;
}

// The place of the first item that `matches`, which is `item` if there was none.
template <typename T, typename Matches>
size_t slot_in(std::vector<T>& items, const T& item, Matches matches) {
  const auto slot = static_cast<size_t>(std::ranges::find_if(items, matches) - items.begin());
  if (slot == items.size()) items.push_back(item);
  return slot;
}

// Keeps the sign of the angle.
float through_range(const GazeRange& range, float angle_rad) {
  const float most_deg = std::max(range.input_deg, 0.001f);
  return std::clamp(degrees(angle_rad), -most_deg, most_deg) / most_deg * range.output;
}

}  // namespace

Result<Face> Face::make(PackedCharacter character, const Liveliness& liveliness) {
  Face face(character);
  face.expressions_ = liveliness.expressions;
  face.rules_ = liveliness.gaze;
  face.gaze_carriers_ = {character.find_morph(kGazeYawMorph), character.find_morph(kGazePitchMorph)};
  std::ranges::transform(kLookExpressions, face.look_expressions_.begin(),
                         [&](std::string_view name) { return face.find(name); });
  const LocalPose rest(character);
  for (const Expression& expression : face.expressions_) {
    ExpressionState state{.carrier = character.find_morph(std::string(kExpressionMorphPrefix) + expression.name),
                          .group = group_of(expression.name)};
    for (const MorphBind& bind : expression.morphs) {
      if (bind.morph < 0 || static_cast<size_t>(bind.morph) >= character.morph_count()) {
        return fail({.code = ErrorCode::kInvalidArgument,
                     .place = "expression \"" + expression.name + '"',
                     .cause = "it names morph " + std::to_string(bind.morph) + ", which the character does not have",
                     .remedy = "Mend the expression, or remove it"});
      }
      state.morph_slots.push_back(slot_in(face.morphs_, {bind.morph, rest.morph_weights()[bind.morph]},
                                          [&](const BoundMorph& bound) { return bound.morph == bind.morph; }));
    }
    for (const MaterialBind& bind : expression.materials) {
      state.material_slots.push_back(
          slot_in(face.materials_, {bind.material, bind.property, bind.base}, [&](const MaterialValue& bound) {
            return bound.material == bind.material && bound.property == bind.property;
          }));
      face.material_bases_.resize(face.materials_.size(), bind.base);
    }
    face.states_.push_back(std::move(state));
  }
  return face;
}

int Face::find(std::string_view name) const noexcept {
  const auto found = std::ranges::find(expressions_, name, &Expression::name);
  return found == expressions_.end() ? kNone : static_cast<int>(found - expressions_.begin());
}

void Face::set_weight(int expression, float weight) noexcept {
  if (static_cast<size_t>(expression) < states_.size()) states_[expression].asked = solvers::unit_weight(weight);
}

Gaze Face::gaze_towards(const LocalPose& pose, Vec3 target_model_m) const noexcept {
  const int head = pose.character().joint_of(Bone::kHead);
  if (head == kNone) return {};
  const Vec3 eyes_m = model_from_joint(pose, head).point(rules_.value_or(GazeRules{}).offset);
  return gaze_along(inverse(solvers::carried_axes(pose, Bone::kHead)).vector(target_model_m - eyes_m));
}

void Face::apply(LocalPose& pose) noexcept {
  if (&pose.character().header() != &character_.header()) return;
  for (ExpressionState& state : states_) {
    state.shown = state.asked + (state.carrier == kNone ? 0 : pose.morph_weights()[state.carrier]);
  }
  follow_gaze(pose);
  apply_rules();
  apply_binds(pose);
}

void Face::follow_gaze(LocalPose& pose) noexcept {
  const auto carried = [&](int morph) { return morph == kNone ? 0 : pose.morph_weights()[morph]; };
  const Gaze gaze = gaze_.value_or(Gaze{carried(gaze_carriers_[0]), carried(gaze_carriers_[1])});
  // With no gaze, the eyes are left to the clip's own keys.
  if (!rules_ || (!gaze_ && gaze.yaw_rad == 0 && gaze.pitch_rad == 0)) return;
  if (!std::isfinite(gaze.yaw_rad) || !std::isfinite(gaze.pitch_rad)) return;
  const float down = through_range(gaze.pitch_rad > 0 ? rules_->down : rules_->up, gaze.pitch_rad);
  if (rules_->by_expression) {
    const float left = through_range(rules_->outer, gaze.yaw_rad);
    const std::array weights{left, -left, down, -down};
    for (size_t i = 0; i < weights.size(); ++i) {
      if (look_expressions_[i] != kNone) states_[look_expressions_[i]].shown += std::max(weights[i], 0.0f);
    }
    return;
  }
  for (const Bone eye : {Bone::kLeftEye, Bone::kRightEye}) {
    const int joint = character_.joint_of(eye);
    if (joint == kNone) continue;
    const bool looks_outwards = (gaze.yaw_rad > 0) == (eye == Bone::kLeftEye);
    const float left = through_range(looks_outwards ? rules_->outer : rules_->inner, gaze.yaw_rad);
    const Quat turn = solvers::turn_on_tpose(character_, eye, turn_of(Gaze{radians(left), radians(down)}));
    if (is_finite(turn)) pose.set_rotation(joint, turn);
  }
}

void Face::apply_rules() noexcept {
  for (size_t i = 0; i < states_.size(); ++i) {
    float& shown = states_[i].shown;
    shown = expressions_[i].binary ? static_cast<float>(shown > 0.5f) : solvers::unit_weight(shown);
  }
  // Every override is weighed before any takes effect.
  constexpr std::array kGroups{&Expression::mouth, &Expression::blink, &Expression::look};
  std::array<float, kGroups.size()> overridden{};
  for (size_t group = 0; group < kGroups.size(); ++group) {
    for (size_t i = 0; i < states_.size(); ++i) {
      const Override rule = expressions_[i].*kGroups[group];
      if (rule == Override::kNothing || states_[i].group == kGroups[group] || states_[i].shown == 0) continue;
      overridden[group] += rule == Override::kBlock ? 1 : states_[i].shown;
    }
  }
  for (size_t group = 0; group < kGroups.size(); ++group) {
    for (size_t i = 0; i < states_.size() && overridden[group] > 0; ++i) {
      if (states_[i].group != kGroups[group]) continue;
      states_[i].shown *= expressions_[i].binary ? 0 : 1 - std::min(overridden[group], 1.0f);
    }
  }
}

void Face::apply_binds(LocalPose& pose) noexcept {
  for (BoundMorph& bound : morphs_) bound.sum = 0;
  for (size_t i = 0; i < materials_.size(); ++i) materials_[i].value = material_bases_[i];
  for (size_t i = 0; i < states_.size(); ++i) {
    const ExpressionState& state = states_[i];
    for (size_t bind = 0; bind < state.morph_slots.size(); ++bind) {
      morphs_[state.morph_slots[bind]].sum += state.shown * expressions_[i].morphs[bind].weight;
    }
    for (size_t bind = 0; bind < state.material_slots.size(); ++bind) {
      const MaterialBind& bound = expressions_[i].materials[bind];
      for (float Vec4::* part : {&Vec4::x, &Vec4::y, &Vec4::z, &Vec4::w}) {
        materials_[state.material_slots[bind]].value.*part += state.shown * (bound.target.*part - bound.base.*part);
      }
    }
  }
  for (const BoundMorph& bound : morphs_) {
    float& weight = pose.morph_weights()[bound.morph];
    if (weight == bound.at_rest || std::abs(bound.sum) > std::abs(weight)) weight = bound.sum;
  }
}

}  // namespace sinew
