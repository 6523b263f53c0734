// No call loses text that it was not asked to remove, and what it does remove is kept.

#include <sys/xattr.h>

#include "support/catch.hpp"
#include "support/mcp_session.hpp"
#include "support/pdf.hpp"
#include "support/wine.hpp"

namespace silica::test {
namespace {

Json replace_note(const Sandbox& box, const std::string& body) {
  return box.ok({"write-note", "log", "--body", body});
}

std::string previous_text(const Json& reply) {
  return read_file(reply.at("previous_path").get<std::string>());
}

TEST_CASE("a write with an argument that it does not know changes nothing") {
  const Sandbox box;
  box.adopt();
  box.write("log.md", "monday\n");
  McpSession session(box);
  session.initialize();
  for (const char* name : {"overwrite", "dry_run", "createOnly", "expected_version"}) {
    Json reply = session.call("silica_write_note", {{"path", "log"}, {"body", "x"}, {name, false}});
    CHECK(reply["error"]["code"] == "bad_argument");
    CHECK(mentions(reply["error"]["hint"], name));
  }
  CHECK(read_file(box.root() / "log.md") == "monday\n");
  CHECK(session.call("silica_write_note", {{"path", "new"}, {"body", "x"}, {"mode", nullptr}})["created"] == true);
}

TEST_CASE("a cut read warns, and writing it back keeps the whole old note") {
  const Sandbox box;
  const std::string whole = numbered("day % was calm\n", 3000);
  box.write("log.md", whole);
  Json part = box.read("log.md");
  CHECK(mentions(part["warning"], "part of the note"));
  CHECK(mentions(box.read("log.md", {"--start", "2990"})["warning"], "part of the note"));
  CHECK_FALSE(box.read("log.md", {"--max-chars", "100000"}).contains("warning"));

  Json reply = replace_note(box, part["text"].get<std::string>() + "\nstorm\n");
  const int kept = part["end"];
  CHECK(reply["lines_removed"] == 3000 - kept);
  CHECK(reply["removed"] == Json::array({Json::array({kept + 1, 3000})}));
  CHECK(previous_text(reply) == whole);
  const fs::path copy = reply["previous_path"].get<std::string>();
  CHECK(copy.parent_path() == box.silica_home() / "replaced");
  if (!is_under_wine()) CHECK(fs::status(copy).permissions() == fs::perms{0600});
}

TEST_CASE("a write says which lines it removed, and keeps a copy unless it only added") {
  const Sandbox box;
  box.write("log.md", "a\n\nb\n\nc\n");
  CHECK_FALSE(replace_note(box, "new\na\n\nb\nmore\n\nc").contains("previous_path"));
  Json reply = replace_note(box, "new\na\n\nb\nmore!\n");
  CHECK(reply["lines_removed"] == 3);
  CHECK(reply["removed"].dump() == "[[5,7]]");
  const Result text = box.run({"write-note", "log", "--body", "", "--format", "text"});
  CHECK(contains(text.out, "5 lines removed (1-5). The old note is kept in "));
}

TEST_CASE("what decoding hides from a reader is told, and survives a write in the copy") {
  const Sandbox box;
  const std::string bytes = GENERATE("\xEF\xBB\xBFone\r\ntwo\r\n", "caf\xE9\r\n");
  box.write("log.md", bytes);
  Json read = box.read("log.md");
  CHECK(read["line_ends"] == "crlf");
  CHECK(read.value("bom", false) == bytes.starts_with('\xEF'));
  Json reply = replace_note(box, read["text"]);
  CHECK(reply["lines_removed"] == 0);
  CHECK(previous_text(reply) == bytes);
  CHECK_FALSE(box.read("log.md").contains("line_ends"));
}

TEST_CASE("a note is not replaced when no copy of it can be kept") {
  const Sandbox box;
  box.write("log.md", "monday\n");
  box.write(box.silica_home() / "replaced", "a file in the folder's place");
  Json reply = box.failure({"write-note", "log", "--body", "tuesday"});
  CHECK(reply["error"]["code"] == "io_error");
  CHECK(mentions(reply["error"]["hint"], "SILICA_HOME"));
  CHECK(read_file(box.root() / "log.md") == "monday\n");
}

TEST_CASE("copies of old notes are bounded in age, number and size") {
  const Sandbox box;
  const fs::path folder = box.silica_home() / "replaced";
  const auto plant = [&](const std::string& name, int hours_old, std::uintmax_t size) {
    box.write(folder / name, "");
    fs::resize_file(folder / name, size);
    fs::last_write_time(folder / name, fs::file_time_type::clock::now() - std::chrono::hours(hours_old));
  };
  plant("mine.md", 9000, 1);
  plant("00000001-recent.md", 1, 1);
  SECTION("age") {
    plant("00000002-old.md", 31 * 24, 1);
  }
  SECTION("size") {
    plant("00000002-old.md", 2, 256 << 20);
  }
  SECTION("number") {
    for (int i = 0; i < 998; ++i) plant(std::to_string(10000000 + i) + "-more.md", 2, 1);
    plant("00000002-old.md", 3, 1);
  }
  box.write("log.md", "monday\n");
  CHECK(previous_text(replace_note(box, "tuesday")) == "monday\n");
  CHECK(fs::exists(folder / "mine.md"));
  CHECK(fs::exists(folder / "00000001-recent.md"));
  CHECK_FALSE(fs::exists(folder / "00000002-old.md"));
}

TEST_CASE("copies of old notes are not searched when SILICA_HOME lies in the root") {
  const Sandbox box;
  const RunOptions inside{.variables = {{"SILICA_HOME", box.root() / "state"}}};
  box.write("log.md", "monday\n");
  box.ok({"write-note", "log", "--body", "tuesday"}, inside);
  CHECK(box.found("monday", inside).empty());
}

TEST_CASE("a write keeps the note's extended attributes, and files that only look like our litter") {
  const Sandbox box;
  box.write("log.md", "monday\n");
  box.write(".silica-4194000-draft.tmp", "mine");
  const fs::path path = box.root() / "log.md";
  const bool has_attributes = setxattr(path.c_str(), "user.xdg.tags", "work", 4, 0) == 0;
  replace_note(box, "tuesday");
  CHECK(fs::exists(box.root() / ".silica-4194000-draft.tmp"));
  if (!has_attributes) SKIP_TEST("this file system has no extended attributes");
  std::string tags(4, ' ');
  CHECK(getxattr(path.c_str(), "user.xdg.tags", tags.data(), tags.size()) == 4);
  CHECK(tags == "work");
}

TEST_CASE("importing a new edition keeps the old edition's text") {
  const Sandbox box;
  box.write("lease.pdf", simple_pdf({"The rent is nine crowns."}));
  CHECK(box.ok({"import", "lease.pdf"})["previous_paths"].empty());
  box.write("lease.pdf", simple_pdf({"The rent is twelve crowns."}));
  const std::string copy = box.ok({"import", "lease.pdf"})["previous_paths"]["lease.md"];
  CHECK(contains(read_file(copy), "nine crowns"));
}

}  // namespace
}  // namespace silica::test
