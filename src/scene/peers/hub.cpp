#include "sinew/scene/hub.h"

#include "scene/journal.h"
#include "scene/peers/protocol.h"
#include "scene/play/world.h"

namespace sinew {
namespace scenes {

/// What a `Hub` is made of. It runs the world too, with no poses, for peers that join late.
class Switchboard {
 public:
  Switchboard(Host host, const HubLimits& limits) : host_(std::move(host)), limits_(limits) {}

  Status open(std::shared_ptr<Storage> storage, const std::string& path, Warnings& warnings) {
    SINEW_TRY(journal_, Journal::open(host_, std::move(storage), path, document_, warnings));
    world_.emplace(document_, cast_);
    document_bytes_ = dump(document_.root()).size();
    return {};
  }

  bool connect(uint64_t connection) {
    if (guests_.size() >= limits_.peers) return false;
    guests_[connection].allowance = kBurstS * limits_.messages_per_s;
    return true;
  }

  void disconnect(uint64_t connection) { guests_.erase(connection); }

  void receive(uint64_t connection, std::string_view message) {
    const auto found = guests_.find(connection);
    if (found == guests_.end()) return;
    if (const Status status = take(connection, found->second, message); !status) {
      const Error& error = status.error();
      drop(connection, error.place.empty() ? error.cause : error.place + ": " + error.cause);
    }
  }

  void advance(double seconds) {
    if (!(seconds > 0)) return;
    // After a stall the scene goes on from where it was.
    world_->advance_to(world_->tick() + whole_ticks(std::min(seconds, 1.0), spare_s_));
    std::vector<uint64_t> silent;
    for (auto& [connection, guest] : guests_) {
      guest.allowance = std::min(kBurstS * limits_.messages_per_s, guest.allowance + seconds * limits_.messages_per_s);
      guest.age_s += std::min(seconds, 1.0);
      if (guest.peer.empty() && guest.age_s > kLongestWaitForHelloS) silent.push_back(connection);
    }
    for (const uint64_t connection : silent) drop(connection, "it has not said hello");
    if (world_->tick() >= last_told_tick_ + kTicksPerS) tell_all("beat", {});
  }

  std::vector<Delivery> take_deliveries() { return std::exchange(outbox_, {}); }
  Status save() { return journal_->has_unsaved_edits() ? journal_->save(document_) : Status(); }

 private:
  static constexpr double kBurstS = 4;
  static constexpr double kLongestWaitForHelloS = 10;

  struct Guest {
    std::string peer;  // Empty until it has said hello.
    double allowance = 0;
    double age_s = 0;
    std::set<std::string> offered;  // For its next edit.
    std::string upload;
    uint64_t upload_size = 0;
    Bytes arrived;
  };

  void tell(uint64_t connection, std::string message) {
    outbox_.push_back({connection, std::make_shared<const std::string>(std::move(message))});
  }

  void tell_all(std::string_view type, Value fields, std::optional<uint64_t> but = {}) {
    fields["tick"] = last_told_tick_ = world_->tick();
    const auto message = std::make_shared<const std::string>(make_message(type, std::move(fields)));
    for (const auto& [connection, guest] : guests_) {
      if (!guest.peer.empty() && connection != but) outbox_.push_back({connection, message});
    }
  }

  void tell_refusal(uint64_t connection, uint64_t number, const Error& why) {
    Value fields;
    fields["number"] = number;
    fields["cause"] = why.code == ErrorCode::kInputOutput ? "the server's disk has failed: " + why.cause : why.cause;
    fields["remedy"] = why.remedy;
    tell(connection, make_message("refused", std::move(fields)));
  }

  void tell_of_file(uint64_t connection, std::string_view type, const std::string& hash) {
    Value fields;
    fields["file"] = hash;
    tell(connection, make_message(type, std::move(fields)));
  }

  void drop(uint64_t connection, const std::string& cause) {
    Value fields;
    fields["cause"] = cause;
    tell(connection, make_message("dropped", std::move(fields)));
    outbox_.back().closes = true;
    guests_.erase(connection);
  }

