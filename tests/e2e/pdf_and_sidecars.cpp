// PDFs by page, and the Markdown files that stand in for them.

#include <chrono>

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/mcp_session.hpp"
#include "support/pdf.hpp"

namespace silica::test {
namespace {

std::string three_pages() {
  return simple_pdf({"Almond trees flower early.\nThey fear frost.", "", "Walnut trees grow slowly.\nThey live long."});
}

// SHA-256 of "abc", the standard's own example. A sidecar's original is hashed, never parsed.
constexpr const char* abc_sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

std::string sidecar(const std::string& hash) {
  return "---\nsource_file: \"/elsewhere/paper.pdf\"\nsource_sha256: \"" + hash + "\"\n---\n\n# Paper\n\npecan\n";
}

TEST_CASE("a PDF hit names its page, counting blank ones", "[pdf]") {
  const Sandbox box;
  box.write("paper.pdf", three_pages());
  box.ok({"init"});
  CHECK(box.row("paper.pdf")["status"] == "indexed");
  Json hit = box.top_hit("walnut");
  CHECK(hit["path"] == "paper.pdf");
  CHECK(hit["section"] == "p. 3");
  check_citation(box, hit);
  CHECK(box.top_hit("almond")["section"] == "p. 1");
}

TEST_CASE("a PDF is read by page", "[pdf]") {
  const Sandbox box;
  box.write("paper.pdf", three_pages());
  for (const char* section : {"p. 3", "p3", "p.3", "P. 3"}) {
    Json reply = box.read("paper.pdf", {"--section", section});
    CHECK(mentions(reply["text"], "Walnut trees grow slowly."));
    CHECK_FALSE(mentions(reply["text"], "Almond"));
    CHECK(reply["pages"] == 3);
    CHECK(reply["source"] == "paper.pdf");
    CHECK(reply["page_map"] == Json::array({{{"page", 3}, {"line", reply["start"]}}}));
  }
  CHECK_FALSE(mentions(box.read("paper.pdf", {"--section", "p. 2"})["text"], "trees"));
  CHECK(box.error_code({"read", "paper.pdf", "--section", "p. 4"}) == "not_found");
  CHECK(box.error_code({"read", "paper.pdf", "--section", "p. 0"}) == "not_found");
}

TEST_CASE("page 1 is not a prefix of page 10", "[pdf]") {
  const Sandbox box;
  box.write("paper.pdf", simple_pdf(split(numbered("This is sheet % of the report.\n", 12))));
  Json reply = box.read("paper.pdf", {"--section", "p. 1"});
  CHECK(mentions(reply["text"], "sheet 1 of"));
  CHECK(reply["page_map"].size() == 1);
}

TEST_CASE("the extract of a PDF is a file with the same lines", "[pdf]") {
  const Sandbox box;
  box.write("paper.pdf", three_pages());
  Json reply = box.read("paper.pdf");
  const Strings lines = split(read_file(reply["extract_path"].get<std::string>()));
  CHECK(lines == split(reply["text"].get<std::string>() + "\n"));
  CHECK(contains(lines.at(row_with(reply["page_map"], "page", 3)["line"].get<std::size_t>() - 1), "Walnut"));
  CHECK(row_with(reply["page_map"], "page", 1)["line"] == 1);
  CHECK(files_under(box.root()) == Strings{"paper.pdf"});
}

TEST_CASE("two columns are read one after the other", "[pdf]") {
  const Sandbox box;
  const Strings left = split(numbered("the left column runs on with its line number % here\n", 12));
  const Strings right = split(numbered("the right column follows with its line number % there\n", 12));
  // Drawn row by row, so the order in the file is not the reading order.
  PdfPage page;
  for (std::size_t row = 0; row < left.size(); ++row) {
    page.push_back(pdf_column(left, 60)[row]);
    page.push_back(pdf_column(right, 330)[row]);
  }
  box.write("paper.pdf", make_pdf({page}));
  std::string expected;
  for (const std::string& line : left + right) expected += line + " ";
  CHECK(squeeze(box.read("paper.pdf")["text"].get<std::string>() + " ") == expected);
}

TEST_CASE("columns stay whole where their paragraphs end level, under a wide title", "[pdf][quick]") {
  const std::string title = "A title that is long enough to reach across the gutter between both columns";
  PdfPage page{{130, 750, title}};
  std::string expected = title + " ";
  for (const int x : {60, 330}) {
    for (int row = 0; row < 12; ++row) {
      const std::string text = "column " + std::to_string(x) + " runs on with its line " + std::to_string(row);
      page.push_back({x, 700 - 12 * row - (row < 6 ? 0 : 30), text});
      expected += text + " ";
    }
  }
  const Sandbox box;
  box.write("paper.pdf", make_pdf({page}));
  CHECK(squeeze(box.read("paper.pdf")["text"].get<std::string>() + " ") == expected);
}

TEST_CASE("an address keeps its hyphen, and an accent typed for an apostrophe is one", "[pdf]") {
  const Sandbox box;
  box.write("a.pdf", simple_pdf({"see example.org/my-\nproject and\ndon\264t go to the caf\264e"}));
  CHECK(box.read("a.pdf")["text"] == "see example.org/my-project\nand\ndon’t go to the café\n");
}

TEST_CASE("bookmarks pass over a contents page of two titles", "[pdf]") {
  const Sandbox box;
  box.write("a.pdf", make_pdf({pdf_column({"Contents", "Sowing", "Reaping"}), pdf_column({"Sowing", "in spring"}),
                               pdf_column({"Reaping", "in autumn"})},
                              {"Sowing", "Reaping"}));
  CHECK(mentions(box.read("a.pdf", {"--section", "Sowing"})["text"], "in spring"));
  CHECK_FALSE(mentions(box.read("a.pdf", {"--section", "Reaping"})["text"], "in spring"));
}

TEST_CASE("ligatures are expanded and line-end hyphens rejoined", "[pdf]") {
  const Sandbox box;
  box.write("paper.pdf", simple_pdf({std::string("We have great con") + pdf_fi_ligature +
                                     "dence in the well-known photo-\nsynthesis of all the green plants we know."}));
  Json text = box.read("paper.pdf")["text"];
  for (const char* word : {"confidence", "photosynthesis", "well-known"}) {
    CHECK(mentions(text, word));
    CHECK(mentions(box.top_hit(word)["window"], word));
  }
}

TEST_CASE("a PDF without text is unconverted", "[pdf]") {
  const Sandbox box;
  box.write("scan.pdf", simple_pdf({"", ""}));
  box.write("a.md", "walnut\n");
  Json reply = box.search("walnut");
  CHECK(reply["scope"]["unconverted"] == 1);
  CHECK(reply["index"]["state"] == "ready");
  check_listed(box, "scan.pdf", "unconverted");
  CHECK(box.files()["counts"]["unconverted"] == 1);
  CHECK(box.error_code({"read", "scan.pdf"}) == "unconverted");
}

TEST_CASE("broken PDFs are listed and harm nothing else", "[pdf]") {
  const Sandbox box;
  box.write("empty.pdf", "");
  box.write("cut.pdf", three_pages().substr(0, 120));
  box.write("prose.pdf", "not a PDF at all\n");
  box.write("good.pdf", three_pages());
  CHECK(box.indexed() == Strings{"good.pdf"});
  for (const char* path : {"empty.pdf", "cut.pdf", "prose.pdf"}) {
    Json row = box.row(path);
    CHECK((row["status"] == "failed" || row["status"] == "unconverted"));
    CHECK(is_text(row["reason"]));
    box.failure({"read", path});
  }
  CHECK(box.index()["changed"] == 0);
  CHECK(box.run({"index", "--rebuild"}).err.empty());
}

TEST_CASE("a PDF swapped for an older one gives the new text", "[pdf]") {
  const Sandbox box;
  const fs::path path = box.root() / "paper.pdf";
  box.write(path, simple_pdf({"Almond trees flower early."}));
  Json old_hit = box.top_hit("almond");
  const auto older = fs::last_write_time(path) - std::chrono::hours(24);
  box.write(path, simple_pdf({"Walnut trees flower later."}));
  fs::last_write_time(path, older);
  CHECK(mentions(box.read("paper.pdf")["text"], "Walnut"));
  CHECK(box.found("walnut") == Strings{"paper.pdf"});
  CHECK(box.found("almond").empty());
  CHECK(box.error_code({"read", "paper.pdf", "--expect-version", old_hit["version"]}) == "changed");
}

TEST_CASE("a sidecar stands in for its PDF for as long as it exists", "[pdf]") {
  const Sandbox box;
  box.write("docs/paper.pdf", simple_pdf({"Walnut paper"}));
  box.write("paper.md", "almond\n");
  CHECK(box.found("walnut") == Strings{"docs/paper.pdf"});

  box.write("docs/paper.md", "# Paper\n\nwalnut, typed again\n");
  CHECK(box.found("walnut") == Strings{"docs/paper.md"});
  CHECK(check_listed(box, "docs/paper.pdf") == "converted: docs/paper.md");
  Json reply = box.read("docs/paper.pdf");
  CHECK(reply["path"] == "docs/paper.md");
  CHECK(reply["source"] == "docs/paper.pdf");
  CHECK(reply["source_state"] == "unverifiable");
  CHECK(reply["text"] == "# Paper\n\nwalnut, typed again");
  CHECK(box.row("docs/paper.md")["source"] == "docs/paper.pdf");
  CHECK(box.row("docs/paper.md")["source_state"] == "unverifiable");

  box.remove("docs/paper.md");
  CHECK(box.found("walnut") == Strings{"docs/paper.pdf"});
}

TEST_CASE("source_state follows the hash of the original", "[pdf]") {
  const Sandbox box;
  const auto check_state = [&](const char* state, const Strings& paths) {
    box.index();
    for (const std::string& path : paths) {
      INFO(path);
      CHECK(box.row(path)["source_state"] == state);
      CHECK(box.read(path)["source_state"] == state);
    }
    CHECK(box.found("pecan") == Strings{"paper.md"});
  };
  box.write("paper.pdf", "abc");
  box.write("paper.md", sidecar(abc_sha256));
  check_state("current", {"paper.pdf", "paper.md"});
  box.write("paper.pdf", "abd");
  check_state("stale", {"paper.pdf", "paper.md"});
  box.remove("paper.pdf");
  check_state("unverifiable", {"paper.md"});
}

TEST_CASE("a note beside a PDF stands for it only while it holds most of its words", "[pdf]") {
  const Sandbox box;
  box.adopt();
  box.write("paper.pdf", three_pages());
  McpSession session(box);
  session.initialize();
  const auto check_found = [&](const Strings& paths) {
    CHECK(hit_paths(session.search_when_ready("walnut")) == paths);
    CHECK(box.found("walnut") == paths);
    CHECK(box.index()["changed"] == 0);
    const bool stands_in = paths == Strings{"paper.md"};
    CHECK(box.read("paper.pdf")["path"] == (stands_in ? "paper.md" : "paper.pdf"));
    CHECK(box.read("paper.md")["source"].is_null() != stands_in);
    CHECK(box.row("paper.md").contains("source") == stands_in);
  };
  box.write("paper.md", "Ask about the walnut trees.\n");
  check_found({"paper.md", "paper.pdf"});
  box.write("paper.md", "Almond trees flower early. They fear frost.\n\nWalnut trees grow slowly.\n");
  check_found({"paper.md"});
  box.ok({"index", "--rebuild"});
  check_found({"paper.md"});
  box.write("paper.pdf", simple_pdf({"A second edition, on pruning and grafting walnut stock."}));
  check_found({"paper.md", "paper.pdf"});
  box.write("paper.pdf", simple_pdf({""}));
  check_found({"paper.md"});
  box.write("paper.pdf", "%PDF-1.4 cut off");
  box.index();
  check_listed(box, "paper.pdf", "failed");
}

TEST_CASE("beside a stale sidecar the new edition is searched, and the old text is marked", "[pdf]") {
  const Sandbox box;
  // A file of over a mebibyte has its hash cached.
  const std::string padding = "%" + std::string(GENERATE(0, 2 << 20), ' ') + "\n";
  const auto edition = [&](const std::string& text) {
    std::string pdf = simple_pdf({text});
    return pdf.insert(pdf.rfind("startxref"), padding);
  };
  box.write("rules.pdf", edition("Visitors leave by dusk."));
  box.ok({"import", "rules.pdf"});
  CHECK_FALSE(box.top_hit("visitors").contains("source_state"));

  box.write("rules.pdf", edition("Visitors leave by noon."));
  const Json hits = box.search("visitors")["hits"];
  CHECK(row_with(hits, "path", "rules.md")["source_state"] == "stale");
  CHECK(row_with(hits, "path", "rules.md")["source"] == "rules.pdf");
  CHECK(mentions(row_with(hits, "path", "rules.pdf")["window"], "noon"));
  for (const Json& hit : hits) check_citation(box, hit);
  CHECK(contains(box.run({"search", "dusk", "--format", "text"}).out, "stale: rules.pdf has changed"));
  Json check = row_with(box.run({"doctor", "--json"}).json()["results"], "name", "sidecars");
  CHECK(check["status"] == "warn");
  CHECK(mentions(check["detail"], "rules.md"));

  box.write(".gitignore", "*.pdf\n");
  CHECK(box.top_hit("dusk")["source_state"] == "stale");
  box.remove(".gitignore");
  box.ok({"import", "rules.pdf"});
  CHECK(box.found("visitors") == Strings{"rules.md"});
  CHECK_FALSE(box.top_hit("noon").contains("source_state"));
}

TEST_CASE("the transcript of a recording that was replaced is marked", "[pdf]") {
  const Sandbox box;
  box.write("call.mp3", "abc");
  box.write("call.md", "---\nsource_file: call.mp3\nsource_sha256: " + std::string(abc_sha256) + "\n---\npecan\n");
  CHECK_FALSE(box.top_hit("pecan").contains("source_state"));
  box.write("call.mp3", "abd");
  CHECK(box.top_hit("pecan")["source_state"] == "stale");
  CHECK(box.read("call.mp3")["source_state"] == "stale");
}

TEST_CASE("a same-stem note hides no text or source file", "[pdf]") {
  const Sandbox box;
  const Strings paths{"report.md", "report.py", "report.rst", "report.txt"};
  for (const std::string& path : paths) box.write(path, "walnut\n");
  CHECK(box.found("walnut") == paths);
  CHECK(box.read("report.txt")["path"] == "report.txt");
  CHECK(box.read("report.md").at("source").is_null());
}

TEST_CASE("a page whose font is not embedded is drawn with a built-in one") {
  const Sandbox box;
  box.write("a.pdf", simple_pdf({repeat("The quick brown fox jumps over the lazy dog\n", 20), ""}));
  const auto image_size = [&](const std::string& page) {
    return fs::file_size(box.read("a.pdf", {"--section", page, "--image"}).at("image_path").get<std::string>());
  };
  CHECK(image_size("p. 1") > 2 * image_size("p. 2"));
}

}  // namespace
}  // namespace silica::test
