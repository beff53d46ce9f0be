// The sockets around a `Hub`, on one thread.
#include "server.h"

#include <fmt/format.h>

#include <boost/asio/signal_set.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <map>

#include "core/text.h"
#include "gate.h"
#include "sinew/native/storage.h"
#include "sinew/scene/hub.h"

namespace sinew::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using Tcp = asio::ip::tcp;
using Socket = asio::basic_stream_socket<Tcp, asio::io_context::executor_type>;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr size_t kMostQueuedBytes = size_t{16} << 20U;
constexpr size_t kMostVisitors = 256;  // Connections that are not yet peers.
constexpr auto kLongestRequest = 10s;
constexpr auto kLongestResponse = 300s;
constexpr auto kLongestSilence = 30s;  // A ping goes out halfway.
constexpr auto kTimerStep = 20ms;

class Server;

/// One connection: an HTTP request, and then a response or a WebSocket.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Server& server, uint64_t number, Socket socket)
      : server_(server), number_(number), stream_(std::move(socket)) {}

  void read_request();
  void send(const Delivery& delivery);
  void close();

  bool is_peer = false;
  Clock::time_point deadline = Clock::now() + kLongestRequest;

 private:
  void take_request();
  void respond(Answer answer);
  void upgrade();
  void read_message();
  void write_next();

  Server& server_;
  uint64_t number_;
  websocket::stream<Socket, false> stream_;
  beast::flat_buffer buffer_;
  http::request<http::empty_body> request_;
  http::response<http::string_body> response_;
  std::deque<Delivery> queue_;
  size_t queued_bytes_ = 0;  // Behind the message that is being written.
};

class Server {
 public:
  Server(const Options& options, const HubLimits& hub_limits, Gate made_gate, Hub opened_hub)
      : limits(hub_limits), gate(std::move(made_gate)), hub(std::move(opened_hub)), options_(options) {}

  Result<std::string> listen() {
    beast::error_code code;
    const Tcp::endpoint wanted(asio::ip::make_address(options_.address, code), static_cast<uint16_t>(options_.port));
    if (!code)
      code = acceptor_.open(wanted.protocol(), code) ? code
                                                     : acceptor_.set_option(Tcp::acceptor::reuse_address(true), code);
    if (!code)
      code = acceptor_.bind(wanted, code) ? code : acceptor_.listen(Tcp::acceptor::max_listen_connections, code);
    if (code) {
      return fail({ErrorCode::kInputOutput, "", fmt::format("{} port {}", options_.address, options_.port),
                   "the server cannot listen here: " + to_lower(code.message()),
                   "Give an IP address of this machine, and a free port"});
    }
    return gate.link(wanted.address().is_unspecified() ? "localhost" : options_.address,
                     acceptor_.local_endpoint().port());
  }

  void run() {
    signals_.async_wait([this](beast::error_code, int) { io_.stop(); });
    accept();
    keep_time();
    io_.run();
  }

  void take(uint64_t number, std::string_view message) {
    advance();
    hub.receive(number, message);
    deliver();
  }

  void forget(uint64_t number) {
    hub.disconnect(number);
    connections_.erase(number);
  }

  const HubLimits limits;
  const Gate gate;
  Hub hub;

 private:
  void accept() {
    acceptor_.async_accept(io_, [this](beast::error_code code, Socket socket) {
      is_accepting_ = !code;  // With no descriptor to spare, the timer tries again.
      if (code) return;
      code = socket.set_option(Tcp::no_delay(true), code);
      const auto is_visitor = [](const auto& entry) { return !entry.second->is_peer; };
      if (static_cast<size_t>(std::ranges::count_if(connections_, is_visitor)) >= kMostVisitors) {
        std::ranges::find_if(connections_, is_visitor)->second->close();
      }
      const uint64_t number = ++last_number_;
      (connections_[number] = std::make_shared<Connection>(*this, number, std::move(socket)))->read_request();
      accept();
    });
  }

  void advance() {
    const Clock::time_point now = Clock::now();
    hub.advance(std::chrono::duration<double>(now - std::exchange(advanced_, now)).count());
  }

  void deliver() {
    for (const Delivery& delivery : hub.take_deliveries()) {
      if (const auto found = connections_.find(delivery.connection); found != connections_.end())
        found->second->send(delivery);
    }
  }

  void keep_time() {
    advance();
    deliver();
    for (auto next = connections_.begin(); next != connections_.end();) {
      if (Connection& connection = *(next++)->second; connection.deadline < advanced_) connection.close();
    }
    if (!std::exchange(is_accepting_, true)) accept();
    if (std::chrono::duration<double>(advanced_ - saved_).count() >= options_.save_every_s) save();
    timer_.expires_after(kTimerStep);
    timer_.async_wait([this](beast::error_code) { keep_time(); });
  }

  // The journal has every confirmed edit, so a save that fails loses nothing.
  void save() {
    const Status status = hub.save();
    if (!status && saves_work_) fmt::print(stderr, "warning: {}\n", to_string(status.error()));
    saves_work_ = status.has_value();
    saved_ = Clock::now();
  }

