#include <bit>

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/office.hpp"
#include "support/pdf.hpp"

namespace silica::test {
namespace {

using namespace std::string_literals;

std::string text_of(const std::string& name, const std::string& bytes) {
  const Sandbox box;
  box.write(name, bytes);
  return box.read(name)["text"];
}

std::string run(const std::string& inner) {
  return "<w:r>" + inner + "</w:r>";
}
std::string words(const std::string& text) {
  return run("<w:t>" + text + "</w:t>");
}

TEST_CASE("a Word file is searched and read with no outside program", "[office]") {
  const Sandbox box;
  box.write(
      "report.docx",
      make_docx(word_paragraph("Harvest", "<w:pStyle w:val='berschrift1'/>") + word_paragraph("Plums ripen late."),
                {"styles styles.xml"},
                {{"main/styles.xml",
                  "<w:styles><w:style w:styleId='berschrift1'><w:name w:val='heading 1'/></w:style></w:styles>"}}));
  box.write("report.md", "A person's own note.\n");
  box.ok({"init"});
  const Json hit = box.top_hit("plums");
  CHECK(hit.at("path") == "report.docx");
  CHECK(hit.at("section") == "Harvest");
  check_citation(box, hit);
  Json reply = box.read("report.docx");
  CHECK(reply["source"] == "report.docx");
  CHECK(read_file(reply["extract_path"].get<std::string>()) == "# Harvest\n\nPlums ripen late.\n");
}

TEST_CASE("Word: what shows is kept once, and what is only stored is left out", "[office][quick]") {
  const auto mark = [](const char* type) { return run("<w:fldChar w:fldCharType='"s + type + "'/>"); };
  const std::string box = "<w:txbxContent>" + word_paragraph("Boxed") + "</w:txbxContent>";
  const std::string numbered_item = "<w:numPr><w:ilvl w:val='0'/><w:numId w:val='1'/></w:numPr>";
  const std::string body = "<w:p>" + words("Kept ") + "<w:del>" + run("<w:delText>gone</w:delText>") + "</w:del>" +
                           mark("begin") + run("<w:instrText>HYPERLINK x</w:instrText>") + mark("separate") +
                           words("link") + mark("end") + run("<w:footnoteReference w:id='7'/>") + words(" here.") +
                           run("<mc:AlternateContent><mc:Choice>" + box + "</mc:Choice><mc:Fallback>" + box +
                               "</mc:Fallback></mc:AlternateContent>") +
                           "</w:p>" + word_paragraph("one", numbered_item) + word_paragraph("two", numbered_item) +
                           "<w:tbl><w:tr><w:tc>" + word_paragraph("a") + word_paragraph("b") + "</w:tc><w:tc>" +
                           word_paragraph("c") + "</w:tc></w:tr></w:tbl>";
  const Members parts{
      {"main/notes.xml",
       "<w:footnotes><w:footnote w:id='7'>" + word_paragraph("A note.") + "</w:footnote></w:footnotes>"},
      {"main/lists.xml",
       "<w:numbering><w:abstractNum w:abstractNumId='0'><w:lvl w:ilvl='0'><w:numFmt w:val='decimal'/></w:lvl>"
       "</w:abstractNum><w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num></w:numbering>"}};
  CHECK(text_of("a.docx", make_docx(body, {"footnotes notes.xml", "numbering lists.xml"}, parts)) ==
        "Kept link here.\n\n[^1]: A note.\n\n> Boxed\n\n1. one\n2. two\n\n| a b | c |");
}

TEST_CASE("PowerPoint: slides come in the presentation's order, with notes and SmartArt", "[office][quick]") {
  const auto shape = [](const std::string& type, const std::string& text) {
    return "<p:sp><p:nvSpPr><p:nvPr><p:ph type='" + type + "'/></p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>" + text +
           "</a:t></a:r></a:p></p:txBody></p:sp>";
  };
  const auto slide = [](const std::string& shapes) {
    return "<p:sld><p:cSld><p:spTree>" + shapes + "</p:spTree></p:cSld></p:sld>";
  };
  const Sandbox box;
  box.write("a.pptx", make_ooxml("<p:presentation><p:sldIdLst><p:sldId id='9' r:id='r2'/><p:sldId id='8' "
                                 "r:id='r1'/></p:sldIdLst></p:presentation>",
                                 {"slide s1.xml", "slide s2.xml"},
                                 {{"main/s1.xml", slide(shape("sldNum", "2") +
                                                        "<p:graphicFrame><dgm:relIds r:dm='r1'/></p:graphicFrame>")},
                                  {"main/_rels/s1.xml.rels", relationships({"diagramData art.xml"})},
                                  {"main/art.xml",
                                   "<dgm:dataModel><dgm:ptLst><dgm:pt><dgm:t><a:p><a:r><a:t>Cycle</a:t></a:r></a:p></"
                                   "dgm:t></dgm:pt></dgm:ptLst></dgm:dataModel>"},
                                  {"main/s2.xml", slide(shape("body", "Point") + shape("title", "Opening"))},
                                  {"main/_rels/s2.xml.rels", relationships({"notesSlide n.xml"})},
                                  {"main/n.xml", slide(shape("body", "Breathe."))}}));
  CHECK(box.read("a.pptx")["text"] == "# Slide 1: Opening\n\nPoint\n\n> Notes: Breathe.\n\n# Slide 2\n\n- Cycle");
  CHECK(box.top_hit("breathe")["section"] == "Opening");
  CHECK(box.read("a.pptx", {"--section", "slide 1"})["end"] == 6);
}

TEST_CASE("Excel: rows keep their columns, and dates are dates", "[office]") {
  const bool from_1904 = GENERATE(false, true);
  const Members parts{
      {"main/strings.xml", "<sst><si><r><t>Pl</t></r><r><t>um_x000D_tree</t></r><rPh><t>reading</t></rPh></si></sst>"},
      {"main/styles.xml",
       "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='0.0 \"days\"'/></numFmts><cellXfs><xf numFmtId='0'/>"
       "<xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='9'/><xf numFmtId='20'/></cellXfs></styleSheet>"},
      {"main/sheet.xml",
       "<worksheet><sheetData><row><c r='B1' t='s'><v>0</v></c><c r='C1' s='1'><v>36526.5</v></c><c r='XFD1' "
       "t='b'><v>1</v></c></row>"
       "<row><c r='C9' s='2'><f>A1</f><v>0.30000000000000004</v></c></row><row><c r='B10' s='3'><v>0.25</v></c><c "
       "s='4'><v>0.75</v></c></row></sheetData></worksheet>"}};
  const std::string workbook = "<workbook><workbookPr date1904='"s + (from_1904 ? "1" : "0") +
                               "'/><sheets><sheet name='Stock' r:id='r1'/></sheets></workbook>";
  CHECK(
      text_of("a.xlsx", make_ooxml(workbook, {"worksheet sheet.xml", "sharedStrings strings.xml", "styles styles.xml"},
                                   parts)) == "# Stock\n\n| Plum tree | "s + (from_1904 ? "2004-01-02" : "2000-01-01") +
                                                  " 12:00:00 | TRUE |\n|  | 0.3 days |\n| 25% | 18:00:00 |");
}

TEST_CASE("old Excel: a string that changes width across records, and each kind of number", "[office][quick]") {
  const auto u16 = [](uint64_t value) { return little_endian(value, 2); };
  const auto u32 = [](uint64_t value) { return little_endian(value, 4); };
  const auto record = [&](uint16_t type, const std::string& data) { return u16(type) + u16(data.size()) + data; };
  const auto globals = [&](std::size_t sheet_offset) {
    return record(0x809, u16(0x600) + u16(5)) + record(0xE0, u32(0)) + record(0xE0, u16(0) + u16(14)) +
           record(0x85, u32(sheet_offset) + u16(0) + "\3\0Old"s) + record(0xFC, u32(1) + u32(1) + u16(4) + "\0ca"s) +
           record(0x3C, "\1"s + u16('f') + u16(0x44F)) + record(0xA, "");
  };
  const std::string sheet =
      record(0x809, u16(0x600) + u16(16)) + record(0xFD, u32(0) + u16(0) + u32(0)) +
      record(0x27E, u16(0) + u16(1) + u16(1) + u32(36526 << 2 | 2)) +
      record(0x203, u16(1) + u16(0) + u16(0) + little_endian(std::bit_cast<uint64_t>(2.5), 8)) +
      record(0xBD, u16(2) + u16(0) + u16(0) + u32(150 << 2 | 3) + u16(0) + u32(7 << 2 | 2) + u16(1)) + record(0xA, "");
  CHECK(text_of("a.xls", make_compound_file("Workbook", globals(globals(0).size()) + sheet)) ==
        "# Old\n\n| cafя | 2000-01-01 |\n| 2.5 |\n| 1.5 | 7 |");
}

TEST_CASE("OpenDocument text, sheets and slides", "[office][quick]") {
  CHECK(text_of(
            "a.odt",
            make_odf(
                "<office:text><text:tracked-changes><text:p>gone</text:p></text:tracked-changes>"
                "<text:h "
                "text:outline-level='2'>Title</text:h><text:p>One<text:note><text:note-citation>1</text:note-citation>"
                "<text:note-body><text:p>Note</text:p></text:note-body></text:note><text:s/>sentence.</text:p>"
                "<text:list><text:list-item><text:p>item</text:p></text:list-item></text:list></office:text>")) ==
        "## Title\n\nOne sentence.\n\n[^1]: Note\n\n- item");
  CHECK(text_of(
            "a.ods",
            make_odf("<office:spreadsheet><table:table table:name='S'><table:table-row>"
                     "<table:table-cell table:number-columns-repeated='2'><text:p>x</text:p></table:table-cell>"
                     "<table:table-cell office:value-type='date' "
                     "office:date-value='2024-03-01'><text:p>1.3.24</text:p></table:table-cell>"
                     "</table:table-row><table:table-row table:number-rows-repeated='1048575'>"
                     "<table:table-cell "
                     "table:number-columns-repeated='16384'/></table:table-row></table:table></office:spreadsheet>")) ==
        "# S\n\n| x | x | 2024-03-01 |");
  CHECK(text_of(
            "a.odp",
            make_odf(
                "<office:presentation><draw:page><draw:frame "
                "presentation:class='title'><text:p>Hello</text:p></draw:frame>"
                "<presentation:notes><text:p>Smile</text:p></presentation:notes></draw:page></office:presentation>")) ==
        "# Slide 1: Hello\n\n> Notes: Smile");
}

TEST_CASE("RTF: code pages by font, escapes, fields, tables and notes", "[office][quick]") {
  CHECK(text_of("a.rtf", R"({\rtf1\ansi{\fonttbl{\f0 Arial;}{\f1\fcharset204 Cyr;}}{\stylesheet{\s1 heading 1;}})"
                         R"({\*\generator X;}\pard\s1 Caf\'e9\par\pard {\f1\'e4\'e0} \u-10179?\u-8704? {\deleted gone})"
                         R"({\field{\*\fldinst HYPERLINK x}{\fldrslt link}}{\footnote\pard Note}{\pict\bin2 }}}.\par)"
                         R"(\trowd\intbl a\cell b\cell\row\pard end})") ==
        "# Café\n\nда 😀 link.\n\n[^1]: Note\n\n| a | b |\n\nend");
}

TEST_CASE("HTML: declared encodings, lists, tables and code, without scripts", "[office][quick]") {
  CHECK(text_of("a.html",
                "<html><head><meta charset=koi8-r><title>\xC4\xC1</title><style>p{}</style><script "
                "src='x'/></head><nav>menu</nav>"
                "<h1>\xC4\xC1<a class=headerlink>#</a></h1><p>One "
                "<b>bo</b>ld&nbsp;&amp;\nwrapped<ol><li><p>first<ul><li>inner</ul></ol>"
                "<table><tr><th>a<th>b<tr><td>1<td>2</table><pre>x\n  y</pre><script>hidden()</script>") ==
        "# да\n\nOne bold & wrapped\n\n1. first\n  - inner\n\n| a | b |\n| 1 | 2 |\n\n```\nx\n  y\n```");
}

TEST_CASE("books: EPUB in spine order with titles from its contents, and FB2", "[office][quick]") {
  CHECK(
      text_of(
          "a.epub",
          make_zip(
              {{"META-INF/container.xml", "<container><rootfile full-path='o/p.opf'/></container>"},
               {"o/p.opf",
                "<package><manifest><item id='a' href='a%20a.html'/><item id='z' href='z.html'/>"
                "<item id='t' href='t.ncx' media-type='application/x-dtbncx+xml'/></manifest>"
                "<spine><itemref idref='z'/><itemref idref='a'/></spine></package>"},
               {"o/t.ncx",
                "<ncx><navMap><navPoint><navLabel>Start</navLabel><content src='z.html#x'/></navPoint></navMap></ncx>"},
               {"o/a a.html", "<h2>End</h2>Last."},
               {"o/z.html", "<html><head><title/></head><body>First.</body></html>"}})) ==
      "# Start\n\nFirst.\n\n## End\n\nLast.");
  CHECK(text_of(
            "a.fb2",
            "<?xml version='1.0' encoding='windows-1251'?><FictionBook><body><section><title><p>\xE4\xE0</p></title>"
            "<poem><stanza><v>one</v><v>two</v></stanza></poem></section></body><binary>AAAA</binary></FictionBook>") ==
        "# да\n\none\ntwo");
}

TEST_CASE("a notebook's cells are sections, and its pictures are left out", "[office]") {
  const Sandbox box;
  box.write(
      "a.ipynb",
      R"json({"metadata":{"language_info":{"name":"python"}},"cells":[{"cell_type":"markdown","source":["# Fit\n","Intro"]},
    {"cell_type":"code","source":"# no heading\nfit()","outputs":[{"text":["\u001b[1mdone\n"]},{"data":{"image/png":"iVBOR","text/plain":"<Figure>"}}]}]})json");
  CHECK(box.read("a.ipynb")["text"] == "# Fit\nIntro\n\n```python\n# no heading\nfit()\n```\n\n```output\ndone\n```");
  CHECK(box.top_hit("done")["section"] == "cell 2");
  CHECK(column(box.read("a.ipynb")["outline"], "title") == Strings{"Fit", "cell 2"});
}

