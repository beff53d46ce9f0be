// A peer's socket. Beast's blocking calls have no time limit, so each is an asynchronous one that is waited for.
#include "client.h"

#include <fmt/format.h>

#include <boost/asio/connect.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/websocket.hpp>

#include "core/text.h"

namespace sinew::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;
using Tcp = asio::ip::tcp;
using Socket = asio::basic_stream_socket<Tcp, asio::io_context::executor_type>;

constexpr std::chrono::seconds kLongestWait{60};  // The server is silent while it reads a large model.
constexpr size_t kLargestWelcomeBytes = size_t{256} << 20U;

struct SceneAddress {
  std::string authority;  // Errors name this, and never the token.
  std::string host;
  std::string port;
  std::string target;
};

tl::unexpected<Error> refuse_link(const char* cause, const char* remedy) {
  return fail({ErrorCode::kInvalidArgument, "", "--join", cause, remedy});
}

Result<SceneAddress> read_link(std::string_view link) {
  constexpr std::string_view kScheme = "http://";
  if (link.starts_with("https://")) {
    return refuse_link("the agent speaks no TLS",
                       "Join on the server's machine or through a tunnel, as http://127.0.0.1:PORT/TOKEN/");
  }
  std::string_view rest = link.starts_with(kScheme) ? link.substr(kScheme.size()) : "";
  rest = rest.substr(0, rest.find_first_of("?#"));
  if (rest.ends_with('/')) rest.remove_suffix(1);
  const size_t slash = rest.find('/');
  const bool is_plain = std::ranges::all_of(rest, [](char letter) { return letter > ' ' && letter <= '~'; });
  if (!is_plain || slash == 0 || slash == std::string_view::npos || rest.front() == ':') {
    return refuse_link("this is no link to a scene", "Give the whole link that `sinew edit` or `sinew serve` printed");
  }
  const std::string authority(rest.substr(0, slash));
  SceneAddress address{authority, authority, "80", std::string(rest.substr(slash)) + "/scene"};
  if (const size_t colon = authority.rfind(':'); colon != std::string::npos && !authority.ends_with(']')) {
    address.host = authority.substr(0, colon);
    address.port = authority.substr(colon + 1);
  }
  if (address.host.starts_with('[')) address.host = address.host.substr(1, address.host.size() - 2);
  return address;
}

class Client final : public HubConnection {
 public:
  explicit Client(SceneAddress address) : address_(std::move(address)) {}

  Status open() {
    const auto endpoints = Tcp::resolver(io_).resolve(address_.host, address_.port, code_);
    SINEW_CHECK(outcome());
    asio::async_connect(stream_.next_layer(), endpoints,
                        [this](beast::error_code code, const Tcp::endpoint&) { code_ = code; });
    SINEW_CHECK(wait());
    code_ = stream_.next_layer().set_option(Tcp::no_delay(true), code_);
    stream_.read_message_max(kLargestWelcomeBytes);
    stream_.auto_fragment(false);
    websocket::response_type response;
    stream_.async_handshake(response, address_.authority, address_.target,
                            [this](beast::error_code code) { code_ = code; });
    Status status = wait();
    if (code_ == websocket::error::upgrade_declined) {
      status.error().cause = fmt::format("the server turns the agent away with status {}", response.result_int());
      if (response.result_int() == 503) status.error().remedy = "Wait for a peer to leave";
    }
    return status;
  }

  Status send(std::string_view message) override {
    stream_.text(message.starts_with('{'));
    stream_.async_write(asio::buffer(message), [this](beast::error_code code, size_t) { code_ = code; });
    return wait();
  }

  Result<std::string> receive() override {
    beast::flat_buffer buffer;
    stream_.async_read(buffer, [this](beast::error_code code, size_t) { code_ = code; });
    SINEW_CHECK(wait());
    return beast::buffers_to_string(buffer.data());
  }

 private:
  Status wait() {
    io_.restart();
    io_.run_for(kLongestWait);
    if (!io_.stopped()) {
      code_ = stream_.next_layer().close(code_);
      io_.run();
      code_ = asio::error::timed_out;
    }
    return outcome();
  }

  Status outcome() const {
    if (!code_) return {};
    return fail({ErrorCode::kInputOutput, "", address_.authority,
                 "the server is out of reach: " + to_lower(code_.message()),
                 "See that it runs, and that the agent was given its present link"});
  }

  SceneAddress address_;
  asio::io_context io_{1};
  websocket::stream<Socket, false> stream_{io_};
  beast::error_code code_;
};

}  // namespace

Result<DialHub> dialler_for(const std::string& link) {
  SINEW_TRY(const SceneAddress address, read_link(link));
  return DialHub([address]() -> Result<std::unique_ptr<HubConnection>> {
    auto client = std::make_unique<Client>(address);
    SINEW_CHECK(client->open());
    return std::unique_ptr<HubConnection>(std::move(client));
  });
}

}  // namespace sinew::server
