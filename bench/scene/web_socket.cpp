#include "web_socket.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace sinew::bench {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

}  // namespace

WebSocket::WebSocket(int port, const std::string& path) : descriptor_(socket(AF_INET, SOCK_STREAM, 0)) {
  const sockaddr_in address{AF_INET, htons(static_cast<uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  const int yes = 1;
  setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  require(connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0, "no server");
  write("GET " + path +
        " HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n");
  std::string response;
  for (char letter = 0; !response.ends_with("\r\n\r\n"); response += letter)
    require(read(descriptor_, &letter, 1) == 1, "no answer");
  require(response.starts_with("HTTP/1.1 101"), "the server refuses");
}

WebSocket::~WebSocket() { close(descriptor_); }

void WebSocket::write(const std::string& bytes) const {
  require(::write(descriptor_, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size()), "cannot send");
}

// With a mask of zeros, the payload goes as it is.
void WebSocket::send(const std::string& message) const {
  const size_t size = message.size();
  const int length_bytes = size < 126 ? 0 : (size < 65536 ? 2 : 8);
  std::string frame{'\x82', static_cast<char>(0x80U | (length_bytes == 0 ? size : (length_bytes == 2 ? 126 : 127)))};
  for (int i = length_bytes - 1; i >= 0; --i) frame += static_cast<char>(size >> (8 * i));
  write(frame.append(4, '\0') + message);
}

std::vector<std::string> WebSocket::receive() {
  static std::array<char, 1 << 16> piece;
  const ssize_t count = read(descriptor_, piece.data(), piece.size());
  require(count > 0, "the server has closed the connection");
  unread_.append(piece.data(), static_cast<size_t>(count));

  std::vector<std::string> messages;
  const auto byte = [&](size_t at) { return static_cast<size_t>(static_cast<uint8_t>(unread_[at])); };
  while (unread_.size() >= 2) {
    const size_t start = byte(1) < 126 ? 2 : (byte(1) == 126 ? 4 : 10);
    if (unread_.size() < start) break;
    size_t size = start == 2 ? byte(1) : 0;
    for (size_t at = 2; at < start; ++at) size = size << 8U | byte(at);
    if (unread_.size() < start + size) break;
    if ((byte(0) & 0x08U) == 0) messages.push_back(unread_.substr(start, size));  // Pings are passed over.
    unread_.erase(0, start + size);
  }
  return messages;
}

}  // namespace sinew::bench
