// The tools through a running server, while files change under it.

#include <csignal>

#include "support/catch.hpp"
#include "support/mcp_session.hpp"
#include "support/pdf.hpp"
#include "support/wait.hpp"

namespace silica::test {
namespace {

// An adopted folder of two files and a server that has caught up with it.
struct Served {
  Served() {
    box.adopt();
    box.write("docs/a.md", "# Growing\n\nWalnut trees need deep soil.\n\n# Harvest\n\nShake the walnut down.\n");
    box.write("b.md", "Almond trees flower early.\n");
    session.emplace(box);
    session->initialize();
    session->search_when_ready("walnut");
  }

  Sandbox box;
  std::optional<McpSession> session;
};

Json without_build_time(Json reply) {
  if (reply.contains("index")) reply["index"].erase("built_at");
  return reply;
}

TEST_CASE_METHOD(Served, "the server and the shell give the same replies", "[mcp][quick]") {
  const auto check_same = [&](const char* tool, const char* arguments, const char* line) {
    const Json served = without_build_time(session->call(tool, parse_json(arguments)));
    CHECK(Json::diff(without_build_time(box.ok(split(line, ' '))), served) == Json::array());
  };
  check_same("silica_search", R"({"query": "walnut"})", "search walnut");
  check_same("silica_search",
             R"({"query": "trees", "folder": "docs", "k": 3, "per_doc": 1, "width": 20, "queries": ["shake"]})",
             "search trees --folder docs -k 3 --per-doc 1 --width 20 --also shake");
  check_same("silica_read", R"({"path": "docs/a.md", "section": "harv", "max_chars": 12})",
             "read docs/a.md --section harv --max-chars 12");
  check_same("silica_files", R"({"status": "indexed", "limit": 1})", "files --status indexed --limit 1");
  CHECK(tool_reply(session->request("tools/call", {{"name", "silica_files"}}))["total"] == 3);
}

TEST_CASE_METHOD(Served, "a tool's errors are results flagged as errors", "[mcp]") {
  box.write(".env", "TOKEN=marzipan\n");
  const auto code_of = [&](const Json& arguments) { return session->call("silica_read", arguments)["error"]["code"]; };
  CHECK(code_of({{"path", "missing.md"}}) == "not_found");
  CHECK(code_of({{"path", "../outside/a.md"}}) == "out_of_root");
  CHECK(code_of({{"path", ".env"}}) == "bad_argument");
  CHECK(code_of({{"path", std::string("b.md\0.txt", 9)}}) == "bad_argument");
  CHECK(code_of({{"path", "b.md"}, {"expect_version", "000000000000"}}) == "changed");
}

TEST_CASE_METHOD(Served, "numbers may be strings, null is the default, and unknown arguments are ignored", "[mcp]") {
  const auto hits = [&](Json arguments) {
    arguments["query"] = "walnut almond";
    return session->call("silica_search", arguments).at("hits").size();
  };
  CHECK(hits({{"k", "1"}}) == 1);
  CHECK(hits({{"k", 2.0}}) == 2);
  CHECK(hits({{"k", nullptr}, {"folder", nullptr}, {"queries", nullptr}}) == 3);
  CHECK(hits({{"wait_for_previous", true}}) == 3);
}

TEST_CASE_METHOD(Served, "a missing or ill-typed argument is named in a bad_argument", "[mcp]") {
  for (const auto& [name, values] : Variables{{"query", R"([null, "", [], {}])"},
                                              {"width", R"([0, -1, "5x", 1.5, true, [], 1e300, 18446744073709551615])"},
                                              {"queries", R"([{}, [{}]])"}}) {
    for (const Json& value : parse_json(values)) {
      CAPTURE(name, value);
      Json arguments{{"query", "walnut"}};
      arguments[name] = value;
      Json error = session->call("silica_search", arguments)["error"];
      CHECK(error["code"] == "bad_argument");
      CHECK(mentions(error["hint"], name));
    }
  }
  CHECK(session->call("silica_read")["error"]["code"] == "bad_argument");
  CHECK(session->call("silica_files", {{"status", "sleepy"}})["error"]["code"] == "bad_argument");
}

TEST_CASE_METHOD(Served, "the server never shows old text, and is ready only with the new",
                 "[mcp][concurrent][quick]") {
  for (int round = 0; round < 10; ++round) {
    const std::string path = "moving/" + std::to_string(round) + "/c.md";
    box.write(path, "pecan\n");
    CHECK(hit_paths(session->search_when_ready("pecan")) == Strings{path});
    box.rename(path, "renamed.md");
    CHECK_FALSE(contains(session->call("silica_search", {{"query", "pecan"}}).at("hits").dump(), "moving"));
    CHECK(hit_paths(session->search_when_ready("pecan")) == Strings{"renamed.md"});
    box.write("renamed.md", "hazel\n");
    CHECK(session->call("silica_search", {{"query", "pecan"}}).at("hits").empty());
    box.remove("renamed.md");
    CHECK(session->call("silica_search", {{"query", "hazel"}}).at("hits").empty());
  }
}

TEST_CASE_METHOD(Served, "the server catches up with 200 changed files", "[mcp][concurrent]") {
  for (const char* word : {"pecan", "hazel"}) {
    box.write_many("notes", 200, word);
    CHECK(session->search_when_ready(word)["candidates"] == 200);
  }
  CHECK(session->search_when_ready("pecan")["terms_absent"] == Strings{"pecan"});
}

TEST_CASE_METHOD(Served, "the server follows moved folders, new rules and new documents", "[mcp]") {
  box.rename("docs", "moved");
  CHECK(hit_paths(session->search_when_ready("walnut")) == Strings{"moved/a.md"});
  box.write("moved/paper.pdf", simple_pdf({"Walnut wood is dark and hard."}));
  CHECK(hit_paths(session->search_when_ready("walnut")) == Strings{"moved/a.md", "moved/paper.pdf"});
  box.write(".silicaignore", "*.pdf\n");
  CHECK(hit_paths(session->search_when_ready("walnut")) == Strings{"moved/a.md"});
  box.write(".gitignore", "moved/\n");
  CHECK(session->search_when_ready("walnut")["hits"].empty());
  box.write("vault.yaml", "gitignore: false\n");
  CHECK(hit_paths(session->search_when_ready("walnut")) == Strings{"moved/a.md"});
}

TEST_CASE_METHOD(Served, "the server shares its index with the shell and with a second server", "[mcp][concurrent]") {
  McpSession second(box);
  second.use_modern();
  box.write("c.md", "pecan\n");
  box.ok({"index", "--rebuild"});
  box.write("d.md", "pecan\n");
  CHECK(hit_paths(second.search_when_ready("pecan")) == Strings{"c.md", "d.md"});
  CHECK(hit_paths(session->search_when_ready("pecan")) == Strings{"c.md", "d.md"});
  CHECK(box.found("pecan") == Strings{"c.md", "d.md"});
}

TEST_CASE_METHOD(Served, "the server outlives the deletion of its index", "[mcp][concurrent]") {
  box.index();
  box.remove(box.silica_home());
  box.write("c.md", "walnut\n");
  CHECK(hit_paths(session->search_when_ready("walnut")) == Strings{"c.md", "docs/a.md"});
}

TEST_CASE("a cold server answers with the state of its index, and its work is kept", "[mcp][concurrent]") {
  const Sandbox box;
  box.adopt();
  box.write_many("notes", 2000, "walnut");
  McpSession session(box);
  session.initialize();
  Json first = session.call("silica_search", {{"query", "walnut"}});
  if (first["index"]["state"] == "ready") {
    CHECK(first["candidates"] == 2000);
  } else {
    CHECK(first["index"]["pending"] > 0);
  }
  CHECK(session.search_when_ready("walnut")["candidates"] == 2000);
  CHECK(session.process().finish().code == 0);
  CHECK(box.index()["changed"] == 0);
}

TEST_CASE("a server answers, and ends, without waiting for a document that never finishes", "[mcp][concurrent]") {
  const Sandbox box;
  box.write("vault.yaml", "limits: {extract_seconds: 86400}\n");
  box.write("a.md", "walnut\n");
  box.write("slow.html", "<p" + numbered(" a%=1", 1'500'000) + ">");
  McpSession session(box);
  session.initialize();
  Json reply = session.call("silica_search", {{"query", "walnut"}});
  CHECK(hit_paths(reply) == Strings{"a.md"});
  CHECK(reply["index"]["pending"] == 1);
  session.process().close_output();
  CHECK(session.process().finish().code == 0);
}

TEST_CASE("the server indexes in the background before any tool is called", "[mcp]") {
  const Sandbox box;
  box.adopt();
  box.write("a.md", "walnut\n");
  McpSession session(box);
  session.initialize();
  CHECK(eventually([&] { return box.files()["index"]["state"] == "ready"; }));
}

TEST_CASE("the server ends with its client, even while indexing", "[mcp][concurrent]") {
  const Sandbox box;
  box.adopt();
  box.write_many("notes", 2000, "walnut");
  McpSession session(box);
  session.initialize();
  session.send(rpc(1, "tools/call", {{"name", "silica_search"}, {"arguments", {{"query", "walnut"}}}}));
  SECTION("both pipes close") {
    session.process().close_output();
    CHECK(session.process().finish().code == 0);
  }
  SECTION("it is told to terminate") {
    session.process().send_signal(SIGTERM);
    CHECK(eventually([&] { return !session.process().running(); }));
  }
  CHECK(box.search("walnut")["candidates"] == 2000);
}

}  // namespace
}  // namespace silica::test
