// What stays under SILICA_HOME, and for how long.

#include "support/catch.hpp"
#include "support/models.hpp"
#include "support/pdf.hpp"

namespace silica::test {
namespace {

void age_state(const Sandbox& box, int days) {
  for (const auto& entry : fs::recursive_directory_iterator(box.silica_home()))
    fs::last_write_time(entry, fs::file_time_type::clock::now() - std::chrono::days(days));
}

bool state_holds(const Sandbox& box, const std::string& word) {
  return std::ranges::any_of(files_under(box.silica_home()), [&](const std::string& name) {
    return contains(read_file(box.silica_home() / name), word);
  });
}

Json state_check(const Sandbox& box) {
  return row_with(box.run({"doctor", "--json"}).json()["results"], "name", "state");
}

/// Indexes a root beside the sandbox's own, with one PDF that holds its name.
std::string index_other_root(const Sandbox& box, const std::string& name) {
  const fs::path root = box.outside() / name;
  box.write(root / "a.pdf", simple_pdf({"The " + name + "berry harvest"}));
  box.ok({"search", "harvest", "--vault", root});
  return root;
}

TEST_CASE("the text of a deleted root is cleared thirty days after its last use") {
  const Sandbox box;
  index_other_root(box, "goose");
  const std::string gone = index_other_root(box, "cloud");
  box.remove(gone);
  box.write("a.md", "walnut\n");

  age_state(box, 29);
  box.index();
  CHECK(state_holds(box, "cloudberry"));
  CHECK(state_check(box)["status"] == "ok");
  CHECK(mentions(state_check(box)["detail"], "3 roots"));
  CHECK(mentions(state_check(box)["detail"], gone));
  CHECK(mentions(state_check(box)["hint"], "1 gone or unknown root"));

  age_state(box, 31);
  CHECK(state_check(box)["status"] == "warn");
  GENERATE(true, false) ? box.index() : box.search("walnut");
  CHECK_FALSE(state_holds(box, "cloud"));
  CHECK(state_holds(box, "gooseberry"));
  CHECK(state_check(box)["status"] == "ok");
}

TEST_CASE("a root that comes back after its text was cleared still has its choice of model") {
  const Sandbox box;
  write_subjects(box);
  box.ok({"index", "--embed"}, with_static_model(box));
  const std::string other = index_other_root(box, "goose");
  fs::rename(box.root(), box.outside() / "unplugged");
  age_state(box, 40);
  box.ok({"index", "--vault", other}, {.folder = other});
  CHECK_FALSE(state_holds(box, "garage"));
  fs::rename(box.outside() / "unplugged", box.root());
  CHECK(box.ok({"index", "--embed"})["embeddings"]["embedded"] == 3);
}

TEST_CASE("state that records no root loses its text when long unused, but not its vectors") {
  const Sandbox box;
  const fs::path old = box.silica_home() / "roots/00000000000000ab";
  for (const char* name : {"text/1.txt", "index-1/manifest", "vectors-1/m/1.vec", "embedding.json"})
    box.write(old / name, "x");
  box.write(box.outside() / "kept/a.txt", "x");
  box.link(old / "text/link", box.outside() / "kept");
  box.index();
  CHECK(fs::exists(old / "text/1.txt"));
  age_state(box, 31);
  box.index();
  CHECK(files_under(old) == Strings{"embedding.json", "vectors-1/m/1.vec"});
  CHECK(fs::exists(box.outside() / "kept/a.txt"));
}

}  // namespace
}  // namespace silica::test
