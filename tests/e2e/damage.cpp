// Whichever stored file is damaged, the answers stay right and `doctor` sees it.

#include "support/catch.hpp"
#include "support/mcp_session.hpp"
#include "support/models.hpp"
#include "support/pdf.hpp"
#include "support/wait.hpp"
#include "support/wine.hpp"

namespace silica::test {
namespace {

/// Emptied, halved, zeroed, filled with ones, with a bit flipped in nine places, and deleted.
std::vector<std::optional<std::string>> damaged_forms(const std::string& bytes) {
  std::vector<std::optional<std::string>> forms{"", bytes.substr(0, bytes.size() / 2), std::string(bytes.size(), '\0'),
                                                std::string(bytes.size(), '\xFF')};
  for (std::size_t step = 0; step <= 8; ++step) {
    std::string flipped = bytes;
    flipped[(bytes.size() - 1) * step / 8] ^= 0x10;
    forms.emplace_back(flipped);
  }
  forms.emplace_back();
  return forms;
}

Json without_time(Json reply) {
  reply["index"].erase("built_at");
  return reply;
}

/// Two segments, an extracted text and two files of vectors.
class Stored {
 public:
  Stored() {
    box.adopt();
    write_subjects(box);
    box.write_many("notes", 12, "walnut");
    box.write("paper.pdf", simple_pdf({"Walnut trees grow slowly.", "Almond trees flower early."}));
    box.ok({"index", "--embed"}, with_static_model(box));
    box.write("notes/3.md", "# Later\n\nwalnut and almond\n");
    box.write("tool.py", "def crack():\n    return 'walnut'\n");
    expected = answer();
    REQUIRE(hit_paths(expected).size() == 15);
    fs::copy(box.silica_home(), backup_, fs::copy_options::recursive);
  }

  Json answer() const { return without_time(box.search(k_query, {"-k", "20"})); }

  /// Calls `check` with each file in turn damaged in each way, and returns how often.
  int for_each_damage(const std::function<void(const std::string& name, bool is_deleted)>& check) const {
    int count = 0;
    for (const std::string& name : files_under(backup_)) {
      for (const auto& form : damaged_forms(read_file(backup_ / name))) {
        CAPTURE(name, ++count);
        fs::remove_all(box.silica_home());
        fs::copy(backup_, box.silica_home(), fs::copy_options::recursive);
        form ? box.write(box.silica_home() / name, *form) : box.remove(box.silica_home() / name);
        check(name, !form);
      }
    }
    return count;
  }

  static constexpr const char* k_query = "walnut almond automobile";
  Sandbox box;
  Json expected;

 private:
  fs::path backup_ = box.outside() / "backup";
};

bool is_choice(const std::string& name) {
  return name.ends_with("embedding.json");
}

TEST_CASE_METHOD(Stored, "a search gives the same answer whichever stored file is damaged", "[damage]") {
  const int count = for_each_damage([&](const std::string& name, bool is_deleted) {
    Json reply = answer();
    if (is_choice(name)) {
      CHECK(reply["dense"]["state"] == (is_deleted ? "off" : "failed"));
      CHECK(hit_paths(reply).size() == 14);
    } else {
      CHECK(Json::diff(expected, reply) == Json::array());
    }
  });
  WARN(count << " damaged files");
}

TEST_CASE_METHOD(Stored, "doctor sees any damaged file, and index mends it", "[damage]") {
  const auto problems = [&] {
    Strings names;
    const Json report = box.run({"doctor", "--json"}).json();
    for (const Json& row : report["results"]) {
      if (row["status"] != "ok" && (row["name"] == "index" || row["name"] == "embeddings"))
        names.push_back(row["name"]);
    }
    return names;
  };
  const RunOptions model = with_static_model(box);
  REQUIRE(problems().empty());
  for_each_damage([&](const std::string& name, bool is_deleted) {
    // Deleting the choice is how vectors are turned off. No answer depends on the record of the root.
    CHECK(problems().empty() == ((is_choice(name) && is_deleted) || name.ends_with("/root")));
    box.ok({"index", "--embed"}, model);
    CHECK(problems().empty());
    if (name.ends_with("/root")) CHECK(with_linux_paths(read_file(box.silica_home() / name)) == box.root());
  });
}

TEST_CASE_METHOD(Stored, "a running server outlives files that are cut short under it", "[damage][concurrent]") {
  McpSession session(box);
  session.initialize();
  for (const char* ending : {".seg", "manifest", ".txt", ".meta", ".vec"}) {
    CAPTURE(ending);
    for (const std::string& name : files_under(box.silica_home())) {
      std::error_code merged_away;
      if (name.ends_with(ending)) fs::resize_file(box.silica_home() / name, 9, merged_away);
    }
    CHECK(eventually(
        [&] { return without_time(session.call("silica_search", {{"query", k_query}, {"k", 20}})) == expected; }));
  }
}

TEST_CASE("a hybrid server does not take a damaged choice for leave to fetch another model", "[damage]") {
  const Sandbox box;
  box.adopt();
  write_subjects(box);
  box.ok({"index", "--embed"}, with_static_model(box));
  for (const std::string& name : files_under(box.silica_home())) {
    if (is_choice(name)) box.write(box.silica_home() / name, "{");
  }
  McpSession session(box, {.variables = {{"HF_HUB_OFFLINE", "1"}}}, {"--retrieval", "local-hybrid"});
  session.initialize();
  CHECK(mentions(session.search_when_ready("bread")["dense"]["hint"], "damaged"));
}

TEST_CASE("files does not call a damaged index ready, and index repairs it", "[damage][quick]") {
  const Sandbox box;
  box.write_many("notes", 12, "walnut");
  box.index();
  for (const std::string& name : files_under(box.silica_home())) {
    const fs::path path = box.silica_home() / name;
    fs::resize_file(path, fs::file_size(path) / 2);
  }
  CHECK(box.files()["index"]["state"] != "ready");
  CHECK(box.index()["docs"] == 12);
  CHECK(box.files()["counts"]["indexed"] == 12);
}

}  // namespace
}  // namespace silica::test
