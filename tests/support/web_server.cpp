#include "support/web_server.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <stdexcept>

namespace sinew::test {
namespace {

std::string reply_head(int status, size_t length, const std::string& more = "") {
  return "HTTP/1.1 " + std::to_string(status) + " Reply\r\nContent-Length: " + std::to_string(length) +
         "\r\nConnection: close\r\n" + more + "\r\n";
}

// Until `last` has arrived, or the client has hung up.
std::string receive_until(int connection, const std::string& last) {
  std::string text;
  std::array<char, 1024> buffer{};
  while (text.find(last) == std::string::npos) {
    const ssize_t count = recv(connection, buffer.data(), buffer.size(), 0);
    if (count <= 0) break;
    text.append(buffer.data(), static_cast<size_t>(count));
  }
  return text;
}

}  // namespace

Reply reply_with(const std::string& body, int status) { return {reply_head(status, body.size()) + body}; }

Reply redirect_to(const std::string& address) { return {reply_head(302, 0, "Location: " + address + "\r\n")}; }

Reply cut_reply(const std::string& body) { return {reply_head(200, body.size()) + body.substr(0, body.size() / 2)}; }

WebServer::WebServer() : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  setenv("no_proxy", "127.0.0.1", 1);  // A proxy could not reach this server.
  sockaddr_in place{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* any = reinterpret_cast<sockaddr*>(&place);
  socklen_t size = sizeof place;
  if (bind(listener_, any, size) != 0 || listen(listener_, SOMAXCONN) != 0 || getsockname(listener_, any, &size) != 0)
    throw std::runtime_error("cannot listen on loopback");
  port_ = ntohs(place.sin_port);
  thread_ = std::thread([this] {
    for (int connection = 0; (connection = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0; close(connection))
      answer(connection);
  });
}

WebServer::~WebServer() {
  shutdown(listener_, SHUT_RDWR);
  thread_.join();
  close(listener_);
}

std::string WebServer::serve(const std::string& path, std::vector<Reply> replies) {
  const std::scoped_lock lock(mutex_);
  replies_[path] = std::move(replies);
  return address(path);
}

std::string WebServer::address(const std::string& path) const {
  return "http://127.0.0.1:" + std::to_string(port_) + path;
}

std::vector<std::string> WebServer::requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

void WebServer::answer(int connection) {
  const std::string request = receive_until(connection, "\r\n\r\n");
  const size_t start = request.find(' ') + 1;
  Reply reply = reply_with("", 404);
  {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(request.substr(start, request.find(' ', start) - start));
    std::vector<Reply>& waiting = replies_[requests_.back()];
    if (!waiting.empty()) reply = waiting.front();
    if (waiting.size() > 1) waiting.erase(waiting.begin());
  }
  send(connection, reply.bytes.data(), reply.bytes.size(), MSG_NOSIGNAL);
  if (reply.stalls) receive_until(connection, "never sent");
}

}  // namespace sinew::test
