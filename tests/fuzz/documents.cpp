#include "extract/container/compound_file.hpp"
#include "extract/format.hpp"
#include "extract/mail/mail.hpp"
#include "extract/office/rtf.hpp"
#include "extract/office/xls.hpp"
#include "extract/readers.hpp"
#include "fuzz/targets.hpp"
#include "support/office.hpp"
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
  return {
      str_cat("_rels/.rels", '\0', relationships, '\0', "d.xml", '\0',
              "<w:document><w:body><w:tbl><w:tr><w:tc><w:p><w:r><w:t>a</w:t></w:r></w:p></w:tc></w:tr></w:tbl></"
              "w:body></w:document>"),
      str_cat("<office:document>", text, "</office:document>"),
      "<FictionBook><body><section><title><p>T</p></title><p>a</p></section></body></FictionBook>",
      "<html><h1>T</h1><ol start=3><li>a</ol><table><tr><td rowspan=2 colspan=2>b</table><pre>c</pre></html>",
      "<html><style>/* a */ .b, p.c {text-decoration: line-through}</style><p class=c style='font-family: Symbol'>m",
      R"({"cells":[{"cell_type":"code","source":["a"],"outputs":[{"text":"b"}]}]})"};
}

/// A workbook, its sheet, its strings and its styles, between bytes of 0xFE.
void parse_xlsb(std::string_view input) {
  const std::vector<std::string_view> parts = split(input, '\xFE');
  const auto part = [&](size_t number) { return std::string(number < parts.size() ? parts[number] : ""); };
  const test::Members members{
      {"_rels/.rels", test::relationships({"officeDocument book.bin"})},
      {"_rels/book.bin.rels",
       test::relationships({"worksheet sheet.bin", "sharedStrings strings.bin", "styles styles.bin"})},
      {"book.bin", part(0)},
      {"sheet.bin", part(1)},
      {"strings.bin", part(2)},
      {"styles.bin", part(3)}};
  check(extract::extract_document(test::make_zip(members), "xlsb", k_limits));
}

std::vector<std::string> xlsb_seeds() {
  using test::little_endian;
  using test::xlsb_record;
  using test::xlsb_text;
  const std::string cell = little_endian(0, 8);
  return {str_cat(xlsb_record(156, cell + xlsb_text("r1") + xlsb_text("S")), '\xFE', xlsb_record(0, cell),
                  xlsb_record(7, cell + little_endian(0, 4)), xlsb_record(5, cell + cell), '\xFE',
                  xlsb_record(19, '\0' + xlsb_text("a")), '\xFE', xlsb_record(44, "a1" + xlsb_text("0.0")))};
}

void parse_mail(std::string_view input) {
  // The fuzzer is not to spend its time in poppler.
  if (!contains(input, "%PDF")) check(extract::extract_mail(input, k_limits));
}

std::vector<std::string> mail_seeds() {
  return {
      "From a\nSubject: =?utf-8?q?a=C3=A4?= =?latin1?b?YQ==?=\nContent-Type: multipart/mixed; boundary=\"b\"\n\n"
      "--b\nContent-Type: text/plain; format=flowed\nContent-Transfer-Encoding: quoted-printable\n\na=\nb \nc\n"
      "--b\nContent-Disposition: attachment; filename*0*=utf-8''a%20; filename*1=.txt\n"
      "Content-Transfer-Encoding: base64\n\nYQ==\n--b\nContent-Type: message/rfc822\n\nTo: c\n\n>From d\n--b--\n"};
}

void parse_markup(std::string_view input) {
  for (const char* name : {"a.adoc", "a.org", "a.tex"}) {
    Document document{repair_utf8(input)};
    extract::format_of(name).analyse(document);
    check_sections(document);
  }
}

std::vector<std::string> markup_seeds() {
  return {"= A\n\n[[b]]\n== B ==\n\n----\n== c\n----\n\nDdd\n~~~\n", "#+TODO: X(x) | Y\n* X [#A] a :b:\n** c\n",
          "\\section*[a]{\\\"o \\label{b}\\emph{c}}\n% d\n\\verb|e|\\begin{verbatim}\\part{f}\\end{verbatim}\n"};
}

}  // namespace

constexpr Target k_rtf{"rtf", parse_rtf, rtf_seeds};
constexpr Target k_xls{"xls", parse_xls, xls_seeds};
constexpr Target k_xml{"xml", parse_xml, xml_seeds};
constexpr Target k_xlsb{"xlsb", parse_xlsb, xlsb_seeds};
constexpr Target k_mail{"mail", parse_mail, mail_seeds};
constexpr Target k_markup{"markup", parse_markup, markup_seeds};

}  // namespace silica::fuzz
