// Usage, help, and output for people.

#include <csignal>
#include <regex>

#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/terminal.hpp"
#include "support/wine.hpp"

namespace silica::test {
namespace {

constexpr const char* escape = "\x1B[";

void write_guide(const Sandbox& box) {
  box.write("docs/guide.md", "# Growing\n\nWalnut trees need deep soil.\n");
}

TEST_CASE("the version is printed", "[cli]") {
  const Result result = Sandbox().run({"--version"});
  CHECK(result.code == 0);
  CHECK(std::regex_match(result.out, std::regex(R"(silica-core \d+\.\d+\.\d+\n)")));
}

TEST_CASE("help lists the commands, and each command's flags with an example", "[cli]") {
  const Sandbox box;
  const Result overview = box.run({"--help"});
  CHECK(overview.code == 0);
  CHECK(contains(overview.out, "--vault"));
  for (const auto& [command, flags] :
       Variables{{"init", ""},
                 {"index", "--rebuild"},
                 {"files", "--folder --status --limit --cursor"},
                 {"search", "--folder -k --per-doc --width --also"},
                 {"read", "--start --end --section --max-chars --expect-version --column"},
                 {"mcp", ""}}) {
    CHECK(contains(overview.out, command));
    const Result help = box.run({command, "--help"});
    INFO(help.out);
    CHECK(help.code == 0);
    CHECK(contains(help.out, "Example"));
    for (const std::string& flag : split(flags, ' ')) CHECK(contains(help.out, flag));
  }
  CHECK(files_under(box.root()).empty());
  CHECK(files_under(box.silica_home()).empty());
}

TEST_CASE("a usage error goes to stderr and exits 2", "[cli]") {
  const Sandbox box;
  for (const char* line :
       {"", "frobnicate", "--frobnicate", "search", "read", "search a --max-tokens 9", "search a -k 5x",
        "search a -k 1.5", "search a -k", "read a.md --start one", "read a.md b.md", "files extra",
        "files --format xml", "files --color sometimes", "mcp --frobnicate"}) {
    INFO(line);
    const Result result = box.run(split(line, ' '));
    CHECK(result.code == 2);
    CHECK(result.out.empty());
    CHECK_FALSE(result.err.empty());
  }
}

TEST_CASE("a number too large to hold is refused, not wrapped", "[cli]") {
  const Sandbox box;
  for (const char* number : {"4294967297", "18446744073709551617"})
    CHECK(box.run({"search", "a", "-k", number}).code > 0);
}

TEST_CASE("flags take an equals sign, and two dashes end them", "[cli]") {
  const Sandbox box;
  box.write("-odd.md", "Pass --force to go on.\nSecond line.\n");
  CHECK(hit_paths(box.ok({"search", "--", "--force"})) == Strings{"-odd.md"});
  CHECK(box.ok({"read", "--start=2", "--", "-odd.md"})["text"] == "Second line.");
}

TEST_CASE("update is refused with one line", "[cli]") {
  const Result result = Sandbox().run(GENERATE(Strings{"update"}, Strings{"update", "--check"}));
  CHECK(result.code == 2);
  CHECK(result.out.empty());
  CHECK(split(result.err).size() == 1);
}

TEST_CASE("JSON is the default output, on a terminal too", "[cli]") {
  const Sandbox box;
  write_guide(box);
  const Result piped = box.run({"search", "soil"});
  CHECK(piped.err.empty());
  CHECK(piped.out.ends_with('\n'));
  CHECK(run_on_terminal(box.launch({"search", "soil"}), Stream::out).json()["hits"] == piped.json()["hits"]);
  CHECK(box.search("soil", {"--format", "json"})["hits"] == piped.json()["hits"]);
}

TEST_CASE("the text format shows what a person needs", "[cli]") {
  const Sandbox box;
  write_guide(box);
  for (const auto& [line, parts] : Variables{{"search soil,zeppelin", "docs/guide.md|Growing|deep soil.|zeppelin"},
                                             {"read docs/guide.md", "Walnut trees need deep soil."},
                                             {"files", "docs/guide.md|indexed"},
                                             {"index", "1"},
                                             {"init", box.root().string()}}) {
    box.index();
    const Result result = box.run(split(line, ' ') + Strings{"--format", "text"});
    INFO(line << "\n" << result.out);
    CHECK(result.code == 0);
    CHECK_FALSE(result.out.starts_with('{'));
    CHECK_FALSE(contains(result.out, escape));
    for (const std::string& part : split(parts, '|')) CHECK(contains(result.out, part));
  }
}

TEST_CASE("an error in the text format still exits 1 and names the cause", "[cli]") {
  const Result result = Sandbox().run({"read", "missing.md", "--format", "text"});
  CHECK(result.code == 1);
  CHECK(contains(result.out + result.err, "missing.md"));
  CHECK_FALSE(result.out.starts_with('{'));
}

TEST_CASE("matches are coloured on a terminal or on request", "[cli]") {
  const Sandbox box;
  write_guide(box);
  const Strings command{"search", "tree", "--format", "text"};
  const std::string plain = box.run(command).out;
  const std::string forced = box.run(command + Strings{"--color", "always"}).out;
  CHECK(contains(forced, std::string("mtrees") + escape));
  CHECK(without_escapes(forced) == plain);
  CHECK(contains(run_on_terminal(box.launch(command), Stream::out).out, std::string("mtrees") + escape));
  CHECK(run_on_terminal(box.launch(command + Strings{"--color", "never"}), Stream::out).out == plain);
}

TEST_CASE("a file's control sequences do not reach the terminal", "[cli]") {
  const Sandbox box;
  box.write("a.md", "# Title\n\n" + repeat("Plain words come first. ", 5) + "Walnut \x1B[2J trees.\n");
  const Result result = run_on_terminal(box.launch({"search", "walnut", "--format", "text"}), Stream::out);
  CHECK(contains(result.out, "Walnut"));
  CHECK_FALSE(contains(result.out, "\x1B[2J"));
}

TEST_CASE("progress is drawn on stderr only when it is a terminal", "[cli]") {
  const Sandbox box;
  box.write_many("notes", 2000, "walnut");
  const Result drawn = run_on_terminal(box.launch({"index"}), Stream::err);
  CHECK(drawn.json()["docs"] == 2000);
  CHECK(contains(drawn.err, "\r"));
  CHECK(contains(drawn.err, "2000"));
  CHECK(box.run({"index", "--rebuild"}).err.empty());
}

TEST_CASE("a closed pipe ends the run quietly", "[cli]") {
  const Sandbox box;
  box.write("a.txt", numbered("line %\n", 100000));
  Process process(box.launch({"read", "a.txt", "--max-chars", "2000000"}));
  process.close_output();
  const Result result = process.finish();
  CHECK(result.err.empty());
  CHECK((result.code >= 0 || result.code == -SIGPIPE));
}

TEST_CASE("TOML that its library takes for impossible is refused", "[cli][quick]") {
  const Sandbox box;
  for (const char* text : {"[}m\n", "é = 1\n"}) {
    box.write(box.home() / ".codex/config.toml", text);
    CHECK(contains(box.run({"setup", "codex", "--config", box.home() / ".codex/config.toml"}).err, "not valid TOML"));
  }
}

TEST_CASE("arguments are taken in the system's own form of a path", "[cli]") {
  const Sandbox box;
  const std::string slash = is_under_wine() ? "\\" : "/";
  box.write("web/routes.py", "get('/api/users')\n");
  box.write("notes/a.md", "[[b]] /api/users\n");
  box.write("notes/b.md", "");
  CHECK(box.ok({"find", "/api/users"})["total"] == 2);
  CHECK(box.ok({"find", "users", "--glob", "web" + slash + "*.py"})["total"] == 1);
  CHECK(box.ok({"backlinks", "notes" + slash + "b.md"}) == Json{"notes/a.md"});
  CHECK(box.ok({"links", box.root() / "notes/a.md"}) == Json{"notes/b.md"});
  CHECK(box.error_code({"read", "nope.py:10"}) == "not_found");
  CHECK(mentions(box.failure({"read", "Routes.py:1"})["error"]["hint"], "the root has web/routes.py:1"));
}

}  // namespace
}  // namespace silica::test