std::string one_slide(const std::string& paragraphs) {
  return make_ooxml("<p:presentation><p:sldIdLst><p:sldId r:id='r1'/></p:sldIdLst></p:presentation>", {"slide s.xml"},
                    {{"main/s.xml", "<p:sld><p:cSld><p:spTree><p:sp><p:txBody>" + paragraphs +
                                        "</p:txBody></p:sp></p:spTree></p:cSld></p:sld>"}});
}

std::string styled_odt(const std::string& styles, const std::string& text) {
  return make_odf("<office:text>" + text + "</office:text>",
                  {{"styles.xml", "<d><office:styles>" + styles + "</office:styles></d>"}});
}

TEST_CASE("a superscript does not run into the number before it", "[office]") {
  const auto raised = [](const std::string& text) {
    return run("<w:rPr><w:vertAlign w:val='superscript'/></w:rPr><w:t>" + text + "</w:t>");
  };
  CHECK(text_of("a.docx", make_docx("<w:p>" + words("2") + raised("1") + raised("0") + words(" 1") + raised("st") +
                                    "</w:p>")) == "2^10 1st");
  CHECK(text_of("a.pptx",
                one_slide("<a:p><a:r><a:t>10</a:t></a:r><a:r><a:rPr baseline='30000'/><a:t>6</a:t></a:r></a:p>")) ==
        "# Slide 1\n\n10^6");
  CHECK(text_of("a.odt", styled_odt("<s:style s:name='T'><s:text-properties s:text-position='super 58%'/></s:style>",
                                    "<t:p>10<t:span t:style-name='T'>6</t:span></t:p>")) == "10^6");
  CHECK(text_of("a.html", "<p>10<sup>-6</sup> 5") == "10^-6 5");
  CHECK(text_of("a.rtf", R"({\rtf1 10{\super 6} 2\super 3\nosupersub  4})") == "10^6 2^3 4");
}

