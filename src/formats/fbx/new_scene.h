#pragma once

#include <map>
#include <string>
#include <string_view>

#include "formats/fbx/credits.h"
#include "formats/fbx/new_record.h"

namespace sinew::fbx {

/// Writes a `Properties70` record, with the type, label and flags that readers expect of each kind.
class NewProperties {
 public:
  explicit NewProperties(NewRecord& owner) : list_(owner.add("Properties70")) {}

  void integer(std::string_view name, int32_t value) { list_.add("P", name, "int", "Integer", flags_of(name), value); }
  void choice(std::string_view name, int32_t value) { list_.add("P", name, "enum", "", "", value); }
  void flag(std::string_view name, bool value) { list_.add("P", name, "bool", "", flags_of(name), value ? 1 : 0); }
  void real(std::string_view name, double value) { list_.add("P", name, "double", "Number", flags_of(name), value); }
  void animatable(std::string_view name, double value) { list_.add("P", name, "Number", "", "A", value); }
  void time(std::string_view name, int64_t ticks) { list_.add("P", name, "KTime", "Time", "", ticks); }
  void text(std::string_view name, std::string_view value) {
    list_.add("P", name, "KString", "", flags_of(name), value);
  }
  void reference(std::string_view name) { list_.add("P", name, "object", "", ""); }
  void group(std::string_view name) { list_.add("P", name, "Compound", "", ""); }
  /// `type` is "Color", "Vector" or the name of an "Lcl" property.
  void triple(std::string_view name, std::string_view type, Vec3d value, bool is_animated = false) {
    list_.add("P", name, type, "", is_animated ? "A+" : "A", value.x, value.y, value.z);
  }
  void vector(std::string_view name, Vec3d value) {
    list_.add("P", name, "Vector3D", "Vector", flags_of(name), value.x, value.y, value.z);
  }
  void credits(const Licence& licence, const std::vector<ProvenanceStep>& provenance);

 private:
  // Programs keep and show properties that are marked as the user's.
  static std::string_view flags_of(std::string_view name) { return name.starts_with("Sinew") ? "U" : ""; }

  NewRecord& list_;
};

struct NewObject {
  int64_t id;
  NewRecord& record;
};

/// The objects and connections of a file that is being written.
class NewScene {
 public:
  static constexpr int64_t kRootId = 0;

  /// `kind` is the record's name, such as "Deformer".
  NewObject add(std::string_view kind, std::string_view name, std::string_view subtype = {});
  /// To the destination itself, or to one of its properties.
  void connect(int64_t source, int64_t destination, std::string_view property = {});
  /// Moves `Definitions`, `Objects` and `Connections` into the file.
  void move_into(NewRecord& root);

 private:
  NewRecord objects_;
  NewRecord connections_;
  std::map<std::string, int32_t> counts_;
  int64_t last_id_ = 1'000'000;
};

/// An object's name as a binary file holds it.
std::string full_name(std::string_view name, std::string_view class_name);

/// Makes names that differ, since engines bind animation by name. Letter case counts, and the first
/// to have a name keeps it. An empty one becomes `stem` and its index.
std::vector<std::string> distinct_names(std::vector<std::string> names, std::string_view stem);

}  // namespace sinew::fbx
