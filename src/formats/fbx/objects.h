#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/fbx/document.h"

namespace sinew::fbx {

/// The properties of one object. What it does not state comes from its type's template.
class Properties {
 public:
  struct Entry {
    std::string_view name;
    const Record* record;
  };

  Properties() = default;
  explicit Properties(const Record& owner, const Properties* defaults = nullptr);

  /// The object's own, sorted by name.
  std::span<const Entry> entries() const { return entries_; }
  bool has(std::string_view name) const { return find(name) != nullptr; }
  bool has_own(std::string_view name) const { return find_own(name) != nullptr; }
  double real(std::string_view name, double fallback = 0) const;
  int64_t integer(std::string_view name, int64_t fallback = 0) const;
  Vec3d vector(std::string_view name, Vec3d fallback = {}) const;
  std::string text(std::string_view name) const;

 private:
  const Record* find_own(std::string_view name) const;
  const Record* find(std::string_view name) const;

  std::vector<Entry> entries_;
  const Properties* defaults_ = nullptr;
};

struct Object;

/// A connection, seen from one of its ends.
struct Link {
  const Object* object = nullptr;
  std::string_view property;  ///< The destination's property, if the connection names one.
};

/// A child of `Objects`.
struct Object {
  const Record& record;
  std::string name;
  std::string_view subtype;
  const Properties* defaults = nullptr;
  std::vector<Link> sources;  ///< In the order of the file's connections, which has meaning.
  std::vector<Link> destinations;

  /// `kind` is the record's name, such as "Deformer". An empty `of_subtype` matches any.
  bool is(std::string_view kind, std::string_view of_subtype = {}) const {
    return record.name == kind && (of_subtype.empty() || subtype == of_subtype);
  }
  /// Builds an index, so keep the result for several look-ups.
  Properties properties() const { return Properties(record, defaults); }
  std::vector<const Object*> inputs(std::string_view kind, std::string_view of_subtype = {}) const;
  /// The first of `inputs`, or null.
  const Object* input(std::string_view kind, std::string_view of_subtype = {}) const;
};

/// The objects of a file, joined by its connections. Version 6100 looks like 7.x here.
class ObjectGraph {
 public:
  explicit ObjectGraph(const Document& document);
  ObjectGraph(const ObjectGraph&) = delete;
  ObjectGraph& operator=(const ObjectGraph&) = delete;

  std::span<const Object> objects() const { return objects_; }
  /// The object that a value refers to, by id or (in 6100) by full name; or null.
  const Object* find(const std::optional<Value>& reference) const;
  const Properties& settings() const { return settings_; }
  /// Whether the program that wrote the file has this in its name.
  bool made_by(std::string_view program) const { return creator_.find(program) != std::string_view::npos; }

 private:
  using Identity = std::pair<int64_t, std::string_view>;

  void read_templates(const Record& definitions);
  void add_object(const Record& record);
  void connect(const Record& connection);
  Object* find_object(const std::optional<Value>& reference) const;

  std::map<std::string_view, Properties> templates_;
  std::vector<Object> objects_;
  std::map<Identity, Object*> by_identity_;
  Properties settings_;
  std::string_view creator_;
};

}  // namespace sinew::fbx
