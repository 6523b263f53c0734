// What must never be served or opened, and names and modes that must not derail the rest.

#include <sys/resource.h>
#include <sys/stat.h>

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/open_watch.hpp"
#include "support/pdf.hpp"
#include "support/wine.hpp"

namespace silica::test {
namespace {

TEST_CASE("secrets are listed but never searched or read", "[safety]") {
  const Sandbox box;
  const Strings secrets{".env",    ".env.local",      "id.pem",           "id_rsa",
                        "tls.key", "keys/id_ed25519", "credentials.json", "deploy/credentials.json"};
  for (const std::string& path : secrets) box.write(path, "{\"token\": \"marzipan\"}\n");
  box.write("credentials.md", "How we rotate each token.\n");
  box.write(".silicaignore", GENERATE("", "!*\n"));

  CHECK(box.found("marzipan").empty());
  CHECK(box.found("token") == Strings{"credentials.md"});
  for (const std::string& path : secrets) {
    INFO(path);
    check_listed(box, path);
    Json reply = box.failure({"read", path});
    CHECK(reply["error"]["code"] == "bad_argument");
    CHECK_FALSE(contains(reply.dump(), "marzipan"));
    CHECK(box.error_code({"code-pack", path}) == "bad_argument");
  }
  for (const std::string& name : files_under(box.silica_home())) {
    CHECK_FALSE(contains(read_file(box.silica_home() / name), "marzipan"));
  }
}

TEST_CASE("a secret is refused under any other name", "[safety]") {
  const Sandbox box;
  box.write(".env", "TOKEN=marzipan\n");
  box.write("sub/a.md", "walnut\n");
  box.link("innocent.md", ".env");
  CHECK(box.found("marzipan").empty());
  for (const std::string& path : Strings{"innocent.md", "./.env", "sub/../.env", (box.root() / ".env").string()}) {
    CHECK(box.error_code({"read", path}) == "bad_argument");
  }
}

TEST_CASE("a private key is known by its text, whatever its format", "[safety]") {
  const Sandbox box;
  const std::string key = "-----BEGIN OPENSSH PRIVATE KEY-----\nmarzipan\n";
  const Strings paths{"a.md", "b.py", "c.html", "d.doc", "e.pdf"};
  for (const std::string& path : paths) box.write(path, path == "e.pdf" ? simple_pdf({key}) : key);
  CHECK(box.found("marzipan").empty());
  for (const std::string& path : paths) {
    CHECK(contains(check_listed(box, path), "secret"));
    for (const char* tool : {"read", "code-pack", "import"}) CHECK(box.error_code({tool, path}) == "bad_argument");
  }
  for (const std::string& name : files_under(box.silica_home()))
    CHECK_FALSE(contains(read_file(box.silica_home() / name), "marzipan"));
}

TEST_CASE("no path leaves the root", "[safety]") {
  const Sandbox box;
  box.write(box.outside() / "far.md", "marzipan\n");
  box.write("../root-twin/far.md", "marzipan\n");
  box.write("sub/a.md", "walnut\n");
  box.link("out.md", box.outside() / "far.md");
  box.link("door", "../outside");
  box.link("hop.md", "out.md");
  for (const std::string& path :
       Strings{"../outside/far.md", "sub/../../outside/far.md", "../outside/missing.md", "door/far.md",
               (box.outside() / "far.md").string(), box.root().string() + "-twin/far.md"}) {
    CHECK(box.error_code({"read", path}) == "out_of_root");
  }
  // Wine hides that a link to a file is one, so there it is refused as a file that cannot be read.
  for (const std::string path : {"out.md", "hop.md"})
    CHECK(box.error_code({"read", path}) == (is_under_wine() ? "bad_argument" : "out_of_root"));
  for (const std::string& folder : Strings{"..", "door", box.outside().string()}) {
    CHECK(box.error_code({"files", "--folder", folder}) == "out_of_root");
    CHECK(box.error_code({"search", "marzipan", "--folder", folder}) == "out_of_root");
  }
}

TEST_CASE("links out of the root are listed and never followed", "[safety]") {
  const Sandbox box;
  box.write(box.outside() / "far.md", "marzipan\n");
  box.link("out.md", box.outside() / "far.md");
  box.link("door", box.outside());
  const OpenWatch outside(box.outside());
  CHECK(box.found("marzipan").empty());
  check_listed(box, "out.md");
  CHECK(contains(box.files({"--status", "excluded"})["files"].dump(), "\"door"));
  CHECK_FALSE(outside.opened());
}

TEST_CASE("rules and sidecars are not taken through a link out of the root", "[safety]") {
  const Sandbox box;
  box.write(box.outside() / "rules", "*\n");
  box.write(box.outside() / "far.md", "marzipan\n");
  box.write("paper.pdf", simple_pdf({"walnut trees grow slowly"}));
  for (const char* name : {".gitignore", ".silicaignore"}) box.link(name, box.outside() / "rules");
  box.link("paper.md", box.outside() / "far.md");
  CHECK(box.found("walnut marzipan") == Strings{"paper.pdf"});
  CHECK(mentions(box.read("paper.pdf")["text"], "walnut"));
}

TEST_CASE("a file or folder that turns into a link out of the root loses its hits", "[safety]") {
  const Sandbox box;
  box.write("a.md", "marzipan\n");
  box.write("sub/b.md", "marzipan\n");
  REQUIRE(box.found("marzipan").size() == 2);
  for (const char* name : {"a.md", "sub"}) {
    box.rename(name, box.outside() / name);
    box.link(name, box.outside() / name);
  }
  CHECK(box.found("marzipan").empty());
}

TEST_CASE("links to themselves, to their folder and to nothing end the walk and are listed", "[safety]") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  box.link("self.md", "self.md");
  box.link("loop", ".");
  box.link("gone.md", "nowhere.md");
  CHECK(box.indexed() == Strings{"a.md"});
  check_listed(box, "self.md");
  check_listed(box, "gone.md");
  CHECK(contains(box.files({"--status", "excluded"})["files"].dump(), "\"loop"));
  box.failure({"read", "self.md"});
  CHECK(box.error_code({"read", "gone.md"}) == "not_found");
}

TEST_CASE("a link that stays inside the root can be read", "[safety]") {
  const Sandbox box;
  box.write("docs/a.md", "walnut\n");
  box.link("alias.md", "docs/a.md");
  CHECK(box.read("alias.md")["text"] == "walnut");
}

TEST_CASE("a pipe is never opened", "[safety]") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  for (const char* name : {"pipe.md", ".gitignore", ".silicaignore"}) {
    REQUIRE(mkfifo((box.root() / name).c_str(), 0600) == 0);
  }
  const OpenWatch pipe(box.root() / "pipe.md");
  CHECK(box.indexed() == Strings{"a.md"});
  check_listed(box, "pipe.md");
  for (const char* tool : {"read", "code-pack", "import"}) CHECK(box.error_code({tool, "pipe.md"}) == "bad_argument");
  CHECK(box.error_code({"write-note", "pipe.md", "--body", "a"}) == "bad_argument");
  CHECK_FALSE(pipe.opened());
}

