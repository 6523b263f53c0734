// Decoding, line numbers, and the headings of Markdown, text and RST.

#include "support/catch.hpp"
#include "support/checks.hpp"

namespace silica::test {
namespace {

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

TEST_CASE("a byte order mark is not served and hides no heading", "[text]") {
  const Sandbox box;
  box.write("a.md", "\uFEFF# Title\nwalnut\n");
  Json reply = box.read("a.md");
  CHECK(reply["text"] == "# Title\nwalnut");
  CHECK(outline_of(reply) == Strings{"1 Title @1"});
  CHECK(box.top_hit("walnut")["section"] == "Title");
}

TEST_CASE("only a line feed ends a line, and a carriage return before it is not served", "[text]") {
  const Sandbox box;
  box.write("a.md", "# Title\r\none\rtwo\r\nthree\fa\vb\u0085c\u2028d\n\n# Next\r\nwalnut\r\n");
  CHECK(box.read("a.md", {"--end", "2"})["text"] == "# Title\none\rtwo");
  CHECK(outline_of(box.read("a.md")) == Strings{"1 Title @1", "1 Next @5"});
  Json hit = box.top_hit("walnut", {"--width", "6"});
  CHECK(hit["line"] == 6);
  CHECK(hit["window"] == "walnut");
  CHECK(box.read("a.md", {"--start", "6"})["text"] == "walnut");
}

TEST_CASE("UTF-16 is decoded in both byte orders", "[text]") {
  const Sandbox box;
  box.write("a.txt", utf16(u"\uFEFFmenu\r\nun café \U0001F600\r\n", GENERATE(false, true)));
  CHECK(box.read("a.txt")["text"] == "menu\nun café \U0001F600");
  check_citation(box, box.top_hit("café"));
}

TEST_CASE("legacy encodings are decoded", "[text][quick]") {
  const Sandbox box;
  box.write("french.txt", repeat("Le caf\xE9 du march\xE9 est ferm\xE9 pendant l'\xE9t\xE9, h\xE9las.\n", 5));
  // "Сегодня хорошая погода" in Windows-1251.
  box.write("russian.txt",
            repeat("\xD1\xE5\xE3\xEE\xE4\xED\xFF \xF5\xEE\xF0\xEE\xF8\xE0\xFF \xEF\xEE\xE3\xEE\xE4\xE0\n", 10));
  CHECK(box.read("french.txt", {"--end", "1"})["text"] == "Le café du marché est fermé pendant l'été, hélas.");
  CHECK(box.read("russian.txt", {"--end", "1"})["text"] == "Сегодня хорошая погода");
  CHECK(box.found("marché") == Strings{"french.txt"});
  CHECK(box.found("погода") == Strings{"russian.txt"});
}

TEST_CASE("a lone Western accent, and UTF-16 without a BOM, are decoded", "[text]") {
  const Sandbox box;
  box.write("author.py", "# Written by Jos\xE9\n");
  box.write("export.txt", utf16(u"the printer is out of paper\r\n", false));
  CHECK(box.read("author.py")["text"] == "# Written by José");
  CHECK(box.read("export.txt")["text"] == "the printer is out of paper");
}

TEST_CASE("one bad byte does not spoil a UTF-8 file", "[text]") {
  const Sandbox box;
  box.write("a.md", repeat("Größe und Übermaß, naïve café.\n", 20) + "walnut \xFF end\n");
  CHECK(box.read("a.md", {"--end", "1"})["text"] == "Größe und Übermaß, naïve café.");
  check_citation(box, box.top_hit("walnut"));
}

TEST_CASE("a binary file is listed and refused whatever its name", "[text]") {
  const Sandbox box;
  const std::string bytes = repeat(std::string("walnut\0\0\0\x01\x02\xFE\x80", 13), 200);
  box.write("blob.txt", bytes);
  box.write("photo.png", bytes);
  CHECK(box.found("walnut").empty());
  for (const char* path : {"blob.txt", "photo.png"}) {
    CHECK(box.row(path)["status"] != "indexed");
    CHECK(is_text(box.row(path)["reason"]));
  }
  CHECK(box.error_code({"read", "blob.txt"}) == "bad_argument");
}

TEST_CASE("data files are readable but not searched", "[text]") {
  const Sandbox box;
  const char* path = GENERATE("table.csv", "table.tsv", "rows.jsonl");
  box.write(path, "nut,count\nwalnut,3\n");
  CHECK(box.found("walnut").empty());
  check_listed(box, path);
  CHECK(box.read(path)["text"] == "nut,count\nwalnut,3");
}

TEST_CASE("Markdown headings make the outline and name the hits", "[text]") {
  const Sandbox box;
  box.write("a.md", "almond\n\n# Top\n\nhazel\n\n## Inner ##\n\nwalnut\n\n###### Least\n\n#hashtag\n\n# C#\n\npecan\n");
  CHECK(outline_of(box.read("a.md")) == Strings{"1 Top @3", "2 Inner @7", "6 Least @11", "1 C# @15"});
  for (const auto& [word, section] :
       Variables{{"almond", ""}, {"hazel", "Top"}, {"walnut", "Inner"}, {"hashtag", "Least"}, {"pecan", "C#"}}) {
    Json hit = box.top_hit(word);
    CHECK(hit["section"] == section);
    CHECK_FALSE(hit.contains("span"));
    check_citation(box, hit);
  }
}

TEST_CASE("a hash in code is no heading", "[text]") {
  const Sandbox box;
  const std::string block =
      GENERATE("```sh\n# fetch it\nwalnut\n```\n", "~~~\n# fetch it\nwalnut\n~~~\n", "    # fetch it\n    walnut\n",
               "````\n```\n# fetch it\n```\nwalnut\n````\n", "```\n# fetch it\nwalnut, and no closing fence\n");
  INFO(block);
  box.write("a.md", "# Install\n\n" + block);
  CHECK(outline_of(box.read("a.md")) == Strings{"1 Install @1"});
  CHECK(box.top_hit("walnut")["section"] == "Install");
}

TEST_CASE("front matter makes no heading and keeps its lines", "[text]") {
  const Sandbox box;
  box.write("a.md", GENERATE("---\n# a comment\ntitle: Nuts\n---\n# Real\nwalnut\n",
                             "---\ntags: [unclosed\n\t: {\n---\n# Real\nwalnut\n"));
  CHECK(outline_of(box.read("a.md")) == Strings{"1 Real @5"});
  check_citation(box, box.top_hit("walnut"));
}

TEST_CASE("underlined Markdown headings count, and rules do not", "[text]") {
  const Sandbox box;
  box.write("a.md", "Guide\n=====\n\nintro\n\nUsage\n-----\n\nwalnut\n\n---\n\npecan\n");
  CHECK(outline_of(box.read("a.md")) == Strings{"1 Guide @1", "2 Usage @6"});
  CHECK(box.top_hit("walnut")["section"] == "Usage");
  CHECK(box.top_hit("pecan")["section"] == "Usage");
}

TEST_CASE("RST levels follow the order in which adornments appear", "[text]") {
  const Sandbox box;
  box.write("a.rst",
            "Guide\n~~~~~\n\nintro\n\nUsage\n=====\n\nwalnut::\n\n    # not a title\n    Code\n    ----\n\n"
            "Обзор\n~~~~~\n\npecan\n\n--------\n\nend\n");
  CHECK(outline_of(box.read("a.rst")) == Strings{"1 Guide @1", "2 Usage @6", "1 Обзор @15"});
  CHECK(box.top_hit("walnut")["section"] == "Usage");
  check_citation(box, box.top_hit("pecan"));
}

TEST_CASE("an overlined RST title is one heading", "[text]") {
  const Sandbox box;
  box.write("a.rst", "=======\n Guide\n=======\n\nUsage\n=====\n\nwalnut\n");
  Json outline = box.read("a.rst")["outline"];
  REQUIRE(column(outline, "title") == Strings{"Guide", "Usage"});
  CHECK(outline[1]["level"] == 2);
}

TEST_CASE("plain text is cut at its headings too", "[text]") {
  const Sandbox box;
  box.write("a.txt", "almond\n\nUsage\n-----\n\nwalnut\n");
  CHECK(box.top_hit("almond")["section"].get<std::string>().empty());
  CHECK(box.top_hit("walnut")["section"] == "Usage");
}

TEST_CASE("a hit under a repeated heading reads back as its own section", "[text]") {
  const Sandbox box;
  box.write("a.md", "# One\n## Usage\nalmond\n# Two\n## Usage\nwalnut\n");
  Json hit = box.top_hit("walnut");
  CHECK(hit["section"] == "Usage");
  CHECK(mentions(box.read("a.md", {"--section", "Usage", "--start", hit["line"].dump()})["text"], "walnut"));
  CHECK(box.read("a.md", {"--section", "Usage", "--start", "2"})["text"] == "## Usage\nalmond");
  Json reply = box.failure({"read", "a.md", "--section", "Usage"});
  CHECK(reply["error"]["code"] == "bad_argument");
  CHECK(outline_of(reply) == Strings{"1 One @1", "2 Usage @2", "1 Two @4", "2 Usage @5"});
}

TEST_CASE("a hit reads back whatever its heading holds", "[text]") {
  const Sandbox box;
  const std::string title = GENERATE(as<std::string>(), "p. 2", "`code` and *stress*", "[link](a.md)", "Ünïcödé 見出し",
                                     "", repeat("long ", 400));
  box.write("a.md", "# First\n\nalmond\n\n# " + title + "\n\nwalnut\n");
  check_citation(box, box.top_hit("walnut"));
}

TEST_CASE("a lone carriage return begins no heading", "[text]") {
  const Sandbox box;
  box.write("a.md", "# Real\n50%\r# not\rwalnut\n");
  CHECK(box.top_hit("walnut")["section"] == "Real");
}

}  // namespace
}  // namespace silica::test