  Status take(uint64_t connection, Guest& guest, std::string_view message) {
    if (message.size() > limits_.message_bytes) return breach("its message is too large");
    SINEW_TRY(const Request request,
              is_piece(message) ? Result<Request>(Request{"piece"}) : read_message(message, kDeepestCommand));
    guest.allowance -= cost_of_message(request.name, limits_.messages_per_s);
    if (guest.allowance < 0) return breach("it sends too many messages");
    if (guest.peer.empty() != (request.name == "hello")) return breach("its hello is out of turn");

    const Value& fields = request.arguments;
    if (request.name == "hello") return welcome(connection, guest, fields);
    if (request.name == "piece") return take_piece(connection, guest, message);
    if (request.name == "edit") return take_edit(connection, guest, fields);
    if (request.name == "input") {
      take_input(connection, member(fields, "input"));
    } else if (request.name == "offer") {
      take_offer(connection, guest, fields);
    } else if (request.name == "want") {
      send_piece(connection, text_at(fields, "file"), count_at(fields, "from"));
    } else if (request.name == "sync") {
      Value reply;
      reply["state"] = world_->save();
      tell(connection, make_message("state", std::move(reply)));
    } else {
      return breach(fmt::format("a peer does not send \"{}\"", request.name));
    }
    return {};
  }

  Status welcome(uint64_t connection, Guest& guest, const Value& hello) {
    if (const uint64_t protocol = count_at(hello, "protocol"); protocol != kProtocol) {
      return breach(fmt::format("it speaks protocol {}, and this server {}", protocol, kProtocol));
    }
    // What is still on its way through an old connection will be sent again.
    const std::string peer = text_at(hello, "peer");
    const auto old = std::ranges::find_if(guests_, [&](const auto& other) { return other.second.peer == peer; });
    if (old != guests_.end()) drop(old->first, "it has connected again");
    guest.peer = peer;

    Value fields = pick(journal_->progress_of(peer), {"number", "skipped"});
    fields.emplace("number", 0);
    fields.emplace("skipped", Value::array());
    fields["document"] = document_.root();
    fields["state"] = world_->save();
    fields["rate"] = limits_.messages_per_s;
    fields["most_bytes"] = limits_.message_bytes;
    tell(connection, make_message("welcome", std::move(fields)));
    return {};
  }

  Status take_edit(uint64_t connection, Guest& guest, const Value& fields) {
    const uint64_t number = count_at(fields, "number");
    if (number <= count_at(journal_->progress_of(guest.peer), "number")) return breach("its edit has an old number");
    guest.offered.clear();
    Change change = to_change(member(fields, "steps"));
    if (const Status made = commit(change, {guest.peer, number}); !made) {
      tell_refusal(connection, number, made.error());
      return {};
    }
    world_->follow(document_, cast_, change);
    Value verdict;
    verdict["number"] = number;
    verdict["tick"] = world_->tick();
    tell(connection, make_message("accepted", std::move(verdict)));
    tell_all("edit", pick(fields, {"steps"}), connection);
    return {};
  }

  Status commit(Change& change, const Author& author) {
    SINEW_CHECK(document_.apply(change));
    const auto size_of = [](const Step& step, const Value& value) {
      return value.is_null() ? 0 : step.path.back().size() + dump(value).size() + 4;
    };
    size_t bytes = document_bytes_;
    for (const Step& step : change)
      bytes = std::max(bytes + size_of(step, step.to), size_of(step, step.from)) - size_of(step, step.from);
    const auto is_here = [&](const std::string& hash) { return document_.files.contains(hash); };

    Status status;
    if (bytes > std::max(limits_.document_bytes, document_bytes_)) {
      status = refuse("the scene has reached the server's limit on its size", "Remove something first");
    } else if (!std::ranges::all_of(files_added_by(change), is_here)) {
      status = refuse("the server lacks a file of this edit, or has no room for it",
                      "Remove other files, or raise --most-stored");
    } else {
      status = journal_->record(document_, change, author);
    }
    if (status) {
      document_bytes_ = bytes;
    } else {
      document_.revert(change);
    }
    return status;
  }

