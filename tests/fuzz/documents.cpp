#include "extract/container/compound_file.hpp"
#include "extract/office/rtf.hpp"
#include "extract/office/xls.hpp"
#include "extract/readers.hpp"
#include "fuzz/targets.hpp"
#include "support/zip.hpp"
#include "util/bytes.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::fuzz {
namespace {

constexpr workspace::Limits k_limits{.extracted_mib = 4};

void check(Document document) {
  document.text = repair_utf8(document.text);
  check_sections(document);
}

void parse_rtf(std::string_view input) {
  check(extract::extract_rtf(input, k_limits));
}

std::vector<std::string> rtf_seeds() {
  return {
      R"({\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset204 A;}}{\stylesheet{\s1 heading 1;}}\s1\outlinelevel0 Title\par)"
      R"(\pard\f0\'e0\uc1\u233?{\footnote note}{\field{\*\fldinst X}{\fldrslt y}}\trowd a\cell b\cell\row\bin2 xx})"};
}

void parse_xls(std::string_view input) {
  check(input.starts_with(extract::CompoundFile::k_magic) ? extract::extract_document(input, "xls", k_limits)
                                                          : extract::extract_xls(input, k_limits));
}

std::vector<std::string> xls_seeds() {
  using namespace std::string_literals;
  const auto record = [](uint16_t type, const std::string& body) {
    return str_cat(bytes_of(type), bytes_of(static_cast<uint16_t>(body.size())), body);
  };
  const auto globals = [&](uint32_t sheet) {
    return record(0x809, "\0\6\5\0"s) + record(0x85, str_cat(bytes_of(sheet), "\0\0\1\0S"s)) +
           record(0xFC, "\1\0\0\0\1\0\0\0\2\0\0ab"s) + record(0x0A, "");
  };
  return {globals(static_cast<uint32_t>(globals(0).size())) + record(0x809, "\0\6\x10\0"s) +
          record(0xFD, std::string(10, '\0')) + record(0x27E, "\0\0\1\0\0\0\6\0\0\0"s) + record(0x0A, "")};
}

/// One file of markup, or the members of an archive as names and contents between zero bytes.
void parse_xml(std::string_view input) {
  if (extract::starts_like_pdf(input)) return;
  if (!contains(input, '\0'))
    return check(extract::extract_document(input, input.starts_with('{') ? "ipynb" : "html", k_limits));
  test::Members members;
  while (!input.empty() && members.size() < 40) {
    const std::string name(take_field(input));
    const std::string_view content = take_field(input);
    if (!name.empty() && name.size() < 200 && !name.ends_with('/') &&
        std::ranges::all_of(name, [](char c) { return c > ' '; }))
      members[name] = content;
  }
  if (!members.empty()) check(extract::extract_document(test::make_zip(members), "docx", k_limits));
}

std::vector<std::string> xml_seeds() {
  const std::string relationships =
      R"(<Relationships><Relationship Id="a" Type="x/officeDocument" Target="d.xml"/></Relationships>)";
  const std::string text =
      "<office:body><office:text><text:h>T</text:h><text:list><text:list-item><text:p>a</text:p></text:list-item></"
      "text:list></office:text></office:body>";
  return {str_cat("_rels/.rels", '\0', relationships, '\0', "d.xml", '\0',
                  "<w:document><w:body><w:tbl><w:tr><w:tc><w:p><w:r><w:t>a</w:t></w:r></w:p></w:tc></w:tr></w:tbl></"
                  "w:body></w:document>"),
          str_cat("<office:document>", text, "</office:document>"),
          "<FictionBook><body><section><title><p>T</p></title><p>a</p></section></body></FictionBook>",
          "<html><h1>T</h1><ol start=3><li>a</ol><table><tr><td rowspan=2 colspan=2>b</table><pre>c</pre></html>",
          R"({"cells":[{"cell_type":"code","source":["a"],"outputs":[{"text":"b"}]}]})"};
}

}  // namespace

constexpr Target k_rtf{"rtf", parse_rtf, rtf_seeds};
constexpr Target k_xls{"xls", parse_xls, xls_seeds};
constexpr Target k_xml{"xml", parse_xml, xml_seeds};

}  // namespace silica::fuzz
