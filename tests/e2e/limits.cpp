// Input that is huge or deeply nested costs little and harms nothing else.

#include <fstream>

#include <sys/resource.h>
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/locations.hpp"
#include "support/mcp_session.hpp"
#include "support/pdf.hpp"

namespace silica::test {
namespace {

constexpr std::size_t mib = 1 << 20;

// Written in pieces, since a child's peak memory starts from ours.
void write_large(const Sandbox& box, const std::string& path, const std::string& head, const std::string& line,
                 std::size_t mebibytes) {
  std::ofstream file(box.root() / path, std::ios::binary);
  file << head;
  const std::string piece = repeat(line, mib / line.size() + 1);
  for (std::size_t i = 0; i < mebibytes; ++i) file << piece;
  REQUIRE(file.good());
}

void check_small(const Result& result) {
  CHECK(result.out.size() < 100'000);
  if (!is_sanitized()) CHECK(result.peak_kib < 150L * 1024);
}

void check_over_limit(const Sandbox& box, const std::string& path, const std::string& limit) {
  Json row = box.row(path);
  INFO(row);
  CHECK(row["status"] != "indexed");
  CHECK(mentions(row["reason"], limit));
}

TEST_CASE("deep nesting ends the run and other files are indexed", "[limits]") {
  const Sandbox box;
  box.write("braces.c", "void f() " + repeat("{", 16384) + repeat("}", 16384) + "\n");
  box.write("open.cpp", repeat("namespace a {", 16384) + "\n");
  box.write("lists.py", "x = " + repeat("[", 16384) + repeat("]", 16384) + "\n");
  box.write("lists.json", repeat("[", 16384) + "\n");
  box.write("quotes.md", repeat(">", 16384) + " deep\n");
  box.write("matter.md", "---\nsource_file: " + repeat("[", 16384) + "\n---\nbody\n");
  box.write("plain.md", "walnut\n");
  CHECK(box.found("walnut") == Strings{"plain.md"});
  CHECK(box.files()["counts"]["changed"] == 0);
  for (const char* path : {"braces.c", "open.cpp", "lists.py", "quotes.md", "matter.md"}) {
    CHECK(is_text(box.read(path)["text"]));
  }
}

TEST_CASE("a huge log and a one-line script keep replies and memory small", "[limits]") {
  const Sandbox box;
  write_large(box, "server.log", "one\ntwo\nthree\n", "request served without any trouble\n", 200);
  write_large(box, "bundle.js", "", "var walnut=1;", 3);
  box.write("a.md", "walnut\n");
  for (const Strings& command :
       {Strings{"index"}, Strings{"search", "walnut"}, Strings{"read", "bundle.js", "--end", "3"}}) {
    const Result result = box.run(command);
    CHECK(result.code == 0);
    check_small(result);
  }
  CHECK(box.row("a.md")["status"] == "indexed");
  check_listed(box, "server.log");

  const Result head = box.run({"read", "server.log", "--end", "3"});
  check_small(head);
  CHECK(head.json()["text"] == "one\ntwo\nthree");
}

TEST_CASE("a reply stays small whatever the outline, and says that it was cut", "[limits]") {
  const Sandbox box;
  box.write("many.md", numbered("# Heading number %\ntext\n", 10000));
  box.write("long.md", numbered("# Heading % " + repeat("wordy ", 2000) + "\ntext\n", 100));
  for (const char* path : {"many.md", "long.md"}) {
    check_small(box.run({"read", path, "--end", "2"}));
    check_small(box.run({"read", path, "--section", "absent"}));
    check_small(box.run({"read", path, "--section", "Heading"}));
  }
  check_small(box.run({"search", "wordy heading"}));
  Json reply = box.read("many.md", {"--end", "2"});
  CHECK(reply["text"] == "# Heading number 1\ntext");
  CHECK(reply["outline_truncated"] == true);
  CHECK(box.read("many.md", {"--section", "Heading number 9999"})["start"] == 19997);
}

TEST_CASE("a source file over the parse limit is indexed as windows until the limit is raised", "[limits]") {
  const Sandbox box;
  write_large(box, "big.py", "def feed():\n    return 'clover'\n", "x = '" + repeat(" ", 90) + "'\n", 2);
  CHECK(box.top_hit("clover")["section"].get<std::string>().empty());
  box.write("vault.yaml", "limits: {parse_mib: 3}\n");
  CHECK(box.top_hit("clover")["section"] == "feed");
}

TEST_CASE("a file over its size limit is listed until the limit is raised", "[limits]") {
  const auto [path, key, mebibytes] = GENERATE(
      table<std::string, std::string, std::size_t>({{"big.py", "source_mib", 8}, {"big.txt", "prose_mib", 64}}));
  const Sandbox box;
  write_large(box, path, "clover\n", repeat(" ", 99) + "\n", mebibytes);
  box.write("a.md", "clover\n");
  CHECK(box.found("clover") == Strings{"a.md"});
  check_over_limit(box, path, std::to_string(mebibytes) + " MiB");
  box.write("vault.yaml", "limits: {" + key + ": 100}\n");
  CHECK(box.found("clover") == Strings{"a.md", path});
}

TEST_CASE("a document over the size limit is listed", "[limits]") {
  const Sandbox box;
  box.write("big.pdf", "%PDF-1.4\n");
  fs::resize_file(box.root() / "big.pdf", 1025 * mib);
  check_small(box.run({"index"}));
  check_over_limit(box, "big.pdf", "iB");
  CHECK(box.error_code({"read", "big.pdf"}) == "bad_argument");
}

/// Each input below once took minutes, or all memory.
RunOptions capped() {
  return is_sanitized() ? RunOptions() : RunOptions{.limits = {{RLIMIT_CPU, 40}, {RLIMIT_DATA, 2048 * mib}}};
}

TEST_CASE("no file costs the square of its size", "[limits]") {
  const Sandbox box;
  box.adopt();
  box.write("accents.md", "# walnut\n\n[[a" + repeat("\u0301\u0323", 300'000) + "]]\n");
  box.write("colours.ipynb", R"({"cells":[{"cell_type":"code","source":"walnut","outputs":[{"text":")" +
                                 repeat("\\u001b[0m", 2'000'000) + "\"}]}]}");
  for (int link = 0; link < 12; ++link)
    box.write("m" + std::to_string(link) + ".py",
              repeat("def g():\n    from m" + std::to_string(link + 1) + " import f\n", 12));
  box.write("m10.py", "def f():\n    pass\n");
  box.write("pasted.md", repeat("[INFO] app[12]: ready\n", 600'000) + "[[accents]]\n# End\n");
  box.write("deep.html", repeat("<div></x>", 300'000));
  box.write("imports.py", "def f(): pass\n" + numbered("from imports import f as g%\ng%()\n", 50'000));
  CHECK(box.ok({"code-pack", "imports.py#f"}, capped())["callers_proven"] > 100);
  CHECK(box.ok({"find", "--symbol", "imports.py#f", "--role", "call"}, capped())["total"] == 50'000);
  CHECK(box.found("walnut", capped()) == Strings{"accents.md", "colours.ipynb"});
  CHECK(box.ok({"orphans"}, capped())["orphans"] == Strings{"pasted.md"});
  CHECK(box.read("pasted.md", {"--section", "End"})["start"] == 600'002);
  CHECK(mentions(box.row("deep.html")["reason"], "nests deeper"));
  CHECK(box.ok({"code-pack", "m0.py"}, capped())["target_mode"] == "verbatim");
}

TEST_CASE("no call costs the square of its size", "[limits]") {
  const Sandbox box;
  box.adopt();
  McpSession session(box, capped());
  session.initialize();
  const auto hint_of = [&](const std::string& tool, const Json& arguments) {
    return session.call(tool, arguments)["error"]["hint"];
  };
  Json keys;
  for (int number = 0; number < 300'000; ++number) keys[std::to_string(number)] = 1;
  CHECK(mentions(hint_of("silica_write_note", {{"path", "a"}, {"body", ""}, {"frontmatter", keys}}), "2000 keys"));
  CHECK(mentions(hint_of("silica_search", {{"query", "a"}, {"glob", Strings(9000, "*a")}}), "16000"));
  CHECK(session.call("silica_write_note", {{"path", "a"}, {"body", "==a" + repeat(" == ", 500'000)}})["lint"].size() ==
        1);
}

TEST_CASE("front matter and vault.yaml are not parsed beyond a mebibyte", "[limits]") {
  const Sandbox box;
  const std::string keys = numbered("key%: walnut\n", 100'000);
  box.write("a.md", "---\naliases: [nut]\n" + keys + "---\n");
  box.write("b.md", "[[nut]]\n");
  CHECK(box.found("walnut") == Strings{"a.md"});
  CHECK(box.ok({"unresolved"}).size() == 1);
  box.write("vault.yaml", keys);
  CHECK(mentions(box.failure({"files"})["error"]["hint"], "1 MiB"));
}

TEST_CASE("a PDF of very many short pages is read in parts", "[limits]") {
  const Sandbox box;
  box.write("a.pdf", simple_pdf(Strings(400, "a")));
  box.write("a.md", "# Top\n" + numbered("## p. %\n", 399));
  CHECK(box.read("a.md", {"--section", "Top", "--start", "161"})["start"] == 161);
  box.remove("a.md");
  Json first = box.read("a.pdf");
  REQUIRE(first["page_map"].size() == 160);
  CHECK(first["truncated"] == true);
  CHECK(first["end"] == 320);
  CHECK(box.read("a.pdf", {"--start", first["next_start"].dump()})["page_map"][0]["page"] == 161);
}

}  // namespace
}  // namespace silica::test
