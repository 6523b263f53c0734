#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/http_stub.hpp"
#include "support/locations.hpp"
#include "support/mcp_session.hpp"
#include "support/office.hpp"
#include "support/pdf.hpp"
#include "support/zip.hpp"

namespace silica::test {
namespace {

RunOptions with_real_programs(Variables variables = {}) {
  variables["PATH"] = getenv("PATH");
  return {.variables = std::move(variables)};
}

/// Puts a shell script on an otherwise empty PATH.
RunOptions with_stand_in(const Sandbox& box, const std::string& name, const std::string& script,
                         Variables variables = {}) {
  box.write(box.outside() / name, "#!/bin/sh\nPATH=/usr/bin:/bin\n" + script);
  fs::permissions(box.outside() / name, fs::perms::owner_all);
  variables["PATH"] = box.outside();
  return {.variables = std::move(variables)};
}

std::string hint_of(const Sandbox& box, const std::string& path, const RunOptions& options = {}) {
  Json reply = box.failure({"import", path}, options);
  CHECK(reply["error"]["code"] == "bad_argument");
  return reply["error"]["hint"];
}

std::string body_of(const Sandbox& box, const std::string& note) {
  const std::string text = read_file(box.root() / note);
  return text.substr(text.find("\n---\n\n") + 6);
}

std::string picture_of(const std::string& text) {
  const Sandbox box;
  box.write("a.pdf", simple_pdf({text}));
  return read_file(box.read("a.pdf", {"--image"})["image_path"].get<std::string>());
}

void speak(const Sandbox& box, const std::string& path) {
  Launch launch{"/usr/bin/env",
                {"espeak-ng", "-w", path, "The orchard floods in spring"},
                with_real_programs().variables,
                box.root()};
  launch.variables["HOME"] = box.home();
  REQUIRE(Process(launch).finish().code == 0);
}

TEST_CASE("a page is rendered for the shell and over MCP, with words marked", "[image]") {
  const Sandbox box;
  box.write("a.pdf", simple_pdf({"Nothing here", "The workers and one work-\ner rest", ""}));
  box.adopt();
  Json plain = box.read("a.pdf", {"--section", "p. 2", "--image"});
  Json marked = box.read("a.pdf", {"--section", "p. 2", "--highlight", "the worker"});
  CHECK(plain["image"] == Json{{"page", 2}, {"width", 1212}, {"height", 1568}, {"highlighted", 0}});
  CHECK(marked["image"]["highlighted"] == 2);
  const std::string png = read_file(plain["image_path"].get<std::string>());
  CHECK(png.starts_with("\x89PNG"));
  CHECK(png != read_file(marked["image_path"].get<std::string>()));

  McpSession session(box);
  session.initialize();
  Json content = session.request(
      "tools/call", {{"name", "silica_read"},
                     {"arguments", {{"path", "a.pdf"}, {"section", "p2"}, {"image", true}}}})["result"]["content"];
  CHECK(content[1]["mimeType"] == "image/png");
  CHECK(content[1]["data"].get<std::string>().starts_with("iVBORw0KGgo"));
  CHECK(content[1]["data"].get<std::string>().size() == (png.size() + 2) / 3 * 4);
}

TEST_CASE("a page without text can be seen, and only a PDF has pages to see", "[image]") {
  const Sandbox box;
  box.write("scan.pdf", simple_pdf({"", ""}));
  box.write("a.md", "text\n");
  CHECK(box.error_code({"read", "scan.pdf"}) == "unconverted");
  CHECK(box.read("scan.pdf", {"--section", "p. 2", "--image"})["image"]["page"] == 2);
  CHECK(box.error_code({"read", "scan.pdf", "--section", "p. 3", "--image"}) == "not_found");
  CHECK(box.error_code({"read", "a.md", "--image"}) == "bad_argument");
}

TEST_CASE("import writes the sidecar, with the text unaltered and its pages", "[import]") {
  const Sandbox box;
  box.write("p/a.pdf", simple_pdf({"Call f(a,b) ======== doi:10.1234/abc.", "See http://x.test/a,b"}));
  box.write("other/a.md", "a note of the same name elsewhere\n");
  Json reply = box.ok({"import", "p/a.pdf"});
  CHECK(reply["notes"] == Strings{"p/a.md"});
  CHECK(body_of(box, "p/a.md") ==
        "## p. 1\n\nCall f(a,b) ======== doi:10.1234/abc.\n\n## p. 2\n\nSee http://x.test/a,b\n");
  const Strings lines = split(read_file(box.root() / "p/a.md"));
  Strings keys;
  for (std::size_t i = 1; lines[i] != "---"; ++i) keys.push_back(split(lines[i], ':')[0]);
  CHECK(keys == Strings{"doi", "source_file", "source_sha256", "converter", "converter_version", "converted_at",
                        "text_sha256", "front_matter_sha256"});
  CHECK(lines[1] == "doi: \"10.1234/abc\"");
  CHECK(box.top_hit("see")["section"] == "p. 2");
  CHECK(box.row("p/a.md")["source_state"] == "current");
  CHECK(box.read("p/a.md", {"--section", "p2", "--image"})["image"]["page"] == 2);
}

TEST_CASE("import replaces its own note, but never one that a person wrote or edited", "[import]") {
  const Sandbox box;
  box.write("a.docx", make_docx(word_paragraph("first")));
  box.ok({"import", "a.docx"});
  box.write("a.docx", make_docx(word_paragraph("second")));
  box.ok({"import", "a.docx"});
  CHECK(body_of(box, "a.md") == "second\n");

  const std::string own = read_file(box.root() / "a.md");
  for (const std::string& note :
       {own + "my remark\n", "---\ntags: [mine]" + own.substr(3), std::string("my own note\n")}) {
    box.write("a.md", note);
    CHECK(contains(hint_of(box, "a.docx"), "a.md"));
    CHECK(read_file(box.root() / "a.md") == note);
  }
}

TEST_CASE("import keeps a note with an edited value, and replaces one that has no hash of its values", "[import]") {
  const Sandbox box;
  box.write("a.docx", make_docx(word_paragraph("first")));
  box.ok({"import", "a.docx"});
  const std::string own = read_file(box.root() / "a.md");
  const std::size_t end = own.find("\n---\n") + 1;
  for (const std::size_t at : {std::size_t{4}, end}) {
    box.write("a.md", std::string(own).insert(at, "authors: \"Me\"\n"));
    CHECK(contains(hint_of(box, "a.docx"), "edited"));
  }
  box.write("a.md", own.substr(0, own.find("front_matter_sha256")) + own.substr(end));
  box.write("a.docx", make_docx(word_paragraph("second")));
  box.ok({"import", "a.docx"});
  CHECK(body_of(box, "a.md") == "second\n");
}

TEST_CASE("a scan with a stamp is read by OCR, upright, and a short page keeps its own text", "[import]") {
  const Sandbox box;
  box.write("scan.pdf", make_pdf({{{72, 40, "Scanned copy"}, {72, 700, repeat("x", 60), true}}}));
  box.write("short.pdf", simple_pdf({"Medlars keep until the winter ends"}));
  CHECK(contains(hint_of(box, "scan.pdf"), "tesseract-ocr"));
  box.ok({"import", "short.pdf"});
  const RunOptions options = with_stand_in(
      box, "tesseract", R"(case $1 in --*) echo eng osd;; *) echo "The orchard floods in spring $5 $6";; esac)");
  box.ok({"import", "scan.pdf"}, options);
  box.ok({"import", "short.pdf"}, options);
  CHECK(body_of(box, "scan.md") == "## p. 1\n\nThe orchard floods in spring --psm 1\n\nScanned copy\n");
  CHECK(body_of(box, "short.md") == "## p. 1\n\nMedlars keep until the winter ends\n");
}

TEST_CASE("a folder is imported file by file, and documents with one stem each get a note", "[import]") {
  const Sandbox box;
  box.write("d/a.docx", make_docx(word_paragraph("quince")));
  box.write("d/a.pdf", simple_pdf({"medlar"}));
  box.write("d/broken.pdf", "%PDF-1.4");
  box.write("d/plain.txt", "text\n");
  Json reply = box.ok({"import", "d"});
  CHECK(reply["notes"] == Strings{"d/a.md", "d/a.pdf.md"});
  CHECK(reply["failed"].size() == 1);
  CHECK(reply["failed"].contains("d/broken.pdf"));
  CHECK(box.found("quince medlar") == Strings{"d/a.md", "d/a.pdf.md"});
  CHECK(box.read("d/a.pdf")["path"] == "d/a.pdf.md");
  CHECK(box.ok({"import", "d"})["notes"].empty());
  CHECK(box.error_code({"import", "../x.pdf"}) == "out_of_root");
  CHECK(contains(hint_of(box, "missing.pdf"), "missing.pdf"));
}

TEST_CASE("a missing converter is named, with what to install", "[import]") {
  const Sandbox box;
  box.write("scan.pdf", simple_pdf({""}));
  box.write("old.doc", make_compound_file("WordDocument", ""));
  box.write("talk.mp3", "sound");
  CHECK(contains(hint_of(box, "scan.pdf"), "tesseract-ocr"));
  CHECK(contains(hint_of(box, "old.doc"), "LibreOffice"));
  CHECK(contains(hint_of(box, "talk.mp3"), "ffmpeg"));
  CHECK(files_under(box.root()).size() == 3);
}

TEST_CASE("the real tesseract reads a picture, and the pages of a PDF", "[import]") {
  const Sandbox box;
  box.write("-photo $(x).png", picture_of("The orchard floods in spring"));
  box.write("b.pdf", simple_pdf({"", "Medlars keep until winter"}));
  box.write("list.png", (box.root() / "-photo $(x).png").string() + "\n");
  box.ok({"import", "--", "-photo $(x).png"}, with_real_programs());
  box.ok({"import", "b.pdf"}, with_real_programs({{"SILICA_PDF_PROVIDER", "tesseract"}}));
  CHECK(box.top_hit("orchard floods")["path"] == "-photo $(x).md");
  CHECK(body_of(box, "b.md") == "## p. 2\n\nMedlars keep until winter\n");
  CHECK(contains(hint_of(box, "list.png", with_real_programs()), "no image"));
}

TEST_CASE("a real scan is found by its words after import", "[samples]") {
  const fs::path scan = sample_data() / "formats/pdf/markitdown-medical_report_scan.pdf";
  if (!fs::exists(scan)) SKIP_TEST("no sample documents in " + sample_data().string());
  const Sandbox box;
  box.write("scan.pdf", read_file(scan));
  box.ok({"import", "scan.pdf"}, with_real_programs());
  const Json hit = box.top_hit("patient");
  CHECK(hit.at("path") == "scan.md");
  CHECK(hit.at("section").get<std::string>().starts_with("p. "));
}

TEST_CASE("speech passes through the real ffmpeg to a server, and is found with its time", "[import]") {
  const Sandbox box;
  speak(box, "talk.wav");
  const HttpStub server(
      "WEBVTT\n\n1\n00:00.000 --> 00:01.000\nThe orchard floods\n\n2\n00:01.000 --> 00:02.000\nThe orchard "
      "floods\n1984\n\n"
      "01:01:05.500 --> 01:01:06.000 align:start\nin spring\n");
  box.ok({"import", "talk.wav"},
         with_real_programs({{"SILICA_ASR_BASE_URL", server.url()}, {"SILICA_STT_LANG", "en"}}));
  const std::string request = server.request();
  CHECK(request.starts_with("POST /v1/audio/transcriptions "));
  for (const char* part :
       {"Bearer lm-studio", "\r\n\r\nwhisper-1\r\n", "\r\n\r\nvtt\r\n", "\r\n\r\nen\r\n", "audio/wav"})
    CHECK(contains(request, part));
  CHECK(request.substr(request.find("WAVEfmt ") + 14, 6) == little_endian(1, 2) + little_endian(16000, 4));
  CHECK(body_of(box, "talk.md") ==
        "# talk\n\n[00:00:00] The orchard floods\n[00:00:01] 1984\n\n[01:01:05] in spring\n");
  CHECK(box.top_hit("orchard")["path"] == "talk.md");
}

TEST_CASE("a server's refusal is passed on without the key, and a playlist is no recording", "[import]") {
  const Sandbox box;
  speak(box, "talk.wav");
  box.write("list.mp3", "ffconcat version 1.0\nfile talk.wav\n");
  const HttpStub server("bad key sesame", 401);
  const RunOptions options =
      with_real_programs({{"SILICA_STT_BASE_URL", server.url()}, {"SILICA_STT_API_KEY", "sesame"}});
  CHECK(contains(hint_of(box, "list.mp3", options), "ffmpeg failed"));
  CHECK(contains(hint_of(box, "talk.wav", options), "401: bad key ***"));
}

TEST_CASE("a layout model's Markdown is kept, with its figures and pages", "[import]") {
  const Sandbox box;
  box.write("My Paper.pdf", simple_pdf({""}));
  const RunOptions options =
      with_stand_in(box, "mineru", R"sh(d="$4/x/auto"; mkdir -p "$d/images"; echo jpeg > "$d/images/f.jpg"
printf '# Title\n\n![](images/f.jpg) ![](/etc/passwd)\n' > "$d/x.md"
echo '[{"text":"Title","page_idx":0},{"img_path":"images/f.jpg","page_idx":2}]' > "$d/x_content_list.json")sh");
  box.ok({"import", "My Paper.pdf"}, options);
  CHECK(body_of(box, "My Paper.md") == "## p. 1\n\n# Title\n\n## p. 3\n\n![[my-paper-f.jpg]] ![](/etc/passwd)\n");
  CHECK(read_file(box.root() / "Images/my-paper-f.jpg") == "jpeg\n");

  // A picture of that name which is not this figure is never overwritten.
  box.write("Images/my-paper-f.jpg", "annotated");
  for (int imports = 0; imports < 2; ++imports) box.ok({"import", "My Paper.pdf"}, options);
  CHECK(read_file(box.root() / "Images/my-paper-f.jpg") == "annotated");
  CHECK(files_under(box.root() / "Images") == Strings{"my-paper-f-2.jpg", "my-paper-f.jpg"});
  CHECK(contains(body_of(box, "My Paper.md"), "![[my-paper-f-2.jpg]]"));
}

TEST_CASE("MinerU 4 is run through its kit, and its archive gives pages and figures", "[import]") {
  const Sandbox box;
  box.write("a.pdf", simple_pdf({""}));
  box.write(box.outside() / "made.zip",
            make_zip({{"markdown.md", "# Title\n\n![](images/f.jpg)\n"},
                      {"images/f.jpg", "jpeg"},
                      {"structured_content.json",
                       R"({"pages":[{"page_idx":0,"blocks":[{"type":"doc_title","content":"Title"}]},
                   {"page_idx":1,"blocks":[{"type":"image","content":"","image_source":"images/f.jpg"}]}]})"}}));
  with_stand_in(box, "mineru", "echo 'No such option: -p' >&2; exit 2");
  CHECK(contains(box.run({"doctor"}, {.variables = {{"PATH", box.outside()}}}).out, "mineru failed"));
  const RunOptions options =
      with_stand_in(box, "mineru-kit", R"sh([ "$1 $3 $5 $6" = "parse -o -f zip" ] && cp "${0%/*}/made.zip" "$4")sh");
  box.ok({"import", "a.pdf"}, options);
  CHECK(body_of(box, "a.md") == "## p. 1\n\n# Title\n\n## p. 2\n\n![[a-f.jpg]]\n");
}

TEST_CASE("a MinerU that fails gives way to tesseract, and the reply says why", "[import]") {
  const Sandbox box;
  box.write("a.pdf", simple_pdf({""}));
  const RunOptions options = with_stand_in(box, "mineru", "echo 'No such option: -p' >&2; exit 2");
  const std::string hint = hint_of(box, "a.pdf", options);
  CHECK((contains(hint, "No such option") && contains(hint, "tesseract")));
  with_stand_in(box, "tesseract", R"(case $1 in --list-langs) echo eng ;; *) echo recognised words ;; esac)");
  CHECK(mentions(box.ok({"import", "a.pdf"}, options)["warnings"]["a.pdf"], "No such option"));
  CHECK(contains(body_of(box, "a.md"), "recognised words"));
}

TEST_CASE("the other converters are run by their command lines", "[import]") {
  const Sandbox box;
  box.write("a.pdf", simple_pdf({"text layer"}));
  box.ok({"import", "a.pdf"},
         with_stand_in(box, "docling", R"(echo "$2 $3" > "$5/a.md")", {{"SILICA_PDF_PROVIDER", "docling"}}));
  CHECK(body_of(box, "a.md") == "--to md\n");
  box.ok({"import", "a.pdf"}, with_stand_in(box, "opendataloader-pdf", R"(echo "$5" > "$3/a.md")",
                                            {{"SILICA_PDF_PROVIDER", "opendataloader"}}));
  CHECK(body_of(box, "a.md") == "markdown\n");
  box.write("old.doc", make_compound_file("WordDocument", ""));
  box.ok({"import", "old.doc"}, with_stand_in(box, "soffice", R"(mkdir "$6"; cp a.pdf "$6/old.pdf")"));
  CHECK(body_of(box, "old.md") == "## p. 1\n\ntext layer\n");
  CHECK(contains(hint_of(box, "old.doc", with_stand_in(box, "soffice", "echo no licence >&2; exit 3")),
                 "(exit code 3): no licence"));
}

}  // namespace
}  // namespace silica::test
