#include "formats/fbx/objects.h"

#include <algorithm>

namespace sinew::fbx {
namespace {

// After the name come type, label and flags; version 6100 has no label.
size_t first_value_of(const Record& property) { return property.name == "P" ? 4 : 3; }

// "Class::name" in text, and "name\0\1Class" in binary, where decoding stops at the zero.
std::string object_name(std::string_view full, Encoding encoding) {
  const size_t colons = full.find("::");
  if (colons != std::string_view::npos && full.find('\0') == std::string_view::npos) full.remove_prefix(colons + 2);
  return decode_string(full, encoding);
}

}  // namespace

Properties::Properties(const Record& owner, const Properties* defaults) : defaults_(defaults) {
  const Record& list = owner["Properties70"] ? owner["Properties70"] : owner["Properties60"];
  entries_.reserve(list.children.size());
  for (const Record& property : list.children) entries_.push_back({property.string(), &property});
  std::ranges::stable_sort(entries_, {}, &Entry::name);
}

const Record* Properties::find_own(std::string_view name) const {
  const auto matches = std::ranges::equal_range(entries_, name, {}, &Entry::name);
  return matches.empty() ? nullptr : matches.back().record;
}

const Record* Properties::find(std::string_view name) const {
  const Record* own = find_own(name);
  return own != nullptr || defaults_ == nullptr ? own : defaults_->find_own(name);
}

double Properties::real(std::string_view name, double fallback) const {
  const Record* property = find(name);
  return property != nullptr ? property->real(first_value_of(*property), fallback) : fallback;
}

int64_t Properties::integer(std::string_view name, int64_t fallback) const {
  const Record* property = find(name);
  return property != nullptr ? property->integer(first_value_of(*property), fallback) : fallback;
}

Vec3d Properties::vector(std::string_view name, Vec3d fallback) const {
  const Record* property = find(name);
  if (property == nullptr) return fallback;
  const size_t first = first_value_of(*property);
  return {property->real(first, fallback.x), property->real(first + 1, fallback.y),
          property->real(first + 2, fallback.z)};
}

std::string Properties::text(std::string_view name) const {
  const Record* property = find(name);
  return property != nullptr ? decode_string(property->string(first_value_of(*property)), property->encoding) : "";
}

std::vector<const Object*> Object::inputs(std::string_view kind, std::string_view of_subtype) const {
  std::vector<const Object*> found;
  for (const Link& link : sources) {
    if (link.object->is(kind, of_subtype)) found.push_back(link.object);
  }
  return found;
}

const Object* Object::input(std::string_view kind, std::string_view of_subtype) const {
  const auto found = std::ranges::find_if(sources, [&](const Link& link) { return link.object->is(kind, of_subtype); });
  return found == sources.end() ? nullptr : found->object;
}

ObjectGraph::ObjectGraph(const Document& document) {
  const Record& root = document.root();
  const Record& objects = root["Objects"];
  read_templates(root["Definitions"]);
  objects_.reserve(objects.children.size());  // Links point into it.
  for (const Record& record : objects.children) add_object(record);
  for (const Record& connection : root["Connections"].children) connect(connection);
  settings_ = Properties(root["GlobalSettings"] ? root["GlobalSettings"] : objects["GlobalSettings"]);
  creator_ = (root["Creator"] ? root["Creator"] : root["FBXHeaderExtension"]["Creator"]).string();
}

void ObjectGraph::read_templates(const Record& definitions) {
  for (const Record& type : definitions.children) {
    if (type.name == "ObjectType") templates_.emplace(type.string(), Properties(type["PropertyTemplate"]));
  }
}

void ObjectGraph::add_object(const Record& record) {
  const std::optional<Value> first = record.value(0);
  if (!first) return;
  const size_t name_index = first->kind == Value::Kind::kNumber ? 1 : 0;
  const auto defaults = templates_.find(record.name);
  objects_.push_back({.record = record,
                      .name = object_name(record.string(name_index), record.encoding),
                      .subtype = record.string(name_index + 1),
                      .defaults = defaults == templates_.end() ? nullptr : &defaults->second});
  by_identity_.emplace(Identity{first->integer, first->bytes}, &objects_.back());
}

void ObjectGraph::connect(const Record& connection) {
  ValueReader values = connection.values();
  const std::string_view kind = values.next().value_or(Value{}).bytes;
  if (kind != "OO" && kind != "OP") return;
  Object* source = find_object(values.next());
  Object* destination = find_object(values.next());
  if (source == nullptr || destination == nullptr || source == destination) return;
  const std::string_view property = kind == "OP" ? values.next().value_or(Value{}).bytes : std::string_view{};
  source->destinations.push_back({destination, property});
  destination->sources.push_back({source, property});
}

Object* ObjectGraph::find_object(const std::optional<Value>& reference) const {
  const auto found = reference ? by_identity_.find({reference->integer, reference->bytes}) : by_identity_.end();
  return found == by_identity_.end() ? nullptr : found->second;
}

const Object* ObjectGraph::find(const std::optional<Value>& reference) const { return find_object(reference); }

}  // namespace sinew::fbx
