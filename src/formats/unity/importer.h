#pragma once

#include <map>
#include <set>

#include "formats/unique_names.h"
#include "formats/unity/project.h"

namespace sinew::unity {

/// A kind of thing that does not come over as it was.
struct Loss {
  std::string_view cause;
  std::string_view remedy;
  friend auto operator<=>(const Loss&, const Loss&) = default;
};

inline constexpr Loss kBrokenReference{"these refer to something that is not in the file, which is left out",
                                       "Open the controller in Unity, and mend them there"};

/// What the layers of a controller share: its parameters, motions and notes.
class Importer {
 public:
  Importer(Project& project, std::string path) : project_(project), path_(std::move(path)) {}

  Project& project() { return project_; }
  void note(const Loss& loss, const std::string& place);

  void add_parameters(Entry list);
  /// Declares a parameter that the controller uses but lacks.
  std::string parameter(Entry name, const std::string& place);
  GraphMotion motion(const Reference& reference, const std::string& place, size_t depth = 0);
  void add_layer(GraphLayer layer) { done_.definition.layers.push_back(std::move(layer)); }

  /// The first fault that no graph can hold, or else all that was imported.
  Result<UnityImport> finish();
  void refuse(const std::string& place, std::string cause);
  /// A number, which must be finite.
  float number(Entry owner, std::string_view key, const std::string& place, float fallback = 0);

 private:
  std::string add_tree(const Reference& reference, Entry given, size_t depth);

  Project& project_;
  std::string path_;
  UnityImport done_;
  std::optional<Error> error_;
  std::map<Loss, std::vector<std::string>> losses_;
  std::set<std::string> parameters_;
  std::map<Reference, std::string> trees_;
  std::map<Reference, size_t> clips_;
  UniqueNames tree_names_;
};

/// `layers` is all of the controller's, since one may take its states from another.
GraphLayer import_layer(Importer& importer, std::span<const Entry> layers, size_t index);

}  // namespace sinew::unity
