#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/mcp_session.hpp"

namespace silica::test {
namespace {

Strings listed(const Sandbox& box, const Strings& flags) {
  return column(box.files(flags)["files"], "path");
}

TEST_CASE("tags are what Obsidian takes for tags", "[quick]") {
  const Sandbox box;
  box.write(
      "n.md",
      "---\ntags: [Listed, \"#marked\", 2020]\ntitle: not #this\n---\n# Title #in-heading\n"
      "#first, **#bold** #Über/deep/ #🙂 #1984 #y1984 a#b [[x #y]] [l](#anchor) \\#escaped `#code` https://e.org/#url\n"
      "```\n#fenced\n```\n<div style=\"color: #fff\">\n\n|a|\n|-|\n|#cell|\n\n$$\n#math\n$$\n%%\n#kept\n%%\n");
  box.write("code.py", "x = 1 #comment\n");
  CHECK(distinct(column(box.files({"--tags"})["tags"], "tag")) == Strings{"2020", "bold", "cell", "first", "in-heading",
                                                                          "kept", "listed", "marked", "y1984", "über",
                                                                          "über/deep", "🙂"});
  CHECK(listed(box, {"--tag", "#ÜBER"}) == Strings{"n.md"});
  CHECK(listed(box, {"--tag", "fir"}).empty());
  CHECK(listed(box, {"--tag", "deep"}).empty());
  CHECK(box.text({"files", "--tag", "none"}) == "No files.\n");
}

TEST_CASE("front matter as people type it filters as a clean one does") {
  const Sandbox box;
  box.write("n.md", GENERATE(as<std::string>(), "---\ntags: [a, b]\ndate: 2024-03-01\n---\nx\n",
                             "---\ntags: a, b\ndate: '2024-03-01'\n---\nx\n",
                             "---\nTags:\n- A\n- \"#b\"\nDate: \"2024-03-01\"\n---\nx\n",
                             "\xEF\xBB\xBF--- \r\ntag: a b\r\ndate: 2024-03-01 09:30\r\n---\r\nx\r\n",
                             "---\n\n# why\ntags: [a,b,]\ndate: \"[[2024-03-01]]\"\n---"));
  CHECK(listed(box, {"--tag", "a", "--tag", "b", "--where", "date = 2024-03-01", "--where", "date>2024-02-29"}) ==
        Strings{"n.md"});
}

TEST_CASE("properties compare as numbers, dates, lists and links", "[quick]") {
  const Sandbox box;
  box.write(
      "a.md",
      "---\nn: 9\nd: 2023-12-31T23:00\nwho: [\"[[People/Ada|her]]\", Bo]\nstatus: Done\nid: 9007199254740993\n---\n");
  box.write("b.md", "---\nn: 10.0\nd: 2024-01-02\nwho: [[Bob]]\nstatus:\nbook: {page count: 3}\nlong: " +
                        repeat("x", 300) + "y\n---\n");
  box.write("c.md", "---\nn: many\nd: soon\nyear: 2024\nrating: 04.5\n---\n");
  box.write("d.py", "n = 1\n");
  for (const auto& [condition, expected] : std::vector<std::pair<std::string, Strings>>{
           {"n > 9", {"b.md"}},
           {"n<=10", {"a.md", "b.md"}},
           {"n == 10", {"b.md"}},
           {"d < 2024-01-01", {"a.md"}},
           {"d > 2023-12-31", {"b.md"}},
           {"d = 2024", {"b.md"}},
           {"d >= 2023-12", {"a.md", "b.md"}},
           {"year >= 2024-01-01", {"c.md"}},
           {"year < 2024-01-01", {}},
           {"rating > 4", {"c.md"}},
           {"status < 'e'", {"a.md"}},
           {"who = ada", {"a.md"}},
           {"who = [[Bo]]", {"a.md"}},
           {"who = 'Bob'", {"b.md"}},
           {"status", {"a.md", "b.md"}},
           {"status != done", {"b.md", "c.md"}},
           {"book.page count = 3", {"b.md"}},
           {"id = 9007199254740992", {}},
           {"long = " + repeat("x", 300) + "y", {"b.md"}},
           {"long = " + repeat("x", 300) + "z", {}},
       }) {
    INFO(condition);
    CHECK(listed(box, {"--where", condition}) == expected);
  }
  for (const std::string wrong :
       {"", "= 1", "n >", "n => 1", "status: done", "d < today", "n = 1 and d > 2", "who contains Ada"})
    CHECK(box.error_code({"files", "--where", wrong}) == "bad_argument");
}

TEST_CASE("front matter that does not parse costs a note its properties, and files says so") {
  const Sandbox box;
  box.write("n.md", GENERATE(as<std::string>(), "---\ntags: [a\n---\n", "---\ntags: a\ntitle: b: c\n---\n",
                             "---\ntags: a\nloop: &x [*x]\n---\n") +
                        "walnut #inline\n");
  CHECK(listed(box, {"--tag", "a"}).empty());
  CHECK(mentions(box.files({"--tag", "a"})["hint"], "1 note does not parse"));
  CHECK(listed(box, {"--tag", "inline"}) == Strings{"n.md"});
  CHECK(box.found("walnut") == Strings{"n.md"});
  CHECK(mentions(box.row("n.md")["reason"], "front matter does not parse"));
}

TEST_CASE("filters apply before the best hits are chosen, in every tool") {
  const Sandbox box;
  box.adopt();
  box.write_many("loud", 80, "zotero zotero plugins\n");
  box.write("quiet.md", "#draft " + repeat("other words ", 50) + "zotero\n");
  box.write("table.csv", "zotero\n");
  McpSession session(box);
  session.initialize();
  session.search_when_ready("zotero");
  for (const auto& [flags, arguments] : std::vector<std::pair<Strings, Json>>{
           {{"--tag", "draft"}, {{"tags", Strings{"draft"}}}}, {{"--without", "Plugin"}, {{"without", "plugin"}}}}) {
    const Json reply = box.search("zotero", flags + Strings{"-k", "1"});
    CHECK(hit_paths(reply) == Strings{"quiet.md"});
    CHECK(reply["scope"]["docs"] == 1);
    CHECK(places(box.find("zotero", flags)) == Strings{"quiet.md:1"});
    CHECK(column(session.call("silica_files", arguments)["files"], "path") == Strings{"quiet.md"});
  }
  CHECK(session.call("silica_files", {{"tags", true}})["tags"] == parse_json(R"([{"tag":"draft","count":1}])"));
}

TEST_CASE("dates keep files by their time") {
  const Sandbox box;
  for (const char* name : {"old.md", "old.csv", "new.md"}) box.write(name, "walnut\n");
  for (const char* name : {"old.md", "old.csv"})
    fs::last_write_time(box.root() / name, fs::file_time_type::clock::now() - std::chrono::days(30));
  CHECK(listed(box, {"--modified-before", "2w"}) == Strings{"old.csv", "old.md"});
  CHECK(hit_paths(box.search("walnut", {"--modified-after", "7d"})) == Strings{"new.md"});
  CHECK(places(box.find("walnut", {"--modified-before", "7d"})) == Strings{"old.csv:1", "old.md:1"});
  CHECK(listed(box, {"--modified-after", "2001-02-03", "--modified-before", "2999-01-01T10:00Z"}).size() == 3);
  CHECK(box.error_code({"files", "--modified-after", "2024-02-30"}) == "bad_argument");
}

TEST_CASE("another tool's operator gets a hint that names our flag") {
  const Sandbox box;
  box.write("n.md", "zotero\n");
  CHECK(mentions(box.search("tag:#draft")["hint"], "--tag draft"));
  CHECK(mentions(box.search("zotero -plugin")["hint"], "--without plugin"));
  CHECK(mentions(box.find("[status:done]")["hint"], "--where 'status = done'"));
  for (const char* query : {"gcc -O2 --verbose", "path::join", "a well-known \"zotero -plugin\""})
    CHECK_FALSE(box.search(query).contains("hint"));
}

TEST_CASE("a canvas is searched by its cards, and its links count") {
  const Sandbox box;
  box.write("b/board.canvas", R"({"nodes":[{"id":"1","type":"text","text":"Harvest\nthe walnuts with [[Ada]]"},
      {"id":"2","type":"file","file":"Plan.md"},{"id":"3","type":"group","label":"Autumn"}],"edges":[{"label":"delays"}]})");
  for (const char* path : {"Ada.md", "Plan.md", "b/Plan.md", "new.canvas"}) box.write(path, "");
  box.write("blank.canvas", "{}");
  const Json hit = box.top_hit("walnuts");
  CHECK(hit["section"] == "card 1");
  CHECK(mentions(hit["window"], "Harvest\nthe walnuts"));
  CHECK(box.found("autumn delays") == Strings{"b/board.canvas"});
  CHECK(box.search("walnuts")["scope"]["failed"] == 0);
  CHECK(box.ok({"links", "board.canvas"}) == Strings{"Ada.md", "Plan.md"});
  CHECK(box.ok({"orphans"})["orphans"] == Strings{"b/Plan.md"});
}

