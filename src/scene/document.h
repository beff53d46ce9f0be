#pragma once

#include <map>
#include <set>

#include "formats/zip/zip.h"
#include "scene/value.h"

namespace sinew::scenes {

using Path = std::vector<std::string>;

/// One value of the document, replaced. Null stands for no value.
struct Step {
  Path path;  ///< Starts with "settings", "files", "objects" or "nodes".
  Value from;
  Value to;
  /// It overwrites whatever it finds. Any other step fails unless it finds `from`.
  bool blind = false;
};

/// What one edit does. Every command comes down to one, and its inverse is another.
using Change = std::vector<Step>;

/// None of its steps is blind.
Change inverse_of(const Change& change);
Value to_value(const Change& change);
/// `steps` has been checked against the schema.
Change to_change(const Value& steps);
Result<Change> read_steps(const Value& steps);
/// The files that it puts into the library.
std::vector<std::string> files_added_by(const Change& change);

class Document {
 public:
  Document();

  /// Checks a whole document, and takes it in place of this one. The bytes of files stay.
  Status reset(Value root, const std::string& file);

  const Value& root() const { return root_; }
  /// Null if there is nothing.
  const Value& at(const Path& path) const;
  /// The id of the object with this id, or of the only one with this name.
  Result<std::string> find_object(const std::string& name) const;
  /// The hashes of the library that anything else in the document mentions.
  std::set<std::string> files_in_use() const;

  /// Makes every step and notes in each what it replaced; or fails, and changes nothing.
  Status apply(Change& change);
  /// Takes back what was applied last.
  void revert(const Change& change);

  Result<SharedBytes> bytes_of(const std::string& hash) const;

  /// By SHA-256. It may lack files of the library that are on their way, and hold some for undoing.
  std::map<std::string, SharedBytes> files;
  std::vector<ZipEntry> extras;  ///< What else its archive had.

 private:
  Status check_steps(const Change& change) const;
  Status check_entry(const std::string& table, const std::string& id) const;
  void put(const Path& path, const Value& value);

  Value root_;
};

}  // namespace sinew::scenes
