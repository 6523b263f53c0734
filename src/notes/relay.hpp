#pragma once

#include <optional>
#include <string>

#include "platform/socket.hpp"

// How any process of this user hands a write to a running `connect`: one line of JSON each way, over a local socket.
// No file under the root has a say in where the text goes.
namespace silica::notes {

struct RelayedWrite {
  std::string path;  ///< From the bridge's root.
  std::string content;
  bool creates = false;
};

struct RelayOutcome {
  enum class Kind : uint8_t {
    no_plugin,  ///< nothing was sent to Obsidian
    written,
    refused,
    dropped,    ///< the connection ended before an answer
    stalled,    ///< the plugin is connected and has not answered, so it may yet write the note
    overtaken,  ///< not sent: an earlier write of the note was under way, so the guards must be checked again
  };

  Kind kind = Kind::no_plugin;
  std::string reason;  ///< Of a rejection.
};

/// Offers the write to the bridge of the nearest folder above the file that has one. `file` is absolute.
RelayOutcome relay_write(const std::string& file, const std::string& content, bool creates);

// The bridge's side.
Socket listen_for_writes(const std::string& root);
std::optional<RelayedWrite> receive_write(const Socket& writer);
void send_outcome(const Socket& writer, const RelayOutcome& outcome);

}  // namespace silica::notes
