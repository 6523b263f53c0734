// What a PDF's page shows besides plain prose: tables, headings, numbers, marks and odd fonts.

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/pdf.hpp"

namespace silica::test {
namespace {

std::string read_raw_pdf(const RawPdf& pdf) {
  const Sandbox box;
  box.write("a.pdf", make_raw_pdf(pdf));
  return box.read("a.pdf")["text"];
}

/// Draws column by column, as many programs do.
std::string draw_cells(const std::vector<Strings>& rows, int left = 72, int top = 700, int width = 110) {
  std::string content;
  for (int column = 0; column < std::ssize(rows.front()); ++column) {
    for (int row = 0; row < std::ssize(rows); ++row)
      content += pdf_text(left + width * column, top - 14 * row, rows[row][column]);
  }
  return content;
}

std::string draw_prose(int left, int top, int count, const std::string& word) {
  std::string content;
  for (int line = 0; line < count; ++line)
    content += pdf_text(left, top - 12 * line, "The " + word + " goes on for a good while in this line");
  return content;
}

const std::vector<Strings> k_harvest{
    {"Crop", "Sown", "Tonnes"}, {"Barley", "March", "41"}, {"Winter rye", "", "17"}, {"Oats", "April", "8"}};
constexpr const char* k_harvest_rows =
    "| Crop | Sown | Tonnes |\n| Barley | March | 41 |\n| Winter rye | | 17 |\n| Oats | April | 8 |\n";

TEST_CASE("a PDF's table is a line for each row, and a hit in it has the header", "[pdf]") {
  const Sandbox box;
  box.write("a.pdf",
            make_raw_pdf({{draw_prose(72, 760, 3, "report") + draw_cells(k_harvest) + draw_prose(72, 620, 3, "end")}}));
  box.adopt();
  CHECK(mentions(box.read("a.pdf")["text"], std::string("line\n\n") + k_harvest_rows + "\nThe end"));
  const Json hit = box.top_hit("oats");
  CHECK(hit.at("header") == "| Crop | Sown | Tonnes |");
  check_citation(box, hit);
  CHECK_FALSE(box.top_hit("report", {"--width", "80"}).contains("header"));
}

TEST_CASE("a table in one of two columns leaves the other column's prose alone", "[pdf]") {
  const std::string left =
      draw_prose(50, 760, 5, "left") + draw_cells(k_harvest, 50, 680, 80) + draw_prose(50, 610, 5, "left");
  const std::string text = read_raw_pdf({{left + draw_prose(320, 760, 18, "right")}});
  CHECK(mentions(text, k_harvest_rows));
  CHECK(text.rfind("left") < text.find("right"));
}

TEST_CASE("a ruled cell keeps its wrapped lines together", "[pdf][quick]") {
  std::string content =
      draw_cells({{"Part", "Use"}, {"Flywheel", "Keeps the moment-"}, {"", "um between strokes"}, {"Cam", "Lifts"}});
  for (const int y : {711, 697, 669, 655}) content += pdf_rule(68, y, 290, y);
  for (const int x : {68, 178, 290}) content += pdf_rule(x, 655, x, 711);
  CHECK(mentions(read_raw_pdf({{content}}),
                 "| Part | Use |\n| Flywheel | Keeps the momentum between strokes |\n| Cam | Lifts |"));
}

TEST_CASE("contents, lists and code are no tables, though they line up", "[pdf]") {
  const std::string contents =
      draw_cells({{"1", "Soil", "3"}, {"2", "Seed", "9"}, {"3", "Water", "14"}, {"4", "Frost", "20"}});
  const std::string list = draw_cells({{"1.", "Dig"}, {"2.", "Sow"}, {"3.", "Water"}, {"4.", "Wait"}});
  std::string code;
  for (int line = 0; line < 4; ++line) code += pdf_text(72, 700 - 12 * line, "int    width;    // inches", "/X 10");
  CHECK_FALSE(mentions(read_raw_pdf({{contents, list, code}}), "|"));
}

TEST_CASE("labels keep their values though nothing marks them as a table", "[pdf]") {
  const std::string content = draw_cells({{"Soil", "heavy clay"}, {"Slope", "faces south"}, {"Drains", "none laid"}});
  CHECK(mentions(read_raw_pdf({{content}}), "Soil heavy clay\nSlope faces south\nDrains none laid"));
}

TEST_CASE("a PDF without bookmarks has the headings that its type shows", "[pdf][quick]") {
  const Sandbox box;
  box.write("a.pdf", make_raw_pdf({{pdf_text(72, 760, "1 Soil", "/B 14") + draw_prose(72, 735, 5, "text") +
                                    pdf_text(72, 650, "1.1 Clay", "/B 10") + draw_prose(72, 630, 5, "clay") +
                                    pdf_text(72, 540, "2 Seed", "/B 14") + draw_prose(72, 515, 5, "seed")}}));
  Strings outline;
  const Json reply = box.read("a.pdf");
  for (const Json& row : reply.at("outline"))
    outline.push_back(row.at("level").dump() + ':' + row.at("title").get<std::string>());
  CHECK(outline == Strings{"1:1 Soil", "2:1.1 Clay", "1:2 Seed"});
  CHECK_FALSE(mentions(box.read("a.pdf", {"--section", "1.1 Clay"})["text"], "seed"));
}

TEST_CASE("a page's printed number is given beside its physical one", "[pdf]") {
  RawPdf pdf;
  const bool has_labels = GENERATE(true, false);
  for (const std::string word : {"alder", "birch", "cedar", "damson", "elm", "fir"}) {
    const std::string footer = has_labels ? "" : pdf_text(300, 40, std::to_string(211 + pdf.pages.size()));
    pdf.pages.push_back(draw_prose(72, 700, 5, word) + footer);
  }
  if (has_labels) pdf.catalogue_entries = "/PageLabels << /Nums [0 << /S /r >> 1 << /S /D /St 212 >>] >>";
  const Sandbox box;
  box.write("a.pdf", make_raw_pdf(pdf));
  box.adopt();
  const Json hit = box.top_hit("cedar");
  CHECK(hit.at("section") == "p. 3");
  CHECK(hit.at("page_label") == "213");
  CHECK(mentions(box.text({"search", "cedar"}), "p. 3 (printed 213)"));
  const Json range = box.read("a.pdf", {"--section", "p. 3-5"});
  REQUIRE(range.at("page_map").size() == 3);
  CHECK(range.at("page_map")[2].at("page_label") == "215");
  CHECK(box.error_code({"read", "a.pdf", "--section", "p. 7-9"}) == "not_found");
}

TEST_CASE("an exponent in a PDF stays apart from its base", "[pdf]") {
  CHECK(mentions(read_raw_pdf({{pdf_text(72, 700, "10", "/X 10") + pdf_text(84, 704, "6", "/X 7")}}), "10^6"));
}

TEST_CASE("a page's number is the first of two in its footer, and never an invoice's", "[pdf]") {
  const bool is_page = GENERATE(true, false);
  RawPdf pdf;
  for (int number = 41; number < 47; ++number) {
    const std::string line =
        is_page ? "Page " + std::to_string(number) + " of 90" : "Invoice " + std::to_string(number);
    pdf.pages.push_back(draw_prose(72, 700, 5, "text") + pdf_text(300, 40, line));
  }
  const Sandbox box;
  box.write("a.pdf", make_raw_pdf(pdf));
  CHECK(box.read("a.pdf").at("page_map").at(0).value("page_label", "") == (is_page ? "41" : ""));
}

TEST_CASE("a PDF's struck text, comments and tick boxes are shown", "[pdf][quick]") {
  const std::string text = read_raw_pdf(
      {.pages = {pdf_text(72, 700, "within 3060 days", "/X 10") + pdf_rule(114, 703, 126, 703) +
                 pdf_rule(72, 698, 108, 698) + pdf_text(90, 650, "Insured") + pdf_text(90, 630, "Fragile")},
       .page_entries = "/Annots [3 0 R 4 0 R 5 0 R]",
       .catalogue_entries = "/AcroForm << /Fields [4 0 R 5 0 R] >>",
       .objects = {"<< /Subtype /Text /Rect [300 695 320 715] /T (Ida) /Contents (Too long) >>",
                   "<< /Subtype /Widget /FT /Btn /T (a) /Rect [72 648 84 660] /V /Yes /AS /Yes >>",
                   "<< /Subtype /Widget /FT /Btn /T (b) /Rect [72 628 84 640] /V /Off /AS /Off >>"}});
  CHECK(mentions(text, "within ~~30~~60 days"));
  CHECK(mentions(text, "☒ Insured"));
  CHECK(mentions(text, "☐ Fragile"));
  CHECK(mentions(text, "> Comment (Ida): Too long"));
}

/// A bitmap font whose glyphs are named by their codes, as old TeX and many printer drivers write.
RawPdf with_nameless_font(const std::string& text) {
  std::string names;
  std::string glyphs;
  std::string widths;
  for (int code = 0; code < 128; ++code) {
    names += "/a" + std::to_string(code);
    glyphs += "/a" + std::to_string(code) + " 3 0 R ";
    widths += "500 ";
  }
  return {.pages = {pdf_text(72, 700, text, "/X 10")},
          .font =
              "/Subtype /Type3 /FontBBox [0 0 500 700] /FontMatrix [.001 0 0 .001 0 0] /FirstChar 0 /LastChar 127 "
              "/Widths [" +
              widths + "] /Encoding << /Differences [0 " + names + "] >> /CharProcs << " + glyphs + ">>",
          .objects = {pdf_stream("500 0 0 0 400 700 d1 0 0 400 700 re f")}};
}

TEST_CASE("TeX's ligature codes are letters, and arbitrary codes are no text", "[pdf]") {
  CHECK(mentions(read_raw_pdf(with_nameless_font("the o\\016ce \\014nds a \\035at o\\033er on the table every day")),
                 "the office finds a flat offer"));
  const Sandbox box;
  box.write("a.pdf",
            make_raw_pdf(with_nameless_font("!\"# $%&'* +,#-$ !&\"/ 0#1$ %2&3 4!5# 6$7%8 &9:; <=#>? @A$B% C&D#")));
  box.adopt();
  box.index();
  CHECK(mentions(check_listed(box, "a.pdf", "unconverted"), "gibberish"));
}

TEST_CASE("Hebrew and Arabic are in reading order around Latin words and numbers", "[pdf][quick]") {
  const std::string map =
      "1 begincodespacerange <00> <FF> endcodespacerange 5 beginbfchar <41> <0633> <42> <06440627> <43> <0645> "
      "<44> <05D0> <45> <05D1> endbfchar";
  const std::string text = read_raw_pdf({.pages = {pdf_text(72, 700, "CBA 3.14% CBA gnu make CBA", "/X 10") +
                                                   pdf_text(72, 600, "the word ED means father", "/X 10")},
                                         .font = "/Subtype /Type1 /BaseFont /Courier /ToUnicode 3 0 R",
                                         .objects = {pdf_stream(map)}});
  CHECK(mentions(text, "سلام gnu make سلام 3.14% سلام"));
  CHECK(mentions(text, "the word אב means father"));
}

}  // namespace
}  // namespace silica::test
