// What can be searched beyond a project's plain source: CI settings, dependencies, markup and worktrees.

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/mcp_session.hpp"

namespace silica::test {
namespace {

TEST_CASE("the dot names of CI and tool settings are indexed, and other dot names are not") {
  const Sandbox box;
  const Strings settings{".circleci/config.yml", ".editorconfig", ".github/workflows/ci.yml", ".gitlab-ci.yml",
                         "web/.eslintrc.base.json"};
  for (const std::string& path :
       settings + Strings{".cache/a.txt", ".notes.md", ".github/.env", ".eslintrc.json.swp", ".npmrc"})
    box.write(path, "curlew\n");
  CHECK(box.indexed() == settings);
}

TEST_CASE("in a repository, git alone decides about build output") {
  const Sandbox box;
  for (const char* folder : {"build", "dist", "vendor", "node_modules"})
    box.write(std::string(folder) + "/a.js", "curlew()\n");
  box.write(".gitignore", "dist/\n");
  CHECK(box.found("curlew").empty());
  box.git({"init", "-q"});
  CHECK(box.found("curlew") == Strings{"build/a.js", "vendor/a.js"});
  box.write("vault.yaml", "gitignore: false\n");
  CHECK(box.found("curlew").empty());
}

TEST_CASE("a named folder or file is searched whatever the rules say, and stays out of the root's index") {
  const Sandbox box;
  box.adopt();
  box.git({"init", "-q"});
  box.write(".gitignore", "dist/\nlogs/*\n");
  box.write("app.js", "serve()\n");
  box.write("logs/today.txt", "a curlew\n");
  box.write("birds.csv", "curlew,2\n");
  box.write("node_modules/.store/tiny/package.json", "{}");
  box.write("node_modules/.store/tiny/dist/index.js", "function curlew() {}\n");
  box.write("node_modules/.store/tiny/.env", "curlew=1\n");
  box.write("node_modules/.store/tiny/credentials.json", "{\"password\": \"curlew\"}\n");
  box.link("node_modules/tiny", ".store/tiny");
  const std::string inside = "node_modules/.store/tiny/dist/index.js";
  McpSession session(box);
  for (const auto& [folder, path] : {std::pair<std::string, std::string>{"node_modules/tiny", inside},
                                     {inside, inside},
                                     {"logs", "logs/today.txt"},
                                     {"birds.csv", "birds.csv"}}) {
    CAPTURE(folder);
    CHECK(places(box.find("curlew", {"--folder", folder})) == Strings{path + ":1"});
    const Json reply = box.search("curlew", {"--folder", folder});
    REQUIRE(hit_paths(reply) == Strings{path});
    check_citation(box, reply["hits"][0]);
    CHECK(hit_paths(session.search_when_ready({{"query", "curlew"}, {"folder", folder}})) == Strings{path});
  }
  box.write(inside, "function dunlin() {}\n");
  CHECK(box.find("dunlin", {"--folder", "node_modules/tiny"})["matches"][0]["section"] == "dunlin");
  CHECK(box.top_hit("dunlin", {"--folder", "node_modules/tiny"})["section"] == "dunlin");
  CHECK(box.find("repositoryformatversion", {"--folder", ".git"})["total"] == 0);
  CHECK(box.indexed() == Strings{"app.js"});
  CHECK(box.found("curlew").empty());
}

TEST_CASE("HTML that is source keeps its lines, and a page of prose stays a document") {
  const Sandbox box;
  const std::string prose = "<p>The curlew wades along the shore at low tide, and probes the mud for worms.</p>\n";
  box.write("shell.html", "<!doctype html>\r\n<title>App</title>\r\n<noscript>" + prose +
                              "</noscript>\r\n<div id=\"app\">Loading</div>\r\n<script src=\"/boot.js\"></script>\r\n");
  box.write("views/list.html",
            "<ul>\n{% for bird in birds %}\n<li class=\"boot\">{{ bird.name }}</li>\n{% endfor %}\n</ul>\n");
  box.write("guide.html", "<script src=\"boot.js\"></script>\n<h1>Waders</h1>\n" + prose +
                              "Write {{ name }}.<pre>{{ sample }}</pre>\n");
  CHECK(places(box.find("boot")) == Strings{"shell.html:6", "views/list.html:3"});
  CHECK(box.read("shell.html:6-6")["text"] == "<script src=\"/boot.js\"></script>");
  check_citation(box, box.top_hit("endfor"));
  CHECK(box.index()["changed"] == 0);
  CHECK(mentions(box.find("boot.js", {"--folder", "guide.html"})["hint"], "guide.html:1"));
  CHECK(box.read("guide.html")["source"] == "guide.html");
  CHECK(box.read("guide.html", {"--raw", "--end", "2"})["text"] ==
        "<script src=\"boot.js\"></script>\n<h1>Waders</h1>");

  box.write("key.html", prose + "<!-- ghp_" + repeat("aB3dE6", 6) + " -->\n");
  CHECK_FALSE(mentions(box.read("key.html", {"--raw"})["text"], "aB3dE6"));
}

TEST_CASE("a server goes on under the same rules when vault.yaml is stashed, and a worktree inherits them") {
  const Sandbox box;
  box.git({"init", "-q"});
  box.write("sub/open.md", "A curlew.\n");
  box.write("private/diary.md", "A curlew.\n");
  box.write("code.py", "curlew = 1\n");
  box.git({"add", "."});
  box.git({"config", "user.name", "a"});
  box.git({"config", "user.email", "a@example.test"});
  box.git({"commit", "-q", "-m", "first"});
  box.write("vault.yaml", "sources: [prose]\n");
  box.write(".silicaignore", "private/\n");
  McpSession session(box, {.folder = "sub"});
  CHECK(hit_paths(session.search_when_ready("curlew")) == Strings{"sub/open.md"});

  const fs::path tree = box.outside() / "tree";
  box.git({"worktree", "add", "-q", tree.string()});
  CHECK(hit_paths(McpSession(box, {.folder = tree / "sub"}).search_when_ready("curlew")) == Strings{"sub/open.md"});

  box.ok({"init"}, {.folder = tree});
  CHECK(box.found("curlew", {.folder = tree}) == Strings{"sub/open.md"});

  box.git({"stash", "-q", "-u"});
  REQUIRE_FALSE(fs::exists(box.root() / "vault.yaml"));
  CHECK(hit_paths(session.search_when_ready("curlew")) == Strings{"sub/open.md"});
  CHECK(McpSession(box).call("silica_files")["error"]["code"] == "not_initialised");
}

}  // namespace
}  // namespace silica::test
