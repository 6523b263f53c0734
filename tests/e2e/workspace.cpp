// Which folder is the root, what init writes, and where settings come from.

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/locations.hpp"

namespace silica::test {
namespace {

constexpr const char* python_source = "def prune_orchard():\n    return 1\n";

TEST_CASE("the working folder is the root when nothing is adopted", "[workspace]") {
  const Sandbox box;
  box.write("top.md", "walnut\n");
  box.write("sub/low.md", "walnut\n");
  Json reply = box.ok({"search", "walnut"}, {.folder = "sub"});
  CHECK(reply["root"] == (box.root() / "sub").string());
  CHECK(hit_paths(reply) == Strings{"low.md"});
}

TEST_CASE("the nearest adopted folder above is the root", "[workspace]") {
  const Sandbox box;
  box.adopt();
  box.write("src/deep/note.md", "walnut\n");
  Json reply = box.ok({"search", "walnut"}, {.folder = "src/deep"});
  CHECK(reply["root"] == box.root().string());
  CHECK(hit_paths(reply) == Strings{"src/deep/note.md"});
  CHECK(box.ok({"read", "src/deep/note.md"}, {.folder = "src"})["text"] == "walnut");

  box.write("src/vault.yaml", "");
  CHECK(box.ok({"files"}, {.folder = "src/deep"})["root"] == (box.root() / "src").string());
}

TEST_CASE("the search for a root stops at a repository", "[workspace]") {
  const Sandbox box;
  box.adopt();
  box.write("repo/src/note.md", "walnut\n");
  box.write(GENERATE("repo/.git/HEAD", "repo/.git"), "ref: refs/heads/main\n");
  CHECK(box.ok({"files"}, {.folder = "repo/src"})["root"] == (box.root() / "repo/src").string());

  box.write("repo/vault.yaml", "");
  CHECK(box.ok({"files"}, {.folder = "repo/src"})["root"] == (box.root() / "repo").string());
}

TEST_CASE("the flag beats the variable, which beats the working folder", "[workspace]") {
  const Sandbox box;
  box.adopt();
  box.write("flag/a.md", "a\n");
  box.write("variable/a.md", "a\n");
  const RunOptions exported{.variables = {{"SILICA_VAULT", (box.root() / "variable").string()}}};
  CHECK(box.ok({"files"}, exported)["root"] == (box.root() / "variable").string());
  CHECK(box.ok({"--vault", "flag", "files"}, exported)["root"] == (box.root() / "flag").string());
  CHECK(box.ok({"files", "--vault", "flag/"}, exported)["root"] == (box.root() / "flag").string());
  CHECK(box.ok({"files"}, {.variables = {{"SILICA_VAULT", ""}}})["root"] == box.root().string());
}

TEST_CASE("a root named through a link is resolved and shares its index", "[workspace]") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  box.link(box.outside() / "door", box.root());
  box.index();
  Json reply = box.ok({"--vault", (box.outside() / "door").string(), "index"});
  CHECK(reply["root"] == box.root().string());
  CHECK(reply["changed"] == 0);
}

TEST_CASE("a root that is not a folder is refused", "[workspace]") {
  const Sandbox box;
  box.write("file.md", "a\n");
  const std::string name = GENERATE("file.md", "missing");
  const Result result = box.run({"--vault", name, "files"});
  CHECK(result.code == 1);
  CHECK(contains(result.out + result.err, name));
}

TEST_CASE("the home folder is indexed only when named", "[workspace]") {
  const Sandbox box;
  box.write(box.home() / "diary.md", "walnut\n");
  CHECK(mentions(box.failure({"search", "walnut"}, {.folder = box.home()})["error"]["hint"], "--vault"));
  box.failure({"index"}, {.folder = box.home()});
  CHECK(files_under(box.silica_home()).empty());
  CHECK(hit_paths(box.search("walnut", {"--vault", box.home().string()})) == Strings{"diary.md"});
}

TEST_CASE("two roots keep separate indexes", "[workspace]") {
  const Sandbox box;
  box.write("one/notes/a.md", "walnut\n");
  box.write("two/notes/b.md", "walnut\n");
  CHECK(box.found("walnut", {.folder = "one/notes"}) == Strings{"a.md"});
  CHECK(box.found("walnut", {.folder = "two/notes"}) == Strings{"b.md"});
  CHECK(box.ok({"index"}, {.folder = "one/notes"})["changed"] == 0);
}

TEST_CASE("init adopts a folder of notes and indexes it", "[workspace]") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  Json reply = box.ok({"init"});
  CHECK(reply["root"] == box.root().string());
  CHECK(reply.at("silicaignore").is_null());
  CHECK(reply.at("write_dir").is_null());
  CHECK(reply["docs"] == box.files()["counts"]["indexed"]);
  CHECK(reply.contains("index"));
  CHECK_FALSE(reply["next"].empty());
  CHECK(files_under(box.root()) == Strings{"a.md", "vault.yaml"});
  for (const std::string& line : split(read_file(box.root() / "vault.yaml"))) CHECK((line.empty() || line[0] == '#'));
  CHECK(box.row("a.md")["status"] == "indexed");
  CHECK(box.files()["index"]["state"] == "ready");
}