TEST_CASE("formulas are written on one line", "[office]") {
  const auto part = [](const std::string& name, const std::string& text) {
    return "<" + name + "><m:r><m:t>" + text + "</m:t></m:r></" + name + ">";
  };
  CHECK(text_of("a.docx", make_docx("<w:p><m:oMath><m:f>" + part("num", "1") + part("den", "a+b") + "</m:f><m:sSup>" +
                                    part("e", "x") + part("sup", "2") + "</m:sSup><m:rad>" + part("e", "3") +
                                    "</m:rad></m:oMath></w:p>")) == "1/(a+b) x^2√(3)");
  const std::string math =
      "<math><mn>3</mn><mfrac><mn>1</mn> "
      "<mn>2</mn></mfrac><msup><mi>x</mi><mn>2</mn></msup><mo>+</mo><msqrt><mn>3</mn></msqrt></math>";
  CHECK(text_of("a.html", "<p>" + math) == "3 1/2 x^2+√(3)");
  CHECK(
      text_of("a.odt",
              make_odf("<office:text><t:p>Is <draw:frame><draw:object x:href='./F/'/></draw:frame></t:p></office:text>",
                       {{"F/content.xml", math}})) == "Is 3 1/2 x^2+√(3)");
}

TEST_CASE("numbered and lettered items keep their labels", "[office]") {
  const std::string item = word_paragraph("x", "<w:numPr><w:numId w:val='1'/></w:numPr>");
  CHECK(text_of("a.docx", make_docx(item + item, {"numbering n.xml"},
                                    {{"main/n.xml",
                                      "<w:numbering><w:abstractNum w:abstractNumId='0'><w:lvl w:ilvl='0'><w:numFmt "
                                      "w:val='lowerLetter'/><w:lvlText w:val='(%1)'/></w:lvl></w:abstractNum><w:num "
                                      "w:numId='1'><w:abstractNumId w:val='0'/></w:num></w:numbering>"}})) ==
        "(a) x\n(b) x");
  CHECK(text_of("a.pptx",
                one_slide(repeat(
                    "<a:p><a:pPr><a:buAutoNum type='romanLcPeriod' startAt='3'/></a:pPr><a:r><a:t>x</a:t></a:r></a:p>",
                    2))) == "# Slide 1\n\niii. x\niv. x");
  CHECK(text_of("a.odt", styled_odt("<t:list-style s:name='L'><t:list-level-style-number t:level='1' s:num-format='1' "
                                    "s:num-suffix='.'/></t:list-style>",
                                    "<t:list t:style-name='L'>" + repeat("<t:list-item><t:p>x</t:p></t:list-item>", 2) +
                                        "</t:list>")) == "1. x\n2. x");
}

