// The index follows the disk, however the files got to their present state.

#include <fcntl.h>
#include <sys/mman.h>

#include <ctime>

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/dice.hpp"
#include "support/mcp_session.hpp"
#include "support/wait.hpp"

namespace silica::test {
namespace {

TEST_CASE("index reports what it holds and what it redid", "[freshness]") {
  const Sandbox box;
  box.write_many("notes", 5, "walnut");
  const auto started = static_cast<double>(std::time(nullptr));
  Json first = box.index();
  CHECK(first["docs"] == 5);
  CHECK(first["changed"] == 5);
  CHECK(first["failed"] == Json::object());
  CHECK(first["index"]["state"] == "ready");
  CHECK(first["index"]["docs"] == 5);
  CHECK(first["index"]["pending"] == 0);
  CHECK(first["index"]["built_at"].get<double>() >= started - 1);
  CHECK(first["index"]["built_at"].get<double>() <= static_cast<double>(std::time(nullptr) + 2));
  CHECK(box.index()["changed"] == 0);

  box.write("notes/2.md", "almond\n");
  CHECK(box.index()["changed"] == 1);
  box.write("notes/2.md", "almond\n");
  CHECK(box.index()["changed"] == 0);
  box.remove("notes/3.md");
  CHECK(box.index()["docs"] == 4);
  CHECK(box.ok({"index", "--rebuild"})["changed"] == 4);
}

TEST_CASE("a search keeps the index that it built", "[freshness]") {
  const Sandbox box;
  box.write("a.md", "walnut\n");
  box.search("walnut");
  CHECK(box.index()["changed"] == 0);
}

TEST_CASE("a search sees an edit, a deletion and a rename at once", "[freshness]") {
  const Sandbox box;
  for (const char* path : {"edited.md", "gone.md", "old.md", "folder/a.md"}) box.write(path, "walnut\n");
  box.index();
  box.write("edited.md", "almond\n");
  box.remove("gone.md");
  box.rename("old.md", "new.md");
  box.rename("folder", "moved");
  Json reply = box.search("walnut");
  CHECK(hit_paths(reply) == Strings{"moved/a.md", "new.md"});
  CHECK(reply["index"]["state"] == "ready");
  CHECK(box.found("almond") == Strings{"edited.md"});
}

TEST_CASE("a term whose last file is gone is absent", "[freshness]") {
  const Sandbox box;
  box.write_many("notes", 20, "almond");
  box.write("a.md", "walnut\n");
  box.index();
  box.remove("a.md");
  CHECK(box.search("walnut")["terms_absent"] == Strings{"walnut"});
  box.remove("notes");
  CHECK(box.search("almond")["index"]["docs"] == 0);
}

TEST_CASE("an edit that keeps the size and the modification time is seen", "[freshness]") {
  const Sandbox box;
  const fs::path path = box.root() / "a.md";
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(24);
  for (const char* word : {"alpha", "omega", "gamma", "delta", "alpha"}) {
    box.write(path, word);
    fs::last_write_time(path, long_ago);
    CHECK(box.found(word) == Strings{"a.md"});
  }
}

TEST_CASE("an edit through a mapping, which changes no time, never shows the old text", "[freshness]") {
  const std::string path = GENERATE("a.md", "a.html");
  const Sandbox box;
  box.write(path, "medlar one\n");
  const Descriptor file(checked(open((box.root() / path).c_str(), O_RDWR | O_CLOEXEC), "open"));
  auto* const text = static_cast<char*>(mmap(nullptr, 6, PROT_WRITE, MAP_SHARED, file.get(), 0));
  REQUIRE(text != MAP_FAILED);
  text[0] = 'm';  // Only the first write to a page is noted.
  for (int search = 0; search < 10; ++search) REQUIRE(box.found("medlar") == Strings{path});
  std::string_view("citrus").copy(text, 6);
  munmap(text, 6);
  CHECK(box.found("medlar").empty());
  CHECK(box.found("citrus") == Strings{path});
}

TEST_CASE("the same bytes under another extension do not lend their text", "[freshness]") {
  const Sandbox box;
  for (const char* path : {"a.html", "z.pdf"}) box.write(path, "Access denied walnut");
  box.read("a.html");
  CHECK(box.found("walnut") == Strings{"a.html"});
}

TEST_CASE("files that swap names or turn into folders are followed", "[freshness]") {
  const Sandbox box;
  box.write("a.md", "alpha\n");
  box.write("b.md", "omega\n");
  box.index();
  box.rename("a.md", "c.md");
  box.rename("b.md", "a.md");
  box.rename("c.md", "b.md/inner.md");
  CHECK(box.found("omega") == Strings{"a.md"});
  CHECK(box.found("alpha") == Strings{"b.md/inner.md"});
}

// Random edits of a folder, with a record of what each file should hold.
class Editor {
 public:
  Editor(const Sandbox& box, unsigned seed) : box_(box), dice_(seed) {}

  // Low numbers are the common words, so that document frequencies differ.
  std::string word() { return {'z', 'o', static_cast<char>('a' + dice_.between(0, dice_.between(0, 25))), 'k'}; }

  void change_something() {
    const int action = texts_.size() < 8 ? 0 : dice_.between(0, 6);
    if (action == 6) {
      hidden_ = dice_.pick(Strings{"none/", "right/", "right/deep/"});
      return box_.write(".gitignore", hidden_);
    }
    if (action <= 1) return write(new_path(dice_.pick(Strings{".md", ".txt", ".py"})));
    const std::string path = std::next(texts_.begin(), dice_.between(0, static_cast<int>(texts_.size()) - 1))->first;
    if (action <= 3) return write(path);
    if (action == 4) {
      const std::string target = new_path(fs::path(path).extension().string());
      box_.rename(path, target);
      texts_[target] = texts_[path];
    } else {
      box_.remove(path);
    }
    texts_.erase(path);
  }

