#pragma once

#include <string>
#include <vector>

#include "server.h"

// Who is let in, and which files they get. There are no sockets here.
namespace sinew::server {

/// What matters of an HTTP request.
struct Visit {
  std::string target;
  std::string host;
  std::string origin;         ///< Empty from a program that is no browser.
  std::string local_address;  ///< The IP address that the request came to.
};

struct Answer {
  unsigned status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  bool is_scene = false;  ///< The request may become a WebSocket.
  bool never_changes = false;
};

class Gate {
 public:
  static Result<Gate> make(const Host& host, const Options& options);

  /// The token is the first part of its path, so that every relative address in a page carries it.
  std::string link(const std::string& address, int port) const;
  Answer answer(const Visit& visit) const;

 private:
  /// `folder` is a real path with a slash at its end, or empty.
  Answer static_file(const std::string& folder, const std::string& path) const;
  /// Every file of the installed packs, as a JSON array of paths.
  Answer list_of_packs() const;
  std::string packs_folder() const;

  Host host_;
  std::string token_;
  std::string folder_;
  std::string public_origin_;
  bool offers_packs_ = false;
};

}  // namespace sinew::server