  void take_input(uint64_t connection, const Value& input) {
    const Result<Value> resolved = world_->resolve(document_, input);
    if (!resolved) return tell_refusal(connection, 0, resolved.error());
    world_->take(*resolved);
    Value fields;
    fields["input"] = *resolved;
    tell_all("input", std::move(fields));
  }

  // Files that have left the library are kept while there is room, since an undo may want them.
  bool make_room(uint64_t size) {
    const auto fits = [&] {
      uint64_t total = size;
      for (const auto& [hash, bytes] : document_.files) total += std::max(bytes.size(), size_t{1024});
      for (const auto& [connection, guest] : guests_) total += guest.upload_size;
      return total <= limits_.stored_bytes;
    };
    if (fits()) return true;
    std::erase_if(document_.files, [&](const auto& file) {
      const auto awaits_it = [&](const auto& guest) { return guest.second.offered.contains(file.first); };
      return document_.at({"files", file.first}).is_null() && std::ranges::none_of(guests_, awaits_it);
    });
    return fits();
  }

  void take_offer(uint64_t connection, Guest& guest, const Value& fields) {
    const std::string hash = text_at(fields, "file");
    guest.upload.clear();
    guest.upload_size = 0;
    guest.arrived = {};
    if (document_.files.contains(hash)) guest.offered.insert(hash);
    if (document_.files.contains(hash) || !make_room(count_at(fields, "size")))
      return tell_of_file(connection, "done", hash);
    guest.upload = hash;
    guest.upload_size = count_at(fields, "size");
    tell(connection, make_want(hash, 0));
  }

  Status take_piece(uint64_t connection, Guest& guest, std::string_view message) {
    SINEW_TRY(const Piece piece, read_piece(message));
    const std::string hash(piece.hash);
    if (hash != guest.upload || piece.size != guest.upload_size)
      return breach("it sends a file that was not asked for");
    SINEW_TRY(const std::optional<SharedBytes> whole, add_piece(piece, guest.arrived));
    if (!whole) {
      tell(connection, make_want(hash, guest.arrived.size()));
      return {};
    }
    document_.files.emplace(hash, *whole);
    guest.offered.insert(std::exchange(guest.upload, {}));
    guest.upload_size = 0;
    tell_of_file(connection, "done", hash);
    return {};
  }

  void send_piece(uint64_t connection, const std::string& hash, uint64_t from) {
    const auto file = document_.files.find(hash);
    if (file == document_.files.end()) return tell_of_file(connection, "gone", hash);
    tell(connection, make_piece(hash, file->second.view(), from));
  }

  Host host_;
  HubLimits limits_;
  Document document_;
  size_t document_bytes_ = 0;
  Cast cast_{host_, document_};
  std::optional<Journal> journal_;
  std::optional<World> world_;
  double spare_s_ = 0;
  uint64_t last_told_tick_ = 0;
  std::map<uint64_t, Guest> guests_;
  std::vector<Delivery> outbox_;
};

}  // namespace scenes

Result<Hub> Hub::open(Host host, std::shared_ptr<Storage> storage, const std::string& path, Warnings& warnings,
                      const HubLimits& limits) {
  auto board = std::make_unique<scenes::Switchboard>(std::move(host), limits);
  SINEW_CHECK(board->open(std::move(storage), path, warnings));
  return Hub(std::move(board));
}

Hub::Hub(std::unique_ptr<scenes::Switchboard> board) : board_(std::move(board)) {}
Hub::Hub(Hub&& other) noexcept = default;
Hub& Hub::operator=(Hub&& other) noexcept = default;
Hub::~Hub() = default;

bool Hub::connect(uint64_t connection) { return board_->connect(connection); }
void Hub::disconnect(uint64_t connection) { board_->disconnect(connection); }
void Hub::receive(uint64_t connection, std::string_view message) { board_->receive(connection, message); }
void Hub::advance(double seconds) { board_->advance(seconds); }
std::vector<Delivery> Hub::take_deliveries() { return board_->take_deliveries(); }
Status Hub::save() { return board_->save(); }

}  // namespace sinew
