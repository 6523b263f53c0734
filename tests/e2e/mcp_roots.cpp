// Which folder the server serves.

#include "support/catch.hpp"
#include "support/mcp_session.hpp"
#include "support/wait.hpp"

namespace silica::test {
namespace {

Json with_roots() {
  return {{"roots", {{"listChanged", true}}}};
}

std::string adopted_folder(const Sandbox& box, const std::string& name) {
  box.write(box.outside() / name / "vault.yaml", "");
  box.write(box.outside() / name / "a.md", "walnut\n");
  return (box.outside() / name).string();
}

Json served_root(const Sandbox& box, const RunOptions& options, const Strings& flags, const Strings& uris) {
  McpSession session(box, options, flags);
  session.offer_roots(uris);
  session.initialize("2025-11-25", with_roots());
  return session.search_when_ready("walnut")["root"];
}

TEST_CASE("the server takes the flag, the variables, an adopted working folder, then the client's roots", "[mcp]") {
  const Sandbox box;
  const std::string flag = adopted_folder(box, "flag");
  const std::string variable = adopted_folder(box, "variable");
  const std::string project = adopted_folder(box, "project");
  const std::string working = adopted_folder(box, "working");
  const std::string offered = adopted_folder(box, "offered");
  const Strings uris{"file://" + offered};
  RunOptions options{.folder = working, .variables = {{"SILICA_VAULT", variable}, {"CLAUDE_PROJECT_DIR", project}}};

  CHECK(served_root(box, options, {"--vault", flag}, uris) == flag);
  CHECK(served_root(box, options, {}, uris) == variable);
  options.variables.erase("SILICA_VAULT");
  CHECK(served_root(box, options, {}, uris) == project);
  options.variables.clear();
  CHECK(served_root(box, options, {}, uris) == working);
  CHECK(served_root(box, {}, {}, uris) == offered);
}

TEST_CASE("a placeholder that the client did not expand counts as unset", "[mcp]") {
  const Sandbox box;
  box.adopt();
  box.write("src/a.md", "walnut\n");
  const RunOptions options{.folder = "src",
                           .variables = {{"SILICA_VAULT", "${workspaceFolder}"}, {"CLAUDE_PROJECT_DIR", "${DIR}/x"}}};
  CHECK(served_root(box, options, {"--vault", "${workspaceFolder}"}, {}) == box.root().string());
}

TEST_CASE("a folder is served only once it is adopted, with no restart", "[mcp]") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  McpSession session(box, {}, GENERATE(Strings{}, Strings{"--vault", "."}));
  session.initialize();
  CHECK_FALSE(session.request("tools/list")["result"]["tools"].empty());
  for (const char* tool : {"silica_files", "silica_search", "silica_read"}) {
    Json reply = session.call(tool, {{"query", "walnut"}, {"path", "a.md"}});
    CHECK(reply["error"]["code"] == "not_initialised");
    CHECK(mentions(reply["error"]["hint"], "init"));
    CHECK(reply["root"] == box.root().string());
  }
  CHECK(files_under(box.silica_home()).empty());
  CHECK(session.unasked().empty());

  box.ok({"init"});
  CHECK(hit_paths(session.search_when_ready("walnut")) == Strings{"a.md"});
}

TEST_CASE("with --no-init a named folder is served as it is, and no other", "[mcp]") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  CHECK(McpSession(box, {}, {"--no-init"}).call("silica_files", Json::object())["error"]["code"] == "not_initialised");
  CHECK(hit_paths(McpSession(box, {}, {"--no-init", "--vault", "."}).search_when_ready("walnut")) == Strings{"a.md"});
  CHECK(files_under(box.root()) == Strings{"a.md"});
}

TEST_CASE("a server started in the home folder explains itself and indexes nothing", "[mcp]") {
  const Sandbox box;
  box.write(box.home() / "diary.md", "walnut\n");
  McpSession session(box, {.folder = box.home()});
  session.initialize();
  CHECK(mentions(session.call("silica_search", {{"query", "walnut"}})["error"]["hint"], "setup CLIENT --vault ."));
  CHECK(files_under(box.silica_home()).empty());
}

TEST_CASE("the first adopted root is taken, with its escapes decoded", "[mcp]") {
  const Sandbox box;
  const std::string folder = adopted_folder(box, "my café");
  const std::string outside = "file://" + box.outside().string();
  const Strings uris{"untitled:draft", outside + "/missing%", "file://" + box.home().string(),
                     outside + "/my%20caf%C3%A9/"};
  CHECK(served_root(box, {}, {}, uris) == folder);
}

TEST_CASE("roots are asked for again when they change", "[mcp][concurrent]") {
  const Sandbox box;
  const std::string first = adopted_folder(box, "first");
  const std::string second = adopted_folder(box, "second");
  McpSession session(box);
  session.offer_roots({"file://" + first});
  session.initialize("2025-11-25", with_roots());
  CHECK(session.call("silica_files")["root"] == first);
  session.offer_roots({"file://" + second});
  session.notify("notifications/roots/list_changed");
  CHECK(eventually([&] { return session.call("silica_files")["root"] == second; }));
}

TEST_CASE("no request is sent before the client says it is initialized", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  session.request("initialize", {{"protocolVersion", "2025-11-25"},
                                 {"capabilities", with_roots()},
                                 {"clientInfo", {{"name", "e2e-tests"}, {"version", "1"}}}});
  session.request("ping");
  CHECK(session.unasked().empty());
}

TEST_CASE("a client that never names its roots still gets an answer", "[mcp]") {
  const Sandbox box;
  McpSession session(box);
  session.initialize("2025-11-25", with_roots());
  CHECK(session.call("silica_files")["error"]["code"] == "not_initialised");
  CHECK(column(session.unasked(), "method").at(0) == "roots/list");
}

TEST_CASE("a modern client is asked for its roots through the result, each time", "[mcp]") {
  const Sandbox box;
  const std::string offered = adopted_folder(box, "offered");
  McpSession session(box);
  Json params{{"name", "silica_read"}, {"arguments", {{"path", "a.md"}}}, {"_meta", modern_meta(with_roots())}};
  Json result = session.request("tools/call", params)["result"];
  CHECK(result["resultType"] == "input_required");
  REQUIRE(result["inputRequests"].size() == 1);
  const std::string key = result["inputRequests"].begin().key();
  CHECK(result["inputRequests"][key]["method"] == "roots/list");

  params["inputResponses"][key]["roots"] = Json::array({{{"uri", "file://" + offered}}});
  CHECK(tool_reply(session.request("tools/call", params))["root"] == offered);
  params["inputResponses"][key]["roots"] = Json::array();
  CHECK(tool_reply(session.request("tools/call", params))["error"]["code"] == "not_initialised");

  session.use_modern();
  CHECK(session.call("silica_files")["error"]["code"] == "not_initialised");
  CHECK(session.unasked().empty());
}

TEST_CASE("a modern client is not asked for roots when the folder is known", "[mcp]") {
  const Sandbox box;
  box.adopt();
  McpSession session(box);
  const Json params{{"name", "silica_files"}, {"_meta", modern_meta(with_roots())}};
  CHECK(tool_reply(session.request("tools/call", params))["root"] == box.root().string());
}

}  // namespace
}  // namespace silica::test
