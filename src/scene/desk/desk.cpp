#include "scene/desk/desk.h"

#include "scene/archive.h"
#include "scene/peers/link.h"
#include "scene/questions/inquiry.h"

namespace sinew::scenes {
namespace {

Result<Value> with_no_value(const Status& status) {
  return status.map([] { return Value(); });
}

const Bytes& bytes_at(const Value& request, std::string_view key) {
  static const Bytes none;
  return member(request, key).is_binary() ? member(request, key).get_binary() : none;
}

// Nothing may use a file that is not in the library, so files come first and go last.
Value patch_between(const Document& old, const Document& fresh) {
  Change change;
  for (const std::string table : {"files", "settings", "objects", "nodes"}) {
    for (const auto& [id, entry] : members(fresh.at({table}))) change.push_back({{table, id}, {}, entry, true});
  }
  for (const std::string table : {"nodes", "objects", "settings", "files"}) {
    for (const auto& [id, entry] : members(old.at({table}))) {
      if (fresh.at({table, id}).is_null()) change.push_back({{table, id}, {}, {}, true});
    }
  }
  Value patch;
  patch["command"] = "patch";
  patch["steps"] = to_value(change);
  return patch;
}

}  // namespace

Desk::Desk(Host host, const std::string& identity, uint64_t most_history_bytes)
    : host_(std::move(host)),
      most_history_bytes_(most_history_bytes),
      parts_(std::make_unique<Parts>(host_, identity)) {}

Result<Report> Desk::apply(const Value& command, const Progress& progress) {
  SINEW_TRY(Report report, parts_->session.apply(command, progress));
  SINEW_CHECK(screen().preview({}));
  return report;
}

// An empty scene, or a kept one.
Status Desk::begin(const Value& request) {
  auto parts = std::make_unique<Parts>(host_, text_at(request, "identity"));
  Session& session = parts->session;
  if (flag_at(request, "peer")) session.link = std::make_unique<Link>(session);
  if (request.contains("keepsake")) SINEW_CHECK(parts->keeper.restore(member(request, "keepsake"), session));
  if (const Value& moment = member(request, "moment"); !moment.is_null() && !session.link) {
    session.world().restore(moment);
    session.tick = count_at(moment, "tick");
  }
  session.news["all"] = true;
  parts_ = std::move(parts);
  return {};
}

// With no "bytes", an empty scene. A peer cannot leave its hub's scene, so there it is an edit.
Status Desk::open(const Value& request, const Progress& progress) {
  auto parts = std::make_unique<Parts>(host_, parts_->session.identity);
  Document& fresh = parts->session.document;
  if (request.contains("bytes")) {
    SINEW_CHECK(read_archive(SharedBytes(bytes_at(request, "bytes")), text_at(request, "name"), host_.limits, fresh));
  }
  if (Session& session = parts_->session; session.link) {
    session.document.files.merge(fresh.files);
    SINEW_CHECK(apply(patch_between(session.document, fresh), progress));
    session.undo.back().label = request.contains("bytes") ? "open" : "new_scene";
    return {};
  }
  parts->session.world();  // Reading the models is the long part, and the last in which to give up.
  if (progress && !progress(1, 1, "")) return refuse("cancelled", "", ErrorCode::kCancelled);
  parts->session.news["all"] = true;
  parts_ = std::move(parts);
  return {};
}

// The host can now decode what it could not.
void Desk::read_models_again() {
  Session& session = parts_->session;
  Change all;
  for (const std::string& id : keys_of(session.document.at({"objects"}))) all.push_back({{"objects", id}});
  if (session.shown) session.shown->follow(session.document, session.cast, all);
  if (session.link) session.link->mark_stale();
  session.note_change(all);
}

Result<Value> Desk::carry_out_for_link(const Value& request) {
  Link* link = parts_->session.link.get();
  const std::string call = text_at(request, "call");
  if (link == nullptr) return refuse(fmt::format("a scene with no server has no call \"{}\"", call), "Connect first");
  link->advance(number_at(request, "seconds"));
  if (call == "connected") link->connect();
  if (call == "disconnected") link->disconnect();
  if (call != "receive") return Value();
  screen().note_change();
  return with_no_value(link->receive(as_text(bytes_at(request, "message"))));
}

Result<Value> Desk::carry_out(const Value& request, const Progress& progress) {
  Session& session = parts_->session;
  const std::string call = text_at(request, "call");
  if (call == "frame") {
    session.tick += whole_ticks(number_at(request, "seconds"), session.spare_s);
    return screen().frame();
  }
  if (call == "apply") {
    return apply(member(request, "command"), progress).map([](const Report& report) { return to_value(report); });
  }
  if (call == "ask") return ask(member(request, "question"), progress);
  if (call == "preview") return with_no_value(screen().preview(member(request, "command")));
  if (call == "hold") return with_no_value(screen().hold(text_at(request, "object"), member(request, "hold")));
  if (call == "input") {
    screen().note_change();
    return with_no_value(session.input(member(request, "input")));
  }
  if (call == "state") return screen().state();
  if (call == "moment") return session.world().save();
  if (call == "save") {
    return write_archive(session.document, "the scene").map([](const Archive& made) {
      return typed_array(made.bytes);
    });
  }
  if (call == "open") return with_no_value(open(request, progress));
  if (call == "begin") return with_no_value(begin(request));
  if (call != "reread") return carry_out_for_link(request);
  read_models_again();
  return Value();
}

void Desk::add_news(Value& reply) {
  Session& session = parts_->session;
  const bool has_changed = !session.news.empty();
  Value news = session.take_news();
  Value counts = pick(news, {"undo", "redo", "unconfirmed", "connected"});
  if (!has_changed && counts == parts_->told) return;
  drop_unused_files(session, screen().previewed(), most_history_bytes_);
  news["undo"] = counts["undo"] = session.undo.size();
  news["undo_label"] = session.undo.empty() ? "" : session.undo.back().label;
  news["redo_label"] = session.redo.empty() ? "" : session.redo.back().label;
  parts_->told = std::move(counts);
  reply["news"] = std::move(news);
  reply["keepsake"] = parts_->keeper.next_instalment(session);
}

Value Desk::serve(const Value& request, const Progress& progress) {
  Result<Value> value = carry_out(request, progress);
  Value reply;
  reply[value ? "value" : "error"] = value ? std::move(*value) : from_report_json(to_json(value.error()));
  Session& session = parts_->session;
  if (session.link) {
    for (const std::string& message : session.link->take_messages())
      reply["messages"].push_back(message.starts_with('{') ? Value(message) : typed_array(as_bytes(message)));
  }
  if (text_at(request, "call") == "preview") drop_unused_files(session, screen().previewed(), most_history_bytes_);
  add_news(reply);
  return reply;
}

}  // namespace sinew::scenes
