#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/mcp_session.hpp"

namespace silica::test {
namespace {

void plant_project(const Sandbox& box) {
  box.write("geo/base.py", "class Solid:\n    def volume(self): pass\n    def _hidden(self): pass\n");
  box.write(
      "geo/crate.py",
      "import os, yaml\nfrom .base import Solid\n\nclass Crate(Solid):\n    \"\"\"Holds pears.\"\"\"\n"
      "    @cached\n    def volume(self):\n        return 1\n\ndef pack(count,\n         size):\n    return Crate()\n");
  box.write(
      "shop.py",
      "from geo.crate import Crate, pack\nclass Basket(Crate): pass\ndef sell(c):\n    pack(1, 2)\n    c.volume()\n");
  box.write("other.py", "from struct import pack\ndef send(jar):\n    pack('b')\n    jar.volume()\n");
}

Json pack_of(const Sandbox& box, const std::string& target, const Strings& flags = {}) {
  return box.ok(Strings{"code-pack", target} + flags);
}

TEST_CASE("a symbol's pack has its source and all that surrounds it", "[pack][quick]") {
  const Sandbox box;
  plant_project(box);
  Json pack = pack_of(box, "geo/crate.py#pack");
  CHECK(pack["text"] ==
        "## target geo/crate.py mode: symbol\ndef pack(count,\n         size):\n    return Crate()\n\n"
        "-- rest of file, outline --\nclass Crate(Solid)  # Holds pears.\n  def volume(self)\n\n"
        "## hierarchy\nCrate extends Solid\nCrate <- shop.py#Basket\n\n"
        "## callers (static, import-scoped)\nshop.py:4 in sell\n\n"
        "## neighborhood\ngeo/base.py\nclass Solid\n  def volume(self)\n\n"
        "## external\nyaml\n\n## importers (fan-in 1)\nshop.py\n");
  CHECK(pack["sections"]["hierarchy"] == Strings{"Crate", "shop.py#Basket"});
  CHECK(pack["selector"] == "pack");
  CHECK(pack["dropped"].empty());
  CHECK(pack_of(box, "geo/crate.py#pack", {"--sections", "external,unknown"})["sections"].size() == 2);
}

TEST_CASE("callers by name alone are marked, and those that know the type come first", "[pack]") {
  const Sandbox box;
  plant_project(box);
  Json pack = pack_of(box, "geo/crate.py#volume");
  CHECK(contains(pack["text"].get<std::string>(), "mode: symbol\n    @cached\n    def volume(self):\n"));
  CHECK(contains(pack["text"].get<std::string>(), "shop.py:5 in sell (name match)\nother.py:4 in send (name match)\n"));
  CHECK(pack["callers_proven"] == 0);
}

TEST_CASE("a target can be a line, a traceback's place or a name alone", "[pack]") {
  const Sandbox box;
  plant_project(box);
  for (const std::string& target :
       Strings{"geo/crate.py#L8", "geo/crate.py:8", (box.root() / "geo/crate.py:8:3").string(), "Crate.volume"}) {
    CHECK(pack_of(box, target)["selector"] == "Crate.volume");
  }
  const std::string hint = box.failure({"code-pack", "volume"})["error"]["hint"];
  CHECK(contains(hint, "geo/base.py#Solid.volume (line "));
  CHECK(contains(hint, ", geo/crate.py#Crate.volume (line "));
  Json unknown = pack_of(box, "geo/crate.py#nothing");
  CHECK(unknown["target_mode"] == "verbatim");
  CHECK(unknown["dropped"] == Strings{"note: no symbol is named nothing"});

  box.write("a.cpp", "int f(int a) { return 1; }\nint f(char b) { return 2; }\n");
  CHECK(contains(pack_of(box, "a.cpp#L2")["text"].get<std::string>(), "symbol\nint f(char b)"));
}

TEST_CASE("a pack serves nothing outside the root, and no secret", "[pack]") {
  const Sandbox box;
  box.write(box.outside() / "a.py", "def f(): pass\n");
  box.link("link.py", box.outside() / "a.py");
  box.write(".env", "KEY=1\n");
  box.write("src/a.py", "");
  for (const char* target : {"", "../outside/a.py", "link.py#f", ".env", "src", "src/missing.py", "Nothing.here"}) {
    CHECK(box.error_code({"code-pack", target}) == "bad_argument");
  }
}

TEST_CASE("no pack exceeds its budget, and one long section starves no other", "[pack]") {
  const Sandbox box;
  box.write("a.py", "import yaml\ndef big():\n" + repeat("    é = 1\n", 300) + numbered("def small%(): pass\n", 200));
  box.write("notes.cfg", repeat("key = value\n", 500));
  box.write("b.py", "from a import small1\n" + numbered("def user%(): small1()\n", 500));
  for (const char* target : {"a.py", "a.py#big", "a.py#small1", "notes.cfg"}) {
    for (const std::size_t budget : {1, 50, 200, 1000, 3000}) {
      Json pack = pack_of(box, target, {"--budget", std::to_string(budget)});
      CHECK(characters(pack["text"].get<std::string>()) <= budget);
      CHECK(pack["truncated"] == true);
    }
  }
  Json pack = pack_of(box, "a.py#small1", {"--budget", "1000"});
  CHECK(pack["sections"]["importers"] == Strings{"b.py"});
  CHECK(pack["sections"]["external"] == Strings{"yaml"});
  CHECK(pack["sections"]["callers"].size() > 10);
  const Json whole = pack_of(box, "a.py", {"--budget", "1000"})["verbatim_at"];
  CHECK(pack_of(box, "a.py", {"--budget", whole.dump()})["target_mode"] == "verbatim");
  CHECK(pack_of(box, "a.py", {"--budget", std::to_string(whole.get<int>() - 1)})["target_mode"] == "outline");
}

TEST_CASE("a pack is current, and the same for the same tree whatever its history", "[pack]") {
  const Sandbox box;
  plant_project(box);
  box.adopt();
  McpSession session(box);
  session.initialize();
  session.search_when_ready("crate");
  box.write("late.py", "import geo.crate\ngeo.crate.pack(1, 2)\n");
  Json pack = session.call("silica_code_pack", {{"target", "pack"}});
  CHECK(pack["sections"]["callers"] == Strings{"late.py:2", "shop.py:4"});
  box.ok({"index", "--rebuild"});
  CHECK(pack_of(box, "pack") == pack);
}

TEST_CASE("a pack cites no old line after a write that the kernel does not report", "[pack]") {
  const Sandbox box;
  box.write("crate.py", "def pack():\n    pass\n");
  const fs::path outside = box.outside() / "shop.py";
  box.write(outside, "import crate\ncrate.pack()\n");
  fs::create_hard_link(outside, box.root() / "shop.py");
  box.adopt();
  McpSession session(box);
  session.initialize();
  session.search_when_ready("crate");
  const auto callers = [&] { return session.call("silica_code_pack", {{"target", "pack"}})["sections"]["callers"]; };
  CHECK(callers() == Strings{"shop.py:2"});
  box.write(outside, "import crate\n\n\ncrate.pack()\n");
  CHECK(callers() == Strings{"shop.py:4"});

  // A second definition makes the name ambiguous, but only while it is there.
  box.write(box.root() / "shop.py", "def pack():\n    pass\n");
  CHECK(session.call("silica_code_pack", {{"target", "pack"}}).contains("error"));
  box.write(outside, "import crate\ncrate.pack()\n");
  CHECK(callers() == Strings{"shop.py:2"});
}

TEST_CASE("a file that is not indexed is parsed alone, and HEAD is read without git", "[pack]") {
  const Sandbox box;
  box.write("a.py", "def f(): pass\n");
  box.write(".gitignore", "a.py\n");
  box.git({"init", "--quiet", "--template="});
  box.git({"-c", "user.name=a", "-c", "user.email=a@example.test", "commit", "--quiet", "--allow-empty", "-m", "a"});
  if (GENERATE(false, true)) box.git({"pack-refs", "--all"});
  Json pack = pack_of(box, "a.py#f");
  CHECK(pack["target_mode"] == "symbol");
  CHECK(contains(pack["dropped"].dump(), "not indexed"));
  CHECK(pack["head_ref"] == split(box.git({"rev-parse", "HEAD"}))[0]);
}

}  // namespace
}  // namespace silica::test
