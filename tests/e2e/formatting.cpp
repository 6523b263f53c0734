// Formatting, numbering and stored values that change what a document says to its reader.

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/office.hpp"

namespace silica::test {
namespace {

std::string shown_text(const std::string& name, const std::string& bytes) {
  const Sandbox box;
  box.write(name, bytes);
  return box.read(name)["text"];
}

std::string word_run(const std::string& text, const std::string& properties = "") {
  return "<w:r><w:rPr>" + properties + "</w:rPr><w:t>" + text + "</w:t></w:r>";
}

TEST_CASE("subscripts, hidden words and an unclosed field change no number", "[office]") {
  CHECK(shown_text("a.html",
                   "<html><p>H<sub>2</sub>O log<sub>2</sub>8 101<sub>2</sub> <span hidden>9</span>10</p>"
                   "<ol style='list-style:none'><li>a</ol></html>") == "H2O log2 8 101_2 10\n\n- a");
  CHECK(shown_text("a.docx", make_docx("<w:p>" + word_run("101") + word_run("2", "<w:vertAlign w:val='subscript'/>") +
                                       "<w:r><w:fldChar w:fldCharType='begin'/></w:r></w:p><w:p>" + word_run("after") +
                                       "</w:p>")) == "101_2\n\nafter");
}

TEST_CASE("struck text is marked, and the Symbol font shows its signs", "[office][quick]") {
  const std::string wanted = "~~30~~60 μg";
  CHECK(shown_text("a.docx", make_docx("<w:p>" + word_run("30", "<w:strike/>") + word_run("60 ") +
                                       word_run("m", "<w:rFonts w:ascii='Symbol'/>") + word_run("g") + "</w:p>")) ==
        wanted);
  CHECK(shown_text("a.rtf", R"({\rtf1{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}\f0{\strike 30}60 {\f1 m}g\par})") ==
        wanted);
  CHECK(shown_text("a.html",
                   "<html><style>.old {text-decoration: line-through}</style>"
                   "<p><span class=old>30</span>60 <font face=Symbol>m</font>g</p></html>") == wanted);
  CHECK(
      shown_text(
          "a.fodt",
          "<office:document><office:automatic-styles><style:style style:name='s' style:family='text'>"
          "<style:text-properties style:text-line-through-style='solid'/></style:style>"
          "<style:style style:name='g' style:family='text'><style:text-properties "
          "style:font-name='Symbol'/></style:style>"
          "</office:automatic-styles><office:body><office:text><text:p><text:span text:style-name='s'>30</text:span>60 "
          "<text:span text:style-name='g'>m</text:span>g</text:p></office:text></office:body></office:document>") ==
      wanted);
}

TEST_CASE("a list counts from its own start and in its own style", "[office][quick]") {
  const std::string item = "<w:numPr><w:ilvl w:val='0'/><w:numId w:val='1'/></w:numPr>";
  const Members lists{{"main/lists.xml",
                       "<w:numbering><w:abstractNum w:abstractNumId='0'><w:lvl w:ilvl='0'><w:start w:val='7'/>"
                       "<w:numFmt w:val='lowerLetter'/><w:lvlText w:val='(%1)'/></w:lvl></w:abstractNum>"
                       "<w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num></w:numbering>"}};
  CHECK(shown_text("a.docx", make_docx(word_paragraph("one", item) + word_paragraph("two", item),
                                       {"numbering lists.xml"}, lists)) == "(g) one\n(h) two");
  CHECK(shown_text("a.html", "<html><ol type=I start=3><li>one<li value=9>two</ol></html>") == "III. one\nIX. two");
}

TEST_CASE("a form shows its ticks and choices", "[office][quick]") {
  const auto field = [](const std::string& data) {
    return "<w:r><w:fldChar w:fldCharType='begin'><w:ffData>" + data +
           "</w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType='end'/></w:r>";
  };
  CHECK(shown_text(
            "a.docx",
            make_docx(
                "<w:p>" + field("<w:checkBox><w:checked/></w:checkBox>") + word_run(" Size ") +
                field("<w:ddList><w:result w:val='1'/><w:listEntry w:val='S'/><w:listEntry w:val='M'/></w:ddList>") +
                "</w:p>")) == "☒ Size M");
  CHECK(
      shown_text("a.html",
                 "<html><p><input type=checkbox checked>Size<select><option>S<option selected>M</select></p></html>") ==
      "☒ Size M");
}

TEST_CASE("a row that starts in a later column keeps its place", "[office]") {
  const auto cell = [](const char* text) { return "<w:tc>" + word_paragraph(text) + "</w:tc>"; };
  CHECK(shown_text("a.docx", make_docx("<w:tbl><w:tr>" + cell("a") + cell("b") +
                                       "</w:tr><w:tr><w:trPr><w:gridBefore w:val='1'/></w:trPr>" + cell("c") +
                                       "</w:tr></w:tbl>")) == "| a | b |\n|  | c |");
}

TEST_CASE("a Word file whose body is embedded HTML is read", "[office]") {
  CHECK(shown_text("a.docx", make_docx("<w:altChunk r:id='r1'/>", {"aFChunk body.html"},
                                       {{"main/body.html", "<html><h1>Terms</h1><p>Pay soon.</p></html>"}})) ==
        "# Terms\n\nPay soon.");
}

TEST_CASE("a binary workbook is read, and a missing sheet costs only itself", "[office][quick]") {
  const auto at = [](int column) { return little_endian(column, 8); };
  const auto sheet_entry = [&](const char* id, const char* name) {
    return xlsb_record(156, at(0) + xlsb_text(id) + xlsb_text(name));
  };
  const Sandbox box;
  box.write("a.xlsb", make_zip({{"_rels/.rels", relationships({"officeDocument book.bin"})},
                                {"_rels/book.bin.rels", relationships({"worksheet 1.bin", "worksheet 2.bin"})},
                                {"book.bin", sheet_entry("r1", "Stock") + sheet_entry("r2", "Lost")},
                                {"1.bin", xlsb_record(0, at(0)) + xlsb_record(6, at(0) + xlsb_text("Nails")) +
                                              xlsb_record(2, at(1) + little_endian(4 * 250 + 2, 4))}}));
  box.adopt();
  box.index();
  CHECK(mentions(box.read("a.xlsb")["text"], "| Nails | 250 |"));
  CHECK(mentions(check_listed(box, "a.xlsb", "indexed"), "sheet Lost"));
}

}  // namespace
}  // namespace silica::test
