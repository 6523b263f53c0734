// The listing of what is indexed, and why the rest is not.

#include "support/catch.hpp"
#include "support/checks.hpp"

namespace silica::test {
namespace {

Json counts(int indexed, int changed, int excluded) {
  return {{"indexed", indexed}, {"changed", changed}, {"excluded", excluded}, {"failed", 0}, {"unconverted", 0}};
}

std::map<std::string, std::string> stored_bytes(const Sandbox& box) {
  std::map<std::string, std::string> bytes;
  for (const std::string& name : files_under(box.silica_home())) bytes[name] = read_file(box.silica_home() / name);
  return bytes;
}

TEST_CASE("before any index every file is changed", "[files]") {
  const Sandbox box;
  box.write("b.md", "café\n");
  box.write("a/c.txt", "walnut\n");
  Json reply = box.files();
  CHECK(reply["root"] == box.root().string());
  CHECK(reply["total"] == 2);
  CHECK(column(reply["files"], "path") == Strings{"a/c.txt", "b.md"});
  CHECK(reply["files"][1]["bytes"] == 6);
  CHECK(reply["files"][1]["status"] == "changed");
  CHECK(reply["counts"] == counts(0, 2, 0));
  CHECK(reply["excluded_dirs"] == 0);
  CHECK(reply["truncated"] == false);
  CHECK(reply.at("next_cursor").is_null());
  CHECK(reply["index"] == Json{{"state", "cold"}, {"docs", 0}, {"built_at", nullptr}, {"pending", 2}});
}

TEST_CASE("files tells what the index lacks and never changes it", "[files]") {
  const Sandbox box;
  for (const char* path : {"same.md", "edited.md", "gone.md"}) box.write(path, "walnut\n");
  box.index();
  CHECK(box.files()["counts"] == counts(3, 0, 0));
  CHECK(box.files()["index"]["state"] == "ready");

  box.write("edited.md", "almond\n");
  box.write("new.md", "almond\n");
  box.remove("gone.md");
  const auto before = stored_bytes(box);
  Json reply = box.files();
  CHECK(column(reply["files"], "path") == Strings{"edited.md", "new.md", "same.md"});
  CHECK(column(reply["files"], "status") == Strings{"changed", "changed", "indexed"});
  CHECK(reply["index"]["state"] == "stale");
  CHECK(reply["index"]["docs"] == 3);
  CHECK(reply["index"]["pending"] == 3);
  CHECK((stored_bytes(box) == before));
}

TEST_CASE("a file rewritten with the same text is still indexed", "[files]") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  box.index();
  box.remove("a.md");
  box.write("a.md", "walnut\n");
  CHECK(box.row("a.md")["status"] == "indexed");
}

TEST_CASE("folders not entered are counted always and are rows only on request", "[files]") {
  const Sandbox box;
  for (const char* path : {"a.md", "table.csv", "node_modules/x.md", "node_modules/y.md", ".cache/z.md"}) {
    box.write(path, "walnut\n");
  }
  Json all = box.files();
  CHECK(column(all["files"], "path") == Strings{"a.md", "table.csv"});
  CHECK(all["total"] == 2);
  CHECK(all["excluded_dirs"] == 2);
  CHECK(all["counts"] == counts(0, 1, 3));

  Json excluded = box.files({"--status", "excluded"});
  CHECK(column(excluded["files"], "path") == Strings{".cache/", "node_modules/", "table.csv"});
  CHECK(excluded["total"] == 3);
  CHECK(box.files({"--status", "failed"})["files"] == Json::array());
}

TEST_CASE("folder limits the rows and the counts", "[files]") {
  const Sandbox box;
  for (const char* path : {"b/a.md", "b/c/a.md", "bb/a.md", "b.md"}) box.write(path, "walnut\n");
  Json reply = box.files({"--folder", "b"});
  CHECK(column(reply["files"], "path") == Strings{"b/a.md", "b/c/a.md"});
  CHECK(reply["total"] == 2);
  CHECK(reply["counts"] == counts(0, 2, 0));
}

TEST_CASE("pages list each file once", "[files]") {
  const Sandbox box;
  box.write_many("notes", 210, "walnut");
  CHECK(box.files()["files"].size() == 200);
  Strings listed;
  Strings cursor;
  for (int page = 1; page <= 3; ++page) {
    Json reply = box.files(Strings{"--limit", "70"} + cursor);
    CHECK(reply["total"] == 210);
    CHECK(reply["truncated"] == (page < 3));
    REQUIRE(reply["next_cursor"].is_string() == (page < 3));
    listed = listed + column(reply["files"], "path");
    if (page < 3) cursor = {"--cursor", reply["next_cursor"]};
  }
  CHECK(listed == files_under(box.root()));
}

TEST_CASE("files refuses a limit out of bounds and an unknown status", "[files]") {
  const Sandbox box;
  for (const char* limit : {"0", "-1", "10001"}) CHECK(box.error_code({"files", "--limit", limit}) == "bad_argument");
  const Result result = box.run({"files", "--status", "sleepy"});
  CHECK(result.code > 0);
  CHECK(contains(result.out + result.err, "unconverted"));
}

}  // namespace
}  // namespace silica::test
