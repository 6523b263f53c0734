#include <sys/resource.h>
#include <sys/stat.h>

#include <deque>

#include "support/catch.hpp"
#include "support/mcp_session.hpp"
#include "support/wine.hpp"

namespace silica::test {
namespace {

Json write_note(const Sandbox& box, const std::string& path, const std::string& body, const Strings& flags = {}) {
  return box.ok(Strings{"write-note", path, "--body", body} + flags);
}

Strings lint_of(const Sandbox& box, const std::string& body) {
  Strings entries;
  const Json reply = write_note(box, "ideas/new", body);
  for (const Json& entry : reply["lint"])
    entries.push_back(entry["line"].dump() + " " + entry["target"].get<std::string>());
  return entries;
}

TEST_CASE("a note is written byte for byte, and is searchable at once") {
  const Sandbox box;
  const std::string body = GENERATE("- swarm\\n %s $HOME", "--- swarm\r\nCafé\r\n", "\xEF\xBB\xBFswarm", "[swarm, a]");
  Json reply = write_note(box, "bees/deep/plan", body);
  CHECK(read_file(box.root() / "bees/deep/plan.md") == body);
  CHECK(reply["path"] == "bees/deep/plan.md");
  CHECK(reply["created"] == true);
  CHECK(reply["via"] == "disk");
  CHECK(box.top_hit("swarm")["version"] == reply["version"]);
  CHECK(write_note(box, "bees/deep/plan.md", "", {"--expect-version", reply["version"]})["created"] == false);
  CHECK(read_file(box.root() / "bees/deep/plan.md").empty());
}

TEST_CASE("the body comes from one of a flag, a file and stdin") {
  const Sandbox box;
  box.write(box.outside() / "body", "from a file\n");
  box.ok({"write-note", "a", "--body-file", box.outside() / "body"});
  CHECK(read_file(box.root() / "a.md") == "from a file\n");
  Process piped(box.launch({"write-note", "a", "--body-file", "-"}));
  piped.write("from stdin");
  CHECK(piped.finish().code == 0);
  CHECK(box.run({"write-note", "a"}).code == 2);
  CHECK(box.run({"write-note", "a", "--body", "x", "--body-file", "-"}).code == 2);
  CHECK(box.error_code({"write-note", "a", "--body-file", "missing"}) == "not_found");
  CHECK(box.error_code({"write-note", "a", "--body-file", box.outside()}) == "bad_argument");
  box.write(box.outside() / "body", repeat("sixteen letters\n", (1 << 20) + 1));
  CHECK(mentions(box.failure({"write-note", "a", "--body-file", box.outside() / "body"})["error"]["hint"], "16 MiB"));
  CHECK(read_file(box.root() / "a.md") == "from stdin");
}

TEST_CASE("the guards refuse, and leave everything as it was") {
  const Sandbox box;
  const std::string old = write_note(box, "a", "one")["version"];
  const std::string current = write_note(box, "a", "two")["version"];
  Json refusal = box.failure({"write-note", "a", "--body", "x", "--expect-version", old});
  CHECK(refusal["error"]["code"] == "changed");
  CHECK(refusal["version"] == current);
  CHECK(box.error_code({"write-note", "a", "--body", "x", "--create-only"}) == "bad_argument");
  CHECK(box.error_code({"write-note", "gone/a", "--body", "x", "--expect-version", old}) == "changed");
  CHECK(box.error_code({"write-note", "a", "--body", "x", "--frontmatter", "[1]"}) == "bad_argument");
  CHECK(read_file(box.root() / "a.md") == "two");
  CHECK_FALSE(fs::exists(box.root() / "gone"));
}

TEST_CASE("no note is written outside the root, in a dot folder or over another kind of file") {
  const Sandbox box;
  box.write(".git/config", "kept");
  box.write("main.py", "kept");
  box.write("folder.md/inner", "kept");
  box.link("out", box.outside());
  box.link("dangling.md", box.outside() / "new.md");
  box.link("refs", ".git");
  box.link("code.md", "main.py");
  const Strings before = files_under(box.root());
  for (const char* path : {"../x", "out/x"})
    CHECK(box.error_code({"write-note", path, "--body", "x"}) == "out_of_root");
  // Wine hides that a link to a file is one.
  if (!is_under_wine()) {
    CHECK(box.error_code({"write-note", "dangling", "--body", "x"}) == "out_of_root");
    CHECK(box.error_code({"write-note", "code.md", "--body", "x"}) == "bad_argument");
  }
  for (const char* path : {".git/refs/x", "refs/x", "a/.hidden", "folder", "main.py/x", "", "a/"}) {
    INFO(path);
    CHECK(box.error_code({"write-note", path, "--body", "x"}) == "bad_argument");
  }
  CHECK(files_under(box.root()) == before);
  CHECK(files_under(box.outside()).empty());
  CHECK(read_file(box.root() / "main.py") == "kept");
}

TEST_CASE("a note keeps its mode, and a link to it stays a link") {
  const Sandbox box;
  const auto mode = GENERATE(fs::perms{0640}, fs::perms{0666});
  box.write("real.md", "old");
  fs::permissions(box.root() / "real.md", mode);
  box.link("other.md", "real.md");
  CHECK(write_note(box, "other", "new")["path"] == "real.md");
  CHECK(fs::status(box.root() / "real.md").permissions() == mode);
  CHECK(fs::is_symlink(box.root() / "other.md"));
  fs::permissions(box.root() / "real.md", fs::perms{0444});
  CHECK(mentions(box.failure({"write-note", "real", "--body", "x"}, {.unprivileged = true})["error"]["hint"],
                 "read-only"));
}

TEST_CASE("a new note follows the umask") {
  const Sandbox box;
  const mode_t former = umask(027);
  write_note(box, "a", "new");
  umask(former);
  CHECK(fs::status(box.root() / "a.md").permissions() == fs::perms{0640});
}

TEST_CASE("a note that could not be read back is refused, and one that is not searched says so") {
  const Sandbox box;
  for (const char* body : {"%PDF-1.4 is the header", "{\\rtf1 a}", "-----BEGIN PRIVATE KEY-----\n"})
    CHECK(box.error_code({"write-note", "a", std::string("--body=") + body}) == "bad_argument");
  CHECK(files_under(box.root()).empty());
  box.write(".silicaignore", "*.draft.md\n");
  for (const char* path : {"build/deep/a", "a.draft"})
    CHECK(column(write_note(box, path, "a")["lint"], "kind") == Strings{"excluded"});
}

TEST_CASE("a write that fails leaves the old note and no litter") {
  const Sandbox box;
  box.write("a.md", "old");
  box.write(".silica-4194305-0123456789abcdef.tmp", "of a writer that was killed");
  for (const char* path : {"a", "new/deep/b"})
    CHECK(box.error_code({"write-note", path, "--body", repeat("x", 9000)}, {.limits = {{RLIMIT_FSIZE, 4096}}}) ==
          "io_error");
  CHECK(files_under(box.root()) == Strings{"a.md"});
  CHECK_FALSE(fs::exists(box.root() / "new"));
  CHECK(read_file(box.root() / "a.md") == "old");
}

TEST_CASE("of racing writers with the same guard exactly one wins", "[concurrent]") {
  const Sandbox box;
  const bool creates = GENERATE(true, false);
  std::string version = write_note(box, "note", "start")["version"];
  for (int round = 0; round < 200; ++round) {
    const std::string path =
        creates ? "new/" + std::to_string(round / 2) + "/" + std::to_string(round) + ".md" : "note.md";
    const Strings guard = creates ? Strings{"--create-only"} : Strings{"--expect-version", version};
    std::deque<Process> writers;
    for (int writer = 0; writer < 3; ++writer) {
      // Each has a home of its own, so that nothing but the note's folder can order them.
      const RunOptions own{.variables = {{"SILICA_HOME", box.outside() / std::to_string(writer)}}};
      writers.emplace_back(
          box.launch(Strings{"write-note", path, "--body", std::to_string(3 * round + writer)} + guard, own));
    }
    Strings winners;
    for (int writer = 0; writer < 3; ++writer) {
      Json reply = writers[writer].finish().json();
      if (reply.contains("error")) {
        REQUIRE(reply["error"]["code"] == (creates ? "bad_argument" : "changed"));
        continue;
      }
      winners.push_back(std::to_string(3 * round + writer));
      version = reply["version"];
    }
    REQUIRE(winners == Strings{read_file(box.root() / path)});
  }
  CHECK(files_under(box.root()).size() == (creates ? 201 : 1));
}

TEST_CASE("front matter keeps its order over MCP too") {
  const Sandbox box;
  box.adopt();
  McpSession session(box);
  session.initialize();
  Json tool = row_with(session.request("tools/list")["result"]["tools"], "name", "silica_write_note");
  CHECK(tool["annotations"]["readOnlyHint"] == false);
  CHECK(tool["inputSchema"]["required"] == Strings{"path"});
  session.process().write(
      R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"silica_write_note","arguments":)"
      R"({"path":"a","body":"swarm","frontmatter":{"title":"No: 1","tags":["b","no"],"count":2}}}})"
      "\n");
  CHECK(tool_reply(session.receive())["created"] == true);
  CHECK(read_file(box.root() / "a.md") == "---\ntitle: \"No: 1\"\ntags:\n  - b\n  - \"no\"\ncount: 2\n---\nswarm");
  CHECK(hit_paths(session.search_when_ready("swarm")) == Strings{"a.md"});
  CHECK(session.call("silica_write_note", {{"path", "a"}})["error"]["code"] == "bad_argument");
}

TEST_CASE("the lint names real faults with their lines, and nothing else", "[quick]") {
  const Sandbox box;
  box.write("ideas/a.md", "---\naliases: [First]\n---\n");
  box.write("deep/er/b.md", "");
  box.write("pic.png", "");
  CHECK(
      lint_of(box,
              "[[a]] [[./a#Part|x]] [[er/b]] ![[pic.png]] [[first]] [[new]] [[#Own]] [c](../deep/er/b.md) ADR-0001\n\n"
              "If a == b or a==b then ==mark== it: `[[x]] $$` and [[1], [2]]\n\n$$\nx ==y\n$$\n\nTitle\n==\n\n"
              "```sh\n[[ -f x ]] ==a $$\n```\n\n    [[indented]]\n\n````\n```\n````")
          .empty());
  CHECK(lint_of(box,
                "---\nup: \"[[Parent]]\"\n---\none [[gone|x]]\n\nan ==open mark\n\n$$ "
                "x\n\n[[half\n\n[t](no%20file.md)\n\n~~~\n\n[[code]]\n") ==
        Strings{"14 unclosed code fence", "8 unbalanced $$ block", "6 unbalanced == highlight",
                "10 unbalanced [[wikilink]]", "2 Parent", "4 gone", "12 no file.md"});
}

}  // namespace
}  // namespace silica::test
