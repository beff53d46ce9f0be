#pragma once

#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace sinew::test {

struct Reply {
  std::string bytes;    ///< Sent as they are, status line and all.
  bool stalls = false;  ///< The connection then stays open and silent until the client gives up.
};

Reply reply_with(const std::string& body, int status = 200);
Reply redirect_to(const std::string& address);
/// Promises all of `body`, and sends half.
Reply cut_reply(const std::string& body);

/// An HTTP server on a free port of the loopback interface. It answers 404 to what it was not given.
class WebServer {
 public:
  WebServer();
  WebServer(const WebServer&) = delete;
  WebServer& operator=(const WebServer&) = delete;
  ~WebServer();

  /// Requests for `path` get the replies in turn, and the last one from then on. Gives its address.
  std::string serve(const std::string& path, std::vector<Reply> replies);
  std::string address(const std::string& path) const;
  /// The paths asked for so far.
  std::vector<std::string> requests() const;

 private:
  void answer(int connection);

  int listener_ = -1;
  int port_ = 0;
  mutable std::mutex mutex_;
  std::map<std::string, std::vector<Reply>> replies_;
  std::vector<std::string> requests_;
  std::thread thread_;
};

}  // namespace sinew::test
