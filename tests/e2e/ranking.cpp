// Each signal is guarded by a pair: it decides the order, and with its weight at zero the other file wins.

#include "support/catch.hpp"
#include "support/checks.hpp"

namespace silica::test {
namespace {

struct Contest {
  std::string off;  ///< The weights that switch the signal off.
  std::string query;
  Variables files;  ///< `z…` should win; ties go to the other.
};

Strings ranked_paths(const Json& reply) {
  return column(reply.at("hits"), "path");
}

std::string filler(int sentences) {
  return repeat("Nothing of note was said here at all today. ", sentences);
}

TEST_CASE("each signal decides a ranking", "[ranking]") {
  const std::string helper = "def helper():\n    return 1\n";
  const std::vector<Contest> contests{
      {"prose.file=0,prose.short_file=0",
       "plum",
       {{"a.md", "# A\nplum\n# B\npear\n"}, {"z.md", "# A\nplum\n# B\nplum\n"}}},
      {"prose.proximity=0",
       "plum tree",
       {{"a.md", "tree one two three four five plum\n"}, {"z.md", "one two three four five plum tree\n"}}},
      {"prose.early=0", "plum", {{"a.md", "# A\npear\n# B\nplum\n"}, {"z.md", "# A\nplum\n# B\npear\n"}}},
      {"prose.window=0,prose.proximity=0",
       "plum tree",
       {{"a.md", "Plum here. " + filler(18) + "Tree here.\n"}, {"z.md", "Plum here. Tree here. " + filler(18) + "\n"}}},
      {"prose.best_sentence=0,prose.proximity=0",
       "plum tree",
       {{"a.md", "Plum one. Tree two.\n"}, {"z.md", "Plum tree. One two.\n"}}},
      {"code.joined=0,code.proximity=0", "rate limit", {{"a.py", "x = limit_rate\n"}, {"z.py", "x = rate_limit\n"}}},
      {"code.support=0,code.file=0",
       "plum",
       {{"a.py", "def f(): plum\ndef g(): pear\n"}, {"z.py", "def f(): plum\ndef g(): plum\n"}}},
      {"code.title=0,code.in_name=0",
       "ripen plums now",
       {{"a.py", "def other(): ripen_plums\n"}, {"z.py", "def ripen_plums(): other\n"}}},
      {"code.definition=0",
       "where is RipePlum made",
       {{"a.py", "class ripe_plum: pass\n"}, {"z.py", "class RipePlum: pass\n"}}},
      {"code.bare_definition=0", "Plum", {{"a_plum.py", "def plum(): Plum(Plum)\n"}, {"z.py", "class Plum: pass\n"}}},
      {"code.file_name=0",
       "authentication token",
       {{"a/misc.py", "authentication = token\n"}, {"z/auth.py", "authentication = token\n"}}},
      {"code.folder=0,code.in_path=0", "orchard plum", {{"a/x.py", "y = plum\n"}, {"z_orchard/x.py", "y = plum\n"}}},
      {"code.lead=0",
       "plum harvest",
       {{"a.py", "def other(): plum\n"},
        {"z.py", "def gather(): plum\n"},
        {"tests/x.py", "def check():\n    gather(plum, harvest)\n"}}},
      {"code.lead=0",
       "plum harvest",
       {{"a.py", "def sort_all(): plum\n"},
        {"z.py", "def pick_all(): plum\n"},
        {"guide.md", "The plum harvest uses `pick_all`.\n"}}},
      {"code.test=1", "helper", {{"a_test.py", helper}, {"z_main.py", helper}}},
      {"code.example=1", "helper", {{"examples/x.py", helper}, {"z/x.py", helper}}},
      {"code.generated=1",
       "helper",
       {{"a.py", "# generated; do not edit\n\n" + helper}, {"z.py", "# written; do not fear\n\n" + helper}}},
      {"code.data=1", "plum", {{"a.yaml", "plum\n"}, {"z.sql", "plum\n"}}},
  };
  for (const Contest& contest : contests) {
    INFO(contest.off);
    const Sandbox box;
    for (const auto& [path, text] : contest.files) box.write(path, text);
    const auto winner = [&](const std::string& weights) {
      for (const std::string& path :
           ranked_paths(box.ok({"search", contest.query}, {.variables = {{"SILICA_WEIGHTS", weights}}}))) {
        if (!path.starts_with("tests/") && path != "guide.md") return path;
      }
      return std::string();
    };
    CHECK(winner("").starts_with('z'));
    CHECK_FALSE(winner(contest.off).starts_with('z'));
  }
}

TEST_CASE("tests lose nothing when the question asks for them, and a file's second hit yields", "[ranking]") {
  const Sandbox box;
  box.write("a_test.py", "def check(): plum\n");
  box.write("b.py", "def f(): plum\ndef g(): plum\n");
  box.write("c.py", "def f(): plum\n");
  CHECK(ranked_paths(box.search("plum")) == Strings{"b.py", "c.py", "a_test.py", "b.py"});
  CHECK(box.top_hit("test of plum")["path"] == "a_test.py");
}

TEST_CASE("code, notes and a long text share one list", "[ranking]") {
  const Sandbox box;
  box.write("notes/retries.md", "# Retries\nA failed upload is retried three times, with a growing pause.\n");
  box.write("src/client.py", "def send(upload):\n    log('failed')\n\ndef retry_upload(job):\n    pause(job)\n");
  box.write("book.md", numbered("# Part %\n" + filler(10) + "An upload failed. " + filler(10) + "\n", 200));
  const Strings paths = ranked_paths(box.search("how many times is a failed upload retried"));
  CHECK(paths.at(0) == "notes/retries.md");
  CHECK(paths.at(1) == "src/client.py");
  CHECK(box.top_hit("retry_upload")["section"] == "retry_upload");
}

TEST_CASE("windows are whole sentences, never overlap, and grow with the width", "[ranking]") {
  const Sandbox box;
  box.write("a.md", numbered("Sentence % is about a plum and goes on. ", 200) + "\n");
  Json reply = box.search("plum", {"--per-doc", "5"});
  REQUIRE(reply["hits"].size() == 5);
  Strings sentences;
  for (const Json& hit : reply["hits"]) {
    const std::string window = hit.at("window");
    CHECK(window.starts_with("Sentence "));
    CHECK(window.ends_with("goes on."));
    sentences = sentences + split(" " + window, '.');
  }
  CHECK(distinct(sentences).size() == sentences.size());
  CHECK(box.top_hit("plum", {"--width", "3000"})["window"].get<std::string>().size() > 2900);
}

TEST_CASE("a quoted phrase comes first, and no quotation mark is an error", "[ranking][quick]") {
  const Sandbox box;
  box.write_many("many", 80, "The art of the state: state art, state art.");
  box.write("one.md", filler(30) + "It is the state of\nthe art. " + filler(30));
  const Json hit = box.top_hit("\"state of the art\"");
  CHECK(hit.at("path") == "one.md");
  CHECK(contains(hit.at("window").get<std::string>(), "state of\nthe art"));
  for (const char* query : {"\"state", "\"\" state", "state \"?\"", "\"art state of\" AND (state"})
    CHECK_FALSE(box.search(query)["hits"].empty());
}

TEST_CASE("absent terms get the nearest words that are really there", "[ranking][quick]") {
  const Sandbox box;
  box.write("a.md", "The colour of stragglers; receive a kubelet.\n");
  box.write("gone.md", "colon\n");
  box.index();
  box.remove("gone.md");
  CHECK(box.search("color straglers recieve cubelet zzzzzz")["suggestions"] ==
        Json{{"color", {"colour"}}, {"straglers", {"stragglers"}}, {"recieve", {"receive"}}, {"cubelet", {"kubelet"}}});
}

TEST_CASE("glob and kind apply before the best are chosen", "[ranking]") {
  const Sandbox box;
  box.write_many("notes", 100, "plum plum plum");
  for (const char* path : {"src/a.py", "src/b.c", "src/old/c.py", "tests/test_a.py"}) box.write(path, "x = plum;\n");
  const auto found = [&](const Strings& flags) { return hit_paths(box.search("plum", flags)); };
  CHECK(found({"--kind", "code"}) == Strings{"src/a.py", "src/b.c", "src/old/c.py"});
  CHECK(found({"--kind", "tests"}) == Strings{"tests/test_a.py"});
  CHECK(box.search("plum", {"--kind", "docs"})["scope"]["docs"] == 100);
  CHECK(found({"--glob", "*.py", "--glob", "!old/", "--glob", "!tests/**"}) == Strings{"src/a.py"});
  CHECK(found({"--glob", "src/*.{c,py}"}) == Strings{"src/a.py", "src/b.c"});
  CHECK(box.error_code({"search", "plum", "--kind", "poems"}) == "bad_argument");
}

TEST_CASE("explain gives the parts that add up to the score", "[ranking]") {
  const Sandbox box;
  box.write("tests/plum.py", "def plum(): pass\n");
  CHECK_FALSE(box.top_hit("plum").contains("explain"));
  Json hit = box.top_hit("plum", {"--explain"});
  double sum = 0;
  for (const Json& part : hit["explain"]) sum += part.get<double>();
  CHECK(std::abs(sum - hit["score"].get<double>()) < 0.05);
  CHECK(hit["explain"]["definition"] > 0);
  CHECK(hit["explain"]["role"] < 0);
}

TEST_CASE("words find their forms in each document's own language and script", "[ranking]") {
  const Sandbox box;
  const std::vector<std::array<std::string, 3>> cases{
      {"de.md", "Die Kinder sind nicht in den Häusern und auf dem Feld.", "Haus"},
      {"es.md", "Los niños cantaban en la plaza de los pueblos con una guitarra.", "cantar"},
      {"ru.md", "Мы говорили о книгах.", "книга"},
      {"ar.md", "قرأت الكِتَابَ أمس", "كتاب"},
      {"hi.md", "मैंने किताबें पढ़ीं", "किताब"},
      {"th.md", "ฉันชอบกินข้าวผัด", "ข้าว"},
      {"ko.md", "도서관에서 공부했다", "도서관"},
      {"ja.md", "東京タワーに行った", "タワー"},
  };
  for (const auto& [path, text, query] : cases) box.write(path, text + "\n");
  for (const auto& [path, text, query] : cases) {
    const Json hit = box.top_hit(query);
    CHECK(hit.at("path") == path);
    CHECK(hit.at("coverage") == 1.0);
  }
}

TEST_CASE("a phrase is found whatever its capitals and quotation marks, and its own punctuation is best", "[ranking]") {
  const Sandbox box;
  box.write_many("many", 260, "Pool connection notes: the pool has a connection.");
  box.write("apart.md", "It lost a connection. Pool parties are fun.\n");
  box.write("hyphen.md", "A connection-pool.\n");
  box.write("literal.md", filler(15) + "We moved to PostgreSQL and its connection pool.\n");
  for (const char* query : {"\"connection pool\"", "„connection pool“", "«connection pool» \"red fox\""}) {
    const Strings paths = ranked_paths(box.search(query));
    CHECK(Strings(paths.begin(), paths.begin() + 2) == Strings{"literal.md", "hyphen.md"});
  }
  box.write("other.md", "PostgreSQL moved.\n");
  CHECK(box.top_hit("\"moved to postgresql\"")["path"] == "literal.md");
}

TEST_CASE("a word with inner capitals is fully matched by its plain spelling", "[ranking]") {
  const Sandbox box;
  box.write("a.md", "It is on github.\n");
  CHECK(box.top_hit("GitHub")["coverage"] == 1.0);
}

TEST_CASE("there are k hits as long as matches are left, at any width", "[ranking]") {
  const Sandbox box;
  box.write("a.md", repeat("A zebra stood there. " + filler(3) + "\n\n", 200));
  CHECK(box.search("zebra", {"--per-doc", "5", "--width", "5000"})["hits"].size() == 5);
  box.write("a.md", repeat("A zebra stood there. " + filler(1) + "\n\n", 12));
  CHECK(box.search("zebra", {"-k", "10", "--per-doc", "10", "--width", "70"})["hits"].size() == 10);
}

TEST_CASE("prose that answers beats code that has one word as its name, and templates are code", "[ranking]") {
  const Sandbox box;
  box.write("docs/guide.md", "# Words\nTwenty languages are stemmed.\n");
  box.write("src/languages.py", "def languages(): pass\ndef language_of(languages): pass\n");
  box.write("app/templates/page.html", "<p>Hi</p>\n<script>addListener()</script>\n");
  CHECK(box.top_hit("which languages are stemmed")["path"] == "docs/guide.md");
  CHECK(box.top_hit("addListener")["path"] == "app/templates/page.html");
}

}  // namespace
}  // namespace silica::test
