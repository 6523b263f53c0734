// Mail, and the markup languages that have headings of their own.

#include "support/catch.hpp"
#include "support/checks.hpp"

namespace silica::test {
namespace {

constexpr const char* k_letter =
    "From: =?iso-8859-1?q?J=F6rg?= <j@example.org>\nSubject: =?utf-8?b?RsOkaHJl?=\n times\nMIME-Version: 1.0\n"
    "Content-Type: multipart/mixed; boundary=\"cut\"\n\n"
    "--cut\nContent-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\n"
    "The ferry leaves K=F6ln at sun=\nrise.\n"
    "--cut\nContent-Type: text/plain\nContent-Disposition: attachment; filename=fares.txt\n"
    "Content-Transfer-Encoding: base64\n\nVGlja2V0cyBjb3N0IGZvdXIu\n"
    "--cut\nContent-Type: application/pdf; name=map.pdf\n\n%PDF-1.4 cut off\n--cut--\n";

Strings outline_of_file(const std::string& name, const std::string& text) {
  const Sandbox box;
  box.write(name, text);
  const Json reply = box.read(name);
  Strings rows;
  for (const Json& row : reply.at("outline"))
    rows.push_back(row.at("level").dump() + ':' + row.at("title").get<std::string>());
  return rows;
}

TEST_CASE("a mail is decoded with its attachments, and a damaged one is named", "[mail][quick]") {
  const Sandbox box;
  std::string windows;
  for (const char c : std::string(k_letter)) windows += c == '\n' ? std::string("\r\n") : std::string(1, c);
  box.write("a.eml", k_letter);
  box.write("b.eml", windows);
  box.adopt();
  const std::string text = box.read("a.eml")["text"];
  CHECK(text.starts_with("# Fähre times\n\nFrom: Jörg <j@example.org>\n\nThe ferry leaves Köln at sunrise."));
  CHECK(mentions(text, "fares.txt\n\nTickets cost four."));
  CHECK(box.read("b.eml")["text"] == text);
  check_citation(box, box.top_hit("sunrise"));
  CHECK(mentions(check_listed(box, "a.eml", "indexed"), "map.pdf"));
}

TEST_CASE("each message of a mailbox is a section", "[mail]") {
  const std::string mailbox =
      "From a Mon Jan 1\nSubject: One\n\n>From here on\n\nFrom b Tue Jan 2\nSubject: Two\n\nquince\n";
  CHECK(outline_of_file("in.mbox", mailbox) == Strings{"1:One", "1:Two"});
}

TEST_CASE("a key in an attachment is not served", "[mail][secrets]") {
  const Sandbox box;
  box.write("a.eml",
            "Subject: Setup\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nHere it is.\n--b\n"
            "Content-Disposition: attachment; filename=.env\n\nPASSWORD=swordfish\n--b--\n");
  const std::string text = box.read("a.eml")["text"];
  CHECK(mentions(text, "Here it is."));
  CHECK_FALSE(mentions(text, "swordfish"));
}

TEST_CASE("mail that bends the rules loses nothing", "[mail]") {
  const auto [name, bytes, wanted] = GENERATE(table<std::string, std::string, std::string>({
      {"a.eml", "Subject: s\nContent-Type: text/plain; charset=iso-2022-jp\n\n\x1b$BF|K\\\x1b(B\n", "日本"},
      {"a.eml", "Subject: s\rContent-Transfer-Encoding: quoted-printable\r\rcaf=C3=A9\r", "café"},
      {"a.eml", "Subject: a\nlong one\nContent-Transfer-Encoding: base64\n\nZmVycnk=\n", "ferry"},
      {"a.eml",
       "Content-Type: multipart/mixed; boundary=b (note)\n\n--b\nContent-Transfer-Encoding: "
       "base64\n\nZmVycnk=\n--b--\n",
       "ferry"},
      {"a.eml", "Content-Type: multipart/related; boundary=b\n\n--b\n\none\n--b\n\nferry\n--b--\n", "ferry"},
      {"a.mbox", "From a Mon Jan 1 10:00:00 2024\nSubject: s\n\nFrom Monday it is 40.\nNote: cash\n",
       "it is 40.\nNote: cash"},
  }));
  const Sandbox box;
  box.write(name, bytes);
  CHECK(mentions(box.read(name)["text"], wanted));
}

TEST_CASE("LaTeX's conditionals, links and letters cost no heading") {
  CHECK(outline_of_file("a.tex",
                        "\\let\\ifdraft\\iffalse\n\\section{Stra\\ss e}\n\\iffalse\\fill\\section{No}\\fi\n"
                        "\\url{a%20b} \\section{Gar\\c con}\n") == Strings{"1:Straße", "1:Garçon"});
}

TEST_CASE("AsciiDoc, Org and LaTeX are read by their own rules", "[headings][quick]") {
  CHECK(
      outline_of_file("a.adoc", "= Guide\n\n[[run]]\n== Running\n\nrun it\n----\n\n== no title\n----\n\n=== Flags\n") ==
      Strings{"1:Guide", "2:Running", "3:Flags"});
  CHECK(outline_of_file("a.org", "# a comment\n* TODO [#A] Paint :home:\n*bold* text\n** Primer\n") ==
        Strings{"1:Paint", "2:Primer"});
  CHECK(outline_of_file("a.tex",
                        "\\section{G\\\"odel \\emph{again}}\n% \\section{Old}\n\\begin{verbatim}\n\\section{Code}\n"
                        "\\end{verbatim}\n\\subsection*{Proof}\n") == Strings{"1:Gödel again", "2:Proof"});
}

TEST_CASE("a hit in a Markdown table has the table's first row", "[search]") {
  const Sandbox box;
  std::string rows;
  for (int row = 0; row < 80; ++row) rows += "plain filler | " + std::to_string(row) + "\n";
  box.write("a.md", "Fruit | Count\n--- | ---\n" + rows + "medlar | 7\n\nUse ls | sort for a quince.\n");
  box.adopt();
  CHECK(box.top_hit("medlar").at("header") == "Fruit | Count");
  CHECK(mentions(box.text({"search", "medlar"}), "Fruit | Count"));
  CHECK_FALSE(box.top_hit("quince").contains("header"));
}

}  // namespace
}  // namespace silica::test