TEST_CASE("an unreadable file and folder are listed and the rest works", "[safety]") {
  const Sandbox box;
  const RunOptions user{.unprivileged = true};
  for (const char* path : {"open.md", "locked.md", "shut/a.md"}) box.write(path, "walnut\n");
  for (const char* path : {"locked.md", "shut"}) fs::permissions(box.root() / path, fs::perms::none);

  Json reply = box.ok({"index"}, user);
  CHECK(reply["docs"] == 1);
  CHECK(is_text(reply["failed"]["locked.md"]));
  check_listed(box, "locked.md", "failed", user);
  const std::string listed = box.ok({"files", "--status", "failed"}, user)["files"].dump() +
                             box.ok({"files", "--status", "excluded"}, user)["files"].dump();
  CHECK(contains(listed, "\"shut/\""));
  for (const char* tool : {"read", "code-pack", "import"})
    CHECK(box.error_code({tool, "locked.md"}, user) == "bad_argument");
  CHECK(box.error_code({"read", "shut/a.md"}, user) == "bad_argument");
  Json search = box.ok({"search", "walnut"}, user);
  CHECK(hit_paths(search) == Strings{"open.md"});
  CHECK(search["scope"]["failed"] >= 1);
  CHECK(search["index"]["state"] == "ready");

  for (const char* path : {"locked.md", "shut"}) fs::permissions(box.root() / path, fs::perms::owner_all);
  CHECK(box.found("walnut", user) == Strings{"locked.md", "open.md", "shut/a.md"});
}

