#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/mcp_session.hpp"
#include "support/wine.hpp"

namespace silica::test {
namespace {

std::string edited(const Sandbox& box, const std::string& before, const Strings& flags) {
  box.write("n.md", before);
  box.ok(Strings{"write-note", "n"} + flags);
  return read_file(box.root() / "n.md");
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string out;
  for (const char c : text) out += c == '\n' ? line_end : std::string_view(&c, 1);
  return out;
}

TEST_CASE("each edit changes only its part", "[quick]") {
  const Sandbox box;
  const auto [before, flags, after] = GENERATE(table<std::string, Strings, std::string>({
      {"a\n", {"--append", "--body", "b"}, "a\nb\n"},
      {"a", {"--append", "--body", "b"}, "a\nb"},
      {"", {"--append", "--body", "b\r\n"}, "b\n"},
      {"a\rb\r", {"--append", "--body", "c"}, "a\rb\rc\r"},
      {"# A\n\n- x\n\n# B\n", {"--section", "a", "--append", "--body", "- y"}, "# A\n\n- x\n- y\n\n# B\n"},
      {"# A\n\nx\n## C\ny\n\n# B\n", {"--section", "# A", "--body", "z"}, "# A\n\nz\n\n# B\n"},
      {"# A\nx\n# B", {"--section", "B", "--body", "y\n"}, "# A\nx\n# B\ny\n"},
      {"# A\nx\n# B\n", {"--section", "A", "--body", ""}, "# A\n# B\n"},
      {"# A\nx\n# B\n", {"--section", "A", "--body", "# A\ny\n"}, "# A\ny\n# B\n"},
      {"A\n===\nB\n===\n", {"--section", "A", "--body", "x"}, "A\n===\nx\n\nB\n===\n"},
      {"# A\n```\n# B\n```\n# B\nx\n", {"--section", "B", "--body", "y"}, "# A\n```\n# B\n```\n# B\ny\n"},
      {"# A\n## N\nx\n# B\n## N\nx\n", {"--section", "B#N", "--body", "y"}, "# A\n## N\nx\n# B\n## N\ny\n"},
      {"# A\nx\n# B\nx\n", {"--section", "B", "--replace", "x", "--body", "y"}, "# A\nx\n# B\ny\n"},
      {"a\r\nb\r\nc\n", {"--replace", "a\nb", "--body", "x\ny"}, "x\r\ny\r\nc\n"},
      {"## A\nx\n## ![](a.png)\nkeep\n", {"--section", "A", "--body", "y"}, "## A\ny\n## ![](a.png)\nkeep\n"},
      {"## A\nx\n#\nkeep\n", {"--section", "A", "--body", "y"}, "## A\ny\n#\nkeep\n"},
      {"# A\n<br>\n# B\nkeep\n", {"--section", "A", "--body", "y"}, "# A\ny\n# B\nkeep\n"},
      {"# A\n<!--\n# B\n-->\nx\n# C\n", {"--section", "A", "--body", "y"}, "# A\ny\n# C\n"},
      {"# A\n%%\n# B\n%%\nx\n# C\n", {"--section", "A", "--body", "y"}, "# A\ny\n# C\n"},
      {"# A\n$$\nx\n=\ny\n$$\n# C\n", {"--section", "A", "--body", "y"}, "# A\ny\n# C\n"},
      {"# A\n```\n%%time\n```\n# C\n%%\n", {"--section", "A", "--body", "y"}, "# A\ny\n# C\n%%\n"},
      {"#tag A\n===\nx\n", {"--section", "#tag A", "--body", "y"}, "#tag A\n===\ny\n"},
      {"# A\n|a|\n|-|\n|1|\n# B\nkeep\n", {"--section", "A", "--body", "y"}, "# A\ny\n# B\nkeep\n"},
      {"a|b\n-|-\n1|2\n# B\nx\n", {"--section", "B", "--body", "y"}, "a|b\n-|-\n1|2\n# B\ny\n"},
      {"|a|\n|-|\n# B\nx\n", {"--section", "B", "--body", "y"}, "|a|\n|-|\n# B\ny\n"},
      {"# A\n- x\n\n---\n# B\n", {"--section", "A", "--append", "--body", "- y"}, "# A\n- x\n- y\n\n---\n# B\n"},
      {"# A\n- x\n\n%% board\n{}\n%%\n",
       {"--section", "A", "--append", "--body", "- y"},
       "# A\n- x\n- y\n\n%% board\n{}\n%%\n"},
      {"---\nt:\n  - a\n  # why\n  - b\n---\n",
       {"--set", R"({"t":["b","c"]})"},
       "---\nt:\n  # why\n  - b\n  - c\n---\n"},
      {"---\nbook:\n  pages: 3\n---\n", {"--set", R"({"book.pages":4})"}, "---\nbook:\n  pages: 4\n---\n"},
      {"a b\n", {"--replace", " b", "--body", ""}, "a\n"},
      {"x\n", {"--set", R"({"z":1.5,"a":["p q","no"]})"}, "---\nz: 1.5\na: [\"p q\", \"no\"]\n---\nx\n"},
      {"---\r\n---\r\nx", {"--set", R"({"a":true})"}, "---\r\na: true\r\n---\r\nx"},
      {"---\nTags:\n  - a\nb: 1 # why\n---\n", {"--set", R"({"tags":null,"b":2})"}, "---\nb: 2 # why\n---\n"},
      {"---\na: 1\n---\nx\n", {"--set", R"({"a":null})"}, "x\n"},
      {"---\n# why\na: 1\n---\nx\n", {"--set", R"({"a":null,"b":2})"}, "---\n# why\nb: 2\n---\nx\n"},
      {"caf\xE9\n", {"--append", "--body", "thé"}, "caf\xE9\nth\xE9\n"},
      {std::string("\xFF\xFE"
                   "a\0\n\0",
                   6),
       {"--append", "--body", "é"},
       std::string("\xFF\xFE"
                   "a\0\n\0\xE9\0\n\0",
                   10)},
  }));
  INFO(before);
  CHECK(edited(box, before, flags) == after);
}

TEST_CASE("an edit that cannot be placed says why, and changes nothing") {
  const Sandbox box;
  const std::string key = "ghp_" + repeat("a1B2c3", 6);
  const auto [before, flags, cause] = GENERATE_COPY(table<std::string, Strings, std::string>({
      {"x\ny\nx\n", {"--replace", "x", "--body", "z"}, "lines 1, 3"},
      {"aaa\n", {"--replace", "aa", "--body", "z"}, "2 times"},
      {"one\nThe  Plan\n", {"--replace", "the plan", "--body", "z"}, "line 2"},
      {"token " + key + "\n", {"--replace", key.substr(0, 9), "--body", "z"}, "not there"},
      {"# Planning\n", {"--section", "Plan", "--body", "z"}, "no heading"},
      {"- ## Q\n\t- one\n- two\n", {"--section", "Q", "--body", "z"}, "item of a list"},
      {"# A\n```\n# B\n", {"--section", "A", "--body", "z"}, "line 2 is never closed"},
      {"# A\n# A\n", {"--section", "A", "--body", "z"}, "lines 1, 2"},
      {"---\na: [1\n---\n", {"--set", R"({"b":1})"}, "front matter"},
      {"---\na: 1\na: 2\n---\n", {"--set", R"({"b":1})"}, "front matter"},
      {"---\na: 1\n\ntext\n", {"--set", R"({"b":1})"}, "closes"},
      {"x\n", {"--set", "[1]"}, "JSON object"},
      {"x\n", {"--set", R"({"b":1})", "--body", "z"}, "takes no body"},
      {"x\n", {"--append", "--body", "z", "--expect-version", "000000000000"}, "has changed"},
      {"caf\xE9\n", {"--append", "--body", "日本"}, "save it as UTF-8"},
  }));
  INFO(before);
  box.write("n.md", before);
  CHECK(mentions(box.failure(Strings{"write-note", "n"} + flags)["error"]["hint"], cause));
  CHECK(read_file(box.root() / "n.md") == before);
}

TEST_CASE("an edit by a note's name makes no second note") {
  const Sandbox box;
  box.write("Projects/Harbour.md", "# Costs\nx\n");
  // Where case does not matter, `projects/harbour` is that very note.
  for (const std::string& name : is_under_wine() ? Strings{"Harbour"} : Strings{"Harbour", "projects/harbour"})
    CHECK(
        mentions(box.failure({"write-note", name, "--append", "--body", "y"})["error"]["hint"], "Projects/Harbour.md"));
  CHECK(files_under(box.root()) == Strings{"Projects/Harbour.md"});
  CHECK(box.read("[[Harbour#Costs|the costs]]")["text"] == "# Costs\nx");
  CHECK(box.ok({"write-note", "Archive/Harbour", "--append", "--body", "y"})["created"] == true);
}

TEST_CASE("an empty section or replace never becomes a write of the whole note") {
  const Sandbox box;
  box.adopt();
  box.write("n.md", "kept\n");
  McpSession session(box);
  session.initialize();
  for (const std::string name : {"section", "replace"}) {
    CHECK(box.run({"write-note", "n", "--" + name, "", "--body", "x"}).code == 2);
    CHECK(session.call("silica_write_note", {{"path", "n"}, {name, ""}, {"body", "x"}}).contains("error"));
  }
  CHECK(box.run({"write-note", "n", "--set", "", "--body", "x"}).code == 2);
  CHECK(read_file(box.root() / "n.md") == "kept\n");
}

TEST_CASE("an edit reports its line, its own dead links and what it removed") {
  const Sandbox box;
  box.write("n.md", "[[old]]\n# A\nx\n");
  const Json added = box.ok({"write-note", "n", "--append", "--body", "[[new]]"});
  CHECK(added["line"] == 4);
  CHECK(column(added["lint"], "target") == Strings{"new"});
  CHECK_FALSE(added.contains("previous_path"));
  CHECK(added["version"] == box.read("n.md")["version"]);
  const Json replaced = box.ok({"write-note", "n", "--section", "A", "--body", "y"});
  CHECK(replaced["lines_removed"] == 2);
  CHECK(read_file(replaced["previous_path"].get<std::string>()) == "[[old]]\n# A\nx\n[[new]]\n");
  CHECK(box.error_code({"write-note", "typo", "--set", R"({"a":1})"}) == "not_found");
}

TEST_CASE("no edit changes a byte outside its target") {
  const Sandbox box;
  box.adopt();
  McpSession session(box);
  session.initialize();
  Dice dice(23);
  const Strings fillers{"plain words", "trailing  ", "\ttabbed", "é 日本 🙂",
                        "- [ ] task",  "> # quoted", "a: b",     "1. one"};
  const Strings properties{
      "", "# comment\n", "list:\n  - a # why\n  - b\n", "q: 'it''s'\n", "t: |\n  two\n  lines\n", "n:   007\n\n"};
  for (int round = 0; round < 300; ++round) {
    const std::string line_end = dice.pick(Strings{"\n", "\r\n"});
    const auto ends = [&](std::string_view text) { return with_line_ends(text, line_end); };
    const auto filler = [&] {
      std::string lines;
      for (int left = dice.between(1, 3); left > 0; --left) lines += dice.pick(fillers) + '\n';
      return lines;
    };
    const bool has_properties = !dice.one_in(3);
    const std::string bom = dice.one_in(3) ? "\xEF\xBB\xBF" : "";
    const std::string top = has_properties ? "---\n" + dice.pick(properties) : "";
    const std::string property = has_properties ? "state: old\n" : "";
    const std::string above = (has_properties ? "last: 1\n---\n" : "") + filler() + "\n## Target\n";
    const std::string own = filler() + "needle\n";
    // A few lines may end differently from the rest, as after a paste.
    const std::string below = ends(dice.pick(Strings{"", "\n", "\n\n"}) + "## Next\n" + filler()) +
                              dice.pick(Strings{"odd\n", "odd\r\n", ""}) + "end";
    const auto note = [&](const std::string& state, const std::string& section) {
      std::string upper = top;
      upper.append(state).append(above).append(section);
      return std::string(bom).append(ends(upper)).append(below);
    };
    const std::vector<std::pair<Json, std::string>> edits{
        {{{"append", true}, {"body", "x\ny"}}, note(property, own) + ends("\nx\ny")},
        {{{"section", "Target"}, {"body", "x\r\ny"}}, note(property, "x\ny\n")},
        {{{"section", "Target"}, {"append", true}, {"body", "x\n"}}, note(property, own + "x\n")},
        {{{"replace", "needle"}, {"body", "x\ny"}}, note(property, own.substr(0, own.size() - 7) + "x\ny\n")},
        {{{"set", {{"state", "new"}}}}, note(has_properties ? "state: new\n" : "---\nstate: new\n---\n", own)},
        {{{"set", {{"state", nullptr}}}}, note("", own)},
    };
    auto [arguments, expected] = dice.pick(edits);
    arguments["path"] = "n";
    box.write("n.md", note(property, own));
    INFO(arguments << note(property, own));
    REQUIRE_FALSE(session.call("silica_write_note", arguments).contains("error"));
    REQUIRE(read_file(box.root() / "n.md") == expected);
  }
}

TEST_CASE("of eight racing appends, eight land", "[concurrent]") {
  const Sandbox box;
  std::vector<std::unique_ptr<Process>> writers;
  for (const std::string& line : split(numbered("line %\n", 8)))
    writers.push_back(std::make_unique<Process>(box.launch({"write-note", "new/day", "--append", "--body", line})));
  for (const auto& writer : writers) CHECK(writer->finish().code == 0);
  const Strings lines = split(read_file(box.root() / "new/day.md"));
  CHECK(lines.size() == 8);
  CHECK(distinct(lines) == split(numbered("line %\n", 8)));
}

}  // namespace
}  // namespace silica::test
