// `code-pack --trace`, `code-pack --diff` and `files --map`.

#include "support/catch.hpp"
#include "support/mcp_session.hpp"

namespace silica::test {
namespace {

Strings named(const Json& rows) {
  Strings found;
  for (const Json& row : rows) found.push_back(row["section"].get<std::string>() + "@" + row["line"].dump());
  return found;
}

Result pack_of(const Sandbox& box, const std::string& flag, const std::string& text) {
  box.write(box.outside() / "given.txt", text);
  return box.run({"code-pack", flag, (box.outside() / "given.txt").string()});
}

TEST_CASE("the traces of each runtime give the frames in the root, innermost first", "[quick]") {
  const auto [path, source, trace] = GENERATE(table<std::string, std::string, std::string>({
      {"barn/feed.py", "def outer():\n    inner()\ndef inner():\n    fail()\n",
       "Traceback (most recent call last):\r\n  File \"/usr/lib/python3.11/other/feed.py\", line 2, in outer\r\n"
       "  File \"C:\\app\\barn\\feed.py\", line 2, in outer\r\n    inner()\r\n  File \"C:\\app\\barn\\feed.py\", line "
       "4, in inner\r\n"},
      {"src/farm/Feed.java", "package farm; class Feed { void outer() {\n inner(); }\n void inner() {\n fail(); } }\n",
       "java.lang.Error\n\tat java.base/other.Feed.inner(Feed.java:3)\n\tat "
       "farm.Feed.lambda$inner$0(Feed.java:4)\n\tat farm.Feed.outer(Feed.java:2)\n"},
      {"lib/feed.js", "function outer() {\n inner(); }\nfunction inner() {\n fail(); }\n",
       "Error: x\n    at Object.inner (file:///app/lib/feed.js:4:2)\n    at run "
       "(/app/node_modules/x/lib/feed.js:1:1)\n    at /app/lib/feed.js:2:2\n"},
      {"barn/feed.go", "package barn; func outer() {\n inner() }\nfunc inner() {\n fail() }\n",
       "panic: x\n\ngoroutine 1 [running]:\nfarm/barn.inner.func1(0x1)\n\t/src/barn/feed.go:4 "
       "+0x1d\nfarm/barn.outer(...)\n\t/src/barn/feed.go:2\n"},
      {"src/feed.rs", "fn outer() {\n inner(); }\nfn inner() {\n fail(); }\n",
       "   3: farm::feed::inner::{{closure}}\n             at ./src/feed.rs:4:2\n   4: farm::feed::outer\n             "
       "at ./src/feed.rs:2:2\n"},
      {"Barn/Feed.cs", "class Feed { void outer() {\n inner(); }\n void inner() {\n fail(); } }\n",
       "   at Farm.Feed.inner(Int32 n) in D:\\my app\\Barn\\Feed.cs:line 4\n   at Farm.Feed.outer() in D:\\my "
       "app\\Barn\\Feed.cs:line 2\n"},
      {"Barn/Feed.cs", "class Feed { void outer() {\n inner(); }\n void inner() {\n fail(); } }\n",
       "   at Farm.Feed.inner() in d:\\barn\\feed.cs:line 4\n   at Farm.Feed.outer() in d:\\barn\\feed.cs:line 2\n"},
      {"lib/feed.rb", "def outer\n inner; end\ndef inner\n fail; end\n",
       "/app/lib/feed.rb:4:in 'block in Object#inner': x\n\tfrom /app/lib/feed.rb:2:in `outer'\n"},
      {"src/feed.c", "void outer() {\n inner(); }\nvoid inner() {\n fail(); }\n",
       "#0  inner (n=1) at feed.c:4\n    #1 0x4f5a in outer(int) /build/src/feed.c:2:2\n"},
      {"src/feed.ts", "function outer() {\n inner(); }\nfunction inner() {\n fail(); }\n",
       "src/feed.ts(4,2): error TS2304\n\x1b[1msrc/feed.ts:2:2\x1b[0m: error\n"},
  }));
  const Sandbox box;
  box.write(path, source);
  Strings frames = named(pack_of(box, "--trace", trace).json()["frames"]);
  for (std::string& frame : frames) frame.erase(0, frame.find('.') + 1);
  CAPTURE(path);
  CHECK(frames == Strings{"inner@4", "outer@2"});
}

TEST_CASE("a frame whose line has drifted is placed by its function, and other text is refused") {
  const Sandbox box;
  box.adopt();
  box.write("feed.py", "def first():\n    pass\n\ndef inner():\n    warm()\n    fail()\n");
  const std::string trace = "  File \"/old/feed.py\", line 2, in inner\n    fail()\n";
  CHECK(named(pack_of(box, "--trace", trace).json()["frames"]) == Strings{"inner@6"});
  std::string utf16 = "\xFF\xFE";
  for (const char letter : trace) utf16 += {letter, '\0'};
  CHECK(named(pack_of(box, "--trace", utf16).json()["frames"]) == Strings{"inner@6"});
  CHECK(McpSession(box, {}, {"--format", "text"}).text("silica_code_pack", {{"trace", trace}}) ==
        "feed.py:6 inner (the trace says line 2)\n4:def inner():\n5:    warm()\n6:    fail()\n");
  for (const char* text : {"", "It broke."})
    CHECK(mentions(pack_of(box, "--trace", text).json()["error"]["hint"], "no stack trace"));
  CHECK(mentions(pack_of(box, "--trace", "at run (/app/other.js:1:1)").json()["error"]["hint"], "does not fit"));
  CHECK(box.run({"code-pack"}).code == 2);
  CHECK(McpSession(box).call("silica_code_pack", {{"target", "inner"}, {"trace", trace}})["error"]["code"] ==
        "bad_argument");
}

TEST_CASE("a diff gives what it changed, the uses outside it, and the tests within two calls") {
  const Sandbox box;
  box.git({"init", "-q"});
  const std::string rest = "\ndef meal(n):\n    return ration(n)\n\ndef day():\n    return meal(1)\n";
  box.write("my farm/é.txt", "old\n");
  box.write("feed.py", "def ration(n):\n    return n\n\ndef water():\n    fill()\n    pour()\n" + rest);
  box.write("gone.py", "x = 1\n");
  box.write("tests/test_feed.py",
            "from feed import day, meal\n\ndef test_meal():\n    meal(1)\n\ndef test_day():\n    day()\n");
  box.git({"add", "."});
  box.write("my farm/é.txt", "new\n");
  box.write("feed.py", "def ration(n):\n    return n * 2\n\ndef water():\n    fill()\n" + rest);
  box.remove("gone.py");
  const std::string diff = box.git({"diff", GENERATE("-U3", "-U0", "--color", "--no-prefix")});
  const Json pack = pack_of(box, "--diff", diff).json();
  CHECK(named(pack["changed"]) == Strings{"ration@2", "water@5", "@0", "@1"});
  CHECK(column(pack["changed"], "path").back() == "my farm/é.txt");
  CHECK(named(pack["tests"]) == Strings{"test_meal@3"});
  CHECK(mentions(pack["text"], "## uses of ration\nfeed.py\n8 meal: return ration(n)\n"));

  box.git({"checkout", "-q", "feed.py"});
  CHECK(mentions(pack_of(box, "--diff", diff).json()["error"]["hint"], "must be applied"));
  CHECK(mentions(pack_of(box, "--diff", "It broke.").json()["error"]["hint"], "no unified diff"));
  box.write(box.outside() / "a.py", "x\n");
  CHECK(mentions(pack_of(box, "--diff", "--- a/../outside/a.py\n+++ b/../outside/a.py\n@@ -1 +1 @@\n-y\n+x\n")
                     .json()["error"]["hint"],
                 "the root has no"));
}

TEST_CASE("a diff names what it removed or renamed, with the lines that still have the name") {
  const Sandbox box;
  box.git({"init", "-q"});
  const std::string whole = "def keep():\n    pass\n\ndef water():\n    pass\n\ndef gone():\n    pass\n";
  box.write("feed.py", whole);
  box.write("day.py", "import feed\nfeed.gone()\nfeed.water()\n");
  box.git({"add", "."});
  box.write("feed.py", "def keep():\n    pass\n\ndef pour():\n    pass\n");
  const Json pack = pack_of(box, "--diff", box.git({"diff"})).json();
  CHECK(distinct(column(pack["changed"], "section")) == Strings{"gone", "pour", "water"});
  CHECK(mentions(pack["text"], "## uses of gone, which is removed\nday.py (unproven)\n2: feed.gone()\n"));
  CHECK(mentions(pack["text"], "## uses of water, which is removed\nday.py (unproven)\n3: feed.water()\n"));

  box.write("feed.py", whole);
  CHECK(mentions(pack_of(box, "--diff", "--- a/feed.py\n+++ b/feed.py\n@@ -6,3 +6 @@\n \n-def gone():\n-    pass\n")
                     .json()["error"]["hint"],
                 "must be applied"));
  CHECK(column(pack_of(box, "--diff", "rename from old.py\nrename to feed.py\n").json()["changed"], "path") ==
        Strings{"feed.py"});
}

TEST_CASE("a diff follows a changed field, and names the nearest tests if none is within two calls") {
  const Sandbox box;
  box.write("silo.ts",
            "export class Silo {\n  level = 2;\n  read() { return this.level; }\n}\n"
            "function near() { return new Silo().read(); }\nexport function far() { return near(); }\n");
  std::string tests = "import { far } from './silo';\n";
  for (const std::string name : {"a", "b", "c", "d", "e"}) tests += "it('" + name + "', () => {\n  far();\n});\n";
  box.write("silo.test.ts", tests);
  const Json pack =
      pack_of(box, "--diff", "--- a/silo.ts\n+++ b/silo.ts\n@@ -2 +2 @@\n-  level = 1;\n+  level = 2;\n").json();
  CHECK(named(pack["changed"]) == Strings{"Silo.level@2"});
  CHECK(pack["tests"].empty());
  CHECK(mentions(pack["text"], "these may reach it in 4 calls\nsilo.test.ts\n2 a\n5 b\n8 c\nand 2 more\n"));
}

TEST_CASE("a map names the manifests, entry points, tests and most used symbols, within its budget") {
  const Sandbox box;
  box.write("pyproject.toml", "[project]\n");
  box.write("README.md", "# Farm\n");
  box.write("src/farm/__main__.py", "from farm.core.silo import Silo\nSilo()\n");
  box.write("src/farm/core/silo.py", "class Silo: pass\nclass Unused: pass\n");
  box.write("tests/test_silo.py", "from farm.core.silo import Silo\n");
  box.write("src/farm/__init__.py", "name = 'farm'\n");
  box.write("src/farm/core/__init__.py", "name = 'core'\n");
  box.write("tests/expected.txt", "Full.\n");
  box.write("requirements/dev.txt", "pytest\n");
  const std::string map = box.files({"--map"})["map"];
  for (const char* part : {"Manifests: pyproject.toml\n", "Entry points: src/farm/__init__.py src/farm/__main__.py\n",
                           "Docs: 1 at the top\n", "Tests: 1 in tests/\n", "src/farm/core/ 2 py: Silo\n"})
    CHECK(contains(map, part));
  CHECK(box.text({"files", "--map"}) == map);
  CHECK_FALSE(mentions(box.files({"--map", "--folder", "src"})["map"], "tests/"));
  for (int i = 0; i < 300; ++i) box.write("src/part" + std::to_string(i) + "/a.py", "def f(): pass\n");
  CHECK(characters(box.files({"--map"})["map"].get<std::string>()) <= 2500);
  CHECK(characters(box.files({"--map", "--budget", "300"})["map"].get<std::string>()) <= 300);
}

}  // namespace
}  // namespace silica::test
