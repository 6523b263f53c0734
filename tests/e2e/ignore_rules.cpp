// What the walk leaves out: .gitignore, .silicaignore and the built-in skips.

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/dice.hpp"
#include "support/open_watch.hpp"

namespace silica::test {
namespace {

void write_all(const Sandbox& box, const Strings& paths) {
  for (const std::string& path : paths) box.write(path, "walnut\n");
}

TEST_CASE("a gitignore can hide everything and bring one type back", "[ignore]") {
  const Sandbox box;
  box.write(".gitignore", "*\n!*/\n!*.go\n");
  write_all(box, {"pkg/a.go", "pkg/a.md", "top.md"});
  CHECK(box.indexed() == Strings{"pkg/a.go"});
  CHECK(contains(check_listed(box, "top.md"), ".gitignore"));
}

TEST_CASE("gitignore patterns mean what they mean to git", "[ignore][quick]") {
  struct Case {
    const char* rules;
    Strings hidden;
    Strings kept;
  };
  const Case example = GENERATE(values<Case>({
      {"/a.md\n", {"a.md"}, {"sub/a.md"}},
      {"sub/a.md\n", {"sub/a.md"}, {"x/sub/a.md"}},
      {"sub/*.md\n", {"sub/a.md"}, {"sub/x/a.md"}},
      {"a.md/\n", {"x/a.md/b.md"}, {"a.md"}},
      {"x/**/a.md\n", {"x/a.md", "x/y/z/a.md"}, {"y/x/a.md"}},
      {"x/\n!x/a.md\n", {"x/a.md"}, {"a.md"}},
      {"x/*\n!x/a.md\n", {"x/b.md"}, {"x/a.md"}},
      {"[a-c]?.md\n[![:alpha:]].md\n", {"b1.md", "7.md"}, {"b.md", "d1.md"}},
      {"#a.md\n\\#b.md\n\\!c.md\nd#e.md\n", {"#b.md", "!c.md", "d#e.md"}, {"#a.md"}},
      {"a.md  \n b.md\n", {"a.md", " b.md"}, {"b.md"}},
      {"\uFEFFa.md\r\nb.md", {"a.md", "b.md"}, {"c.md"}},
      {"A.md\n", {"A.md"}, {"x/a.md"}},
      {"[a.md\nb.md\\\n", {}, {"a.md", "b.md"}},
      {"*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b\n", {}, {repeat("a", 200) + ".md"}},
  }));
  INFO(example.rules);
  const Sandbox box;
  box.write(".gitignore", example.rules);
  write_all(box, example.hidden + example.kept);
  CHECK(box.indexed() == distinct(example.kept));
}

TEST_CASE("a deeper gitignore overrides one above and reaches no sibling", "[ignore]") {
  const Sandbox box;
  box.write(".gitignore", "*.txt\n");
  box.write("a/.gitignore", "!*.txt\n*.md\n");
  write_all(box, {"a/x.txt", "a/x.md", "b/x.txt", "b/x.md"});
  CHECK(box.indexed() == Strings{"a/x.txt", "b/x.md"});
}

TEST_CASE("a root inside a repository obeys the rules above it", "[ignore]") {
  const Sandbox box;
  box.git({"init", "--quiet"});
  box.write(".gitignore", "/docs/old.md\n");
  box.write(".git/info/exclude", "mine.md\n");
  write_all(box, {"docs/old.md", "docs/mine.md", "docs/new.md"});
  CHECK(box.found("walnut") == Strings{"docs/new.md"});
  CHECK(box.found("walnut", {.folder = "docs"}) == Strings{"new.md"});
}

TEST_CASE("vault.yaml can turn gitignore off", "[ignore]") {
  const Sandbox box;
  box.write(".gitignore", "a.md\n");
  box.write(".silicaignore", "b.md\n");
  box.write("vault.yaml", "gitignore: false\n");
  write_all(box, {"a.md", "b.md"});
  CHECK(box.indexed() == Strings{"a.md"});
}

TEST_CASE("what silicaignore hides is left out and listed", "[ignore]") {
  const Sandbox box;
  box.write(".silicaignore", "drafts/\n*.tmp.md\ndocs/private\n");
  write_all(box, {"drafts/a.md", "docs/b.tmp.md", "docs/private/c.md", "docs/d.md"});
  CHECK(box.found("walnut") == Strings{"docs/d.md"});
  for (const char* path : {"drafts/", "docs/b.tmp.md", "docs/private/"}) {
    CHECK(contains(check_listed(box, path), ".silicaignore"));
  }
  CHECK(box.read("drafts/a.md")["text"] == "walnut");
}

TEST_CASE("silicaignore has the last word", "[ignore]") {
  const Sandbox box;
  box.write(".gitignore", "papers/\n");
  box.write("sub/.gitignore", "!hidden.md\nshown.md\n");
  box.write(".silicaignore", "!papers/\n!vendor/\n!.notes/\n!shown.md\nhidden.md\n");
  write_all(box, {"papers/a.md", "vendor/a.md", ".notes/a.md", "sub/hidden.md", "sub/shown.md"});
  CHECK(box.indexed() == Strings{".notes/a.md", "papers/a.md", "sub/shown.md", "vendor/a.md"});
}

TEST_CASE("rules do not reach too far", "[ignore]") {
  const Sandbox box;
  const std::string folder = GENERATE("build", "node_modules/lib", ".config/notes");
  box.write(".gitignore", "*\n");  // Outside a repository, git would not read it either.
  box.write(folder + "/.dockerignore", "*\n");
  box.write(folder + "/a.md", "walnut\n");
  CHECK(box.found("walnut", {.folder = folder}) == Strings{"a.md"});
}

TEST_CASE("an ignored folder is never opened", "[ignore]") {
  const Sandbox box;
  box.write(".gitignore", "env/\n");
  write_all(box, {"env/lib/a.md", "node_modules/a.md", "src/a.md"});
  const OpenWatch ignored(box.root() / "env");
  const OpenWatch built_in(box.root() / "node_modules");
  const OpenWatch walked(box.root() / "src");
  CHECK(box.indexed() == Strings{"src/a.md"});
  CHECK_FALSE(ignored.opened());
  CHECK_FALSE(built_in.opened());
  CHECK(walked.opened());
}

TEST_CASE("built-in skips are excluded and listed", "[ignore]") {
  const Sandbox box;
  const Strings folders{".notes/", "a/node_modules/", "a/__pycache__/", "a/site-packages/", "tools-env/", "wt/b/"};
  const Strings files{".draft.md", "package-lock.json", "Cargo.lock", "pnpm-lock.yaml", "a/app.min.js"};
  for (const std::string& folder : folders) box.write(folder + "plan.md", "walnut\n");
  write_all(box, files + Strings{"a/kept.md"});
  box.write("tools-env/pyvenv.cfg", "version = 3.11\n");
  box.write("wt/b/.git", "gitdir: ../../.git/worktrees/b\n");
  CHECK(box.indexed() == Strings{"a/kept.md"});
  for (const std::string& path : folders + files) check_listed(box, path);
}

TEST_CASE("output folders are skipped only at the root or beside a manifest", "[ignore]") {
  const Sandbox box;
  box.write("web/package.json", "{}\n");
  Strings sources;
  for (const std::string name : {"build", "dist", "target", "vendor", "coverage", "htmlcov"}) {
    sources.push_back("src/" + name + "/a.md");
    write_all(box, {name + "/a.md", "web/" + name + "/a.md", sources.back()});
  }
  CHECK(box.found("walnut") == distinct(sources));
  check_listed(box, "dist/");
  check_listed(box, "web/dist/");
}

TEST_CASE("a change of rules takes effect at the next search", "[ignore]") {
  const Sandbox box;
  const char* rules = GENERATE(".gitignore", ".silicaignore");
  write_all(box, {"a.md", "old/b.md"});
  CHECK(box.found("walnut") == Strings{"a.md", "old/b.md"});
  box.write(rules, "old/\n");
  CHECK(box.found("walnut") == Strings{"a.md"});
  box.remove(rules);
  CHECK(box.found("walnut") == Strings{"a.md", "old/b.md"});
}

// Few names, so that patterns often match. No built-in rule knows any of them.
const Strings& folder_names() {
  static const Strings names{"a", "b", "ab", "c d", "x.md"};
  return names;
}

std::string random_pattern(Dice& dice) {
  static const Strings parts =
      folder_names() + Strings{"*",     "*",    "**",      "**",    "?",     "a*",    "*b",      "*.md",
                               "*.txt", "a.md", "b.*",     "?.md",  "[ab]",  "[!a]*", "[a-c].*", "a**d",
                               "c\\ d", "\\a",  "[^b].md", "[]a]*", "**.md", "A*",    "[",       "[[:digit:]]*"};
  std::string pattern = dice.one_in(3) ? "!" : "";
  if (dice.one_in(4)) pattern += '/';
  pattern += dice.pick(parts);
  while (dice.one_in(3)) pattern += "/" + dice.pick(parts);
  if (dice.one_in(4)) pattern += '/';
  if (dice.one_in(12)) pattern += ' ';
  return pattern;
}

std::string random_rules(Dice& dice) {
  std::string rules;
  for (int left = dice.between(1, 5); left > 0; --left) rules += random_pattern(dice) + "\n";
  return rules;
}

// Returns the rules that it wrote, for the report of a failure.
std::string plant_tree(const Sandbox& box, Dice& dice, const fs::path& top, bool with_rules) {
  static const Strings file_names{"a.md", "b.md", "ab.md", "a.txt", "b.txt", "1.md", "A.md"};
  std::map<std::string, std::string> rules;
  for (int file = 0; file < 14; ++file) {
    fs::path folder = top;
    for (int depth = dice.between(0, 3); depth > 0; --depth) folder /= dice.pick(folder_names());
    box.write(folder / dice.pick(file_names), "walnut\n");
    if (with_rules && dice.one_in(6)) rules[(folder / ".gitignore").string()] = random_rules(dice);
  }
  if (with_rules) rules[(top / ".gitignore").string()] = random_rules(dice);
  for (const auto& [path, text] : rules) box.write(path, text);
  return Json(rules).dump();
}

Strings kept_by_git(const Sandbox& box, const std::string& folder = ".") {
  Strings paths = split(box.git({"ls-files", "-z", "-co", "--exclude-standard", folder}), '\0');
  std::erase_if(paths, [](const std::string& path) { return path.ends_with("ignore"); });
  return distinct(paths);
}

// With no index, every file that would be indexed counts as changed.
Strings kept_by_us(const Sandbox& box, const Strings& flags = {}) {
  return distinct(column(box.files(flags + Strings{"--status", "changed", "--limit", "10000"})["files"], "path"));
}

TEST_CASE("random gitignore files hide what git hides", "[ignore][random]") {
  const unsigned seed = GENERATE(1U, 2U, 3U);
  Dice dice(seed);
  const Sandbox box;
  box.git({"init", "--quiet", "--template="});
  for (int tree = 0; tree < 40; ++tree) {
    const std::string top = "t" + std::to_string(tree);
    const std::string rules = plant_tree(box, dice, top, true);
    CAPTURE(seed, rules);
    CHECK(kept_by_us(box, {"--folder", top}) == kept_by_git(box, top));
    box.remove(top);
  }
}

TEST_CASE("random silicaignore files hide what git would hide", "[ignore][random]") {
  Dice dice(4);
  const Sandbox box;
  box.git({"init", "--quiet", "--template="});
  for (int layer = 0; layer < 5; ++layer) plant_tree(box, dice, "", false);
  for (int round = 0; round < 80; ++round) {
    const std::string rules = random_rules(dice);
    CAPTURE(rules);
    box.write(".gitignore", rules);
    const Strings expected = kept_by_git(box);
    box.rename(".gitignore", ".silicaignore");
    CHECK(kept_by_us(box) == expected);
  }
}

}  // namespace
}  // namespace silica::test