TEST_CASE("init knows a source tree by a manifest or by its files", "[workspace]") {
  const Sandbox box;
  box.write("README.md", "walnut\n");
  box.write("src/a.py", python_source);
  box.write(GENERATE("pyproject.toml", "Makefile", "src/b.py"), "# more\n");
  Json reply = box.ok({"init"});
  CHECK(reply["silicaignore"] == (box.root() / ".silicaignore").string());
  CHECK(reply["write_dir"] == "docs/silica");
  CHECK(contains(read_file(box.root() / "vault.yaml"), "write_dir: docs/silica"));
  for (const std::string& line : split(read_file(box.root() / ".silicaignore"))) {
    CHECK((line.empty() || line[0] == '#'));
  }
  CHECK(box.found("prune_orchard") == Strings{"src/a.py"});
}

TEST_CASE("init overwrites nothing", "[workspace]") {
  const Sandbox box;
  box.write("pyproject.toml", "[project]\n");
  box.write("vault.yaml", "write_dir: mine\n");
  box.write(".silicaignore", "drafts/\n");
  Json reply = box.ok({"init"});
  CHECK(reply.at("silicaignore").is_null());
  CHECK(reply.at("write_dir").is_null());
  CHECK(read_file(box.root() / "vault.yaml") == "write_dir: mine\n");
  CHECK(read_file(box.root() / ".silicaignore") == "drafts/\n");
}

TEST_CASE("init adopts the working folder even inside an adopted one", "[workspace]") {
  const Sandbox box;
  box.adopt();
  box.write("inner/a.md", "walnut\n");
  CHECK(box.ok({"init"}, {.folder = "inner"})["root"] == (box.root() / "inner").string());
  CHECK(fs::exists(box.root() / "inner/vault.yaml"));
}

TEST_CASE("init names the top-level folders it skipped", "[workspace]") {
  const Sandbox box;
  box.write(".gitignore", "papers/\n");
  for (const char* path : {"papers/a.md", "node_modules/a.md", "chapters/a.md"}) box.write(path, "walnut\n");
  const std::string reply = box.ok({"init"}).dump();
  CHECK(contains(reply, "papers"));
  CHECK(contains(reply, "node_modules"));
  CHECK_FALSE(contains(reply, "chapters"));
}

TEST_CASE("the index lives in a private folder and nothing is written in the root", "[workspace]") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  box.index();
  box.search("walnut");
  box.read("a.md");
  CHECK(files_under(box.root()) == Strings{"a.md"});
  CHECK(files_under(box.home()).empty());

  const Strings stored = files_under(box.silica_home());
  REQUIRE_FALSE(stored.empty());
  for (const std::string& name : stored) {
    INFO(name);
    fs::path folder = box.silica_home() / name;
    while (contains(folder.string(), box.silica_home().string()) &&
           fs::status(folder).permissions() != fs::perms::owner_all) {
      folder = folder.parent_path();
    }
    CHECK(contains(folder.string(), box.silica_home().string()));
  }
}

TEST_CASE("SILICA_HOME defaults to a folder in the home folder", "[workspace]") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  box.ok({"index"}, GENERATE(RunOptions{.unset = {"SILICA_HOME"}}, RunOptions{.variables = {{"SILICA_HOME", ""}}}));
  CHECK_FALSE(files_under(box.home() / ".silica").empty());
  CHECK(files_under(box.root()) == Strings{"a.md"});
}

TEST_CASE("the files of version 0.11 stay untouched", "[workspace]") {
  const Sandbox box;
  const fs::path old = box.silica_home() / "index/0123456789ab/lexical.json";
  box.write(old, "{}");
  box.write("a.md", "walnut\n");
  box.ok({"index", "--rebuild"});
  CHECK(read_file(old) == "{}");
  CHECK(files_under(box.silica_home() / "index") == Strings{"0123456789ab/lexical.json"});
}

