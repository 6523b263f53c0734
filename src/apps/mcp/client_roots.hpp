#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "apps/mcp/protocol.hpp"

namespace silica::mcp {

/// The URIs in the result of a `roots/list`.
std::vector<std::string> root_uris(const Json& result);

/// The roots of a client of the legacy era, which the server asks for with a request of its own.
class ClientRoots {
 public:
  /// Returns the request to send. It replaces any that is unanswered.
  Json ask();
  bool was_asked() const;
  /// Says whether this was the response to our request.
  bool take_response(const Json& response);
  /// Waits a short while for an answer that is due. Some clients declare roots and never send them.
  std::vector<std::string> get();

 private:
  mutable std::mutex mutex_;
  std::condition_variable answered_;
  size_t requests_ = 0;
  std::optional<std::chrono::steady_clock::time_point> due_;
  std::vector<std::string> uris_;
};

}  // namespace silica::mcp
