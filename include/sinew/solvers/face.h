#pragma once

#include <optional>
#include <vector>

#include "sinew/body/face_sampling.h"
#include "sinew/body/liveliness.h"
#include "sinew/runtime/pose.h"

namespace sinew {

/// What the expressions make of one property of one material. The host passes it to its renderer.
struct MaterialValue {
  int material = kNone;  ///< As the model numbers them.
  MaterialProperty property = MaterialProperty::kColor;
  Vec4 value;
};

/// The expressions and the gaze of one character. Only `make` allocates.
class Face {
 public:
  /// `liveliness` is in terms of the character's morphs. Fails if it names one that is not there.
  static Result<Face> make(PackedCharacter character, const Liveliness& liveliness);

  std::span<const Expression> expressions() const noexcept { return expressions_; }
  /// The expression with this name, or `kNone`.
  int find(std::string_view name) const noexcept;
  /// Whether the model says how its eyes follow a gaze.
  bool has_gaze() const noexcept { return rules_.has_value(); }

  /// Adds to what the clips give, until it is set again. `kNone` is passed over, and NaN counts as 0.
  void set_weight(int expression, float weight) noexcept;
  /// Replaces the clips' gaze, until it is set to nothing.
  void set_gaze(std::optional<Gaze> gaze) noexcept { gaze_ = gaze; }
  /// The gaze at which the eyes of this pose would meet a point.
  Gaze gaze_towards(const LocalPose& pose, Vec3 target_model_m) const noexcept;

  /// Turns the eyes, and sets the morphs and `materials`. The pose must be fresh from its clips:
  /// a morph that they drive further than the expressions do is left to them.
  void apply(LocalPose& pose) noexcept;

  /// How much of an expression the last `apply` showed, after the binary and override rules.
  float shown_weight(size_t expression) const noexcept { return states_[expression].shown; }
  /// Every property that an expression binds, as the last `apply` left it.
  std::span<const MaterialValue> materials() const noexcept { return materials_; }

 private:
  struct ExpressionState {
    float asked = 0;
    float shown = 0;
    int carrier = kNone;                     // The morph through which clips drive it.
    Override Expression::* group = nullptr;  // The rule by which others override it.
    std::vector<size_t> morph_slots;         // Where each bind goes.
    std::vector<size_t> material_slots;
  };
  struct BoundMorph {
    int morph = 0;
    float at_rest = 0;
    float sum = 0;
  };

  explicit Face(PackedCharacter character) : character_(character) {}
  void follow_gaze(LocalPose& pose) noexcept;
  void apply_rules() noexcept;
  void apply_binds(LocalPose& pose) noexcept;

  PackedCharacter character_;
  std::vector<Expression> expressions_;
  std::vector<ExpressionState> states_;
  std::vector<BoundMorph> morphs_;
  std::vector<MaterialValue> materials_;
  std::vector<Vec4> material_bases_;
  std::optional<GazeRules> rules_;
  std::optional<Gaze> gaze_;
  std::array<int, 2> gaze_carriers_{kNone, kNone};
  std::array<int, 4> look_expressions_{};  // Left, right, down and up.
};

}  // namespace sinew
