#include "support/mcp_session.hpp"

#include "support/catch.hpp"
#include "support/wait.hpp"

namespace silica::test {

Json modern_meta(const Json& capabilities) {
  return {{"io.modelcontextprotocol/protocolVersion", modern_version},
          {"io.modelcontextprotocol/clientCapabilities", capabilities}};
}

Json rpc(const Json& id, const std::string& method, const Json& params) {
  Json message{{"jsonrpc", "2.0"}, {"id", id}, {"method", method}};
  if (!params.is_null()) message["params"] = params;
  return message;
}

Json tool_reply(Json response) {
  INFO(response.dump().substr(0, 2000));
  Json& result = response["result"];
  REQUIRE(result["content"].size() == 1);
  REQUIRE(result["content"][0]["type"] == "text");
  Json reply = parse_json(result["content"][0]["text"]);
  CHECK(result["isError"] == reply.contains("error"));
  CHECK_FALSE(result.contains("structuredContent"));
  return reply;
}

McpSession::McpSession(const Sandbox& box, const RunOptions& options, const Strings& flags)
    : process_(box.launch(Strings{"mcp"} + flags, options)) {}

Json McpSession::initialize(const std::string& version, const Json& capabilities) {
  const Json client{{"name", "e2e-tests"}, {"version", "1"}};
  Json response =
      request("initialize", {{"protocolVersion", version}, {"capabilities", capabilities}, {"clientInfo", client}});
  INFO(response);
  REQUIRE(response.contains("result"));
  notify("notifications/initialized");
  return response["result"];
}

void McpSession::offer_roots(const Strings& uris) {
  roots_ = Json::array();
  for (const std::string& uri : uris) roots_->push_back({{"uri", uri}});
}

void McpSession::notify(const std::string& method, const Json& params) {
  Json message = rpc(nullptr, method, params);
  message.erase("id");
  send(message);
}

Json McpSession::request(const std::string& method, Json params) {
  if (!meta_.is_null()) params["_meta"] = meta_;
  const int id = next_id_++;
  send(rpc(id, method, params));
  while (true) {
    Json message = receive();
    REQUIRE(message["jsonrpc"] == "2.0");
    if (!message.contains("method") && message.value("id", Json()) == id) return message;
    if (roots_ && message.value("method", "") == "roots/list") {
      send({{"jsonrpc", "2.0"}, {"id", message["id"]}, {"result", {{"roots", *roots_}}}});
    }
    unasked_.push_back(message);
  }
}

Json McpSession::call(const std::string& tool, const Json& arguments) {
  return tool_reply(request("tools/call", {{"name", tool}, {"arguments", arguments}}));
}

std::string McpSession::text(const std::string& tool, const Json& arguments) {
  return request("tools/call", {{"name", tool}, {"arguments", arguments}})["result"]["content"][0]["text"];
}

Json McpSession::search_when_ready(Json arguments) {
  if (arguments.is_string()) arguments = Json{{"query", arguments}};
  Json reply;
  const bool settled = eventually([&] {
    reply = call("silica_search", arguments);
    return reply.contains("error") || reply["index"]["state"] == "ready";
  });
  INFO(reply);
  REQUIRE(settled);
  REQUIRE_FALSE(reply.contains("error"));
  return reply;
}

}  // namespace silica::test
