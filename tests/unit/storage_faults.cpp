#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <atomic>
#include <cstdlib>

#include "base/strings.hpp"
#include "document/codec.hpp"
#include "index/live_index.hpp"

namespace silica {
namespace {

/// The real disk, until a given call: that one and all later ones fail, as they would after a crash.
class DyingStorage final : public Storage {
 public:
  explicit DyingStorage(int calls) : calls_left_(calls) {}
  bool has_died() const { return calls_left_ < 0; }

  std::unique_ptr<Output> create(const std::string& path, uint32_t mode) override {
    return std::make_unique<DyingOutput>(*this, disk().create(path, mode));
  }
  void rename(const std::string& from, const std::string& to, bool replace) override {
    disk().rename(from, to, replace);
  }
  void remove(const std::string& path) override { disk().remove(path); }
  void make_folders(const std::string& path, uint32_t mode) override { disk().make_folders(path, mode); }
  void sync_folder(const std::string& path) override { disk().sync_folder(path); }

 private:
  struct DyingOutput final : Output {
    DyingOutput(DyingStorage& owner, std::unique_ptr<Output> output) : storage(owner), real(std::move(output)) {}
    void append(std::string_view bytes) override {
      real->append(bytes.substr(0, bytes.size() / 2));
      storage.disk();
      real->append(bytes.substr(bytes.size() / 2));
    }
    void imitate(const FileInfo& model) override { real->imitate(model); }
    void sync() override { storage.disk(); }

    DyingStorage& storage;
    std::unique_ptr<Output> real;
  };

  Storage& disk() {
    if (--calls_left_ < 0) throw SystemError("write to", "the test's disk", EIO);
    return disk_storage();
  }

  std::atomic<int> calls_left_;
};

TEST_CASE("an update that dies at any storage call leaves the old index or the new one") {
  // The sixth small segment makes the update merge as well.
  constexpr size_t k_old_files = 5;
  bool died = true;
  int calls = 0;
  for (; died; ++calls) {
    CAPTURE(calls);
    const test::Sandbox box;
    setenv("HOME", box.home().c_str(), 1);
    setenv("SILICA_HOME", box.silica_home().c_str(), 1);
    const auto workspace = std::make_shared<const Workspace>(box.root(), Settings());
    LiveIndex healthy(workspace, disk_storage(), false, {});
    for (size_t i = 0; i < k_old_files; ++i) {
      box.write(cat(i, ".md"), "old");
      healthy.update(false);
    }

    box.write("new.md", "new");
    DyingStorage storage(calls);
    try {
      LiveIndex(workspace, storage, false, {}).update(false);
    } catch (const SystemError& error) {
      CHECK(error.number() == EIO);
    }
    died = storage.has_died();

    const auto survey = healthy.survey();
    CHECK_FALSE(survey->snapshot->damaged);
    CHECK(survey->status().pending <= (died ? 1 : 0));
    CHECK(survey->status().docs + survey->status().pending == k_old_files + 1);
    healthy.update(false);
    CHECK(test::files_under(box.silica_home()).size() == 2);
  }
  CHECK(calls > 20);
}

TEST_CASE("an absurd stored count is an error, not an allocation") {
  std::string bytes;
  put_varint(bytes, uint64_t{1} << 31);
  ByteReader for_sections(bytes);
  ByteReader for_edges(bytes);
  ByteReader for_units(bytes);
  CHECK_THROWS_AS(take_sections(for_sections), Corrupt);
  CHECK_THROWS_AS(take_edges(for_edges), Corrupt);
  CHECK_THROWS_AS(take_units(for_units), Corrupt);
}

}  // namespace
}  // namespace silica
