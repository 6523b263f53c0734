// The text form of replies, and the limits on the size of both forms.

#include "support/catch.hpp"
#include "support/mcp_session.hpp"
#include "support/pdf.hpp"
#include "support/wine.hpp"

namespace silica::test {
namespace {

void write_farm(const Sandbox& box) {
  box.adopt();
  box.write("pen.py", "def feed_goat(goat):\n    goat.eat()\n\n\ndef muck_out(stall, barrow):\n" +
                          numbered("    stall.sweep(%)\n", 40) + "    barrow.empty_manure()\n" +
                          numbered("    stall.rinse(%)\n", 40));
  box.write("day.py", "from pen import feed_goat\n\n\ndef morning(goat):\n    wake()\n    feed_goat(goat)\n");
  box.write("notes.md", "# Goats\n\nA goat likes hay.\n");
}

TEST_CASE("mcp serves text only when asked, and that is the shell's text") {
  const Sandbox box;
  write_farm(box);
  const RunOptions as_text{.variables = {{"SILICA_FORMAT", "text"}}};
  const std::string text = box.text({"read", "notes.md"});
  CHECK(box.run({"read", "notes.md"}, as_text).out == text);
  CHECK(box.ok({"read", "notes.md", "--format", "json"}, as_text)["end"] == 3);
  CHECK(box.run({"files"}, {.variables = {{"SILICA_FORMAT", "yaml"}}}).code == 2);
  CHECK(McpSession(box, as_text).call("silica_read", {{"path", "notes.md"}})["end"] == 3);

  McpSession session(box, {}, {"--format", "text"});
  CHECK(session.text("silica_read", {{"path", "notes.md"}}) == text);
  Json failed = session.request("tools/call", {{"name", "silica_read"}, {"arguments", {{"path", "x/y.md"}}}})["result"];
  CHECK(failed["isError"] == true);
  CHECK(failed["content"][0]["text"].get<std::string>().starts_with("not_found: x/y.md"));
  CHECK(contains(session.text("silica_read", {{"path", "pen.py"}, {"max_chars", 30}}), "More: start=2\n"));
  CHECK(contains(box.text({"read", "pen.py", "--max-chars", "30"}), "More: --start 2\n"));
}

TEST_CASE("a text search shows a short function whole, a long one in part, and a weak hit on one line") {
  const Sandbox box;
  write_farm(box);
  const std::string version = box.read("pen.py")["version"];
  const std::string exact = box.text({"search", "feed_goat"});
  CHECK(exact.starts_with("pen.py feed_goat 1-2, coverage 100%, version " + version +
                          "\n1:def feed_goat(goat):\n2:    goat.eat()\n"));
  CHECK(contains(exact, "\nday.py:6 morning: feed_goat(goat)\n"));
  CHECK_FALSE(contains(exact, box.root().string()));
  CHECK_FALSE(contains(exact, "Not searched"));

  const std::string part = box.text({"search", "empty manure"});
  CHECK(part.starts_with("pen.py muck_out 5-86, "));
  CHECK(contains(part, "\n5:def muck_out(stall, barrow):\n"));
  CHECK(contains(part, "\n46:    barrow.empty_manure()\n"));
  CHECK_FALSE(contains(part, "rinse(40)"));
}

TEST_CASE("a text read has an outline only where the reader needs one") {
  const Sandbox box;
  write_farm(box);
  const std::string head = "pen.py 1-2 of 86, version " + box.read("pen.py")["version"].get<std::string>();
  CHECK(box.text({"read", "pen.py", "--end", "2"}) == head + "\n1:def feed_goat(goat):\n2:    goat.eat()\n");
  CHECK(box.text({"read", "pen.py", "--max-chars", "38"}).ends_with("\n5-86 muck_out\n"));
  CHECK(box.text({"read", "pen.py", "--outline"}).ends_with("\n1-2 feed_goat\n5-86 muck_out\n"));
  CHECK(box.read("pen.py", {"--outline"})["text"].get<std::string>().empty());

  box.write("many.py", numbered("def step_%(): pass\n", 3000) + "def calibrate(): pass\n");
  const std::string wrong = box.run({"read", "many.py", "--section", "calibarte", "-t"}).err;
  CHECK(contains(wrong, "3001 calibrate\n"));
  CHECK(wrong.size() < 600);
  const Json first = box.read("many.py", {"--outline"});
  CHECK(first["next_start"] == first["outline"].size() + 1);
  CHECK(box.read("many.py", {"--outline", "--start", "3001"})["outline"][0]["title"] == "calibrate");

  box.write("book.pdf", simple_pdf({"One.\nTwo.", "Three."}));
  CHECK(contains(box.text({"read", "book.pdf", "--start", "2", "--end", "2"}), "\np. 1\n2:"));
}

TEST_CASE("a text pack is about its symbol, and fits its budget as a whole") {
  const Sandbox box;
  write_farm(box);
  const std::string pack = box.text({"code-pack", "feed_goat"});
  CHECK(contains(pack, "\n1:def feed_goat(goat):\n2:    goat.eat()\n"));
  CHECK(contains(pack, "morning"));
  CHECK_FALSE(contains(pack, "muck_out"));
  CHECK(contains(box.text({"code-pack", "pen.py", "--budget", "500"}), "5-86:def muck_out(stall, barrow)"));
  for (const size_t budget : {1, 50, 300, 1000}) {
    for (const char* target : {"muck_out", "pen.py", "pen.py#absent"})
      CHECK(characters(box.text({"code-pack", target, "--budget", std::to_string(budget)})) <= budget);
  }
}

TEST_CASE("no default reply is over 40,000 characters and no error over 8,000, in either form") {
  const Sandbox box;
  // Wine gives no final path for a file that lies very deep.
  const std::string folder = repeat("deep_folder_name/", is_under_wine() ? 10 : 14);
  for (int i = 0; i < 260; ++i)
    box.write(folder + "m" + std::to_string(i) + ".py",
              "from hub import spoke\nspoke('" + repeat("\x01\"", 90) + "')\n");
  box.write("hub.py", "def spoke(x): pass\n");
  box.write("blank.txt", repeat("\n", 20'000));
  box.write("titles.md", numbered("# Title % " + repeat("\"long\" ", 26) + "\n", 400));
  box.write("links.md", numbered("[[" + folder + "missing %]]\n", 900));
  const std::string query = numbered("word%x ", 3000);
  for (const char* format : {"json", "text"}) {
    for (const Strings& call : std::vector<Strings>{{"files"},
                                                    {"find", "spoke", "-C", "2"},
                                                    {"read", "blank.txt"},
                                                    {"read", "titles.md"},
                                                    {"read", "titles.md", "--outline"},
                                                    {"code-pack", "hub.py"},
                                                    {"code-pack", "spoke"},
                                                    {"search", query},
                                                    {"unresolved", "--limit", "200"}}) {
      CAPTURE(format, call.front());
      const Result result = box.run(call + Strings{"--format", format});
      CHECK(result.code == 0);
      CHECK(characters(result.out) <= 40'000);
    }
    for (const Strings& call : std::vector<Strings>{{"read", "titles.md", "--section", "zebra"},
                                                    {"read", "titles.md", "--section", "Title"},
                                                    {"find", "--regex", "(" + query.substr(0, 15'000)}}) {
      const Result result = box.run(call + Strings{"--format", format});
      CHECK(result.code == 1);
      CHECK(characters(result.out + result.err) <= 8000);
    }
  }
  CHECK(box.search(query)["query_truncated"] == true);
  CHECK(box.find("spoke", {"--limit", "1000"})["matches"].size() == 521);

  CHECK(box.ok({"unresolved"}).size() == 900);
  const Json page = box.ok({"unresolved", "--limit", "2"});
  CHECK(page["total"] == 900);
  CHECK(box.ok({"unresolved", "--limit", "1", "--cursor", page["next_cursor"]})["links"][0]["target"] ==
        folder + "missing 3");
  CHECK(contains(box.text({"unresolved"}), "900 in all.\nMore: --cursor "));
}

TEST_CASE("a reading tool takes the habitual names, and lists the others") {
  const Sandbox box;
  write_farm(box);
  McpSession session(box, {}, {"--extended"});
  Json read = session.call("silica_read", {{"file_path", "pen.py"}, {"offset", 2}, {"limit", 1}, {"colour", true}});
  CHECK(read["text"] == "    goat.eat()");
  CHECK(read["ignored_arguments"] == Strings{"colour"});
  CHECK(places(session.call("silica_find", {{"pattern", "GOAT"}, {"-i", true}, {"path", "notes.md"}})) ==
        Strings{"notes.md:3"});
  const Json search = session.search_when_ready({{"query", "goat"}, {"path", "day.py"}});
  CHECK(hit_paths(search) == Strings{"day.py"});
  CHECK_FALSE(search.contains("ignored_arguments"));
  CHECK(McpSession(box, {}, {"--format", "text"})
            .text("silica_files", {{"depth", 2}})
            .ends_with("Ignored arguments: depth\n"));
  CHECK(characters(session.request("tools/list")["result"].dump()) < 11'000);
}

}  // namespace
}  // namespace silica::test
