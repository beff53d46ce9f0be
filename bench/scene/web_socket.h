#pragma once

#include <string>
#include <vector>

namespace sinew::bench {

/// The least of RFC 6455 that a peer on loopback needs. A failure ends the program.
class WebSocket {
 public:
  WebSocket(int port, const std::string& path);
  WebSocket(const WebSocket&) = delete;
  WebSocket& operator=(const WebSocket&) = delete;
  ~WebSocket();

  int descriptor() const { return descriptor_; }
  void send(const std::string& message) const;
  /// Reads once, and gives the messages that are then whole.
  std::vector<std::string> receive();

 private:
  void write(const std::string& bytes) const;

  int descriptor_;
  std::string unread_;
};

}  // namespace sinew::bench
