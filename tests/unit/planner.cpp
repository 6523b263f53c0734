// What the planner finds to do, and calls that are stopped.

#include <cstdlib>

#include "indexer/indexer.hpp"
#include "silica/vault.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "util/strings.hpp"

namespace silica {
namespace {

struct Project {
  Project() {
    setenv("HOME", box.home().c_str(), 1);
    setenv("SILICA_HOME", box.silica_home().c_str(), 1);
    for (const char* path : {"a.md", "b.md", "src/c.py"}) box.write(path, "walnut = 1\n");
    workspace = std::make_shared<const workspace::Workspace>(box.root(), workspace::Settings());
  }

  std::shared_ptr<const index::Snapshot> indexed() const {
    indexer::Indexer index(workspace, disk_storage(), false, {});
    index.update(false);
    return index.scan()->snapshot;
  }

  /// Writes `+` for a new file, `*` for a changed one, `-` for a removed one and `~` for one that was only touched.
  std::string plan(const std::shared_ptr<const index::Snapshot>& snapshot) const {
    const workspace::Folders folders = workspace::walk(*workspace).folders;
    const indexer::ChangeSet changes = indexer::Planner().plan(*workspace, folders, snapshot);
    std::vector<std::string> steps;
    steps.reserve(changes.pending() + changes.touched.size());
    for (const auto& job : changes.jobs) steps.push_back((job.outdated ? '*' : '+') + job.path);
    for (const index::FileRef ref : changes.removed) steps.push_back(str_cat('-', snapshot->path(ref)));
    for (const auto& [ref, file_stat] : changes.touched) steps.push_back(str_cat('~', snapshot->path(ref)));
    std::ranges::sort(steps);
    return join(steps, " ");
  }

  test::Sandbox box;
  std::shared_ptr<const workspace::Workspace> workspace;
};

TEST_CASE("the planner reads every file at first, and then nothing") {
  const Project project;
  CHECK(project.plan(std::make_shared<index::Snapshot>()) == "+a.md +b.md +src/c.py");
  CHECK(project.plan(project.indexed()).empty());
}

TEST_CASE("the planner tells new, changed, removed and touched files apart") {
  const Project project;
  const auto snapshot = project.indexed();
  project.box.write("a.md", "walnut = 2\n");
  project.box.write("new.md", "almond\n");
  std::filesystem::remove(project.box.root() / "b.md");
  std::filesystem::last_write_time(project.box.root() / "src/c.py", {});
  CHECK(project.plan(snapshot) == "*a.md +new.md -b.md ~src/c.py");
}

TEST_CASE("a file that a rule now hides is removed") {
  const Project project;
  const auto snapshot = project.indexed();
  project.box.write(".silicaignore", "src/\n");
  CHECK(project.plan(snapshot) == "-src/c.py");
}

TEST_CASE("a call that is stopped throws, writes no note, and leaves the vault usable") {
  const Project project;
  project.box.write_many("many", 300, "almond");
  std::stop_source source;
  const std::stop_token stop = source.get_token();
  Vault vault(project.box.root(), {.on_progress = [&](const Progress&) { source.request_stop(); }});
  CHECK_THROWS_AS(vault.search({.query = "walnut", .stop = stop}), Stopped);
  CHECK_THROWS_AS(vault.index({.stop = stop}), Stopped);
  CHECK_THROWS_AS(vault.read({.path = "a.md", .stop = stop}), Stopped);
  CHECK_THROWS_AS(vault.orphans(stop), Stopped);
  CHECK_THROWS_AS(vault.write_note({.path = "n.md", .body = "x", .stop = stop}), Stopped);
  CHECK_FALSE(std::filesystem::exists(project.box.root() / "n.md"));
  CHECK(vault.search({.query = "walnut"}).hits.size() == 3);
}

}  // namespace
}  // namespace silica
