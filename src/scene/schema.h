#pragma once

#include "scene/value.h"

namespace sinew::scenes {

/// schemas/scene.schema.json, with each reference replaced by what it refers to.
const Value& schema();

/// Knows the keywords that this schema uses. `place` starts the place of an error.
Status check_against(const Value& rules, const Value& value, const std::string& place);

/// A command, an input or a message, with its name apart from the rest.
struct Request {
  std::string name;
  Value arguments;
};

/// Checks `value` against the schema in `group` that its member `tag` names.
Result<Request> read_request(Value value, std::string_view group, const std::string& tag);

}  // namespace sinew::scenes
