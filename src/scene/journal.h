#pragma once

#include "scene/document.h"
#include "sinew/asset/host.h"
#include "sinew/asset/storage.h"

// Beside NAME.tpscene lies the folder NAME.tpscene.journal, with a log and the files that the archive
// lacks. A line of the log is a checksum and a record: a snapshot of the whole document, or an edit.
// A snapshot names the stamp of the archive that it goes with. The scene is the last snapshot that
// goes with the archive on disk, and the edits after it; so the archive's rename is the one moment at
// which a save takes effect, and a crash on either side of it loses nothing.
namespace sinew::scenes {

/// Whose edit it is, so that one that is sent again after a crash is not made twice.
struct Author {
  std::string peer;
  uint64_t number = 0;
};

class Journal {
 public:
  /// Reads the scene at `path` into `document`, with the edits that were not saved. With a `storage`
  /// it is locked, and made if it is missing; with none, nothing is ever written.
  static Result<Journal> open(const Host& host, std::shared_ptr<Storage> storage, const std::string& path,
                              Document& document, Warnings& warnings);

  /// Makes an edit last, with the files that it adds. It has been applied to `document`.
  Status record(const Document& document, const Change& change, const Author& author = {});
  /// Writes the archive, and starts the log afresh.
  Status save(const Document& document);
  bool has_unsaved_edits() const { return unsaved_ > 0; }

  /// The "number" of a peer's last edit, and the numbers before it that were "skipped".
  const Value& progress_of(const std::string& peer) const { return member(peers_, peer); }

  /// The steps to undo and to redo, as they were last saved. The files that they add are kept.
  Value history;

 private:
  Journal(Host host, std::shared_ptr<Storage> storage, std::string path);

  std::string inner_path(std::string_view name) const;
  Status replay(Document& document, Warnings& warnings);
  Status load_files(Document& document);
  void note_author(const Author& author);
  std::set<std::string> files_to_keep(const Document& document) const;
  Status store_file(const Document& document, const std::string& hash);
  std::string snapshot(const Document& document, const std::string& stamp) const;

  Host host_;
  std::shared_ptr<Storage> storage_;
  std::string path_;
  std::shared_ptr<void> lock_;
  std::string stamp_;               // Of the archive on disk. Empty while there is none.
  std::set<std::string> archived_;  // The files in that archive.
  Value peers_ = Value::object();
  size_t unsaved_ = 0;
};

}  // namespace sinew::scenes