  Strings files_with(const std::string& term) const {
    Strings paths;
    for (const auto& [path, text] : texts_) {
      if (contains(text, term) && !path.starts_with(hidden_)) paths.push_back(path);
    }
    return paths;
  }

  const std::string& text_of(const std::string& path) const { return texts_.at(path); }

 private:
  std::string new_path(const std::string& extension) {
    return dice_.pick(Strings{"", "left/", "right/deep/"}) + "n" + std::to_string(++names_) + extension;
  }

  void write(const std::string& path) {
    const bool code = path.ends_with(".py");
    std::string text;
    for (int part = dice_.between(1, 4); part > 0; --part) {
      const std::string title = "part" + std::to_string(dice_.between(1, 3));
      if (!path.ends_with(".txt")) text += code ? "def " + title + "():\n" : "# " + title + "\n";
      for (int line = dice_.one_in(8) ? 130 : dice_.between(1, 4); line > 0; --line) {
        text += code ? "    " : "";
        for (int words = dice_.between(1, 6); words > 0; --words) text += word() + ", ";
        text += "0\n";
      }
      text += "\n";
    }
    box_.write(path, text);
    texts_[path] = text;
  }

  const Sandbox& box_;
  Dice dice_;
  std::map<std::string, std::string> texts_;
  std::string hidden_ = "none/";
  int names_ = 0;
};

void compare_with_fresh_index(const Sandbox& box, McpSession& session, Editor& editor) {
  const fs::path other_home = box.outside() / "fresh";
  fs::remove_all(other_home);
  for (const char* folder : {".", ".", "left"}) {
    if (!fs::exists(box.root() / folder)) continue;
    const std::string query = editor.word() + " " + editor.word();
    const Strings command{"search", query, "-k", "6", "--width", "90", "--folder", folder};
    Json served = session.search_when_ready({{"query", query}, {"k", 6}, {"width", 90}, {"folder", folder}});
    Json kept = box.ok(command);
    Json fresh = box.ok(command, {.variables = {{"SILICA_HOME", other_home.string()}}});
    for (Json* reply : {&kept, &fresh, &served}) (*reply)["index"].erase("built_at");
    CHECK(Json::diff(fresh, served) == Json::array());
    CHECK(Json::diff(fresh, kept) == Json::array());
    for (const Json& hit : kept["hits"]) {
      CHECK(contains(editor.text_of(hit.at("path")), hit.at("window").get<std::string>()));
      check_citation(box, hit);
    }
  }
}

TEST_CASE("after many random edits the replies of shell and server equal those of a fresh index",
          "[freshness][concurrent]") {
  const unsigned seed = GENERATE(1U, 2U);
  const Sandbox box;
  Editor editor(box, seed);
  box.adopt();
  McpSession session(box);
  session.initialize();
  for (int step = 1; step <= 90; ++step) {
    CAPTURE(seed, step);
    for (int change = 0; change < (step % 25 == 1 ? 20 : 2); ++change) editor.change_something();
    const std::string term = editor.word();
    if (step % 3 != 0) REQUIRE(box.found(term) == editor.files_with(term));
    if (step % 3 != 1)
      REQUIRE(hit_paths(session.search_when_ready({{"query", term}, {"k", 1000}, {"per_doc", 1}})) ==
              editor.files_with(term));
    if (step % 30 == 0) compare_with_fresh_index(box, session, editor);
  }
  // Without merges each step would have left a file of its own.
  CHECK(files_under(box.silica_home()).size() < 60);
}

TEST_CASE("a server shows an edit while a slow document is still pending", "[freshness]") {
  const Sandbox box;
  box.adopt();
  box.write("a.md", "alpha\n");
  McpSession session(box);
  session.initialize();
  session.search_when_ready("alpha");
  box.write("slow.html", "<p" + numbered(" a%=1", 300000) + ">");
  box.write("a.md", "alpha omega\n");
  CHECK(eventually([&] { return !session.call("silica_search", {{"query", "omega"}})["hits"].empty(); }));
  CHECK(session.call("silica_search", {{"query", "omega"}})["index"]["pending"] == 1);
}

TEST_CASE("a server follows a root whose parent folder is replaced", "[freshness]") {
  const Sandbox box;
  box.write("clone/docs/vault.yaml", "");
  McpSession session(box, {}, {"--vault", box.root() / "clone/docs"});
  session.initialize();
  session.search_when_ready("omega");
  box.rename("clone", "old");
  box.write("clone/docs/vault.yaml", "");
  box.write("clone/docs/new.md", "omega\n");
  CHECK(session.search_when_ready("omega")["hits"].size() == 1);
}

TEST_CASE("a server that cannot save its index still keeps up", "[freshness][concurrent]") {
  const Sandbox box;
  box.adopt();
  box.write_many("notes", 500, "alpha");
  box.write(box.outside() / "file", "");
  McpSession session(box, {.variables = {{"SILICA_HOME", box.outside() / "file"}}});
  session.initialize();
  CHECK(session.search_when_ready("alpha")["candidates"] == 500);
  box.write("new.md", "alpha\n");
  CHECK(session.search_when_ready("alpha")["candidates"] == 501);
}

}  // namespace
}  // namespace silica::test
