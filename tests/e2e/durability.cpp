// The index under kills, a full disk and other processes.

#include <sys/resource.h>

#include <csignal>
#include <list>

#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/wait.hpp"

namespace silica::test {
namespace {

std::uintmax_t stored_size(const Sandbox& box) {
  std::uintmax_t total = 0;
  for (const std::string& name : files_under(box.silica_home())) total += fs::file_size(box.silica_home() / name);
  return total;
}

// Kills the run once the set of stored files has changed that many times, which is in or near a commit.
void kill_while_writing(const Sandbox& box, const Strings& command, int changes) {
  Strings seen = files_under(box.silica_home());
  Process process(box.launch(command));
  const auto reached = [&] {
    const Strings now = files_under(box.silica_home());
    if (std::exchange(seen, now) != now) --changes;
    return changes <= 0 || !process.running();
  };
  REQUIRE(eventually(reached, std::chrono::microseconds(50)));
  process.send_signal(SIGKILL);
  process.finish();
}

TEST_CASE("a killed update or rebuild leaves the old hits and no growing litter", "[durability]") {
  const Strings command = GENERATE(Strings{"index"}, Strings{"index", "--rebuild"});
  const Sandbox box;
  box.write("steady.md", "walnut\n");
  box.write_many("notes", 150, "almond");
  box.index();
  const std::uintmax_t clean_size = stored_size(box);

  for (int round = 0; round < 9; ++round) {
    CAPTURE(command, round);
    box.write_many("notes", 150, "almond " + std::to_string(round));
    kill_while_writing(box, command, 1 + round % 3);
    // Unlike a search, this cannot repair what it looks at.
    CHECK(box.row("steady.md")["status"] == "indexed");
    CHECK(stored_size(box) < 5 * clean_size);
  }
  CHECK(box.found("walnut") == Strings{"steady.md"});
  CHECK(box.found("almond").size() == 150);
  box.ok({"index", "--rebuild"});
  CHECK(stored_size(box) < clean_size * 3 / 2);
}

TEST_CASE("a killed first build is finished by the next search", "[durability]") {
  const Sandbox box;
  box.write_many("notes", 150, "almond");
  for (int changes = 1; changes <= 4; ++changes) {
    fs::remove_all(box.silica_home());
    kill_while_writing(box, {"index"}, changes);
    CHECK(box.found("almond").size() == 150);
  }
}

TEST_CASE("a full disk is an error for index, and the index survives", "[durability]") {
  const Sandbox box;
  const RunOptions full{.limits = {{RLIMIT_FSIZE, 8192}}};
  box.write("steady.md", "walnut\n");
  box.write("edited.md", "walnut\n");
  box.index();
  const std::uintmax_t size_before = stored_size(box);
  box.write("edited.md", "pecan\n");
  box.write_many("notes", 150, "almond");

  CHECK(box.error_code({"index"}, full) == "io_error");
  CHECK(box.error_code({"index", "--rebuild"}, full) == "io_error");
  CHECK(box.row("steady.md")["status"] == "indexed");
  CHECK(box.found("walnut", full) == Strings{"steady.md"});
  CHECK(stored_size(box) < size_before + 8192);
  CHECK(box.found("almond").size() == 150);
}

TEST_CASE("an index that cannot be stored is an error for index, while files and read work", "[durability]") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  box.write(box.silica_home(), "a file where the folder should be");
  CHECK(box.error_code({"index"}) == "io_error");
  CHECK(box.row("a.md")["status"] == "changed");
  CHECK(box.read("a.md")["text"] == "walnut");
  CHECK(box.search("walnut")["hits"].is_array());
}

TEST_CASE("searches beside rebuilds and writes all hit", "[durability][concurrent]") {
  const Sandbox box;
  box.write("steady.md", "walnut\n");
  box.write_many("notes", 60, "almond");
  box.index();
  for (int wave = 0; wave < 8; ++wave) {
    Process rebuild(box.launch({"index", "--rebuild"}));
    Process update(box.launch({"index"}));
    std::list<Process> searches;
    for (int i = 0; i < 5; ++i) {
      searches.emplace_back(box.launch({"search", "walnut"}));
      box.write_many("notes", 10, numbered("almond% ", wave + i));
    }
    for (Process& search : searches) {
      const Result result = search.finish();
      INFO(result.out << result.err);
      CHECK(hit_paths(result.json()) == Strings{"steady.md"});
    }
    CHECK(rebuild.finish().code == 0);
    CHECK(update.finish().code == 0);
  }
  CHECK(box.indexed().size() == 61);
}

TEST_CASE("searches that race to build a cold index never claim more than they have", "[durability][concurrent]") {
  const Sandbox box;
  box.write_many("notes", 200, "walnut");
  std::list<Process> searches;
  for (int i = 0; i < 6; ++i) searches.emplace_back(box.launch({"search", "walnut"}));
  int complete = 0;
  for (Process& search : searches) {
    const Result result = search.finish();
    REQUIRE(result.code == 0);
    Json reply = result.json();
    if (reply["index"]["state"] == "ready") {
      CHECK(reply["candidates"] == 200);
      ++complete;
    } else {
      CHECK(reply["index"]["pending"] > 0);
    }
  }
  CHECK(complete > 0);
}

}  // namespace
}  // namespace silica::test