TEST_CASE("a note that is not written yet has backlinks") {
  const Sandbox box;
  box.write("a.md", "[[Ada Vance#Life|her]]");
  box.write("b.md", "[x](people/ada%20vance.md) [[Ada]]");
  CHECK(box.ok({"backlinks", "Ada Vance"}) == Strings{"a.md", "b.md"});
  CHECK(box.ok({"backlinks", "films/Ada Vance.md"}) == Strings{"a.md"});
}

TEST_CASE("a link graph that follows edits equals one that is built anew") {
  const Sandbox box;
  box.adopt();
  McpSession session(box, {}, {"--extended"});
  session.initialize();
  Dice dice(7);
  const Strings paths{"a.md", "b.md", "x/a.md", "x/B.md", "x/y/a.md", "adr/0001-c.md", "p.png"};
  const Strings links{"[[a]]", "[[x/a]]", "[[B]]", "[[nick]]", "[l](../a.md)", "ADR-0001", "![[p.png]]", ""};
  for (int round = 0; round < 60; ++round) {
    const std::string path = dice.pick(paths);
    INFO(round << ' ' << path);
    box.write(path, (dice.one_in(4) ? "---\naliases: nick\n---\n" : "") + dice.pick(links) + ' ' + dice.pick(links));
    if (dice.one_in(3)) fs::remove_all(box.root() / (dice.one_in(4) ? "x" : path));
    const std::string name = dice.pick(paths);
    REQUIRE(session.call("silica_backlinks", {{"name", name}}) == box.ok({"backlinks", name}));
    REQUIRE(session.call("silica_links", {{"name", name}}) == box.ok({"links", name}));
    REQUIRE(session.call("silica_orphans") == box.ok({"orphans"}));
    REQUIRE(session.call("silica_unresolved") == box.ok({"unresolved"}));
  }
}

}  // namespace
}  // namespace silica::test