TEST_CASE("PowerPoint: another kind of label begins another list", "[office]") {
  const auto item = [](const std::string& scheme) {
    return "<a:p><a:pPr><a:buAutoNum type='" + scheme + "'/></a:pPr><a:r><a:t>x</a:t></a:r></a:p>";
  };
  CHECK(text_of("a.pptx", one_slide(item("arabicPeriod") + item("alphaLcParenBoth"))) == "# Slide 1\n\n1. x\n(a) x");
}

TEST_CASE("Word: a row with a heading lays the page out", "[office]") {
  CHECK(text_of("a.docx", make_docx("<w:tbl><w:tr><w:tc>" + word_paragraph("Skills", "<w:outlineLvl w:val='0'/>") +
                                    "</w:tc><w:tc>" + word_paragraph("Pruning") + "</w:tc></w:tr></w:tbl>")) ==
        "# Skills\n\nPruning");
}

TEST_CASE("sheets: leading zeros, very small and large numbers, and rounded times", "[office]") {
  CHECK(text_of("a.xlsx",
                make_ooxml("<workbook><sheets><sheet name='S' r:id='r1'/></sheets></workbook>",
                           {"worksheet s.xml", "styles f.xml"},
                           {{"main/f.xml",
                             "<styleSheet><numFmts><numFmt numFmtId='164' "
                             "formatCode='00000'/><numFmt numFmtId='165' formatCode='\"No. \"000\" mg\"'/></numFmts>"
                             "<cellXfs><xf/><xf numFmtId='164'/><xf numFmtId='165'/></cellXfs></styleSheet>"},
                            {"main/s.xml",
                             "<worksheet><sheetData><row><c "
                             "s='1'><v>2134</v></c><c><v>-1.5e-5</v></c><c><v>1.2e15</v></c><c><v>1e30</v></c>"
                             "<c s='2'><v>42</v></c></row></"
                             "sheetData></worksheet>"}})) ==
        "# S\n\n| 02134 | -0.000015 | 1200000000000000 | 1e+30 | No. 042 mg |");
  CHECK(text_of("a.ods",
                make_odf("<office:spreadsheet><t:table t:name='S'><t:table-row><t:table-cell o:value-type='date' "
                         "o:date-value='2024-03-01T08:00:09.996'/><t:table-cell o:value-type='date' "
                         "o:date-value='2024-12-31T23:59:59.9'/></t:table-row></t:table></office:spreadsheet>")) ==
        "# S\n\n| 2024-03-01 08:00:10 | 2025-01-01 |");
}

