// `find`: every occurrence of a word, a string or a regex.

#include <map>
#include <regex>

#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/mcp_session.hpp"
#include "support/office.hpp"
#include "support/pdf.hpp"

namespace silica::test {
namespace {

TEST_CASE("find lists whole words in the order of path and line, each with its section", "[quick]") {
  const Sandbox box;
  box.write(
      "pen.py",
      "QUOTA = 3\n\nclass Pen:\n    def feed(self):\n        return QUOTA + QUOTA\n\nQUOTAS = quota = MY_QUOTA\n");
  box.write("a/notes.md", "# Farm\n\n## Feed\n\nSee QUOTA.\n");
  const Json reply = box.find("QUOTA");
  CHECK(places(reply) == Strings{"a/notes.md:5", "pen.py:1", "pen.py:5"});
  CHECK(column(reply["matches"], "section") == Strings{"Feed", "QUOTA", "Pen.feed"});
  CHECK(reply["matches"][1]["role"] == "definition");
  CHECK(reply["matches"][2]["text"] == "        return QUOTA + QUOTA");
  CHECK(reply["total"] == 3);
  CHECK(reply["files"] == 2);
  CHECK(reply["next_cursor"].is_null());
  CHECK(box.text({"find", "QUOTA"}) ==
        "3 in 2 files\na/notes.md\n5 Feed: See QUOTA.\npen.py\n1 def: QUOTA = 3\n5 Pen.feed: return QUOTA + QUOTA\n");

  CHECK(places(box.find("QUOTAS")) == Strings{"pen.py:7"});
  CHECK(box.find("UOTA", {"--substring"})["total"] == 4);
  CHECK(box.find("Quota", {"-i"})["total"] == 4);
  CHECK(places(box.find("+ Q")).empty());
  CHECK(places(box.find("TA +")).empty());
  CHECK(places(box.find("(self")) == Strings{"pen.py:4"});
  CHECK(places(box.find(R"(^\w+ = \d$)", {"--regex"})) == Strings{"pen.py:1"});
  CHECK(places(box.find("^$", {"--regex", "--glob", "*.py"})) == Strings{"pen.py:2", "pen.py:6"});
  CHECK(places(box.find(R"(3\s+class)", {"--regex"})).empty());
  CHECK(places(box.find("QUOTA", {"--kind", "docs"})) == Strings{"a/notes.md:5"});
  CHECK(places(box.ok({"find", "QUOTA", "a"})) == Strings{"a/notes.md:5"});
  CHECK(box.find("QUOTA", {"--folder", "pen.py"})["total"] == 2);
}

TEST_CASE("find knows the letters of every script, and reads files as people save them") {
  const Sandbox box;
  box.write("fr.txt", "un caf\xC3\xA9\r\ncaf et th\xC3\xA9\r\n");
  box.write("wide.txt", std::string("\xFF\xFE"
                                    "c\0a\0f\0\r\0\n\0",
                                    12));
  box.write("zh.md", "全文检索系统\n");
  CHECK(places(box.find("caf")) == Strings{"fr.txt:2", "wide.txt:1"});
  CHECK(places(box.find("CAFÉ", {"-i"})) == Strings{"fr.txt:1"});
  CHECK(places(box.find(R"(un \w{4}$)", {"--regex"})) == Strings{"fr.txt:1"});
  CHECK(places(box.find(R"(\bcafé\b|\Acaf\z)", {"--regex"})) == Strings{"fr.txt:1", "wide.txt:1"});
  CHECK(places(box.find("检索", {"--substring"})) == Strings{"zh.md:1"});
  CHECK(mentions(box.find("检索")["hint"], "全文检索系统"));
}

TEST_CASE("find sees inside documents and the text files that search leaves out, but no secret") {
  const Sandbox box;
  box.write("book.pdf", simple_pdf({"Nothing here.", "The otter dives."}));
  box.write("memo.docx", make_docx(word_paragraph("An otter was seen.")));
  box.write("counts.csv", "name\notter\n");
  box.write("Cargo.lock", "name = \"otter\"\n");
  box.write("app.min.js", repeat("a=1;", 500) + "otter();" + repeat("b=2;", 500));
  box.write("bundle.js", repeat("a=1;", 9000) + "otter();");
  box.write("vault.yaml", "limits:\n  source_mib: 1\n");
  box.write("huge.log", repeat("nothing to see on this line\n", 50'000) + "an otter\n");
  box.write(".env", "otter=1\n");
  box.write("keys.csv", "otter,ghp_" + repeat("aB3dE6", 6) + "\n");
  box.write(".silicaignore", "hidden.csv\n");
  box.write("hidden.csv", "otter\n");
  const Json reply = box.find("otter");
  CHECK(column(reply["matches"], "path") == Strings{"Cargo.lock", "app.min.js", "book.pdf", "bundle.js", "counts.csv",
                                                    "huge.log", "keys.csv", "memo.docx"});
  CHECK(row_with(reply["matches"], "path", "book.pdf")["section"] == "p. 2");
  CHECK(row_with(reply["matches"], "path", "huge.log")["line"] == 50'001);
  const std::string cut = row_with(reply["matches"], "path", "app.min.js")["text"];
  CHECK(contains(cut, "otter();"));
  CHECK(characters(cut) == 202);
  CHECK(reply["scope"]["docs"] == 8);
  CHECK(reply["scope"]["excluded"] == 2);
  CHECK(box.find("aB3dE6", {"--substring"})["total"] == 0);
  CHECK(box.error_code({"find", "otter", "--folder", ".env"}) == "bad_argument");
}

TEST_CASE("the pages of find join up, and each counts them all") {
  const Sandbox box;
  for (const char* name : {"a b.txt", "b.txt", "c/d:e.txt"}) box.write(name, numbered("heron %\nother\n", 5));
  const Strings all = places(box.find("heron"));
  REQUIRE(all.size() == 15);
  Strings paged;
  for (Strings flags{"--limit", "4"};;) {
    const Json page = box.find("heron", flags);
    CHECK(page["total"] == 15);
    CHECK(page["files"] == 3);
    paged = paged + places(page);
    if (page["next_cursor"].is_null()) break;
    flags = {"--limit", "4", "--cursor", page["next_cursor"]};
  }
  CHECK(paged == all);
  const Json counts = box.find("heron", {"--count", "--limit", "2"});
  CHECK(column(counts["counts"], "path") == Strings{"a b.txt", "b.txt"});
  CHECK(box.find("heron", {"--count", "--cursor", counts["next_cursor"]})["counts"] ==
        Json::parse(R"([{"path": "c/d:e.txt", "count": 5}])"));
  CHECK(box.error_code({"find", "heron", "--cursor", "nonsense"}) == "bad_argument");
  CHECK(box.text({"find", "--regex", "heron [12]", "-C", "1", "b.txt"}) ==
        "2 in 1 file\nb.txt\n1:heron 1\n2-other\n3:heron 2\n4-other\n");
}

TEST_CASE("a bad pattern gets an error that points at the fault, and none can run away") {
  const Sandbox box;
  box.write("a.txt", repeat("a", 200'000) + "!\nmax_retries\n");
  const auto hint = [&](const std::string& regex) { return box.failure({"find", "--regex", regex})["error"]["hint"]; };
  CHECK(mentions(hint("(a)b(c"), "character 5"));
  CHECK(mentions(hint("é[z-a]"), "character 3"));
  CHECK(mentions(hint("a(?=b)"), "look-around"));
  CHECK(mentions(hint(R"(a\nb)"), "one line"));
  CHECK(mentions(hint(""), "empty"));
  CHECK(places(box.find(R"(m[\w-.]+s)", {"--regex"})) == Strings{"a.txt:2"});
  CHECK(box.find("(a+)+$", {"--regex"})["total"] == 0);
  CHECK(box.find("aaa")["total"] == 0);
  CHECK(mentions(box.find("Retries")["hint"], "max_retries"));
  CHECK(mentions(box.find("min|max")["hint"], "regex"));
}

TEST_CASE("find is whole while the server is still indexing") {
  const Sandbox box;
  box.adopt();
  for (int i = 0; i < 30; ++i)
    box.write("m" + std::to_string(i) + ".py", numbered("def f%():\n    pass\n", 4000) + "def plover(): pass\n");
  McpSession session(box);
  const Json reply = session.call("silica_find", {{"pattern", "plover"}});
  CHECK(reply["total"] == 30);
  CHECK(distinct(column(reply["matches"], "section")) == Strings{"plover"});
}

/// These are the kinds of text that the index cuts, folds, stems or skips.
std::string random_text(Dice& dice, int lines) {
  static const Strings words{"load",     "loads",  "Load",         "loadFile",   "load_file",
                             "__load__", "LOAD2",  "file",         "c",          "C++",
                             "x86",      "42",     "the",          "und",        "der",
                             "die",      "häuser", "\x1b[31mload", "\\e[0mfile", repeat("q", 130) + "load"};
  static const Strings gaps{" ", " ", " ", ".", "(", "_", "", "/", "+", ", "};
  std::string text;
  for (; lines > 0; --lines) {
    for (int count = dice.between(0, 5); count > 0; --count) text += dice.pick(words) + dice.pick(gaps);
    if (dice.one_in(40)) text += repeat("aB3xZ9Qk", 20) + "/load/" + repeat("aB3xZ9Qk", 20);
    if (dice.one_in(60)) text += repeat("-", 11'990 + dice.between(0, 20)) + "x86_load";
    text += "\n";
  }
  return text;
}

Strings plain_scan(const std::map<std::string, std::string>& files,
                   const std::function<bool(const std::string&)>& matches) {
  Strings found;
  for (const auto& [path, text] : files) {
    const Strings lines = split(text);
    for (size_t i = 0; i < lines.size(); ++i) {
      if (matches(lines[i])) found.push_back(path + ":" + std::to_string(i + 1));
    }
  }
  return found;
}

bool has_literal(std::string line, std::string literal, bool whole, bool any_case) {
  const auto is_word = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0;
  };
  for (std::string* text : {&line, &literal}) {
    for (char& c : *text) c = any_case ? static_cast<char>(std::tolower(static_cast<unsigned char>(c))) : c;
  }
  for (size_t at = line.find(literal); at != std::string::npos; at = line.find(literal, at + 1)) {
    const bool joins_before = at > 0 && is_word(line[at - 1]) && is_word(literal.front());
    if (!whole || (!joins_before && !(is_word(line[at + literal.size()]) && is_word(literal.back())))) return true;
  }
  return false;
}

TEST_CASE("find equals a plain scan under random edits", "[concurrent]") {
  const Strings literals{"load",      "loadFile", "load_file", "__load__", "_load", "oad",      "LOAD2", "file(",
                         "load file", ".file",    "C",         "C++",      "c+",    "x86_load", "42",    "häuser",
                         "user",      "31mload",  "0mfile",    "aB3xZ9Qk", "qload", "und der",  "/load/"};
  const Strings regexes{"loads|x86", "load_?[fF]ile", "^the ", "42$", " die ", "(und|der) file", "LOAD[0-9]"};
  const Strings paths{"a.py", "b.md", "c.txt", "d/e.js", "d/f.csv", "d/g.md", "h.c", "i.rst"};
  for (const unsigned seed : {1U, 2U, 3U}) {
    Dice dice(seed);
    const Sandbox box;
    box.adopt();
    McpSession session(box);
    std::map<std::string, std::string> files;
    for (int step = 0; step < 60; ++step) {
      const std::string path = dice.pick(paths);
      if (dice.one_in(6) && files.erase(path) > 0) {
        box.remove(path);
      } else {
        box.write(path, files[path] = random_text(dice, dice.between(0, 6)));
      }
      for (int question = 0; question < 6; ++question) {
        const bool is_regex = dice.one_in(5);
        const bool whole = dice.one_in(2);
        const bool any_case = !is_regex && dice.one_in(3);
        const std::string pattern = dice.pick(is_regex ? regexes : literals);
        const std::regex regex(is_regex ? pattern : "");
        const Strings expected = plain_scan(files, [&](const std::string& line) {
          return is_regex ? std::regex_search(line, regex) : has_literal(line, pattern, whole, any_case);
        });
        CAPTURE(seed, step, pattern, whole, any_case);
        REQUIRE(places(session.call(
                    "silica_find",
                    {{"pattern", pattern}, {"regex", is_regex}, {"substring", !whole}, {"ignore_case", any_case}})) ==
                expected);
        if (question == 0 && whole && !is_regex && !any_case) REQUIRE(places(box.find(pattern)) == expected);
      }
    }
  }
}

}  // namespace
}  // namespace silica::test
