// Slices, sections, paging and versions.

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace silica::test {
namespace {

constexpr const char* manual =
    "# Manual\nintro\n## Install\nsteps\n### On Linux\napt\n## Install notes\nmore\n## Übersicht\nlast\n";

TEST_CASE("a read reply has every field", "[read]") {
  const Sandbox box;
  box.write("docs/a.md", GENERATE("# Title\n\n  body \n", "# Title\n\n  body "));
  Json reply = box.read("docs/a.md");
  CHECK(reply["root"] == box.root().string());
  CHECK(reply["path"] == "docs/a.md");
  CHECK(reply["start"] == 1);
  CHECK(reply["end"] == 3);
  CHECK(reply["text"] == "# Title\n\n  body ");
  CHECK(reply["truncated"] == false);
  CHECK(outline_of(reply) == Strings{"1 Title @1"});
  for (const char* field : {"next_start", "source", "source_state", "pages", "page_map", "extract_path"}) {
    INFO(field);
    CHECK(reply.at(field).is_null());
  }
  const std::string version = reply["version"];
  CHECK(version.size() == 12);
  CHECK(version.find_first_not_of("0123456789abcdef") == std::string::npos);
}

TEST_CASE("any spelling of a path inside the root is served under its plain one", "[read]") {
  const Sandbox box;
  box.write("docs/a.md", "walnut\n");
  for (const std::string& path :
       Strings{"./docs/a.md", "docs//a.md", "docs/../docs/a.md", (box.root() / "docs/a.md").string()}) {
    CHECK(box.read(path)["path"] == "docs/a.md");
  }
}

TEST_CASE("start and end pick whole lines", "[read]") {
  const Sandbox box;
  box.write("a.txt", "one\ntwo\nthree\nfour\n");
  Json middle = box.read("a.txt", {"--start", "2", "--end", "3"});
  CHECK(middle["text"] == "two\nthree");
  CHECK(middle["start"] == 2);
  CHECK(middle["end"] == 3);
  CHECK(middle["truncated"] == false);
  CHECK(box.read("a.txt", {"--start", "4", "--end", "0"})["text"] == "four");
  CHECK(box.read("a.txt", {"--start", "3", "--end", "99"})["end"] == 4);
}

TEST_CASE("an empty file reads as empty", "[read]") {
  const Sandbox box;
  box.write("a.md", "");
  Json reply = box.read("a.md");
  CHECK(reply["text"].get<std::string>().empty());
  CHECK(reply["truncated"] == false);
}

TEST_CASE("read names what is wrong", "[read]") {
  const Sandbox box;
  box.write("docs/a.txt", "one\ntwo\nthree\n");
  Json missing = box.failure({"read", "docs/b.txt"})["error"];
  CHECK(missing["code"] == "not_found");
  CHECK(mentions(missing["hint"], "docs/b.txt"));
  CHECK(box.error_code({"read", "docs/a.txt/below"}) == "not_found");
  for (const char* path : {"docs", ".", ""}) CHECK(box.error_code({"read", path}) == "bad_argument");
  for (const char* flags : {"--start 4", "--start -1", "--start 3 --end 2", "--max-chars 0", "--max-chars 2000001"}) {
    CHECK(box.error_code(Strings{"read", "docs/a.txt"} + split(flags, ' ')) == "bad_argument");
  }
}

TEST_CASE("a section is an exact title or a unique prefix, in any case, with its subsections", "[read]") {
  const Sandbox box;
  box.write("a.md", manual);
  const auto section = [&](const char* title) { return box.read("a.md", {"--section", title}); };
  Json exact = section("install");
  CHECK(exact["text"] == "## Install\nsteps\n### On Linux\napt");
  CHECK(exact["start"] == 3);
  CHECK(exact["end"] == 6);
  CHECK(section("INSTALL N")["text"] == "## Install notes\nmore");
  CHECK(section("über")["text"] == "## Übersicht\nlast");
  CHECK(section("Manual")["end"] == 10);
}

TEST_CASE("a missing or ambiguous section is an error with the outline", "[read]") {
  const Sandbox box;
  box.write("a.md", manual);
  for (const auto& [title, code] : Variables{{"Linux", "not_found"}, {"Inst", "bad_argument"}}) {
    Json reply = box.failure({"read", "a.md", "--section", title});
    CHECK(reply["error"]["code"] == code);
    CHECK(reply["outline"] == box.read("a.md")["outline"]);
  }
}

TEST_CASE("max-chars counts characters and cuts between lines", "[read]") {
  const Sandbox box;
  box.write("a.txt", "ééé\nüüü\nñññ\n");
  Json cut = box.read("a.txt", {"--max-chars", "9"});
  CHECK(cut["text"] == "ééé\nüüü");
  CHECK(cut["end"] == 2);
  CHECK(cut["truncated"] == true);
  CHECK(cut["next_start"] == 3);
  CHECK(box.read("a.txt", {"--max-chars", "11"})["truncated"] == false);
}

TEST_CASE("paging by next_start serves each line once", "[read]") {
  const Sandbox box;
  const std::string content = numbered("line number % of a long file\n", 2000);
  box.write("a.txt", content);
  std::string joined;
  int pages = 0;
  for (Json start = 1; !start.is_null(); ++pages) {
    REQUIRE(pages < 10);
    Json reply = box.read("a.txt", {"--start", start.dump()});
    const std::string text = reply["text"];
    CHECK(text.size() <= 16000);
    joined += text + "\n";
    start = reply["next_start"];
    CHECK(reply["truncated"] == !start.is_null());
  }
  CHECK(pages == 4);
  CHECK(joined == content);
}

TEST_CASE("a long section is paged to its own end", "[read]") {
  const Sandbox box;
  box.write("a.md", "# One\naaaaaaaa\nbbbbbbbb\n# Two\ncccccccc\n");
  Json first = box.read("a.md", {"--section", "One", "--max-chars", "16"});
  CHECK(first["text"] == "# One\naaaaaaaa");
  CHECK(first["truncated"] == true);
  CHECK(first["next_start"] == 3);
}

TEST_CASE("a line over max-chars is served in parts by column", "[read][quick]") {
  const Sandbox box;
  const std::string line = numbered("é%,", 30);
  box.write("a.txt", line + "\nnext\n");
  Json reply = box.read("a.txt", {"--max-chars", "25"});
  std::string joined = reply["text"];
  CHECK(characters(joined) == 25);
  CHECK(reply["truncated"] == true);
  CHECK(reply["next_start"] == 2);
  for (int parts = 0; !reply["next_column"].is_null(); ++parts) {
    REQUIRE(parts < 10);
    reply =
        box.read("a.txt", {"--start", "1", "--end", "1", "--column", reply["next_column"].dump(), "--max-chars", "25"});
    joined += reply["text"].get<std::string>();
  }
  CHECK(joined == line);
}

TEST_CASE("paging ends when the last line is over max-chars", "[read]") {
  const Sandbox box;
  box.write("a.txt", repeat("x", 100));
  Json reply = box.read("a.txt", {"--max-chars", "10"});
  CHECK(reply["text"] == repeat("x", 10));
  CHECK(reply["truncated"] == true);
  CHECK(reply["next_start"] != 1);
  CHECK(reply["next_column"].is_number());
}

TEST_CASE("an old citation is refused with the new version", "[read]") {
  const Sandbox box;
  box.write("a.md", "# Title\nwalnut\n");
  const std::string version = box.top_hit("walnut")["version"];
  box.write("a.md", "# Title\nwalnut\n");
  CHECK(box.read("a.md", {"--expect-version", version})["version"] == version);

  box.write("a.md", "# Other\nwalnut\n");
  Json reply = box.failure({"read", "a.md", "--section", "Title", "--expect-version", version});
  CHECK(reply["error"]["code"] == "changed");
  CHECK(reply["version"] != version);
  CHECK(reply["version"] == box.read("a.md", {"--end", "1"})["version"]);
}

TEST_CASE("next_start pages through a section and ends with it", "[read]") {
  const Sandbox box;
  box.write("a.md", "# Big\n" + numbered("line %\n", 30) + "# After\n");
  std::string pages;
  Json start = 1;
  for (int page = 0; page < 30 && !start.is_null(); ++page) {
    Json reply = box.read("a.md", {"--section", "Big", "--max-chars", "50", "--start", start.dump()});
    pages += reply["text"].get<std::string>() + "\n";
    start = reply["next_start"];
  }
  CHECK(pages == "# Big\n" + numbered("line %\n", 30));
  CHECK(box.error_code({"read", "a.md", "--section", "Big", "--start", "99"}) == "bad_argument");
}

}  // namespace
}  // namespace silica::test
