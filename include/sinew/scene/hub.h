#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/asset/storage.h"

namespace sinew {
namespace scenes {
class Switchboard;
}

struct HubLimits {
  size_t peers = 64;
  size_t message_bytes = size_t{4} << 20U;     ///< At least 512 KiB, which a piece of a file fits in.
  double messages_per_s = 1000;                ///< From one peer, averaged over four seconds.
  uint64_t stored_bytes = uint64_t{2} << 30U;  ///< Of all files together.
  size_t document_bytes = size_t{64} << 20U;
};

/// One message for one peer.
struct Delivery {
  uint64_t connection = 0;
  std::shared_ptr<const std::string> message;
  bool closes = false;  ///< The peer is dropped, and `message` is the reason.
};

/// The server's side of a shared scene, for a program that brings its own transport. It puts the peers' edits
/// and inputs in one order, and confirms an edit once it is in the journal. docs/sharing.md has the protocol.
class Hub {
 public:
  /// Opens and locks a `.tpscene`, or makes one. `warnings` gains what its journal had to tell.
  static Result<Hub> open(Host host, std::shared_ptr<Storage> storage, const std::string& path, Warnings& warnings,
                          const HubLimits& limits = {});

  Hub(Hub&& other) noexcept;
  Hub& operator=(Hub&& other) noexcept;
  ~Hub();

  /// `connection` is a number that has not been used before. False if there are too many peers.
  bool connect(uint64_t connection);
  void disconnect(uint64_t connection);
  /// Takes any bytes. A peer that breaks the protocol or a limit is dropped.
  void receive(uint64_t connection, std::string_view message);
  /// Lets time pass. Call it several times a second.
  void advance(double seconds);
  std::vector<Delivery> take_deliveries();

  /// Writes the `.tpscene`, if there are edits that it lacks.
  Status save();

 private:
  explicit Hub(std::unique_ptr<scenes::Switchboard> board);

  std::unique_ptr<scenes::Switchboard> board_;
};

}  // namespace sinew