TEST_CASE("HTML: cells that span rows, blocks in code, buttons and labels", "[office]") {
  CHECK(text_of("a.html",
                "<table><tr><td "
                "rowspan=2>North<td>Oslo<tr><td>Bergen<tr><td>South<td>Rome</table><pre><div>one</div><div>two</div></"
                "pre><button>Save</button><button>Cancel</button><svg><text>A</text><text>B</text></svg>") ==
        "| North | Oslo |\n| North | Bergen |\n| South | Rome |\n\n```\none\ntwo\n```\n\nSave Cancel A B");
}

TEST_CASE("RTF: each header is kept once", "[office]") {
  CHECK(text_of("a.rtf", R"({\rtf1{\headerf First\par}{\headerl Even\par}{\headerr Even\par}Body\par})") ==
        "Body\n\n> First\n\n> Even");
}

TEST_CASE("a notebook's rich outputs stand in for placeholders, and a progress bar shows its end", "[office]") {
  CHECK(text_of("a.ipynb", R"({"cells":[{"cell_type":"code","outputs":[{"text":"1%\r99%\r\ndone\r"},
    {"data":{"text/plain":"<Markdown object>","text/markdown":"*good*"}},
    {"data":{"text/plain":"<HTML object>","text/html":"<b>fit</b>"}},
    {"data":{"text/plain":"<HTML object>","text/html":"<script>x</script>"}}]}]})") ==
        "```output\n99%\ndone\n```\n\n```output\n*good*\n```\n\n```output\nfit\n```");
}

