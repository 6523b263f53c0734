// Source that a grammar cannot fully read: what is kept, and what `files` admits.

#include "support/catch.hpp"
#include "support/checks.hpp"

namespace silica::test {
namespace {

struct Gap {
  std::string path;
  std::string source;
  std::string outline;  ///< `title first-last`, separated by commas.
};

std::string spans_of(const Sandbox& box, const std::string& path) {
  std::string text;
  const Json reply = box.read(path);
  for (const Json& row : reply.at("outline")) {
    text += (text.empty() ? "" : ",") + row.at("title").get<std::string>() + " " + row.at("line").dump() + "-" +
            row.at("end_line").dump();
  }
  return text;
}

std::string reason_of(const Sandbox& box, const std::string& path) {
  const Json row = box.row(path);
  return row.contains("reason") && row["reason"].is_string() ? row["reason"].get<std::string>() : "";
}

void check_whole(const std::vector<Gap>& gaps) {
  const Sandbox box;
  for (const Gap& gap : gaps) box.write(gap.path, gap.source);
  box.index();
  for (const Gap& gap : gaps) {
    INFO(gap.path);
    CHECK(spans_of(box, gap.path) == gap.outline);
    CHECK(reason_of(box, gap.path).empty());
  }
}

TEST_CASE("a construct that the grammar lacks costs no symbol", "[languages]") {
  check_whole({
      {"Named.kt",
       "class Hive {\n    fun wait(suspend: () -> Unit) = run(\n        suspend = { rest() },\n    )\n\n"
       "    fun suspend(bee: Bee) {\n    }\n\n    fun swarm() {\n    }\n}\n",
       "Hive 1-11,Hive.wait 2-4,Hive.suspend 6-7,Hive.swarm 9-10"},
      {"Marked.kt", "/** Doc. */\n@Suppress(\"a\")\nenum class Caste { QUEEN }\n\n@Keep(1)\ndata object Comb\n",
       "Caste 1-3,Comb 5-6"},
      {"hive.py",
       "class Hive:\n    def feed(self):\n        a = 1\n        b = lazy! (a if [\n\n    def swarm(self):\n        "
       "pass\n",
       "Hive 1-7,Hive.feed 2-4,Hive.swarm 6-7"},
      {"hive.rb", "class Hive\n  def feed\n    a = ?? class if <| b\n  end\n\n  def swarm\n  end\nend\n",
       "Hive 1-8,Hive.feed 2-4,Hive.swarm 6-7"},
      {"Hive.scala",
       "object Hive {\n  novel(a: ?B) def feed(n: Int): Int = {\n    n\n  }\n\n  def swarm(): Unit = {\n  }\n}\n",
       "Hive 1-8,Hive.feed 2-4,Hive.swarm 6-7"},
      {"Hive.java", "class Hive {\n  void feed() {\n    if (a) {\n  }\n\n  void swarm() {\n  }\n}\n\nclass Comb {\n}\n",
       "Hive 1-8,Hive.feed 2-4,Hive.swarm 6-7,Comb 10-11"},
      {"hive.c",
       "#define FEED(a) do { \\\n  eat(a); /* slowly */ \\\n  rest(); \\\n} while (0)\n\nint swarm(int n) {\n  return "
       "n;\n}\n",
       "FEED 1-4,swarm 6-8"},
  });
}

TEST_CASE("a file is read with the grammar of its dialect", "[languages]") {
  check_whole({
      {"flow.js", "// @flow\ntype Id = string;\nclass Hive<T> {\n  feed(bee: ?T): void {\n  }\n}\n",
       "Id 1-2,Hive 3-6,Hive.feed 4-5"},
      {"typed.js", "interface Bee {\n  age: number;\n}\nfunction feed(bee: Bee): void {\n}\n", "Bee 1-3,feed 4-5"},
      {"view.ts", "/** @jsx h */\n\nconst Cell = () => <b>it's {1}</b>;\nfunction comb() {\n}\n", "Cell 3-3,comb 4-5"},
      {"Cell.vue", "<script lang=\"tsx\">\nconst Cell = () => <b>it's</b>;\nfunction comb() {\n}\n</script>\n",
       "Cell 2-2,comb 3-4"},
      {"plain.h",
       "struct class {\n  int private;\n};\nstatic int delete(struct class *this, int new) {\n  return new;\n}\n",
       "class 1-3,delete 4-6"},
      {"plus.c", "namespace farm {\nclass Hive {\n public:\n  void feed() {}\n};\n}\n", "Hive 2-5,Hive.feed 4-4"},
  });
}

TEST_CASE("imports and calls outlive a repair", "[languages]") {
  const Sandbox box;
  box.write("farm/Feed.kt", "package farm\n\nfun feed() {\n}\n");
  box.write("app/Hive.kt",
            "package app\n\nimport farm.feed\n\nclass Hive {\n    fun suspend(bee: Bee) {\n        feed()\n    }\n}\n");
  const Json pack = box.ok({"code-pack", "farm/Feed.kt#feed"});
  CHECK(mentions(pack["text"], "app/Hive.kt:7 in Hive.suspend"));
  CHECK(pack["callers_proven"] == 1);
}

TEST_CASE("files says where symbols may be missing, but not for an error that hides none", "[languages]") {
  const Sandbox box;
  box.write("lost.py", "def feed():\n    pass\n\ndef 9?(:\n    pass\n\ndef swarm():\n    pass\n");
  box.write("noisy.c", "int feed(void) {\n  EACH(int, bee in hive) eat(bee)\n  return 0;\n}\n");
  box.index();
  CHECK(reason_of(box, "lost.py") == "symbols may be missing near line 4");
  CHECK(spans_of(box, "lost.py") == "feed 1-2,swarm 7-8");
  CHECK(reason_of(box, "noisy.c").empty());
}

}  // namespace
}  // namespace silica::test
