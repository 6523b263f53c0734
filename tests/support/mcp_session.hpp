// An MCP client over the pipes of `silica-core mcp`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/sandbox.hpp"

namespace silica::test {

inline constexpr const char* modern_version = "2026-07-28";

/// The `_meta` that every request of the modern era carries.
Json modern_meta(const Json& capabilities = Json::object());

/// A request. Null `params` are left out.
Json rpc(const Json& id, const std::string& method, const Json& params = nullptr);

/// The tool's own reply inside a `tools/call` response, whose form and `isError` are checked.
Json tool_reply(Json response);

class McpSession {
 public:
  explicit McpSession(const Sandbox& box, const RunOptions& options = {}, const Strings& flags = {});
  explicit McpSession(const Launch& launch) : process_(launch) {}

  /// The legacy handshake. Returns the result of `initialize`.
  Json initialize(const std::string& version = "2025-11-25", const Json& capabilities = Json::object());

  /// From now on `request` and `call` add the modern `_meta`.
  void use_modern() { meta_ = modern_meta(); }

  /// From now on `roots/list` is answered with these URIs. Until then it gets no answer.
  void offer_roots(const Strings& uris);

  void send(const Json& message) { process_.write(message.dump() + "\n"); }
  void notify(const std::string& method, const Json& params = nullptr);
  Json receive() { return parse_json(process_.read_line()); }

  /// Sends a request and returns its whole response. What the server says meanwhile goes to `unasked`.
  Json request(const std::string& method, Json params = nullptr);

  /// Calls a tool and returns the tool's reply.
  Json call(const std::string& tool, const Json& arguments = Json::object());

  /// Calls a tool of `mcp --format text` and returns its text, whether or not that is an error.
  std::string text(const std::string& tool, const Json& arguments = Json::object());

  /// Repeats a search, given as a query or as all its arguments, until the index is ready. Returns that reply.
  Json search_when_ready(Json arguments);

  const std::vector<Json>& unasked() const { return unasked_; }
  Process& process() { return process_; }

 private:
  Process process_;
  int next_id_ = 1000;  // clear of the ids that tests write by hand
  Json meta_;
  std::optional<Json> roots_;
  std::vector<Json> unasked_;
};

}  // namespace silica::test
