// Ranking, term matching and every field of the search reply.

#include <cmath>

#include "support/catch.hpp"
#include "support/checks.hpp"

namespace silica::test {
namespace {

void write_orchard(const Sandbox& box) {
  box.write("nuts/walnut.md", "# Growing\n\nWalnut trees need deep soil.\n");
  box.write("nuts/hazel.md", "# Coppice\n\nHazel trees like a hedge.\n");
  box.write("fruit/plum.md", "# Pruning\n\nPlum trees bleed in winter.\n");
}

TEST_CASE("a search reply has every field", "[search]") {
  const Sandbox box;
  write_orchard(box);
  Json reply = box.search("Soil DEEP");
  CHECK(reply["root"] == box.root().string());
  CHECK(reply["query"] == "Soil DEEP");
  CHECK(reply["candidates"] == 1);
  CHECK(reply["terms_absent"] == Json::array());
  CHECK_FALSE(reply.contains("terms_absent_in_scope"));
  CHECK_FALSE(reply.contains("queries"));
  CHECK(reply["scope"].contains("folder"));
  CHECK(reply["scope"]["docs"] == 3);
  CHECK(reply["scope"]["unconverted"] == 0);
  CHECK(reply["scope"]["failed"] == 0);
  CHECK(reply["dense"]["state"] == "off");
  CHECK(reply["index"]["state"] == "ready");
  CHECK(reply["index"]["docs"] == 3);
  CHECK(reply["index"]["pending"] == 0);

  REQUIRE(reply["hits"].size() == 1);
  Json hit = reply["hits"][0];
  CHECK(hit["path"] == "nuts/walnut.md");
  CHECK(hit["section"] == "Growing");
  CHECK(hit["score"].get<double>() > 0);
  CHECK(hit["matched_terms"] == Strings{"deep", "soil"});
  CHECK(hit["coverage"] == 1.0);
  CHECK(mentions(hit["window"], "Walnut trees need deep soil."));
  CHECK_FALSE(hit.contains("dense"));
  check_citation(box, hit);

  REQUIRE(reply["documents"].size() == 1);
  Json document = reply["documents"][0];
  CHECK(document["path"] == "nuts/walnut.md");
  CHECK(document["score"].get<double>() > 0);
  CHECK(document["matched_terms"] == Strings{"deep", "soil"});
  CHECK(document["coverage"] == 1.0);
}

TEST_CASE("no hits is a success", "[search]") {
  const Sandbox box;
  if (GENERATE(false, true)) write_orchard(box);
  Json reply = box.search("Zeppelins airships");
  CHECK(reply["hits"] == Json::array());
  CHECK(reply["documents"] == Json::array());
  CHECK(reply["candidates"] == 0);
  CHECK(reply["terms_absent"] == Strings{"airships", "zeppelins"});
  CHECK(reply["index"]["state"] == "ready");
  CHECK(box.search("?!")["hits"] == Json::array());
}

TEST_CASE("terms match by stem and are reported as the query spells them", "[search]") {
  const Sandbox box;
  box.write("a.md", "She connected the batteries.\n");
  Json reply = box.search("Connections battery Flying battery");
  CHECK(reply["hits"][0]["matched_terms"] == Strings{"battery", "connections"});
  CHECK(reply["terms_absent"] == Strings{"flying"});
}

TEST_CASE("stop words count only when the query has nothing else", "[search]") {
  const Sandbox box;
  box.write("a.md", "To be or not to be, that is the question.\n");
  box.write("b.md", "The rest is silence.\n");
  Json reply = box.search("what is the question");
  CHECK(hit_paths(reply) == Strings{"a.md"});
  CHECK(reply["hits"][0]["matched_terms"] == Strings{"question"});
  CHECK(reply["hits"][0]["coverage"] == 1.0);
  CHECK(reply["terms_absent"] == Json::array());
  CHECK(box.top_hit("to be or not to be")["matched_terms"] == Strings{"be", "not", "or", "to"});
}

TEST_CASE("an identifier matches whole and by its parts", "[search]") {
  const Sandbox box;
  box.write("whole.md", "Call parseHeader first, then load_config and HTTPServer.\n");
  box.write("parts.md", "We parse each header.\n");
  Json reply = box.search("parseHeader");
  REQUIRE(column(reply["hits"], "path") == Strings{"whole.md", "parts.md"});
  CHECK(reply["hits"][0]["matched_terms"] == Strings{"header", "parse", "parseheader"});
  CHECK(reply["hits"][1]["matched_terms"] == Strings{"header", "parse"});
  CHECK(box.top_hit("load_config")["matched_terms"] == Strings{"config", "load", "load_config"});
  for (const char* part : {"config", "http", "server", "parseheader"}) CHECK(box.top_hit(part)["path"] == "whole.md");
}

TEST_CASE("case, accents and their encoding do not matter", "[search]") {
  const Sandbox box;
  box.write("nfc.md", "my r\u00E9sum\u00E9\n");
  box.write("nfd.md", "my re\u0301sume\u0301\n");
  box.write("other.md", "Straße МОСКВА \uFB01nal\n");
  for (const char* query : {"r\u00E9sum\u00E9", "re\u0301sume\u0301", "R\u00C9SUM\u00C9", "resume"}) {
    CHECK(box.found(query) == Strings{"nfc.md", "nfd.md"});
  }
  for (const char* query : {"STRASSE", "москва", "final"}) CHECK(box.found(query) == Strings{"other.md"});
  CHECK(box.top_hit("R\u00C9SUM\u00C9")["matched_terms"] == Strings{"r\u00E9sum\u00E9"});
}

TEST_CASE("a word is found inside text without spaces", "[search]") {
  const Sandbox box;
  box.write("zh.md", "数据库检索系统\n");
  box.write("ja.md", "東京タワーに行きました\n");
  box.write("mixed.md", "使用Python编程\n");
  CHECK(box.found("检索") == Strings{"zh.md"});
  CHECK(box.found("タワー") == Strings{"ja.md"});
  CHECK(box.found("python") == Strings{"mixed.md"});
}

TEST_CASE("terms with punctuation are found, bare or quoted", "[search]") {
  const Sandbox box;
  box.write("date.md", "Released as 2026.4.10 today.\n");
  box.write("ticket.md", "See PIO-1384 for more.\n");
  box.write("package.md", "Install @a/b first.\n");
  box.write("decoy.md", "In 2026 we closed 10 PIO tickets, 4 of them hard.\n");
  for (const auto& [query, path] :
       Variables{{"2026.4.10", "date.md"}, {"PIO-1384", "ticket.md"}, {"@a/b", "package.md"}}) {
    CHECK(box.top_hit(query)["path"] == path);
    CHECK(box.top_hit("\"" + query + "\"")["path"] == path);
  }
}

TEST_CASE("no query is a syntax error", "[search]") {
  const Sandbox box;
  write_orchard(box);
  for (const char* query : {"\"soil", "soil AND (", "soil* \\ [", "soil\n\t\x01", "soil \xFF\xFE", "soil \"\""}) {
    CHECK(box.found(query) == Strings{"nuts/walnut.md"});
  }
}

TEST_CASE("coverage is the matched share of the query's weight", "[search]") {
  const Sandbox box;
  box.write_many("common", 10, "meadow");
  box.write("a.md", "heron\n");
  box.write("b.md", "otter\n");
  CHECK(box.top_hit("heron otter")["coverage"] == 0.5);

  Json hits = box.search("heron meadow")["hits"];
  CHECK(hits[0]["path"] == "a.md");
  const double rare = hits[0]["coverage"];
  const double common = hits[1]["coverage"];
  CHECK(rare > common);
  CHECK(std::abs(rare + common - 1) < 0.011);
  CHECK(std::abs(rare * 100 - std::round(rare * 100)) < 1e-9);

  const double beside_absent = box.top_hit("heron zeppelin")["coverage"];
  CHECK(beside_absent > 0);
  CHECK(beside_absent < 0.5);
}

TEST_CASE("a document's terms are those of all its sections", "[search]") {
  const Sandbox box;
  box.write("a.md", "# One\n\nheron\n\n# Two\n\notter\n");
  Json reply = box.search("heron otter");
  CHECK(row_with(reply["hits"], "section", "One")["matched_terms"] == Strings{"heron"});
  CHECK(row_with(reply["hits"], "section", "Two")["matched_terms"] == Strings{"otter"});
  CHECK(reply["documents"][0]["matched_terms"] == Strings{"heron", "otter"});
  CHECK(reply["documents"][0]["coverage"] == 1.0);
}

TEST_CASE("more terms, more repeats and less padding rank higher", "[search]") {
  const Sandbox box;
  const std::string padding = numbered("pad% ", 20);
  box.write("z.md", "heron otter reed " + padding + "\n");
  box.write("y.md", "heron heron heron " + padding + "\n");
  box.write("x.md", "heron reed reed " + padding + "\n");
  box.write("w.md", "heron reed reed " + repeat(padding, 4) + "\n");
  Json reply = box.search("heron otter");
  REQUIRE(column(reply["hits"], "path") == Strings{"z.md", "y.md", "x.md", "w.md"});
  CHECK(column(reply["documents"], "path") == Strings{"z.md", "y.md", "x.md", "w.md"});
  for (std::size_t i = 1; i < 4; ++i) CHECK(reply["hits"][i - 1]["score"] > reply["hits"][i]["score"]);
}

TEST_CASE("ties are broken by path", "[search]") {
  const Sandbox box;
  for (const char* path : {"d.md", "b.md", "c.md"}) {
    box.write(path, "heron\n");
    box.index();
  }
  CHECK(column(box.search("heron")["hits"], "path") == Strings{"b.md", "c.md", "d.md"});
}

TEST_CASE("k limits hits and documents but not candidates", "[search]") {
  const Sandbox box;
  box.write_many("notes", 12, "heron");
  Json reply = box.search("heron");
  CHECK(reply["hits"].size() == 5);
  CHECK(reply["documents"].size() == 5);
  CHECK(reply["candidates"] == 12);
  CHECK(box.search("heron", {"-k", "1"})["hits"].size() == 1);
  CHECK(box.search("heron", {"-k", "1000"})["hits"].size() == 12);
}

TEST_CASE("per-doc limits the hits of one file", "[search]") {
  const Sandbox box;
  box.write("many.md", numbered("# Part %\n\nheron heron heron\n\n", 300));
  box.write("one.md", "heron " + numbered("pad% ", 40) + "\n");
  CHECK(column(box.search("heron")["hits"], "path") == Strings{"many.md", "many.md", "one.md"});
  CHECK(column(box.search("heron", {"--per-doc", "1"})["hits"], "path") == Strings{"many.md", "one.md"});
  CHECK(distinct(column(box.search("heron", {"--per-doc", "9"})["hits"], "section")).size() == 5);
}

TEST_CASE("every file with a hit is among the documents", "[search]") {
  const Sandbox box;
  box.write("spread.md", numbered("# Part %\n\nheron\n\n# Other %\n\notter\n\n", 10));
  box.write("close.md", "# Both\n\nheron otter\n\n" + numbered("# Pad %\n\nreed rush sedge\n\n", 40));
  Json reply = box.search("heron otter", {"-k", "1"});
  CHECK(row_with(reply["documents"], "path", reply["hits"][0]["path"])["coverage"] == 1.0);
}

TEST_CASE("the window is the best stretch of a long section and fits the width", "[search]") {
  const Sandbox box;
  const std::string filler = numbered("Größere Flüsse münden später, Zeile %.\n", 150);
  box.write("a.md", "# River\n\nA heron stands alone.\n" + filler + "The heron meets the otter.\n" + filler);
  for (const std::size_t width : {40, 200, 600, 20000}) {
    Json hit = box.top_hit("heron otter", width == 600 ? Strings{} : Strings{"--width", std::to_string(width)});
    CHECK(hit["section"] == "River");
    CHECK(mentions(hit["window"], "heron meets the otter"));
    CHECK(characters(hit["window"].get<std::string>()) <= width);
    check_citation(box, hit);
  }
}

TEST_CASE("a window counts characters and can start inside a long line", "[search]") {
  const Sandbox box;
  box.write("a.md", "first\n" + repeat("ёжик ", 2000) + "цапля " + repeat("ёжик ", 2000) + "\n");
  Json hit = box.top_hit("цапля", {"--width", "100"});
  CHECK(hit["line"] == 2);
  CHECK(mentions(hit["window"], "цапля"));
  CHECK(characters(hit["window"].get<std::string>()) <= 100);
  CHECK(characters(hit["window"].get<std::string>()) > 60);
  check_citation(box, hit);
  CHECK(characters(box.top_hit("цапля", {"--width", "1"})["window"].get<std::string>()) == 1);
}

TEST_CASE("folder filters before ranking and on whole names", "[search]") {
  const Sandbox box;
  box.write_many("bb", 200, "heron heron heron");
  box.write("b/deep/weak.md", "heron " + numbered("pad% ", 100) + "\n");
  for (const std::string& folder : Strings{"b", "b/", "./b", (box.root() / "b").string()}) {
    Json reply = box.search("heron", {"--folder", folder});
    CHECK(hit_paths(reply) == Strings{"b/deep/weak.md"});
    CHECK(reply["candidates"] == 1);
    CHECK(reply["scope"]["docs"] == 1);
    CHECK(reply["index"]["docs"] == 201);
  }
  CHECK(box.search("heron", {"--folder", "b"})["scope"]["folder"] == "b");
  CHECK(box.search("heron", {"--folder", "."})["candidates"] == 201);
}

TEST_CASE("terms absent from the root and from the folder are told apart", "[search]") {
  const Sandbox box;
  write_orchard(box);
  Json reply = box.search("soil winter zeppelin", {"--folder", "nuts"});
  CHECK(hit_paths(reply) == Strings{"nuts/walnut.md"});
  CHECK(reply["terms_absent"] == Strings{"zeppelin"});
  CHECK(reply["terms_absent_in_scope"] == Strings{"winter"});
}

TEST_CASE("extra queries are ranked alone and fused by rank", "[search]") {
  const Sandbox box;
  box.write("first.md", "heron heron heron\n");
  box.write("second.md", "otter otter otter\n");
  box.write("both.md", "heron otter reed\n");
  box.write("third.md", "badger\n");
  box.write("neither.md", "reed\n");
  Json reply = box.ok({"search", "--also", "otter", "heron", "--also", "badger"});
  CHECK(reply["query"] == "heron");
  CHECK(contains(reply["queries"].dump(), "\"otter\",\"badger\""));
  CHECK(hit_paths(reply) == Strings{"both.md", "first.md", "second.md", "third.md"});
  CHECK(reply["hits"][0]["path"] == "both.md");
  for (const Json& hit : reply["hits"]) check_citation(box, hit);
}

TEST_CASE("search refuses numbers and queries out of bounds", "[search]") {
  const Sandbox box;
  write_orchard(box);
  for (const char* flags : {"-k 0", "-k -1", "-k 1001", "--per-doc 0", "--width 0", "--width 20001"}) {
    CHECK(box.error_code(Strings{"search", "soil"} + split(flags, ' ')) == "bad_argument");
  }
  for (const std::string& query : Strings{"", " \t"}) {
    CHECK(box.error_code({"search", query}) == "bad_argument");
  }
  // A command line on Windows has at most 32,767 characters.
  const Json shortened = box.search(repeat("the ", 8000) + "soil");
  CHECK(shortened["query_truncated"] == true);
  CHECK(hit_paths(shortened) == Strings{"nuts/walnut.md"});
  CHECK_FALSE(box.search("soil " + repeat("é", 15995)).contains("query_truncated"));
  CHECK(box.found("soil " + repeat("é", 15995)) == Strings{"nuts/walnut.md"});
  CHECK(box.found("soil " + numbered("% ", 3000)) == Strings{"nuts/walnut.md"});
}

}  // namespace
}  // namespace silica::test
