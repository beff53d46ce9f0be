#pragma once

#include <string_view>

#include "formats/gltf/field.h"
#include "sinew/asset/asset.h"
#include "sinew/core/limits.h"

// What Sinew knows and glTF has no place for: `extras.sinew` on the root and on animations, and
// the `extras.theprototype` of a `.tpanim`. docs/formats.md gives the layout.
namespace sinew::gltf {

inline constexpr std::string_view kSinewKey = "sinew";
inline constexpr int kSinewVersion = 1;
inline constexpr std::string_view kTpanimKey = "theprototype";
inline constexpr int kTpanimVersion = 1;

/// Notes an error for extras of a later version, which may mean something else.
void check_extras_versions(const Field& root);

/// Lays the extras over an asset whose nodes and clips have been read.
void read_extras(const Field& root, const Limits& limits, Asset& asset);

/// Each is null or empty where there is nothing to say.
Value to_value(const Licence& licence);
Value to_value(const ProvenanceStep& step);
Value to_value(const ClipInfo& info);

/// The model's own part. It leaves out a map and a licence that the file states in its own way.
Value model_extras(const Asset& asset, const std::optional<HumanoidMap>& stated_map, const Licence& stated_licence);

/// Replaces `extras.sinew` of the root or of an animation, or removes it if `content` is empty.
void set_sinew_extras(Value& owner, Value content);

}  // namespace sinew::gltf
