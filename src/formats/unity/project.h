#pragma once

#include <map>
#include <set>

#include "formats/unity/yaml.h"
#include "sinew/formats/unity.h"

namespace sinew::unity {

struct Reference {
  std::string guid;  ///< Empty within the controller's own file.
  int64_t file_id = 0;

  /// `{fileID: …, guid: …}`, as it stands in the file of the guid `within`.
  static Reference read(Entry entry, const std::string& within = {});

  bool is_null() const { return file_id == 0; }
  friend auto operator<=>(const Reference&, const Reference&) = default;
};

/// A controller and the files around it.
class Project {
 public:
  static Result<Project> open(const Host& host, const std::string& controller, const UnityOptions& options);

  const Documents& controller() const { return files_.at(""); }
  /// Nothing unless the reference leads to a document of this class.
  Entry find(const Reference& reference, int class_id);
  UnityClip clip(const Reference& reference);

 private:
  Project(const Host& host, UnityOptions options) : host_(&host), options_(std::move(options)) {}

  std::string text_of(const std::string& path) const;
  void index_folder(const std::string& folder, std::set<std::string>& seen);
  Status read_map();
  void name_from_model(const std::string& path, int64_t file_id, UnityClip& clip) const;

  const Host* host_;
  UnityOptions options_;
  std::map<std::string, std::string> paths_;  ///< Of assets, by guid.
  std::map<std::string, Documents> files_;
  std::map<std::string, UnityClip> mapped_;
};

}  // namespace sinew::unity
