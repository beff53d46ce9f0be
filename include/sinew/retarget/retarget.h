#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/humanoid/rig.h"

namespace sinew {

enum class Fit : uint8_t {
  kPlain,  ///< Bones turn as their counterparts do, and the hips travel scaled by leg length.
  kFeet,   ///< Soles also rest on the floor and stay where they land.
  kFull,   ///< Arms also stay out of the body, touches are kept, and twist bones share the roll.
};

/// A user's corrections for one model, where what is found automatically is wrong.
struct FitOverrides {
  std::optional<ReferenceSource> reference;
  /// A model whose rest pose serves as the reference, matched by node name.
  std::shared_ptr<const Asset> reference_model;
  std::optional<float> floor_m;
  float arm_spacing_deg = 0;  ///< Turns a character's arms away from its sides, or towards them.
  /// By clip name. They replace the contacts that would be found or that the clip carries.
  std::map<std::string, std::vector<Contact>> contacts;
};

struct BodyShape;

/// A model made ready to give or take clips. It may be used from several threads at once.
class Performer {
 public:
  /// `asset` must outlive the result. Its clips may change meanwhile, but nothing else of it.
  static Result<Performer> make(const Asset& asset, const FitOverrides& overrides = {});

  const Asset& asset() const { return *asset_; }
  /// Empty for a creature or a machine.
  const std::optional<HumanoidRig>& rig() const { return rig_; }
  const FitOverrides& overrides() const { return overrides_; }
  /// What was overruled in finding the humanoid map.
  const Warnings& warnings() const { return warnings_; }
  /// Convex pieces fitted to a humanoid's trunk, head, thighs and hands. Empty with no mesh.
  const std::vector<BodyVolume>& volumes() const;
  const BodyShape& shape() const { return *shape_; }

 private:
  Performer() = default;

  const Asset* asset_ = nullptr;
  std::optional<HumanoidRig> rig_;
  FitOverrides overrides_;
  Warnings warnings_;
  std::shared_ptr<const BodyShape> shape_;
};

enum class Match : uint8_t {
  kSameSkeleton,  ///< The same names and rest pose: every node is matched by name, tails and props too.
  kHumanoid,      ///< Through both humanoid maps. Other nodes go by name, if their parents are alike.
  kByName,        ///< Not two humanoids: each node that has a namesake turns from its own rest.
};

/// How `fit_clip` will match the bones. For a clip of another skeleton, the error names the bones
/// that the character lacks.
Result<Match> match_for(const Performer& source, const Clip& clip, const Performer& character);

struct FittedClip {
  Clip clip;  ///< For the character's own nodes. Past the plain fit, it has contacts and ground velocity.
  Match match = Match::kHumanoid;
  Warnings warnings;  ///< What was not possible.
};

/// Fits a clip of `source` to `character`.
Result<FittedClip> fit_clip(const Performer& source, const Clip& clip, const Performer& character,
                            Fit fit = Fit::kFull);

/// Stores in each clip of a humanoid its contacts and the model's volumes, so that it fits as well
/// from a clip file as from the model. Other assets are left alone.
Status annotate_clips(Asset& asset, const FitOverrides& overrides = {});

/// "plain", "feet" or "full".
std::string_view name_of(Fit fit);
std::optional<Fit> fit_named(std::string_view name);
/// "same skeleton", "humanoid" or "by name".
std::string_view name_of(Match match);

}  // namespace sinew
