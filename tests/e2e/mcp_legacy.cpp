// The server's protocol in the revisions that open with initialize.

#include "support/catch.hpp"
#include "support/mcp_session.hpp"

namespace silica::test {
namespace {

Json error_of(Json response) {
  CHECK_FALSE(response.contains("result"));
  CHECK(is_text(response["error"]["message"]));
  return response["error"]["code"];
}

// Had the server anything else to say first, it would come before the answer to this.
void check_serving(McpSession& session) {
  CHECK(session.request("ping")["result"] == Json::object());
  CHECK(Json(session.unasked()) == Json::array());
}

TEST_CASE("initialize agrees to each legacy revision and sends only the fields it knows", "[mcp]") {
  const std::string version = GENERATE("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25");
  CAPTURE(version);
  const Sandbox box;
  box.adopt();
  box.write("a.md", "walnut\n");
  McpSession session(box);
  Json result = session.initialize(version);
  CHECK(result["protocolVersion"] == version);
  CHECK(result["capabilities"] == Json{{"tools", Json::object()}});
  CHECK(result["serverInfo"]["name"] == "silica-core");
  CHECK(contains(box.run({"--version"}).out, result["serverInfo"]["version"].get<std::string>()));
  CHECK(mentions(result["instructions"], "grep"));
  CHECK(mentions(result["instructions"], box.root().string()));
  CHECK(characters(result["instructions"].get<std::string>()) < 2048);

  Json list = session.request("tools/list")["result"];
  CHECK_FALSE(list.contains("nextCursor"));
  CHECK_FALSE(list.contains("resultType"));
  const Json search = row_with(list["tools"], "name", "silica_search");
  CHECK(search.contains("annotations") == (version >= "2025-03-26"));
  CHECK(search.contains("_meta") == (version >= "2025-06-18"));
  if (version < "2025-06-18") CHECK_FALSE(search.contains("title"));
  CHECK(hit_paths(session.search_when_ready("walnut")) == Strings{"a.md"});
}

TEST_CASE("initialize answers any other revision with the newest legacy one", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  CHECK(session.initialize(GENERATE("2026-07-28", "2099-01-01", "1.0"))["protocolVersion"] == "2025-11-25");
}

TEST_CASE("tool schemas use only what every client accepts", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  session.initialize();
  Json tools = session.request("tools/list")["result"]["tools"];
  const auto keys_within = [](const Json& object, const Strings& allowed) {
    for (const auto& item : object.items()) CHECK(distinct(allowed + Strings{item.key()}) == distinct(allowed));
  };
  REQUIRE_FALSE(tools.empty());
  for (Json& tool : tools) {
    INFO(tool["name"]);
    CHECK(is_text(tool["description"]));
    CHECK(characters(tool["description"].get<std::string>()) < 2048);
    CHECK_FALSE(tool.contains("outputSchema"));
    CHECK(tool["inputSchema"]["type"] == "object");
    keys_within(tool["inputSchema"], {"type", "description", "properties", "required"});
    for (Json& parameter : tool["inputSchema"]["properties"]) {
      INFO(parameter);
      keys_within(parameter, {"type", "description", "properties", "required", "items", "enum"});
      CHECK(is_text(parameter["type"]));
      CHECK(is_text(parameter["description"]));
      if (parameter["type"] == "array") CHECK(is_text(parameter["items"]["type"]));
    }
  }
}

TEST_CASE("the reading tools declare their parameters and that they only read", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  session.initialize();
  const Json tools = session.request("tools/list")["result"]["tools"];
  for (const auto& [name, parameters] :
       Variables{{"silica_files", "folder status limit cursor"},
                 {"silica_search", "query folder k per_doc width queries"},
                 {"silica_read", "path start end section max_chars expect_version column"}}) {
    INFO(name);
    Json tool = row_with(tools, "name", name);
    for (const std::string& parameter : split(parameters, ' ')) {
      CHECK(tool["inputSchema"]["properties"].contains(parameter));
    }
    CHECK(tool["annotations"]["readOnlyHint"] == true);
    CHECK(tool["annotations"]["idempotentHint"] == true);
    CHECK(tool["annotations"]["destructiveHint"] == (tool["name"] == "silica_write_note"));
    CHECK(tool["annotations"]["openWorldHint"] == false);
    if (name == "silica_files") continue;
    CHECK(tool["inputSchema"]["required"] == Strings{split(parameters, ' ')[0]});
    CHECK(tool["_meta"]["anthropic/alwaysLoad"] == true);
  }
  for (const char* word : {"grep", "coverage", "terms_absent"}) {
    CHECK(mentions(row_with(tools, "name", "silica_search")["description"], word));
  }
}

TEST_CASE("ping works before initialize and ids keep their type", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  for (const Json& id : Json::array({0, "0", "", -7, 9007199254740993, "é"})) {
    session.send(rpc(id, "ping"));
    CHECK(session.receive().dump() == Json{{"jsonrpc", "2.0"}, {"id", id}, {"result", Json::object()}}.dump());
  }
}

TEST_CASE("notifications, stray responses and blank lines get no answer", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  session.initialize();
  session.notify("notifications/unheard-of");
  session.notify("tools/list");
  session.notify("notifications/cancelled", {{"requestId", 77}});
  session.notify("notifications/cancelled");
  session.send({{"jsonrpc", "2.0"}, {"id", 78}, {"result", Json::object()}});
  session.process().write("\n\r\n");
  check_serving(session);
  const Result result = session.process().finish();
  CHECK(result.out.empty());
  CHECK(result.code == 0);
}

TEST_CASE("a message may arrive in pieces and end in CRLF", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  for (const char byte : rpc(1, "ping").dump() + "\r\n") session.process().write(std::string(1, byte));
  CHECK(session.receive()["id"] == 1);
}

TEST_CASE("an unparsable line is an error and serving goes on", "[mcp][quick]") {
  const std::string version = GENERATE("2025-06-18", "2025-11-25");
  const Sandbox box;
  McpSession session(box);
  session.initialize(version);
  for (const char* line : {"{oops\n", "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"\xFF\xFE\"}\n"}) {
    session.process().write(line);
    Json response = session.receive();
    CHECK(error_of(response) == -32700);
    CHECK(response.contains("id") == (version < "2025-11-25"));
    CHECK(response["id"].is_null());
  }
  check_serving(session);
}

TEST_CASE("each kind of bad request has its JSON-RPC code", "[mcp][quick]") {
  const Sandbox box;
  box.adopt();
  McpSession session(box);
  session.initialize();
  for (const Json& message : Json::array({42, "ping", Json::object(), rpc(nullptr, "ping"), rpc(true, "ping"),
                                          Json{{"jsonrpc", "2.0"}, {"id", 1}, {"method", 7}}})) {
    INFO(message);
    session.send(message);
    CHECK(error_of(session.receive()) == -32600);
  }
  for (const char* method : {"frobnicate", "resources/list", "prompts/list"}) {
    CHECK(error_of(session.request(method)) == -32601);
  }
  for (const char* params : {"null", "{}", R"({"name": 7})", R"({"name": "silica_frobnicate"})",
                             R"({"name": "silica_search", "arguments": [1]})"}) {
    INFO(params);
    CHECK(error_of(session.request("tools/call", parse_json(params))) == -32602);
  }
  CHECK(error_of(session.request("tools/list", {{"cursor", "nowhere"}})) == -32602);
  check_serving(session);
}

TEST_CASE("an oversized or overly nested message is an error and serving goes on", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  session.initialize();
  for (const std::string& padding :
       {'"' + std::string(33 << 20, 'x') + '"', repeat("[", 100000) + repeat("]", 100000)}) {
    session.process().write(R"({"jsonrpc":"2.0","id":1,"method":"ping","params":{"pad":)" + padding + "}}\n");
    const Json code = error_of(session.receive());
    CHECK((code == -32700 || code == -32600));
    check_serving(session);
  }
}

TEST_CASE("batches are served up to revision 2025-03-26", "[mcp]") {
  const Sandbox box;
  box.adopt();
  box.write("a.md", "walnut\n");
  McpSession session(box);
  session.initialize(GENERATE("2024-11-05", "2025-03-26"));
  const Json notification{{"jsonrpc", "2.0"}, {"method", "notifications/unheard-of"}};
  const Json call = rpc(2, "tools/call", {{"name", "silica_read"}, {"arguments", {{"path", "a.md"}}}});
  session.send(Json::array({rpc(1, "ping"), notification, call, rpc(3, "frobnicate")}));
  const Json responses = session.receive();
  REQUIRE(responses.is_array());
  CHECK(responses.size() == 3);
  CHECK(row_with(responses, "id", 1)["result"] == Json::object());
  CHECK(tool_reply(row_with(responses, "id", 2))["text"] == "walnut");
  CHECK(error_of(row_with(responses, "id", 3)) == -32601);

  session.send(Json::array());
  CHECK(error_of(session.receive()) == -32600);
  session.send(Json::array({notification}));
  check_serving(session);
}

TEST_CASE("batches are refused in later revisions", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  session.initialize(GENERATE("2025-06-18", "2025-11-25"));
  session.send(Json::array({rpc(1, "ping")}));
  CHECK(error_of(session.receive()) == -32600);
  check_serving(session);
}

TEST_CASE("requests already read are answered when stdin ends", "[mcp]") {
  const Sandbox box;
  box.adopt();
  box.write("a.md", numbered("line %\n", 20));
  McpSession session(box);
  session.initialize();
  for (int id = 1; id <= 20; ++id) {
    session.send(rpc(id, "tools/call", {{"name", "silica_read"}, {"arguments", {{"path", "a.md"}, {"start", id}}}}));
  }
  const Result result = session.process().finish();
  CHECK(result.code == 0);
  Json responses = Json::array();
  for (const std::string& line : split(result.out)) responses.push_back(parse_json(line));
  CHECK(responses.size() == 20);
  for (int id = 1; id <= 20; ++id) CHECK(tool_reply(row_with(responses, "id", id))["start"] == id);
}

TEST_CASE("a cancelled request gets no answer", "[mcp][concurrent]") {
  const Sandbox box;
  McpSession session(box);
  session.initialize("2025-11-25", {{"roots", Json::object()}});
  // The call waits for roots that never come, so the cancellation is sure to find it unfinished.
  session.send(rpc("doomed", "tools/call", {{"name", "silica_files"}}));
  session.notify("notifications/cancelled", {{"requestId", "doomed"}});
  CHECK(session.request("ping").contains("result"));
  CHECK_FALSE(contains(Json(session.unasked()).dump() + session.process().finish().out, "doomed"));
}

}  // namespace
}  // namespace silica::test
