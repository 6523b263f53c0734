#include "support/catch.hpp"
#include "support/checks.hpp"

namespace silica::test {
namespace {

/// This has no word that the fixtures have, and makes any text long enough to be a report.
const std::string k_chatter = "\nWe have been seeing it since last week, on both of our machines, whenever we try.\n";

Strings ranked_sections(const Json& reply) {
  return column(reply.at("hits"), "section");
}

struct ReportContest {
  std::string signal;
  std::string report;
  Variables files;  ///< `z…` should have more of the signal than `a…`, and so rank above it.
};

/// Returns where the first hit of the files `a…` and `z…` lies.
std::string winner(const Json& reply) {
  for (const std::string& path : column(reply.at("hits"), "path")) {
    if (path[0] == 'a' || path[0] == 'z') return path.substr(0, 1);
  }
  return "";
}

TEST_CASE("each signal of a report decides a ranking", "[reports]") {
  const std::string plum = "def pick():\n    return plum\n";
  const std::vector<ReportContest> contests{
      {"text",
       "Trouble\nquince plum plum plum",
       {{"a.py", "def f():\n    quince\n"}, {"z.py", "def f():\n    plum\n"}}},
      {"title", "The plum\nThe quince is there too.", {{"a.py", "def f(): quince\n"}, {"z.py", "def f(): plum\n"}}},
      {"prose",
       "Some trouble\nThe plum is there too.\n```\nquince\n```",
       {{"a.py", "def f(): quince\n"}, {"z.py", "def f(): plum\n"}}},
      {"presence", "A plum or quince", {{"a.py", "def f(): plum, plum\n"}, {"z.py", "def f(): plum, quince\n"}}},
      {"name", "A plum", {{"a.go", "func pick() { plum }\n"}, {"z.go", "func ripePlum() { pick }\n"}}},
      {"owner",
       "The basket drops a plum",
       {{"a.py", "class Bag:\n    def put(self): plum\n"}, {"z.py", "class Basket:\n    def put(self): plum\n"}}},
      {"file", "A plum or quince", {{"a.py", plum}, {"z.py", plum + "def g(): quince\n"}}},
      {"file_title", "The plum\nThe quince is there too.", {{"a.py", "x = quince\n"}, {"z.py", "x = plum\n"}}},
      {"siblings", "A plum or quince", {{"a.py", plum}, {"z.py", plum + "def g(): plum, quince\n"}}},
      {"owner_named",
       "A plum in the FruitBag",
       {{"a.py", "class fruit_bag:\n    def put(self): plum\n"},
        {"z.py", "class FruitBag:\n    def put(self): plum\n"}}},
      {"path", "A plum of the orchard", {{"a/x.py", plum}, {"z/orchard.py", plum}}},
      {"definition",
       "A plum from pickFruit",
       {{"a.js", "function pick_fruit() { plum; }\n"}, {"z.js", "function pickFruit() { plum; }\n"}}},
      {"qualified",
       "A Bag is fine, but Basket::put drops a plum",
       {{"a.rs", "impl Bag {\n    fn put() { plum; }\n}\n"}, {"z.rs", "impl Basket {\n    fn put() { plum; }\n}\n"}}},
      {"in_output",
       "A plum\nError: it came from gather()",
       {{"a.js", "function pick() { plum; }\n"}, {"z.js", "function gather() { plum; }\n"}}},
      {"file_named", "A plum\nSee https://example.org/blob/main/zz/x.py", {{"aa/x.py", plum}, {"zz/x.py", plum}}},
      {"line_named", "A plum\nSee a.py and z.py#L2", {{"a.py", plum}, {"z.py", plum}}},
      {"frame",
       "A plum\n    at pick (C:\\app\\z.js:1:5)\n    at pick (C:\\app\\a.js:1:5)",
       {{"a.js", "function pick() { plum; }\n"}, {"z.js", "function pick() { plum; }\n"}}},
      {"message",
       "Trouble\nError: plum 17 is not ripe enough today",
       {{"a.rs", "fn f() { fail(\"ripe plum, enough is not\"); }\n"},
        {"z.rs", "fn f() { fail(\"plum {} is not ripe enough\"); }\n"}}},
      {"pairs", "A ripe plum", {{"a.py", "def f(): plum, ripe\n"}, {"z.py", "def f(): ripe, plum\n"}}},
      {"callee",
       "A plum at harvest",
       {{"a.py", "def other(): plum\n"},
        {"z.py", "def gather(): plum\n"},
        {"m.py", "def f(): gather(plum, harvest)\n"}}},
      {"reached",
       "A plum from run_harvest()",
       {{"a.py", "def other(): plum\n"}, {"z.py", "def gather(): plum\n"}, {"m.py", "def run_harvest(): gather()\n"}}},
      {"tests",
       "A plum at harvest",
       {{"aisle.js", "function f() { plum; }\n"},
        {"zone.js", "function f() { plum; }\n"},
        {"test/x.js", "import { f } from '../zone.js';\nit('has a plum at harvest', () => {});\n"}}},
      {"function", "A plum", {{"a.py", "import plum\n"}, {"z.py", plum}}},
      {"calls", "A plum", {{"a.py", "def f(): wash, plum\n"}, {"z.py", "def f(): wash(plum)\n"}}},
      {"non_constructor",
       "A plum",
       {{"a.java", "class A {\n  A() { plum = 1; }\n}\n"}, {"z.java", "class Z {\n  void f() { plum = 1; }\n}\n"}}},
  };
  const Strings all{"text",       "title",      "prose",    "presence",       "name",      "owner",     "file",
                    "file_title", "path",       "siblings", "definition",     "in_output", "qualified", "owner_named",
                    "file_named", "line_named", "frame",    "message",        "pairs",     "callee",    "reached",
                    "tests",      "function",   "calls",    "non_constructor"};
  for (const ReportContest& contest : contests) {
    CAPTURE(contest.signal);
    const Sandbox sandbox;
    for (const auto& [path, text] : contest.files) sandbox.write(path, text);
    const auto winner_with = [&](const std::string& only) {
      std::string weights;
      for (const std::string& signal : all) weights += "report." + signal + (signal == only ? "=1," : "=0,");
      return winner(sandbox.ok({"search", contest.report + k_chatter}, {.variables = {{"SILICA_WEIGHTS", weights}}}));
    };
    CHECK(winner_with(contest.signal) == "z");
    CHECK(winner_with("") == "a");
    CHECK(winner(sandbox.search(contest.report + k_chatter)) == "z");
  }
}

void write_shop(const Sandbox& sandbox) {
  sandbox.write("src/cart.rs",
                "use crate::coupon::{Coupon, Discount, Total};\n\n"
                "impl Cart {\n"
                "    pub fn total(&self) -> u32 {\n        apply_coupon(self.sum(), self.coupon)\n    }\n"
                "    pub fn add_coupon(&mut self, coupon: Coupon) {\n        self.coupon = coupon;\n    }\n"
                "}\n\n"
                "fn apply_coupon(sum: u32, coupon: Coupon) -> u32 {\n" +
                    repeat("    log(\"cart coupon total discount\");\n", 40) +
                    "    sum - coupon.value\n}\n\n"
                    "#[cfg(test)]\nmod tests {\n    #[test]\n    fn cart_total_panics_with_large_coupon() {\n"
                    "        Cart::new().total();\n    }\n}\n");
  sandbox.write("src/mail.rs", "fn send(total: u32) {\n    post(total)\n}\n");
  sandbox.write("CHANGELOG.md", "# 1.2\n\nThe cart's total no longer panics when a coupon is larger than the sum.\n");
}

const std::string k_issue =
    "Cart total panics when a coupon is larger than the sum\n\n"
    "<!-- Please send us mail, or post it -->\n"
    "### Steps to reproduce\n"
    "I add a \"summer sale gift card\" and then ask `Cart::total` for it.\n"
    "```rust\ncart.add_coupon(big);\n```\n"
    "error: attempt to subtract with overflow\n"
    "   0: shop::cart::apply_coupon\n             at /home/ann/shop/src/cart.rs:53:5\n"
    "- [x] I have read the guide to mail\n"
    "rustc 1.80.0\n";

TEST_CASE("a pasted issue gives its functions first, several from one file", "[reports]") {
  const Sandbox sandbox;
  write_shop(sandbox);
  const Json reply = sandbox.search(k_issue, {"-k", "3"});
  CHECK_THAT(ranked_sections(reply), Catch::UnorderedEquals(Strings{"apply_coupon", "Cart.total", "Cart.add_coupon"}));
  CHECK_FALSE(reply.contains("understood"));
  CHECK_FALSE(reply.contains("phrases_absent"));
  // The frame's line is far from the lines with the most words.
  CHECK(mentions(row_with(reply.at("hits"), "section", "apply_coupon").at("window"), "sum - coupon.value"));
  CHECK_THAT(sandbox.text({"search", k_issue}), Catch::Contains("53:    sum - coupon.value"));

  CHECK(column(sandbox.search(k_issue, {"-k", "2", "--per-doc", "1"}).at("hits"), "path").at(1) != "src/cart.rs");
  CHECK(hit_paths(sandbox.search(k_issue, {"--kind", "docs"})) == Strings{"CHANGELOG.md"});
  CHECK(hit_paths(sandbox.search(k_issue, {"--glob", "mail.rs"})) == Strings{"src/mail.rs"});
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : k_issue) windows += c == '\n' ? "\r\n" : std::string(1, c);
  CHECK(sandbox.search(windows, {"-k", "3"}).at("hits") == reply.at("hits"));
}

TEST_CASE("explain says how a report was read, and its parts add up to the score", "[reports]") {
  const Sandbox sandbox;
  write_shop(sandbox);
  const Json reply = sandbox.search(k_issue, {"--explain", "-k", "10"});
  const Json& understood = reply.at("understood");
  CHECK(understood.at("title") == "Cart total panics when a coupon is larger than the sum");
  CHECK(understood.at("frames") == Json{"src/cart.rs:53"});
  CHECK(understood.at("errors") == Json{"error: attempt to subtract with overflow"});
  CHECK(understood.at("symbols").at(0) == "Cart.total");
  CHECK_THAT(understood.at("words").get<Strings>(), Catch::VectorContains<std::string>("coupon"));
  CHECK(understood.at("lines").at("prose") == 1);
  CHECK(understood.at("lines").at("code") == 1);
  for (const Json& hit : reply.at("hits")) {
    double sum = 0;
    for (const Json& part : hit.at("explain")) sum += part.get<double>();
    CHECK(sum == Approx(hit.at("score").get<double>()).margin(0.1));
  }
  CHECK_THAT(sandbox.text({"search", "--explain", k_issue}), Catch::Contains("frames: src/cart.rs:53"));
}

TEST_CASE("only a description is read as a report", "[reports]") {
  const Sandbox sandbox;
  write_shop(sandbox);
  const auto is_report = [&](const std::string& query) {
    return sandbox.search(query, {"--explain"}).contains("understood");
  };
  const std::string sentence = "the cart goes wrong as soon as we add a coupon to it and then ask for its total";
  CHECK(is_report(sentence));
  CHECK(is_report("panicked\n  at src/cart.rs:53:5"));
  CHECK_FALSE(is_report("cart total coupon"));
  CHECK_FALSE(is_report("why " + sentence));
  CHECK_FALSE(is_report("I wonder if\n" + sentence + "?"));
  CHECK_FALSE(is_report("is there a page on how " + sentence));
  CHECK_FALSE(is_report(sentence + "\nwith \"no such words\" in it"));
  CHECK_FALSE(is_report(sentence + " with \"no such words\""));
  CHECK_FALSE(is_report('"' + sentence + '\n' + sentence + '"'));
}

TEST_CASE("what a reporter wrote counts, wherever it stands", "[reports]") {
  const Sandbox sandbox;
  write_shop(sandbox);
  sandbox.write("src/db.py", "def test_connection():\n    raise Failure('the socket went quiet')\n");
  const std::string rest = "\n\nThe sum is fine." + k_chatter;
  for (const std::string report :
       {"test_connection crashes in db.py:1", "Things left\n- [ ] test_connection mishandles it",
        "Trouble\n## test_connection mishandles it", "Trouble\ntest_connection returns 0.5",
        "Trouble here\nERROR logger.go:88 the socket went quiet"}) {
    CAPTURE(report);
    const Json hit = sandbox.top_hit(report + rest, {"--explain"});
    CHECK(hit.at("section") == "test_connection");
    CHECK_FALSE(hit.at("explain").contains("role"));
  }
  const std::string body = "<!-- Search first -->\n### Describe the bug\nThe cart is wrong" + k_chatter;
  CHECK(sandbox.search(body, {"--explain"}).at("understood").at("title") == "The cart is wrong");
}

TEST_CASE("in a program's output the project's own innermost place comes first", "[reports]") {
  const Sandbox sandbox;
  sandbox.write("tree.go", "package web\n\nfunc insert() {\n\tadd(1)\n}\n");
  sandbox.write("context.go",
                "func Run() {\n\tlog(\"run actions checkout github.com/ann/web\", 2024, sync(repository))\n}\n");
  sandbox.write("src/finish.ts", "export function processResult() {\n  freeze();\n}\n");
  const std::string log =
      "##[group]Run actions/checkout@v4\n" + repeat("2024-01-02T03:04:05Z Syncing repository\n", 30);
  for (const std::string& output : {std::string("# github.com/ann/web\n./tree.go:4:2: undefined: grow"),
                                    log + "panic: boom\ncontext.Run()\n\t/usr/local/go/src/context/context.go:2 "
                                          "+0x1\nweb.insert()\n\t/w/tree.go:4 +0x1"}) {
    const Json reply = sandbox.search(output, {"--explain"});
    CHECK(reply.at("hits").at(0).at("section") == "insert");
    CHECK(reply.at("understood").at("frames") == Json{"tree.go:4"});
  }
  const Json bundled = sandbox.search(
      "TypeError: no\n    at processResult (/a/node_modules/web/dist/web.cjs.js:912:3)\n"
      "    at Run (node:internal/modules/run_main:1:2)",
      {"--explain"});
  CHECK(bundled.at("understood").at("frames") == Json{"src/finish.ts:1"});
}

TEST_CASE("a named constant and a leading document keep a place among functions", "[reports]") {
  const Sandbox sandbox;
  sandbox.write("order.py", numbered("def rank_files_%():\n    sort(hits(files), order(wrong))\n", 8));
  sandbox.write("other.py", "HALF_WAY = 20\n");
  sandbox.write("guide.md", "Ranking of files: when hits come in the wrong order, rank the files again, on both.\n");
  const std::string report = "Ranking of files is off\n\nThe hits come in the wrong order since `HALF_WAY` is large.\n";
  CHECK_THAT(hit_paths(sandbox.search(report)), Catch::Contains(Strings{"other.py"}));
  sandbox.write("README.md", "Some hits.\n");
  CHECK_THAT(hit_paths(sandbox.search("README: " + report)), Catch::Contains(Strings{"README.md"}));
  const std::string sentence = "ranking of files is off for us on both, and so all of the hits come in the wrong order";
  CHECK_THAT(hit_paths(sandbox.search(sentence)), Catch::Contains(Strings{"guide.md", "order.py"}));
}

TEST_CASE("a long text about the notes finds the notes beside code", "[reports]") {
  const Sandbox sandbox;
  write_shop(sandbox);
  sandbox.write("news/offsite.md",
                "# Offsite\n\nWe agreed to hold the spring offsite in Lisbon, with a total of nine.\n");
  CHECK(sandbox.top_hit("Spring offsite\nI recall that we agreed on a city for it, perhaps Lisbon, and a total.")
            .at("path") == "news/offsite.md");
}

TEST_CASE("an exact identifier ranks above every match of its parts", "[ranking]") {
  const Sandbox sandbox;
  sandbox.write("retry/count.py", "def count_retry():\n    # The max count of a retry.\n    return retry.max.count\n");
  sandbox.write("retry/max.md", "# Max retry count\n\nThe max retry count.\n");
  sandbox.write("tests/x.py", "def f():\n" + repeat("    other(words)\n", 60) + "    env['max_retry_count']\n");
  for (const std::string query : {"max_retry_count", "where is max_retry_count set"}) {
    const Json hits = sandbox.search(query, {"--explain"}).at("hits");
    CHECK(hits.at(0).at("path") == "tests/x.py");
    CHECK(hits.at(1).at("explain").contains("partial"));
  }
  CHECK(sandbox.top_hit("max retry count").at("path") != "tests/x.py");
}

}  // namespace
}  // namespace silica::test