TEST_CASE("a file's content counts, not its extension", "[office]") {
  const std::string name = GENERATE("a.doc", "a.pdf", "a.xls", "a.txt", "download");
  for (const std::string& bytes : {make_docx(word_paragraph("Quince")), simple_pdf({"Quince"}), "{\\rtf1 Quince}"s}) {
    const Sandbox box;
    box.write(name, bytes);
    const Json hit = box.top_hit("quince");
    CHECK(hit.at("window") == "Quince");
    check_citation(box, hit);
  }
  CHECK(text_of("export.xls", "<table><tr><td>a<td>b</table>") == "| a | b |");
}

TEST_CASE("each bad document costs one listed file, with its cause", "[office]") {
  const std::string good = make_docx(word_paragraph("Quince"));
  const std::vector<std::tuple<std::string, std::string, std::string, std::string>> cases{
      {"empty.docx", "", "failed", "empty"},
      {"cut.docx", good.substr(0, good.size() / 2), "failed", "cut off"},
      {"malformed.docx", make_docx("<w:p>"), "failed", "XML"},
      {"bomb.docx", make_docx(std::string(3 << 20, ' ')), "failed", "extracted_mib"},
      {"repeats.ods",
       make_odf("<office:spreadsheet><table:table>" +
                repeat("<table:table-row table:number-rows-repeated='999'><table:table-cell "
                       "table:number-columns-repeated='999'><text:p>x</text:p></table:table-cell></table:table-row>",
                       99) +
                "</table:table></office:spreadsheet>"),
       "failed", "extracted_mib"},
      {"deep.docx", make_docx(repeat("<a>", 16384) + repeat("</a>", 16384)), "failed", "1000"},
      {"deep.html", repeat("<span>", 16384), "failed", "1000"},
      {"deep.rtf", "{\\rtf1" + repeat("{", 16384), "failed", "1000"},
      {"deep.ipynb", "{\"cells\":" + repeat("[", 16384) + repeat("]", 16384) + "}", "failed", "1000"},
      {"locked.docx", make_compound_file("EncryptedPackage", ""), "unconverted", "password"},
      {"locked.odt", make_odf("", {{"META-INF/manifest.xml", "<m><m:encryption-data/></m>"}}), "unconverted",
       "password"},
      {"old.doc", make_compound_file("WordDocument", ""), "unconverted", "import"},
  };
  const Sandbox box;
  box.write("vault.yaml", "limits: {extracted_mib: 2}\n");
  box.write("good.docx", good);
  for (const auto& [name, bytes, status, cause] : cases) box.write(name, bytes);
  CHECK(box.found("quince") == Strings{"good.docx"});
  for (const auto& [name, bytes, status, cause] : cases) {
    CAPTURE(name);
    CHECK(contains(check_listed(box, name, status), cause));
  }
}

TEST_CASE("a parser that runs too long is ended, and costs one listed file", "[office]") {
  const Sandbox box;
  box.write("vault.yaml", "limits: {extract_seconds: 1}\n");
  // gumbo compares each attribute with all those before it.
  box.write("slow.html", "<p" + numbered(" a%=1", 300000) + ">");
  box.write("a.md", "Quince\n");
  CHECK(box.found("quince") == Strings{"a.md"});
  CHECK(contains(check_listed(box, "slow.html", "failed"), "extract_seconds"));
}

}  // namespace
}  // namespace silica::test
