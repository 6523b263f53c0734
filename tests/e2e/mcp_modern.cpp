// The server's protocol in the revision without a handshake.

#include "support/catch.hpp"
#include "support/mcp_session.hpp"

namespace silica::test {
namespace {

constexpr const char* version_key = "io.modelcontextprotocol/protocolVersion";

void check_complete(Json result) {
  CHECK(result["resultType"] == "complete");
  CHECK(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"] == "silica-core");
  CHECK(is_text(result["_meta"]["io.modelcontextprotocol/serverInfo"]["version"]));
}

void check_cache_hints(Json result) {
  CHECK(result["ttlMs"].is_number_unsigned());
  CHECK((result["cacheScope"] == "private" || result["cacheScope"] == "public"));
}

Strings all_versions() {
  return {"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
}

TEST_CASE("discover names all five revisions", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  session.use_modern();
  Json result = session.request("server/discover")["result"];
  CHECK(result["supportedVersions"] == all_versions());
  CHECK(result["capabilities"] == Json{{"tools", Json::object()}});
  CHECK(mentions(result["instructions"], "grep"));
  check_complete(result);
  check_cache_hints(result);
}

TEST_CASE("the tool list needs no opening and is the same on every connection", "[mcp]") {
  const Sandbox box;
  McpSession modern(box);
  modern.use_modern();
  Json result = modern.request("tools/list")["result"];
  check_complete(result);
  check_cache_hints(result);
  CHECK_FALSE(result.contains("nextCursor"));

  box.adopt();
  McpSession legacy(box);
  legacy.initialize();
  CHECK(legacy.request("tools/list")["result"]["tools"] == result["tools"]);
}

TEST_CASE("modern tool results are complete, errors too, and the server asks nothing", "[mcp]") {
  const Sandbox box;
  box.adopt();
  box.write("a.md", "walnut\n");
  McpSession session(box);
  session.use_modern();
  CHECK(hit_paths(session.search_when_ready("walnut")) == Strings{"a.md"});
  for (const std::string path : {"a.md", "missing.md"}) {
    Json response = session.request("tools/call", {{"name", "silica_read"}, {"arguments", {{"path", path}}}});
    check_complete(response["result"]);
    CHECK(tool_reply(response).contains("error") == (path == "missing.md"));
  }
  CHECK(session.unasked().empty());
}

TEST_CASE("an unknown modern revision is refused with the supported ones", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  Json meta = modern_meta();
  meta[version_key] = "2099-01-01";
  Json error = session.request(GENERATE("server/discover", "tools/list"), {{"_meta", meta}})["error"];
  CHECK(error["code"] == -32022);
  CHECK(error["data"]["requested"] == "2099-01-01");
  CHECK(error["data"]["supported"] == all_versions());
}

TEST_CASE("metadata is required on each request and never remembered", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  CHECK(session.request("tools/list", {{"_meta", modern_meta()}}).contains("result"));
  Json meta = modern_meta();
  meta.erase(GENERATE(as<std::string>{}, version_key, "io.modelcontextprotocol/clientCapabilities"));
  CHECK(session.request("server/discover", {{"_meta", meta}})["error"]["code"] == -32602);
  CHECK(session.request("tools/list", {{"_meta", meta}})["error"]["code"] == -32602);
}

TEST_CASE("methods that the modern revision dropped are unknown", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  session.use_modern();
  for (const char* method : {"ping", "logging/setLevel", "resources/list"}) {
    CHECK(session.request(method)["error"]["code"] == -32601);
  }
}

TEST_CASE("one process serves both eras", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  check_complete(session.request("server/discover", {{"_meta", modern_meta()}})["result"]);
  CHECK(session.initialize("2025-06-18")["protocolVersion"] == "2025-06-18");
  CHECK_FALSE(session.request("tools/list").at("result").contains("resultType"));
  check_complete(session.request("tools/list", {{"_meta", modern_meta()}})["result"]);
}

TEST_CASE("a subscription is acknowledged and left open", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  session.use_modern();
  session.send(rpc("watch", "subscriptions/listen", {{"_meta", modern_meta()}, {"notifications", Json::object()}}));
  Json message = session.receive();
  CHECK_FALSE(message.contains("id"));
  CHECK(message["method"] == "notifications/subscriptions/acknowledged");
  CHECK(message["params"]["_meta"]["io.modelcontextprotocol/subscriptionId"] == "watch");
  CHECK(message["params"]["notifications"] == Json::object());
  session.notify("notifications/cancelled", {{"requestId", "watch"}});
  CHECK(session.request("tools/list").contains("result"));
  CHECK(session.unasked().empty());
  CHECK(session.process().finish().code == 0);
}

}  // namespace
}  // namespace silica::test
