#pragma once

#include <functional>
#include <initializer_list>

#include "formats/gltf/field.h"
#include "sinew/asset/host.h"
#include "sinew/motion/parts.h"

// The JSON files in which users describe keys. They are written by hand, so nothing is passed over.
namespace sinew::spec {

using gltf::Field;

Result<std::string> text_of(const Host& host, const std::string& path);

/// Hands the content to `read`, and gives the first fault that it notes. `path` is for messages.
Status parse(std::string_view text, const std::string& path, const std::function<void(const Field&)>& read);

void reject(const Field& field, std::string cause, std::string remedy);

/// Notes an error if it is missing, and gives it back.
Field required(const Field& field);

/// Notes an error for any other member, and for a value that is no object.
void allow_only(const Field& object, std::initializer_list<std::string_view> keys);

/// A key's "t".
float time_of(const Field& key);

/// Refuses four typed numbers that were hardly meant as a quaternion. Rough ones pass, such as 0, 1, 0, 1.
/// The error has no file or place.
Status check_typed_quaternion(Quat typed);

/// Three angles in degrees, or a quaternion.
std::variant<EulerDegrees, Quat> rotation_of(const Field& field);

/// Exactly `count` finite numbers parted by commas, as an option gives them. Otherwise nothing.
std::optional<std::vector<float>> numbers_in(std::string_view text, size_t count);

}  // namespace sinew::spec