TEST_CASE("code is indexed without git until sources turns it off", "[workspace]") {
  const Sandbox box;
  box.write("pyproject.toml", "[project]\n");
  box.write("src/a.py", python_source);
  box.write("a.md", "orchard\n");
  CHECK(box.found("orchard") == Strings{"a.md", "src/a.py"});

  box.write("vault.yaml", "sources: [prose]\n");
  CHECK(box.found("orchard") == Strings{"a.md"});
  check_listed(box, "src/a.py");
  CHECK(mentions(box.read("src/a.py")["text"], "prune_orchard"));

  box.write("vault.yaml", GENERATE("sources: [prose, code]\n", "sources: [code]\n", "sources: 7\n"));
  CHECK(box.found("orchard") == Strings{"a.md", "src/a.py"});
}

TEST_CASE("SILICA_INDEX_CODE beats sources", "[workspace]") {
  const Sandbox box;
  box.write("a.py", python_source);
  const auto finds_code = [&](const char* value) {
    return !box.found("orchard", {.variables = {{"SILICA_INDEX_CODE", value}}}).empty();
  };
  box.write("vault.yaml", "sources: [prose]\n");
  for (const char* value : {"1", "true", "TRUE", "t"}) CHECK(finds_code(value));
  CHECK_FALSE(finds_code(""));
  box.write("vault.yaml", "sources: [prose, code]\n");
  for (const char* value : {"0", "false", "yes"}) CHECK_FALSE(finds_code(value));
  CHECK(finds_code(""));
}

TEST_CASE("settings come from the shell, then from the env file in SILICA_HOME, and from no other", "[workspace]") {
  const Sandbox box;
  box.write("a.py", python_source);
  box.write(".env", "SILICA_INDEX_CODE=0\n");
  CHECK(box.found("orchard") == Strings{"a.py"});

  box.write(box.silica_home() / ".env", "# mine\n\nexport SILICA_INDEX_CODE=\"0\"\n");
  CHECK(box.found("orchard").empty());
  CHECK(box.found("orchard", {.variables = {{"SILICA_INDEX_CODE", "1"}}}) == Strings{"a.py"});
}

TEST_CASE("SILICA_VAULT in the env file is ignored with a warning", "[workspace]") {
  const Sandbox box;
  box.write(box.silica_home() / ".env", "SILICA_VAULT=" + box.outside().string() + "\n");
  const Result result = box.run({"files"});
  CHECK(result.json()["root"] == box.root().string());
  CHECK(contains(result.err, "SILICA_VAULT"));
}

TEST_CASE("a vault.yaml that cannot be parsed is named in the error", "[workspace]") {
  const Sandbox box;
  box.write("vault.yaml", GENERATE(std::string("sources: [prose\n"), "sources: " + repeat("[", 16384) + "\n"));
  for (const Strings& command : {Strings{"index"}, Strings{"files"}, Strings{"search", "walnut"}}) {
    Json error = box.failure(command)["error"];
    CHECK(error["code"] == "bad_argument");
    CHECK(mentions(error["hint"], "vault.yaml"));
  }
}

TEST_CASE("unknown keys in vault.yaml do no harm", "[workspace]") {
  const Sandbox box;
  box.write("vault.yaml", "write_dir: notes\ncooccurrence_lang: it\nfuture: {a: [1, 2]}\n");
  box.write("a.md", "walnut\n");
  CHECK(box.found("walnut") == Strings{"a.md"});
}

TEST_CASE("a repository's configuration never makes us run a program", "[workspace]") {
  const Sandbox box;
  const fs::path hook = box.outside() / "hook";
  box.write(hook, "#!/bin/sh\n: > '" + (box.outside() / "ran").string() + "'\n");
  fs::permissions(hook, fs::perms::owner_all);
  box.write("a.py", python_source);
  box.git({"init", "--quiet"});
  box.git({"add", "a.py"});
  box.git({"config", "core.fsmonitor", hook.string()});
  const RunOptions with_git{.variables = {{"PATH", git_program().parent_path().string()}}};
  box.ok({"init"}, with_git);
  box.ok({"files"}, with_git);
  box.ok({"code-pack", "a.py"}, with_git);
  CHECK(box.found("orchard", with_git) == Strings{"a.py"});
  CHECK(files_under(box.outside()) == Strings{"hook"});
}

}  // namespace
}  // namespace silica::test
