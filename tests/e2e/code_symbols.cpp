// Source files by symbol, and by window where there is no grammar.

#include "support/catch.hpp"
#include "support/checks.hpp"

namespace silica::test {
namespace {

constexpr const char* pen_py = R"("""Animals on the homestead."""
import os

MAX_GOATS = 12


# Fences keep the foxes out.
class Pen:
    """An enclosure."""

    @staticmethod
    def feed(animal):
        return animal.eat("clover")

    gate = "latched"

    async def clean(self):
        return "shovel"


def make_pen():
    return Pen("timber")


print("sunrise")
)";

constexpr const char* ring_c = R"(#include <stddef.h>

struct ring {
  size_t capacity;
};

enum colour { crimson, teal };

typedef unsigned long ticket;

static int *ring_push(struct ring *r);

/* Appends at the tail. */
static int *ring_push(struct ring *r) {
  return overflow(r);
}
)";

constexpr const char* pen_cpp = R"(namespace farm {

class Pen {
 public:
  void feed(int amount);
  int size() const {
    return headcount;
  }
};

void Pen::feed(int amount) {
  scatter(clover, amount);
}

template <class T>
T heaviest(T a, T b) {
  return weighbridge(a, b);
}

}  // namespace farm
)";

// The best hit for a word as `section first-last`, once it is known to read back.
std::string unit_of(const Sandbox& box, const std::string& word) {
  Json hit = box.top_hit(word);
  check_citation(box, hit);
  CHECK(hit["span"][0] <= hit["line"]);
  CHECK(hit["span"][1] >= hit["line"]);
  return hit["section"].get<std::string>() + " " + hit["span"][0].dump() + "-" + hit["span"][1].dump();
}

TEST_CASE("a Python hit names the innermost symbol and its span", "[code]") {
  const Sandbox box;
  box.write("pen.py", pen_py);
  CHECK(unit_of(box, "clover") == "Pen.feed 11-13");
  CHECK(unit_of(box, "shovel") == "Pen.clean 17-18");
  CHECK(unit_of(box, "timber") == "make_pen 21-22");
  CHECK(unit_of(box, "goats") == "MAX_GOATS 4-4");
}

TEST_CASE("a class keeps only its lines outside methods, and other code has no title", "[code]") {
  const Sandbox box;
  box.write("pen.py", pen_py);
  Json head = box.top_hit("enclosure");
  CHECK(head["section"] == "Pen");
  CHECK(head["span"][1] < 11);
  Json middle = box.top_hit("latched");
  CHECK(middle["section"] == "Pen");
  CHECK(middle["span"][0] > 13);
  CHECK(middle["span"][1] < 17);
  for (const char* word : {"homestead", "sunrise"}) {
    Json hit = box.top_hit(word);
    CHECK(hit["section"].get<std::string>().empty());
    check_citation(box, hit);
  }
}

TEST_CASE("a comment joins the symbol below it", "[code]") {
  const Sandbox box;
  box.write("pen.py", pen_py);
  box.write("late.py", "import os\n\n# Counts the sheep.\ndef tally():\n    return 1\n");
  CHECK(box.top_hit("foxes")["section"] == "Pen");
  CHECK(unit_of(box, "sheep") == "tally 3-5");
}

TEST_CASE("read takes a symbol and outlines a source file", "[code]") {
  const Sandbox box;
  box.write("pen.py", pen_py);
  Json reply = box.read("pen.py", {"--section", "Pen.feed"});
  CHECK(reply["text"] == "    @staticmethod\n    def feed(animal):\n        return animal.eat(\"clover\")");
  CHECK(column(reply["outline"], "title") == Strings{"MAX_GOATS", "Pen", "Pen.feed", "Pen.clean", "make_pen"});
  CHECK(outline_of(reply, true).at(2) == "2 Pen.feed @11-13");
  CHECK(outline_of(reply, true).at(4) == "1 make_pen @21-22");
  CHECK(box.read("pen.py", {"--section", "Pen"})["end"] == 18);
}

TEST_CASE("nested classes and conditional definitions are symbols", "[code]") {
  const Sandbox box;
  box.write("a.py",
            "class Barn:\n    class Loft:\n        def stack(self):\n            return 'straw'\n\n"
            "if True:\n    def fallback():\n        return 'barley'\n");
  CHECK(unit_of(box, "straw").ends_with("Loft.stack 3-4"));
  CHECK(unit_of(box, "barley") == "fallback 7-8");
}

TEST_CASE("symbols that differ only in case, or not at all, each read back", "[code]") {
  const Sandbox box;
  box.write("a.py",
            "class Gate:\n    hinge = 1\n\ndef gate():\n    return 'straw'\n\n"
            "def other():\n    pass\n\ndef gate():\n    return 'barley'\n");
  CHECK(unit_of(box, "straw") == "gate 4-5");
  CHECK(unit_of(box, "barley") == "gate 10-11");
  CHECK(box.read("a.py", {"--section", "Gate"})["text"] == "class Gate:\n    hinge = 1");
}

TEST_CASE("a symbol's definition outranks its uses", "[code]") {
  const Sandbox box;
  box.write("a.py", "def morning():\n    milk_cows()\n\ndef evening():\n    milk_cows()\n");
  box.write("b.py", "def milk_cows():\n    bucket = fetch()\n    return bucket\n");
  for (const char* query : {"milk_cows", "milk cows", "milkCows"}) CHECK(box.top_hit(query)["section"] == "milk_cows");
}

TEST_CASE("C functions and types are symbols", "[code]") {
  const Sandbox box;
  box.write("ring.c", ring_c);
  CHECK(unit_of(box, "capacity") == "ring 3-5");
  CHECK(unit_of(box, "crimson") == "colour 7-7");
  CHECK(unit_of(box, "ticket") == "ticket 9-9");
  for (const char* word : {"overflow", "tail"}) {
    const std::string unit = unit_of(box, word);
    CHECK(unit.starts_with("ring_push "));
    CHECK(unit.ends_with("-16"));
  }
}

TEST_CASE("C++ members have dotted names and namespaces add none", "[code][quick]") {
  const Sandbox box;
  box.write(GENERATE("pen.cpp", "pen.h", "pen.hpp", "pen.CC"), pen_cpp);
  CHECK(unit_of(box, "headcount") == "Pen.size 6-8");
  CHECK(unit_of(box, "clover") == "Pen.feed 11-13");
  CHECK(unit_of(box, "weighbridge") == "heaviest 15-18");
}

TEST_CASE("a definition is read in preference to its prototype", "[code]") {
  const Sandbox box;
  box.write("pen.cpp", pen_cpp);
  CHECK(mentions(box.read("pen.cpp", {"--section", "Pen.feed"})["text"], "clover"));
}

TEST_CASE("every overload is a unit of its own", "[code]") {
  const Sandbox box;
  box.write("a.cpp",
            "int area(int side) { return square; }\nint area(int a, int b) { return oblong; }\n"
            "int other() { return 0; }\nint area(float r) { return circle; }\n");
  CHECK(unit_of(box, "square") == "area 1-1");
  CHECK(unit_of(box, "oblong") == "area 2-2");
  CHECK(unit_of(box, "circle") == "area 4-4");
}

TEST_CASE("a long symbol is cut into windows under one title", "[code]") {
  const Sandbox box;
  const std::string filler = repeat("    x = 1\n", 98);
  box.write("a.py", "def long_one():\n    straw = 1\n" + filler + "    barley = 1\n" + filler + "    clover = 1\n");
  CHECK(unit_of(box, "straw") == "long_one 1-80");
  CHECK(unit_of(box, "barley") == "long_one 81-160");
  CHECK(unit_of(box, "clover") == "long_one 161-200");
}

TEST_CASE("a file with syntax errors is still searched in full", "[code]") {
  const Sandbox box;
  box.write("a.py", "def sound():\n    return 'straw'\n\ndef broken(:\n    ))) barley\n");
  box.write("b.cpp", "class { template <<< clover\n");
  CHECK(unit_of(box, "straw") == "sound 1-2");
  check_citation(box, box.top_hit("barley"));
  check_citation(box, box.top_hit("clover"));
}

TEST_CASE("a missing last line end changes no symbol", "[code][quick]") {
  const auto [name, source] = GENERATE(table<std::string, std::string>({
      {"a.swift", "#if DEBUG\nfunc feed() {}\n#endif"},
      {"a.c", "int feed(void) { return 1; }\n#define GOATS 12"},
      {"a.kt", "class Pen { fun feed() = 1 }\nval goats = 12"},
      {"a.go", "package pen\ntype Goat struct{}\nconst Goats = 12"},
      {"a.py", "def feed():\n    return 1  # clover"},
      {"a.rs", "fn feed() {}\n/// clover"},
  }));
  CAPTURE(name);
  const Sandbox box;
  box.write("ended/" + name, source + "\n");
  box.write("open/" + name, source);
  const Json outline = box.read("ended/" + name)["outline"];
  CHECK(!outline.empty());
  CHECK(box.read("open/" + name)["outline"] == outline);
}

TEST_CASE("configuration files are indexed as windows without headings", "[code]") {
  const Sandbox box;
  const char* path = GENERATE("a.ini", "a.cfg", "a.toml", "a.yaml");
  box.write(path, "# not a heading\n" + repeat("# filler\n", 148) + "# barley\n" + repeat("# filler\n", 50));
  CHECK(unit_of(box, "barley") == " 81-160");
  CHECK(box.read(path)["outline"] == Json::array());
}

TEST_CASE("source in any common language is searched", "[code]") {
  const Sandbox box;
  const Strings paths = split("a.go a.java a.js a.json a.kt a.php a.rb a.rs a.scala a.sh a.sql a.swift a.ts", ' ');
  for (const std::string& path : paths) box.write(path, "\"barley\"\n");
  CHECK(box.found("barley") == paths);
}

TEST_CASE("a long outline keeps its top level", "[code]") {
  const Sandbox box;
  box.write("a.py", "class Big:\n" + numbered("    def m%(self):\n        pass\n", 200) + "def last():\n    pass\n");
  CHECK(column(box.read("a.py", {"--end", "1"})["outline"], "title") == Strings{"Big", "last"});
  CHECK(box.read("a.py", {"--section", "Big.m200"})["start"] == 400);
}

}  // namespace
}  // namespace silica::test
