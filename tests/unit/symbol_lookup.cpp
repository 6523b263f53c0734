#include "document/symbol_lookup.hpp"

#include "support/catch.hpp"

namespace silica::test {
namespace {

using enum SectionKind;
using LineNumbers = std::vector<uint32_t>;

/// Puts the sections on lines 1, 2, 3 and so on, so that a line number identifies a match.
Document document_of(bool is_code, std::vector<Section> sections) {
  uint32_t line = 0;
  for (Section& section : sections) section.line = section.end_line = ++line;
  return {.is_code = is_code, .sections = std::move(sections)};
}

LineNumbers lines_of(const SectionList& found) {
  LineNumbers lines;
  for (const Section* section : found) lines.push_back(section->line);
  return lines;
}

TEST_CASE("code-pack and read accept the same spellings of a symbol") {
  const Document code =
      document_of(true, {{"Farm.Pen.feed", method}, {"Farm.Pen.#count", method}, {"Farm.refeed", method}});
  const auto [name, expected] = GENERATE(table<std::string, LineNumbers>({
      {"Farm.Pen.feed", {1}},
      {"Pen.feed", {1}},
      {"feed", {1}},
      {"Pen::feed", {1}},
      {"Pen#feed", {1}},
      {"Farm::Pen#feed", {1}},
      {"Pen.#count", {2}},
      {"#count", {2}},
      {"en.feed", {}},
      {"Farm.feed", {}},
      {"", {}},
  }));
  CAPTURE(name);
  CHECK(lines_of(symbols_named(code.sections, name)) == expected);
  CHECK(lines_of(sections_named(code, name)) == expected);
}

TEST_CASE("symbols_named returns only the best definitions") {
  const auto best = [](std::vector<Section> symbols) {
    return lines_of(symbols_named(document_of(true, std::move(symbols)).sections, "a"));
  };
  CHECK(best({{"a", prototype}, {"T.a", method, 2}}) == LineNumbers{2});
  CHECK(best({{"a", impl}, {"a", struct_}}) == LineNumbers{2});
  CHECK(best({{"a", prototype}, {"a", impl}}) == LineNumbers{2});
  CHECK(best({{"T.a", method, 1}, {"a", function, 2}}) == LineNumbers{2});
  CHECK(best({{"T.U.a", method, 3}, {"T.a", method, 2}}) == LineNumbers{2});
  CHECK(best({{"a", function}, {"b", function}, {"a", function}}) == LineNumbers{1, 3});
  CHECK(best({{"a", prototype}}) == LineNumbers{1});
  CHECK(best({{"A", function}, {"ab", function}}).empty());
}

TEST_CASE("sections_named relaxes the match only when a stricter one finds nothing") {
  const Document code = document_of(
      true, {{"Pen", class_}, {"pen", function}, {"Pen.feed", method}, {"Cow.feed", method}, {"Cow.pen", method}});
  CHECK(lines_of(sections_named(code, "pen")) == LineNumbers{2});
  CHECK(lines_of(sections_named(code, "feed")) == LineNumbers{3, 4});
  CHECK(lines_of(sections_named(code, "PEN")) == LineNumbers{1, 2});
  CHECK(lines_of(sections_named(code, "FEED")) == LineNumbers{3, 4});
  CHECK(lines_of(sections_named(code, "cow::f")) == LineNumbers{4});
}

TEST_CASE("sections_named finds headings, pages, slides and bookmarks") {
  Document prose =
      document_of(false, {{"The `read` tool"}, {"notes.md"}, {"p. 8", page}, {"Intro", slide}, {"Results", slide}});
  prose.bookmarks.push_back({"Appendix", heading, 1, 9});
  CHECK(lines_of(sections_named(prose, "## the read tool")) == LineNumbers{1});
  CHECK(lines_of(sections_named(prose, "Page 8")) == LineNumbers{3});
  CHECK(lines_of(sections_named(prose, "slide 2")) == LineNumbers{5});
  CHECK(lines_of(sections_named(prose, "app")) == LineNumbers{9});
  CHECK(sections_named(prose, "md").empty());
  CHECK(sections_named(prose, "p. 9").empty());
}

}  // namespace
}  // namespace silica::test
