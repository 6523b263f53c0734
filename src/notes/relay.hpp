#pragma once

#include <optional>
#include <string>

#include "platform/socket.hpp"

// Lets any of this user's processes hand a write to a running `connect`, as one line of JSON each way over a local
// socket. No file under the root can influence where the text is sent.
namespace silica::notes {

struct RelayedWrite {
  std::string path;  ///< Relative to the bridge's root.
  std::string content;
  bool creates = false;
};

struct RelayOutcome {
  enum class Kind : uint8_t {
    no_plugin,  ///< Nothing was sent to Obsidian.
    written,
    refused,
    dropped,    ///< The connection ended before the plugin answered.
    stalled,    ///< The plugin is connected but has not answered, so it may still write the note.
    overtaken,  ///< Not sent, because an earlier write of the note was in progress. Check the preconditions again.
  };

  Kind kind = Kind::no_plugin;
  std::string reason;  ///< Why Obsidian refused the write.
};

/// Offers the write to the bridge of the file's nearest ancestor folder that has one. `file` must be absolute.
RelayOutcome relay_write(const std::string& file, const std::string& content, bool creates);

// The bridge uses these functions to receive and answer writes.
Socket listen_for_writes(const std::string& root);
std::optional<RelayedWrite> receive_write(const Socket& writer);
void send_outcome(const Socket& writer, const RelayOutcome& outcome);

}  // namespace silica::notes