TEST_CASE("ignore rules that cannot be read give nothing away", "[safety]") {
  const std::string name = GENERATE(".gitignore", ".silicaignore");
  const Sandbox box;
  const RunOptions user{.unprivileged = true};
  for (const char* path : {"open.md", "team/salaries.md"}) box.write(path, "walnut\n");
  box.write("team/" + name, "salaries.md\n");
  fs::permissions(box.root() / "team" / name, fs::perms::none);
  CHECK(box.found("walnut", user) == Strings{"open.md"});
  CHECK(mentions(box.ok({"index"}, user)["failed"]["team/"], "ignore rules"));

  box.rename("team/" + name, name);
  CHECK(mentions(box.failure({"search", "walnut"}, user)["error"]["hint"], name));
  box.remove(name);
  box.link(name, "open.md");
  CHECK(mentions(box.row(name)["reason"], "rules do not apply"));
}

TEST_CASE("nor do unreadable rules above the root", "[safety]") {
  const std::string name = GENERATE(".gitignore", ".git/info/exclude");
  const Sandbox box;
  box.git({"init", "--quiet"});
  box.write("docs/salaries.md", "walnut\n");
  box.write(name, "salaries.md\n");
  fs::permissions(box.root() / name, fs::perms::none);
  CHECK(mentions(box.failure({"search", "walnut"}, {.folder = "docs", .unprivileged = true})["error"]["hint"], name));
}

TEST_CASE("odd names come back unchanged and can be read", "[safety]") {
  const Sandbox box;
  Strings names{" lead.md", "a#b%20.md", "~/tilde.md", "two..dots.md", "日本語.md", "e\u0301.md", "UPPER.MD"};
  if (!is_under_wine())
    names = names + Strings{"back\\slash.md", "quote\".md", "new\nline.md", "tab\t.md", "trail /x.md"};
  for (const std::string& name : names) box.write(name, "walnut\n");
  Json reply = box.search("walnut", {"-k", "50"});
  CHECK(hit_paths(reply) == distinct(names));
  for (const Json& hit : reply["hits"]) check_citation(box, hit);
}

TEST_CASE("a name that is not UTF-8 is listed and the rest works", "[safety]") {
  const Sandbox box;
  box.write("caf\xE9.md", "walnut\n");
  box.write("good.md", "walnut\n");
  Json reply = box.search("walnut");
  row_with(reply["hits"], "path", "good.md");
  for (const Json& hit : reply["hits"]) check_citation(box, hit);
  Json rows = box.files()["files"];
  REQUIRE(rows.size() == 2);
  CHECK(mentions(rows[0]["path"], "caf"));
  CHECK(is_text(rows[0]["reason"]));
  box.failure({"read", "missing\xFF.md"});
}

TEST_CASE("an overlong name is an error", "[safety]") {
  const Sandbox box;
  for (const std::string& path : {repeat("n", 300) + ".md", repeat("deep/", 2000) + "a.md"}) {
    for (const Strings& command :
         {Strings{"read"}, {"code-pack"}, {"import"}, {"write-note", "--body", "a"}, {"files", "--folder"}})
      CHECK(box.error_code(command + Strings{path}) == "bad_argument");
  }
}

TEST_CASE("a deep tree is walked with few file descriptors", "[safety]") {
  const Sandbox box;
  const std::string path = repeat("d/", 300) + "a.md";
  box.write(path, "walnut\n");
  CHECK(box.found("walnut", {.limits = {{RLIMIT_NOFILE, 256}}}) == Strings{path});
}

TEST_CASE("copies and variants of secrets are secrets, and source named after one is not", "[secrets]") {
  const Sandbox box;
  for (const char* name :
       {"credentials.json.bak", "secrets.prod.yaml", "main.tfstate.backup", "prod.env.local", "kubeconfig",
        "credentials (1).json", "credentials.json.1", "id_rsa copy", "#.env#", "_netrc", "id_rsa_parser.py"}) {
    box.write(name, "walnut\n");
  }
  box.write("age.txt", "# created: today\n# public key: walnut\nAGE-SECRET-KEY-1\n");
  box.write("exported.txt", "Bag Attributes walnut\n-----BEGIN PRIVATE KEY-----\n");
  CHECK(box.found("walnut") == Strings{"id_rsa_parser.py"});
}

}  // namespace
}  // namespace silica::test
