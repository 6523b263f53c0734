// Extras on documents from the wild, which are not part of the repository.

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/locations.hpp"

namespace silica::test {
namespace {

fs::path formats() {
  return sample_data() / "formats";
}

Strings headings_in_order(const Json& outline, const Strings& wanted) {
  Strings found;
  for (const std::string& title : column(outline, "title")) {
    if (found.size() < wanted.size() && title == wanted[found.size()]) found.push_back(title);
  }
  return found;
}

void check_document(const Sandbox& box, const Json& expected) {
  const std::string path = expected.at("file");
  INFO(path << ": " << expected.at("feature"));
  CHECK(box.row(path)["status"] == expected.at("status"));
  if (expected.at("status") != "indexed") {
    CHECK(box.error_code({"read", path}) == "unconverted");
    return;
  }
  Json whole = box.read(path, {"--max-chars", "2000000"});
  const std::string text = squeeze(whole["text"].get<std::string>());
  for (const std::string& phrase : expected.at("contains").get<Strings>()) {
    INFO(phrase);
    CHECK(contains(text, phrase));
  }
  for (const std::string& phrase : expected.value("absent", Strings{})) {
    INFO(phrase);
    CHECK_FALSE(contains(text, phrase));
  }
  CHECK(whole["pages"] == expected.value("pages", Json()));
  const Strings headings = expected.value("headings", Strings{});
  CHECK(headings_in_order(whole["outline"], headings) == headings);
  for (const auto& [phrase, page] : expected.value("page_of", std::map<std::string, int>{})) {
    CAPTURE(phrase, page);
    Json reply = box.read(path, {"--section", "p. " + std::to_string(page)});
    CHECK(contains(squeeze(reply["text"].get<std::string>()), phrase));
  }
}

TEST_CASE("real documents of every format yield their known text", "[samples]") {
  if (!fs::exists(formats())) SKIP_TEST("no sample documents in " + formats().string());
  const std::string format = GENERATE("docx", "epub", "fb2", "html", "ipynb", "md", "odp", "ods", "odt", "pdf", "pptx",
                                      "rst", "rtf", "xls", "xlsx");
  const Sandbox box;
  fs::copy(formats() / format, box.root() / format);
  box.index();
  std::size_t documents = 0;
  for (const std::string& line : split(read_file(formats() / "expected.jsonl"))) {
    const Json expected = parse_json(line);
    if (!expected.at("file").get<std::string>().starts_with(format + "/")) continue;
    check_document(box, expected);
    ++documents;
  }
  CHECK(documents == files_under(box.root()).size());
}

TEST_CASE("among real papers a question finds its page, and one off the topic says so", "[samples]") {
  if (!fs::exists(formats())) SKIP_TEST("no sample documents in " + formats().string());
  const Sandbox box;
  fs::copy(formats() / "pdf", box.root());

  Json hit = box.top_hit("backup tasks for stragglers");
  CHECK(hit["path"] == "science-parse-map-reduce.pdf");
  CHECK(hit["section"] == "p. 6");
  CHECK(hit["coverage"] == 1.0);
  check_citation(box, hit);

  Json reply = box.search("raft consensus kubernetes");
  CHECK(contains(reply["terms_absent"].dump(), "kubernetes"));
  CHECK(contains(reply["terms_absent"].dump(), "raft"));
  for (const Json& weak : reply["hits"]) CHECK(weak.at("coverage") < 0.4);
}

}  // namespace
}  // namespace silica::test
