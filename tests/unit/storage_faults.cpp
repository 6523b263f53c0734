// Each kind of write, failed at each of its storage calls in each way.

#include <cstdlib>

#include "apps/setup/setup.hpp"
#include "notes/edit.hpp"
#include "notes/note_writer.hpp"
#include "support/catch.hpp"
#include "support/models.hpp"
#include "unit/faulty_storage.hpp"
#include "util/strings.hpp"
#include "vectors/dense_retriever.hpp"
#include "workspace/backups.hpp"

namespace silica {
namespace {

using Fault = test::FaultyStorage::Fault;

/// A sandbox that this very process works in.
struct Stage {
  Stage() {
    clearenv();
    setenv("HOME", box.home().c_str(), 1);
    setenv("SILICA_HOME", box.silica_home().c_str(), 1);
  }

  std::shared_ptr<const workspace::Workspace> workspace() const {
    return std::make_shared<const workspace::Workspace>(box.root(), workspace::Settings());
  }
  void update(Storage& storage) const { indexer::Indexer(workspace(), storage, false, {}).update(false); }

  test::Sandbox box;
};

struct Scenario {
  std::function<void(const Stage&)> prepare;
  std::function<void(const Stage&, Storage&)> act;
  /// Checks that what remains is whole, and says whether it is the new state.
  std::function<bool(const Stage&)> is_new;
};

void fail_everywhere(const Scenario& scenario) {
  int points = 0;
  for (const Fault fault : {Fault::passing, Fault::killed, Fault::names_lost, Fault::names_kept, Fault::names_mixed}) {
    for (int calls = 0;; ++calls, ++points) {
      CAPTURE(fault, calls);
      const Stage stage;
      scenario.prepare(stage);
      test::FaultyStorage storage(calls, fault);
      bool succeeded = true;
      try {
        scenario.act(stage, storage);
      } catch (const Error& error) {
        CHECK(contains(error.what(), "Input/output error"));
        succeeded = false;
      }
      storage.reboot();
      CHECK((scenario.is_new(stage) || !succeeded));
      if (!storage.has_failed()) break;
      scenario.act(stage, disk_storage());
      CHECK(scenario.is_new(stage));
      for (const std::string& path : test::files_under(stage.box.root().parent_path()))
        CHECK_FALSE(contains(path, ".tmp"));
    }
  }
  CHECK(points >= 30);
  WARN(points << " fault points");
}

/// The index holds `old_files` and perhaps the rest.
Scenario indexing(size_t old_files, size_t new_files) {
  return {[=](const Stage& stage) {
            for (size_t i = 0; i < old_files + new_files; ++i) {
              stage.box.write(str_cat(i, ".md"), "words");
              if (i < old_files) stage.update(disk_storage());
            }
          },
          [](const Stage& stage, Storage& storage) { stage.update(storage); },
          [=](const Stage& stage) {
            const auto scan = indexer::Indexer(stage.workspace(), disk_storage(), false, {}).scan();
            CHECK_FALSE(scan->snapshot->damaged);
            for (const index::LiveSegment& segment : scan->snapshot->segments) segment->verify();
            const IndexStatus status = scan->status();
            CHECK((status.pending == 0 || status.pending == new_files));
            CHECK(status.docs + status.pending == old_files + new_files);
            return status.pending == 0;
          }};
}

TEST_CASE("a first build that fails anywhere leaves no index or a whole one") {
  fail_everywhere(indexing(0, 3));
}

TEST_CASE("an update that fails anywhere leaves the old index or the new one") {
  fail_everywhere(indexing(1, 2));
}

TEST_CASE("a merge that fails anywhere leaves the old index or the new one") {
  fail_everywhere(indexing(5, 1));  // The sixth small segment brings one about.
}

TEST_CASE("embedding that fails anywhere leaves sound vectors or none") {
  fail_everywhere({[](const Stage& stage) {
                     test::write_subjects(stage.box);
                     for (const auto& [name, value] : test::with_static_model(stage.box).variables)
                       setenv(name.c_str(), value.c_str(), 1);
                     stage.update(disk_storage());
                   },
                   [](const Stage& stage, Storage& storage) {
                     indexer::Indexer index(stage.workspace(), storage, false, {});
                     vectors::DenseRetriever(index, storage, {}).embed({.embed = true});
                   },
                   [](const Stage& stage) {
                     indexer::Indexer index(stage.workspace(), disk_storage(), false, {});
                     vectors::DenseIndex dense(index.loader(), disk_storage(),
                                               *vectors::choose_model(*stage.workspace(), false), nullptr);
                     const auto vector_status = dense.vector_status(index.reader());
                     CHECK(vector_status->vectors->damaged.empty());
                     return vector_status->missing.empty();
                   }});
}

TEST_CASE("a note's write that fails anywhere leaves the old note, or the new one and a copy of the old") {
  const std::string old = GENERATE("", "old words");
  fail_everywhere({[&](const Stage& stage) {
                     if (!old.empty()) stage.box.write("a/b/note.md", old);
                   },
                   [](const Stage& stage, Storage& storage) {
                     notes::write_note(*stage.workspace(), storage, {"a/b/note.md", "new words"});
                   },
                   [&](const Stage& stage) {
                     const auto text = read_small_file(stage.box.root() / "a/b/note.md");
                     CHECK((text == "new words" || (old.empty() ? !text : text == old)));
                     if (text != "new words") return false;
                     const auto is_copy = [&](const workspace::Backup& backup) {
                       return read_small_file(backup.path) == old;
                     };
                     CHECK((old.empty() || std::ranges::any_of(list_backups(stage.workspace()->settings), is_copy)));
                     return true;
                   }});
}

TEST_CASE("an edit that fails anywhere leaves the old note, or the edited one and a copy of what it removed") {
  const std::string old = "---\na: 1\n---\n# H\nx\n";
  const auto each = GENERATE(table<WriteNoteRequest, std::string>({
      {{.body = "y", .append = true}, "---\na: 1\n---\n# H\nx\ny\n"},
      {{.body = "y", .section = "H"}, "---\na: 1\n---\n# H\ny\n"},
      {{.body = "y", .replace = "x"}, "---\na: 1\n---\n# H\ny\n"},
      {{.set = R"({"a":2})"}, "---\na: 2\n---\n# H\nx\n"},
  }));
  const WriteNoteRequest& request = std::get<0>(each);
  const auto edit = [&](const std::optional<std::string>& bytes) { return notes::edit_note("n.md", bytes, request); };
  fail_everywhere({[&](const Stage& stage) { stage.box.write("n.md", old); },
                   [&](const Stage& stage, Storage& storage) {
                     // A fault may be reported after the note was replaced, and an edit must not be made twice.
                     if (read_small_file(stage.box.root() / "n.md") == old)
                       notes::write_note(*stage.workspace(), storage, {.path = "n.md", .edit = edit});
                   },
                   [&](const Stage& stage) {
                     const auto text = read_small_file(stage.box.root() / "n.md");
                     if (text == old) return false;
                     CHECK(text == std::get<1>(each));
                     const auto is_copy = [&](const workspace::Backup& backup) {
                       return read_small_file(backup.path) == old;
                     };
                     CHECK((request.append || std::ranges::any_of(list_backups(stage.workspace()->settings), is_copy)));
                     return true;
                   }});
}

TEST_CASE("a setup that fails anywhere leaves the old config, or the new one and a backup") {
  const std::string old = R"({"theme": "dark"})";
  fail_everywhere({[&](const Stage& stage) { stage.box.write(stage.box.home() / ".claude.json", old); },
                   [](const Stage& /*stage*/, Storage& storage) { setup::run({.client = "claude"}, storage); },
                   [&](const Stage& stage) {
                     const std::string text = test::read_file(stage.box.home() / ".claude.json");
                     if (text == old) return false;
                     CHECK(test::parse_json(text)["mcpServers"].contains("silica-core"));
                     CHECK(std::ranges::any_of(test::files_under(stage.box.home()), [&](const std::string& path) {
                       return contains(path, ".bak.") && test::read_file(stage.box.home() / path) == old;
                     }));
                     return true;
                   }});
}

}  // namespace
}  // namespace silica
