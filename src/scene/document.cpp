#include "scene/document.h"

#include <ranges>

#include "scene/schema.h"

namespace sinew::scenes {
namespace {

constexpr std::array kTables{"files", "objects", "nodes"};

std::string path_in_words(const Value& root, const Path& path) {
  const std::string name = text_at(member(member(root, path[0]), path[1]), "name", path[1]);
  std::string words = fmt::format("\"{}\"", name);
  for (size_t i = 2; i < path.size(); ++i) words += (i == 2 ? ", in its " : "/") + path[i];
  return words;
}

void collect_hashes(const Value& value, const Value& library, std::set<std::string>& found) {
  if (value.is_string()) {
    if (const auto& text = value.get_ref<const std::string&>(); library.contains(text)) found.insert(text);
  } else if (value.is_structured()) {
    for (const Value& inner : value) collect_hashes(inner, library, found);
  }
}

std::vector<std::string> files_of_object(const Value& object) {
  std::vector<std::string> hashes;
  if (object.contains("model")) hashes.push_back(text_at(object, "model"));
  if (const Value& corrections = member(object, "corrections"); corrections.contains("reference_model")) {
    hashes.push_back(text_at(corrections, "reference_model"));
  }
  for (const auto& [name, clip] : members(member(object, "clips"))) {
    if (clip.contains("file")) hashes.push_back(text_at(clip, "file"));
  }
  return hashes;
}

}  // namespace

Change inverse_of(const Change& change) {
  Change inverse;
  for (const Step& step : std::views::reverse(change)) inverse.push_back({step.path, step.to, step.from});
  return inverse;
}

Value to_value(const Change& change) {
  Value steps = Value::array();
  for (const Step& step : change) {
    Value& written = steps.emplace_back(Value::object());
    written["path"] = step.path;
    if (!step.to.is_null()) written["to"] = step.to;
    if (step.blind) {
      written["blind"] = true;
    } else if (!step.from.is_null()) {
      written["from"] = step.from;
    }
  }
  return steps;
}

Change to_change(const Value& steps) {
  Change change;
  for (const Value& step : steps) {
    change.push_back({texts_at(step, "path"), member(step, "from"), member(step, "to"), flag_at(step, "blind")});
  }
  return change;
}

Result<Change> read_steps(const Value& steps) {
  SINEW_CHECK(check_against(member(member(schema(), "$defs"), "steps"), steps, "steps"));
  return to_change(steps);
}

std::vector<std::string> files_added_by(const Change& change) {
  std::vector<std::string> hashes;
  for (const Step& step : change) {
    if (step.path.size() != 2 || step.path[0] != "files") continue;
    std::erase(hashes, step.path[1]);
    if (!step.to.is_null()) hashes.push_back(step.path[1]);
  }
  return hashes;
}

Document::Document()
    : root_(Value::parse(
          R"({"format": "tpscene", "version": 1, "settings": {}, "files": {}, "objects": {}, "nodes": {}})")) {}

Status Document::reset(Value root, const std::string& file) {
  const auto in_file = [&](Error error) {
    error.file = file;
    return error;
  };
  if (text_at(root, "format") == "tpscene" && number_at(root, "version") > 1) {
    return fail({ErrorCode::kUnsupported, file, "",
                 fmt::format("it is a scene of version {}, and this Sinew reads version 1", dump(root["version"])),
                 "Update Sinew"});
  }
  SINEW_CHECK(check_against(schema(), root, "scene.json").map_error(in_file));
  Document fresh;
  fresh.root_.update(root);
  for (const char* table : kTables) {
    for (const auto& [id, entry] : members(fresh.root_[table])) {
      SINEW_CHECK(fresh.check_entry(table, id).map_error(in_file));
    }
  }
  root_ = std::move(fresh.root_);
  return {};
}

const Value& Document::at(const Path& path) const {
  const Value* value = &root_;
  for (const std::string& key : path) value = &member(*value, key);
  return *value;
}

Result<std::string> Document::find_object(const std::string& name) const {
  const Value& objects = member(root_, "objects");
  if (objects.contains(name)) return name;
  std::vector<std::string> names;
  std::vector<std::string> found;
  for (const auto& [id, object] : members(objects)) {
    if (names.emplace_back(text_at(object, "name")) == name) found.push_back(id);
  }
  if (found.empty()) return not_among("object", name, names);
  if (found.size() == 1) return found.front();
  return refuse(fmt::format("{} objects are named \"{}\"", found.size(), name), "Give an id, such as " + found.front());
}

std::set<std::string> Document::files_in_use() const {
  std::set<std::string> found;
  for (const auto& [key, value] : members(root_)) {
    if (key != "files") collect_hashes(value, member(root_, "files"), found);
  }
  return found;
}

Status Document::apply(Change& change) {
  for (size_t done = 0; done < change.size(); ++done) {
    Step& step = change[done];
    const bool is_legal = step.path[0] == "settings" || std::ranges::count(kTables, step.path[0]) > 0;
    const bool has_parent = at(Path(step.path.begin(), step.path.end() - 1)).is_object();
    if (is_legal && has_parent && (step.blind || at(step.path) == step.from)) {
      step.from = at(step.path);
      put(step.path, step.to);
      continue;
    }
    revert(Change(change.begin(), change.begin() + static_cast<ptrdiff_t>(done)));
    if (!is_legal)
      return not_among("part of the document named", step.path[0], {"settings", "files", "objects", "nodes"});
    return refuse(fmt::format("another's edit is in the way, which has {} {}", has_parent ? "changed" : "removed",
                              path_in_words(root_, step.path)),
                  "Look at it as it is now, and edit it again");
  }
  Status status = check_steps(change);
  if (!status) revert(change);
  return status;
}

void Document::revert(const Change& change) {
  for (const Step& step : std::views::reverse(change)) put(step.path, step.from);
}

void Document::put(const Path& path, const Value& value) {
  Value* parent = &root_;
  for (size_t i = 0; i + 1 < path.size(); ++i) parent = &(*parent)[path[i]];
  if (value.is_null()) {
    parent->erase(path.back());
  } else {
    (*parent)[path.back()] = value;
  }
}

Status Document::check_steps(const Change& change) const {
  std::set<std::pair<std::string, std::string>> touched;
  for (const Step& step : change) touched.emplace(step.path[0], step.path[1]);
  bool removes_file = false;
  for (const auto& [table, id] : touched) {
    const Value& rules = member(member(schema(), "properties"), table);
    const Value& entry = at({table, id});
    if (table == "settings") {
      SINEW_CHECK(check_against(rules, at({table}), table));
    } else if (!entry.is_null()) {
      SINEW_CHECK(check_against(member(rules, "additionalProperties"), entry, fmt::format("{}/{}", table, id)));
      SINEW_CHECK(check_entry(table, id));
    } else {
      removes_file = removes_file || table == "files";
    }
  }
  if (!removes_file) return {};
  for (const auto& [id, object] : members(at({"objects"}))) {
    if (check_entry("objects", id)) continue;
    return refuse(fmt::format("\"{}\" is in the way, as it uses a file that would go", text_at(object, "name")),
                  "Take the file off that object first");
  }
  return {};
}

// What a schema cannot say.
Status Document::check_entry(const std::string& table, const std::string& id) const {
  const bool is_hash = id.size() == 64 && id.find_first_not_of("0123456789abcdef") == std::string::npos;
  if (table == "files" && !is_hash) {
    return refuse(fmt::format("\"{}\" is no SHA-256", id), "Name a file by its hash, in lower case");
  }
  if (table != "objects") return {};
  const Value& object = at({table, id});
  for (const std::string& hash : files_of_object(object)) {
    if (member(root_, "files").contains(hash)) continue;
    return refuse(
        fmt::format("\"{}\" uses the file {:.12}, which is not in the library", text_at(object, "name"), hash),
        "Import the file again");
  }
  return {};
}

Result<SharedBytes> Document::bytes_of(const std::string& hash) const {
  if (const auto found = files.find(hash); found != files.end()) return found->second;
  return fail({ErrorCode::kNotArrived, text_at(at({"files", hash}), "name", hash), "", "its bytes are not here",
               "Wait until the file has arrived, or import it again"});
}

}  // namespace sinew::scenes
