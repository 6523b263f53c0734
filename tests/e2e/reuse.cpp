// Work on a file is done once, on whatever branch or in whatever clone it comes back.

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/dice.hpp"
#include "support/mcp_session.hpp"
#include "support/pdf.hpp"

namespace silica::test {
namespace {

void write_modules(const Sandbox& box, int first, int last, const std::string& name) {
  for (int i = first; i <= last; ++i) {
    const std::string number = std::to_string(i);
    box.write("src/m" + number + ".py",
              ("def " + name).append(number).append("(basket):\n    return crack(basket) + ").append(number) + "\n");
  }
}

/// Updates the index, and returns how many files were not read for that.
int reused_by_index(const Sandbox& box, const RunOptions& options = {}) {
  const Result result = box.run({"index", "--verbose"}, options);
  REQUIRE(result.code == 0);
  const std::string lead = "reused the earlier work on ";
  const size_t at = result.err.find(lead);
  return at == std::string::npos ? 0 : std::stoi(result.err.substr(at + lead.size()));
}

void check_as_fresh(const Sandbox& box, const RunOptions& options = {}) {
  RunOptions fresh = options;
  fresh.variables["SILICA_HOME"] = box.outside() / "fresh";
  for (const Strings& command : {Strings{"search", "walnut almond pecan basket", "-k", "100"},
                                 {"search", "walnut7"},
                                 {"find", "crack", "--role", "call", "--limit", "500"}}) {
    Json ours = box.ok(command, options);
    Json theirs = box.ok(command, fresh);
    for (Json* reply : {&ours, &theirs}) (*reply)["index"].erase("built_at");
    CHECK(ours == theirs);
  }
  box.remove(box.outside() / "fresh");
}

TEST_CASE("a second clone takes over the first one's work, and outlives it", "[quick]") {
  const Sandbox box;
  box.adopt();
  write_modules(box, 1, 100, "walnut");
  box.write("paper.pdf", simple_pdf({"A pecan is a nut."}));
  box.index();
  const Strings first_state = files_under(box.silica_home());
  const fs::path clone = box.outside() / "clone";
  fs::create_directories(clone);
  fs::copy(box.root(), clone, fs::copy_options::recursive);
  // The size stays, so that only the content tells.
  box.write(clone / "src/m7.py", "def almond7(basket):\n    return crack(basket) + 7\n");
  box.write(clone / ".silicaignore", "m8.py\n");
  box.remove(clone / "src/m9.py");
  const RunOptions there{.folder = clone};

  SECTION("whole") {
    CHECK(reused_by_index(box, there) >= 98);
  }
  SECTION("but nothing that is damaged") {
    for (const std::string& path : first_state) {
      if (!path.ends_with(".seg")) continue;
      std::string bytes = read_file(box.silica_home() / path);
      bytes[bytes.size() / 3] ^= 1;
      box.write(box.silica_home() / path, bytes);
    }
    CHECK(reused_by_index(box, there) == 0);
  }
  SECTION("but nothing that was made under other limits") {
    box.write(clone / "vault.yaml", "limits: {extracted_mib: 3}\n");
    CHECK(reused_by_index(box, there) == 0);
  }
  for (const std::string& path : first_state) box.remove(box.silica_home() / path);
  box.remove("paper.pdf");
  CHECK(box.found("pecan almond7", there) == Strings{"paper.pdf", "src/m7.py"});
  check_as_fresh(box, there);
}

TEST_CASE("a branch that comes back is not read again") {
  const Sandbox box;
  box.adopt();
  write_modules(box, 1, 120, "walnut");
  box.index();
  const int changed = GENERATE(3, 40, 120);
  write_modules(box, 1, changed, "almond");
  CHECK(reused_by_index(box) == 0);
  write_modules(box, 1, changed, "walnut");
  CHECK(reused_by_index(box) == changed);
  check_as_fresh(box);

  box.ok({"index", "--rebuild"});
  write_modules(box, 1, changed, "almond");
  CHECK(reused_by_index(box) == 0);
}

TEST_CASE("the work that is kept for other branches stays in proportion to the index") {
  const Sandbox box;
  box.adopt();
  const auto stored_after_switch = [&](int branch) {
    write_modules(box, 1, 40, "walnut" + std::to_string(branch) + "x");
    box.index();
    uintmax_t bytes = 0;
    for (const std::string& path : files_under(box.silica_home())) bytes += fs::file_size(box.silica_home() / path);
    return bytes;
  };
  const uintmax_t first = stored_after_switch(10);
  for (int branch = 11; branch < 20; ++branch) CHECK(stored_after_switch(branch) < 5 * first);

  box.remove("src");
  box.write("index.md", "A branch of pages.\n");
  box.index();
  write_modules(box, 1, 40, "walnut19x");
  CHECK(reused_by_index(box) == 40);
}

TEST_CASE("a server's links follow a note whose edit is undone") {
  const Sandbox box;
  box.adopt();
  box.write_many("notes", 20, "walnut");
  McpSession session(box, {}, {"--extended"});
  session.initialize();
  for (const std::string target : {"1", "12", "1", "12"}) {
    box.write("n.md", "[[" + target + "]]\n");
    box.write("new" + target + ".md", "pecan\n");
    box.index();
    CHECK(session.call("silica_links", {{"name", "n"}}) == Json{"notes/" + target + ".md"});
  }
}

TEST_CASE("any run of branch switches ends in what a fresh index has") {
  Dice dice(GENERATE(1U, 2U));
  const Sandbox box;
  box.adopt();
  write_modules(box, 1, 90, "walnut");
  for (int step = 0; step < 12; ++step) {
    const int first = dice.between(1, 90);
    if (dice.one_in(5)) box.remove("src");
    write_modules(box, first, dice.between(first, 130), dice.pick(Strings{"walnut", "almond", "pecan"}));
    box.index();
    if (step % 3 == 2) check_as_fresh(box);
  }
}

}  // namespace
}  // namespace silica::test
