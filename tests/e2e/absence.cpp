// What a search says of words, quotations and files that it did not find or did not read.

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/mcp_session.hpp"
#include "support/pdf.hpp"

namespace silica::test {
namespace {

Strings absent_phrases(const Sandbox& box, const std::string& query, const Strings& flags = {}) {
  return box.search(query, flags).value("phrases_absent", Strings());
}

TEST_CASE("a quotation that no text holds is reported, and its words give a low coverage") {
  const Sandbox box;
  box.write("trial/a.md", "The drug did not lower blood pressure. Doses were safe.\n");
  box.write("b.md", "Tea may lower the pressure.\n");
  Json reply = box.search("\"the drug did lower blood pressure\"");
  CHECK(reply["phrases_absent"] == Strings{"the drug did lower blood pressure"});
  CHECK(reply["hits"][0]["coverage"] < 0.4);
  CHECK(reply["documents"][0]["coverage"] < 0.4);
  CHECK(
      contains(box.run({"search", "\"safe doses\"", "--format", "text"}).out, "No searched text says \"safe doses\""));

  reply = box.search("“Did NOT lower, blood pressure”");
  CHECK_FALSE(reply.contains("phrases_absent"));
  CHECK(reply["hits"][0]["coverage"] == 1);
  CHECK(reply["documents"][0]["coverage"] == 1);
  CHECK(absent_phrases(box, "\"blood pressure\" or \"green tea\"") == Strings{"green tea"});
  CHECK(absent_phrases(box, "tea", {"--also", "\"tea did\""}) == Strings{"tea did"});
  CHECK(absent_phrases(box, "\"tea may\"", {"--folder", "trial"}) == Strings{"tea may"});
}

TEST_CASE("a quotation is found wherever passages and pages are cut") {
  const Sandbox box;
  box.write("long.md", numbered("Gate% opens toward field%. ", 90));
  box.write("book.pdf", simple_pdf({"The ferry waits for the\n12", "Harbour Notes\nevening tide to turn."}));
  box.write("mail.md", "Dr. Ames et al. found the email address cooled with sea-\nwater.\n");
  box.adopt();
  McpSession session(box);
  session.initialize();
  for (int i = 1; i < 90; ++i) {
    const std::string quoted = "field" + std::to_string(i) + ". Gate" + std::to_string(i + 1);
    Json reply = session.search_when_ready('"' + quoted + '"');
    INFO(quoted);
    CHECK_FALSE(reply.contains("phrases_absent"));
    CHECK(reply["hits"][0]["coverage"] == 1);
  }
  for (const char* quoted : {"Dr Ames et al found", "the e-mail address", "cooled with seawater"})
    CHECK(absent_phrases(box, '"' + std::string(quoted) + '"').empty());
  for (int imports = 0; imports < 2; ++imports) {
    CHECK(absent_phrases(box, "\"waits for the evening tide\"").empty());
    CHECK(absent_phrases(box, "\"waits for the tide\"").size() == 1);
    box.ok({"import", "book.pdf"});
  }
}

TEST_CASE("quotation marks make a phrase only where a person meant one") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  const std::string story = repeat("and then the list went blank again ", 8);
  for (const std::string& pasted : Strings{"crash\n  File \"app/cli.py\", line 9, in run",
                                           "File \"cli.py\", line 9, in run",
                                           "Exception in thread \"main\" java.lang.IllegalStateException",
                                           "{\"retry\": \"no more\"}",
                                           "\"retry\": \"no more\",",
                                           "why is open(path, \"rb\") slow",
                                           "mode = \"dry run\"",
                                           "<a class=\"nav link\">",
                                           "import x from \"left pad\"",
                                           "#include \"a b.h\"",
                                           "see\n```\nlog \"two words\"\n```",
                                           "what does `say \"two words\"` do",
                                           "git commit -m \"first try\" hangs",
                                           "config[\"max size\"] is unset",
                                           "ERROR: relation \"old users\" does not exist",
                                           "main.go:12:2: no package \"net url\"",
                                           "2026-01-05T10:00:01 GET \"a page\" 500",
                                           "def f():\n\"\"\"Does a thing.\"\"\"",
                                           "slow\nSELECT \"t\".\"id\" FROM \"old users\"",
                                           "slow\nINSERT INTO \"old users\"",
                                           "bad job\nname: \"two words\"",
                                           "why\ncalled `Option::unwrap()` on a value: \"no key\"",
                                           "why\n7#7: *1 open() \"a b\" failed",
                                           "I press \"Save all\" " + story}) {
    INFO(pasted);
    CHECK(absent_phrases(box, pasted).empty());
  }
  for (const std::string& typed : Strings{
           "\"pool is empty\"", "where is \"pool is empty\" raised in connect()", "the error (\"pool is empty\") again",
           "error: \"pool is empty\"", "\"pool is empty\": why", "who said «pool is empty»?", "“pool\nis empty”",
           "Why \"pool is empty\"?\nTraceback:\n  File \"a.py\", line 1\nKeyError: \"k\"",
           "\"pool is empty\" --verbose", "\"pool is empty\";", "[\"pool is empty\"]", "Lee2020: \"pool is empty\"",
           "find this\n  \"pool is empty\""}) {
    INFO(typed);
    CHECK(absent_phrases(box, typed) == Strings{"pool is empty"});
  }
  CHECK(absent_phrases(box, "\"x = f(1);\"") == Strings{"x = f(1);"});
  CHECK(absent_phrases(box, story + "with \"the pool is empty\"") == Strings{"the pool is empty"});
}

TEST_CASE("a pasted trace leaves the ranking as it is without its quotation marks") {
  const Sandbox box;
  box.write("billing/tax.js", "function roundVat(invoice) {\n  return invoice.net * invoice.rate\n}\n");
  box.write_many("docs", 6, "Start the server with index.js");
  const std::string query = "roundVat gives the wrong invoice total\n{\"level\": \"error\", \"script\": \"index.js\"}";
  CHECK(box.top_hit(query)["path"] == "billing/tax.js");
}

TEST_CASE("a search counts the text that it did not read") {
  const Sandbox box;
  box.adopt();
  box.write("a.md", "walnut\n");
  box.write("data/rows.jsonl", "{\"name\": \"Tamsin\"}\n");
  box.write("data/packed.js", repeat("var a=1;", 4000));
  box.write("yarn.lock", "Tamsin\n");
  box.write("drafts/b.md", "Tamsin\n");
  box.write("old.md", "Tamsin\n");
  box.write(".silicaignore", "drafts/\nold.md\n");
  box.write("photo.png", "x");
  box.write("blob", std::string(100, '\0'));
  box.write("paper.pdf", simple_pdf({"almond trees"}));
  box.write("paper.md", "almond trees\n");
  const auto counts = [&](const Strings& flags) {
    Json scope = box.search("Tamsin", flags)["scope"];
    return std::pair<int, int>(scope["excluded"], scope["excluded_dirs"]);
  };
  CHECK(counts({}) == std::pair(4, 1));
  CHECK(counts({"--folder", "data"}) == std::pair(2, 0));
  CHECK(counts({"--folder", "drafts"}) == std::pair(0, 0));
  CHECK(counts({"--glob", "*.md"}) == std::pair(1, 1));
  const std::string text = box.run({"search", "Tamsin", "--format", "text"}).out;
  CHECK(contains(text, "Not in the indexed text: tamsin\n"));
  CHECK(contains(text, "Not searched: 4 text files and 1 folder;"));

  McpSession session(box);
  session.initialize();
  CHECK(session.search_when_ready("Tamsin")["scope"]["excluded"] == 4);
  box.write("more.tsv", "Tamsin\n");
  CHECK(session.search_when_ready("Tamsin")["scope"]["excluded"] == 5);
}

TEST_CASE("a note that names its source, or a sidecar that was cut down, does not hide the document") {
  const Sandbox box;
  box.write("birds.html", "<html><body><p>Herons wade in the shallow marsh at dawn.</p></body></html>");
  box.write("birds.md", "---\nsource_file: birds.html\n---\nWorth a second look.\n");
  CHECK(box.top_hit("herons")["path"] == "birds.html");

  box.write("ferry.pdf", simple_pdf({"Timetable", "Crossings stop when the estuary freezes over in deep winter."}));
  box.ok({"import", "ferry.pdf"});
  CHECK(box.top_hit("estuary")["path"] == "ferry.md");
  const std::string sidecar = read_file(box.root() / "ferry.md");
  box.write("ferry.md", sidecar + "\nMy remark.\n");
  CHECK(box.top_hit("estuary")["path"] == "ferry.md");
  box.write("ferry.md", sidecar.substr(0, sidecar.find("Crossings")) + "My remark.\n");
  CHECK(box.top_hit("estuary")["path"] == "ferry.pdf");
}

TEST_CASE("init tells of the files that it could not index") {
  const Sandbox box;
  box.write("cut.pdf", "%PDF-1.4");
  box.write("scan.pdf", simple_pdf({""}));
  box.write("rows.csv", "a,b\n");
  Json reply = box.ok({"init"});
  CHECK(is_text(reply["failed"]["cut.pdf"]));
  CHECK(reply["unconverted"] == 1);
  CHECK(reply["excluded"] == 1);
  const std::string text = box.run({"init", "--format", "text"}).out;
  for (const char* part : {"failed: cut.pdf", "No text in 1 document", "Not searched: 1 text file"})
    CHECK(contains(text, part));
}

}  // namespace
}  // namespace silica::test
