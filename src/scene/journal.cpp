#include "scene/journal.h"

#include "core/text.h"
#include "formats/zip/deflate.h"
#include "library/packs/sha256.h"
#include "scene/archive.h"
#include "scene/schema.h"

namespace sinew::scenes {
namespace {

constexpr int kJournalVersion = 1;
constexpr size_t kChecksumSize = 9;
constexpr size_t kMostRememberedPeers = 1024;
constexpr uint64_t kMostSkipped = 256;

std::string checksum_of(std::string_view text) { return fmt::format("{:08x} ", crc32(as_bytes(text))); }

std::string to_line(const Value& record) {
  const std::string text = dump(record);
  return checksum_of(text) + text + "\n";
}

// A crash may have torn the last line. Whatever follows a bad line would lack its edit.
std::vector<Value> read_records(std::string_view log) {
  std::vector<Value> records;
  for (size_t end = log.find('\n'); end != std::string_view::npos && end > kChecksumSize; end = log.find('\n')) {
    const std::string_view text = log.substr(kChecksumSize, end - kChecksumSize);
    Result<Value> record = parse(text, {}, kDeepestStored);
    if (!log.starts_with(checksum_of(text)) || !record) break;
    records.push_back(std::move(*record));
    log.remove_prefix(end + 1);
  }
  return records;
}

}  // namespace

Journal::Journal(Host host, std::shared_ptr<Storage> storage, std::string path)
    : host_(std::move(host)), storage_(std::move(storage)), path_(std::move(path)) {}

std::string Journal::inner_path(std::string_view name) const {
  return fmt::format("{}.journal/{}", host_.files->real_path(path_), name);
}

Result<Journal> Journal::open(const Host& host, std::shared_ptr<Storage> storage, const std::string& path,
                              Document& document, Warnings& warnings) {
  Journal journal(host, std::move(storage), path);
  if (!to_lower(path).ends_with(".tpscene")) {
    return fail({ErrorCode::kInvalidArgument, path, "", "this is not the name of a scene", "End it in .tpscene"});
  }
  if (journal.storage_) {
    SINEW_TRY(journal.lock_, journal.storage_->lock(journal.inner_path("lock")));
    if (!journal.lock_) {
      return fail(
          {ErrorCode::kInputOutput, path, "", "another program has this scene open",
           "Stop that program. If it is `sinew edit` or `sinew serve`, you can instead edit at the link that it "
           "printed, and an agent can with `sinew mcp --join LINK`"});
    }
    if (host.files->kind(path) == FileKind::kMissing) {
      SINEW_CHECK(journal.storage_->replace(journal.inner_path("log"), {}));
      SINEW_CHECK(journal.save(document));
      return journal;
    }
  }
  SINEW_TRY(const SharedBytes bytes, host.files->read(path, host.limits));
  SINEW_TRY(journal.stamp_, read_archive(bytes, path, host.limits, document));
  for (const auto& [hash, content] : document.files) journal.archived_.insert(hash);
  SINEW_CHECK(journal.replay(document, warnings).and_then([&] { return journal.load_files(document); }));
  if (journal.storage_) {
    SINEW_CHECK(
        journal.storage_->replace(journal.inner_path("log"), as_bytes(journal.snapshot(document, journal.stamp_))));
  }
  return journal;
}

Status Journal::replay(Document& document, Warnings& warnings) {
  const std::string log_path = inner_path("log");
  if (host_.files->kind(log_path) != FileKind::kFile) return {};
  SINEW_TRY(const SharedBytes log, host_.files->read(log_path, host_.limits));
  const std::vector<Value> records = read_records(as_text(log.view()));
  if (!records.empty() && number_at(records.front(), "version") > kJournalVersion) {
    return fail({ErrorCode::kUnsupported, log_path, "", "a later version of Sinew wrote this journal", "Update Sinew"});
  }
  const auto start = std::find_if(records.rbegin(), records.rend(),
                                  [&](const Value& record) { return text_at(record, "stamp") == stamp_; });
  if (start == records.rend()) {
    const auto is_unsaved = [](const Value& record) {
      return record.contains("steps") || count_at(record, "unsaved") > 0;
    };
    if (std::ranges::none_of(records, is_unsaved)) return {};
    warnings.push_back({path_, "", "its journal has unsaved edits to another version of the file, which are left out",
                        "They are kept in the journal's folder, as set-aside"});
    return storage_ ? storage_->replace(inner_path("set-aside"), log.view()) : Status();
  }

  SINEW_CHECK(document.reset(member(*start, "document"), log_path));
  history = member(*start, "history");
  peers_ = members(member(*start, "peers"));
  unsaved_ = count_at(*start, "unsaved");
  for (auto record = start.base(); record != records.end(); ++record) {
    if (!record->contains("steps")) continue;
    SINEW_TRY(Change change, read_steps(member(*record, "steps")));
    SINEW_CHECK(document.apply(change));
    note_author({text_at(*record, "peer"), count_at(*record, "number")});
    ++unsaved_;
  }
  if (unsaved_ > 0) warnings.push_back({path_, "", "its journal adds " + count_of(unsaved_, "unsaved edit"), ""});
  return {};
}

// A file that only the history needs may be missing: undoing that step then fails.
Status Journal::load_files(Document& document) {
  for (const std::string& hash : files_to_keep(document)) {
    if (document.files.contains(hash)) continue;
    const Result<SharedBytes> bytes = host_.files->read(inner_path("files/" + hash), host_.limits);
    if (bytes && sha256_of(bytes->view()) == hash) {
      document.files[hash] = *bytes;
    } else if (const Value& file = document.at({"files", hash}); !file.is_null()) {
      return fail({ErrorCode::kMalformedFile, path_, "",
                   fmt::format("its journal has lost \"{}\"", text_at(file, "name")),
                   "Delete the .journal folder beside it, to open the scene as it was last saved"});
    }
  }
  return {};
}

void Journal::note_author(const Author& author) {
  if (author.peer.empty()) return;
  const Value& before = progress_of(author.peer);
  Value skipped = Value::array();
  const uint64_t oldest = author.number - std::min(author.number, kMostSkipped);
  for (const Value& number : member(before, "skipped")) {
    if (number >= oldest) skipped.push_back(number);
  }
  for (uint64_t number = std::max(oldest, count_at(before, "number") + 1); number < author.number; ++number) {
    skipped.push_back(number);
  }
  uint64_t arrival = count_at(before, "arrival");
  if (before.is_null()) {
    const auto earlier = [](const Value& a, const Value& b) { return count_at(a, "arrival") < count_at(b, "arrival"); };
    if (!peers_.empty()) arrival = count_at(*std::max_element(peers_.begin(), peers_.end(), earlier), "arrival") + 1;
    if (peers_.size() >= kMostRememberedPeers) peers_.erase(std::min_element(peers_.begin(), peers_.end(), earlier));
  }
  Value& progress = peers_[author.peer] = Value::object();
  progress["number"] = author.number;
  progress["skipped"] = std::move(skipped);
  progress["arrival"] = arrival;
}

std::set<std::string> Journal::files_to_keep(const Document& document) const {
  std::set<std::string> hashes;
  for (const auto& [hash, file] : members(document.at({"files"}))) hashes.insert(hash);
  for (const auto& [stack, edits] : members(history)) {
    for (const Value& edit : edits) {
      for (const Step& step : read_steps(member(edit, "steps")).value_or(Change())) {
        if (step.path[0] == "files" && step.path[1].find_first_of("./\\") == std::string::npos)
          hashes.insert(step.path[1]);
      }
    }
  }
  return hashes;
}

Status Journal::store_file(const Document& document, const std::string& hash) {
  const std::string path = inner_path("files/" + hash);
  if (host_.files->kind(path) == FileKind::kFile) return {};
  SINEW_TRY(const SharedBytes bytes, document.bytes_of(hash));
  return storage_->replace(path, bytes.view());
}

std::string Journal::snapshot(const Document& document, const std::string& stamp) const {
  Value record;
  record["version"] = kJournalVersion;
  record["stamp"] = stamp;
  record["document"] = document.root();
  record["history"] = history;
  record["peers"] = peers_;
  record["unsaved"] = unsaved_;
  return to_line(record);
}

Status Journal::record(const Document& document, const Change& change, const Author& author) {
  for (const std::string& hash : files_added_by(change)) {
    if (!archived_.contains(hash)) SINEW_CHECK(store_file(document, hash));
  }
  Value record;
  record["steps"] = to_value(change);
  record["peer"] = author.peer;
  record["number"] = author.number;
  SINEW_CHECK(storage_->append(inner_path("log"), as_bytes(to_line(record))));
  note_author(author);
  ++unsaved_;
  return {};
}

Status Journal::save(const Document& document) {
  SINEW_TRY(const Archive archive, write_archive(document, path_));
  const std::set<std::string> used = document.files_in_use();
  std::set<std::string> beside;
  for (const std::string& hash : files_to_keep(document)) {
    if (used.contains(hash) || !document.files.contains(hash)) continue;
    SINEW_CHECK(store_file(document, hash));
    beside.insert(hash);
  }
  const size_t unsaved = std::exchange(unsaved_, 0);
  const std::string line = snapshot(document, archive.stamp);
  unsaved_ = unsaved;
  SINEW_CHECK(storage_->append(inner_path("log"), as_bytes(line)));
  if (archive.stamp != stamp_) SINEW_CHECK(storage_->replace(path_, archive.bytes));
  stamp_ = archive.stamp;
  archived_ = used;
  unsaved_ = 0;

  // The rest only frees space, so it may fail.
  if (!storage_->replace(inner_path("log"), as_bytes(line))) return {};
  for (const std::string& name : host_.files->list(inner_path("files")).value_or(std::vector<std::string>())) {
    if (!beside.contains(name) && !host_.files->remove(inner_path("files/" + name))) break;
  }
  return {};
}

}  // namespace sinew::scenes