  const Options& options_;
  asio::io_context io_{1};
  Tcp::acceptor acceptor_{io_};
  asio::steady_timer timer_{io_};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  std::map<uint64_t, std::shared_ptr<Connection>> connections_;
  uint64_t last_number_ = 0;
  bool is_accepting_ = true;
  bool saves_work_ = true;
  Clock::time_point advanced_ = Clock::now();
  Clock::time_point saved_ = Clock::now();
};

void Connection::read_request() {
  http::async_read(
      stream_.next_layer(), buffer_, request_,
      [self = shared_from_this()](beast::error_code code, size_t) { code ? self->close() : self->take_request(); });
}

void Connection::take_request() {
  beast::error_code code;
  const std::string address = stream_.next_layer().local_endpoint(code).address().to_string();
  if (code) return close();
  if (request_.method() != http::verb::get) return respond({.status = 405, .body = "Only GET is served.\n"});
  constexpr std::string_view kMappedPrefix = "::ffff:";
  Answer answer = server_.gate.answer({std::string(request_.target()), std::string(request_[http::field::host]),
                                       std::string(request_[http::field::origin]),
                                       address.substr(address.starts_with(kMappedPrefix) ? kMappedPrefix.size() : 0)});
  if (!answer.is_scene || !websocket::is_upgrade(request_)) return respond(std::move(answer));
  if (!server_.hub.connect(number_))
    return respond({.status = 503, .body = "The scene has as many peers as it may.\n"});
  upgrade();
}

void Connection::respond(Answer answer) {
  deadline = Clock::now() + kLongestResponse;
  response_.result(answer.status);
  response_.set(http::field::content_type, answer.type);
  response_.set(http::field::cache_control, answer.never_changes ? "private, max-age=31536000" : "no-cache");
  response_.set("Referrer-Policy", "no-referrer");  // The address holds the token.
  response_.set("X-Content-Type-Options", "nosniff");
  response_.set("X-Frame-Options", "SAMEORIGIN");
  response_.keep_alive(false);
  response_.body() = std::move(answer.body);
  response_.prepare_payload();
  http::async_write(stream_.next_layer(), response_,
                    [self = shared_from_this()](beast::error_code, size_t) { self->close(); });
}

void Connection::upgrade() {
  is_peer = true;
  deadline = Clock::time_point::max();
  stream_.set_option(websocket::stream_base::timeout{kLongestRequest, kLongestSilence, true});
  stream_.read_message_max(server_.limits.message_bytes);
  stream_.auto_fragment(false);
  buffer_.clear();
  stream_.async_accept(
      request_, [self = shared_from_this()](beast::error_code code) { code ? self->close() : self->read_message(); });
}

void Connection::read_message() {
  stream_.async_read(buffer_, [self = shared_from_this()](beast::error_code code, size_t size) {
    if (code) return self->close();
    self->server_.take(self->number_, {static_cast<const char*>(self->buffer_.cdata().data()), size});
    self->buffer_.clear();
    self->read_message();
  });
}

void Connection::send(const Delivery& delivery) {
  if (delivery.closes) deadline = Clock::now() + 2s;
  queue_.push_back(delivery);
  if (queue_.size() == 1) return write_next();
  // One message may be a whole scene, so the newest does not count against the peer yet.
  if (queued_bytes_ > kMostQueuedBytes) return close();
  queued_bytes_ += delivery.message->size();
}

void Connection::write_next() {
  const std::string& message = *queue_.front().message;
  stream_.text(message.starts_with('{'));
  stream_.async_write(asio::buffer(message), [self = shared_from_this()](beast::error_code code, size_t) {
    if (code) return self->close();
    if (self->queue_.front().closes) {
      return self->stream_.async_close(websocket::close_code::policy_error,
                                       [self](beast::error_code) { self->close(); });
    }
    self->queue_.pop_front();
    if (self->queue_.empty()) return;
    self->queued_bytes_ -= std::min(self->queued_bytes_, self->queue_.front().message->size());
    self->write_next();
  });
}

void Connection::close() {
  const std::shared_ptr<Connection> self = shared_from_this();
  beast::error_code ignored;
  ignored = stream_.next_layer().close(ignored);
  server_.forget(number_);
}

}  // namespace

Result<Report> serve(const Host& host, const Options& options) {
  const HubLimits limits{.peers = static_cast<size_t>(options.most_peers),
                         .stored_bytes = static_cast<uint64_t>(options.most_stored_mb * 1e6)};
  Warnings warnings;
  SINEW_TRY(Gate gate, Gate::make(host, options));
  SINEW_TRY(Hub hub, Hub::open(host, native_storage(), options.scene, warnings, limits));
  for (const Warning& warning : warnings) fmt::print(stderr, "warning: {}\n", to_string(warning));
  Server server(options, limits, std::move(gate), std::move(hub));
  SINEW_TRY(const std::string link, server.listen());
  if (options.json) {
    fmt::print("{{\"link\": \"{}\"}}\n", link);
  } else {
    fmt::print("Sharing {} at {}\nAnyone who has this link can edit the scene. Stop with Ctrl+C.\n",
               printable(options.scene), link);
  }
  static_cast<void>(std::fflush(stdout));
  server.run();
  SINEW_CHECK(server.hub.save());
  return Report{fmt::format("Saved {}.\n", printable(options.scene)), Json::Object{{"output", options.scene}}};
}

}  // namespace sinew::server
