#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "util/lines.hpp"

namespace silica::inline document {

/// The index stores these values, so `text` stays first and `prototype` last.
enum class SectionKind : uint8_t {
  text,  ///< The text lies outside any section.
  heading,
  page,
  slide,
  sheet,
  cell,
  module,
  class_,
  struct_,
  interface,
  trait,
  enum_,
  type,
  impl,
  function,
  method,
  constant,
  variable,
  macro,
  prototype,
};

std::string_view name_of(SectionKind kind);
/// Returns `text` for an unknown name.
SectionKind section_kind_named(std::string_view name);
constexpr bool is_symbol(SectionKind kind) {
  return kind >= SectionKind::module;
}
constexpr bool is_type(SectionKind kind) {
  return kind >= SectionKind::class_ && kind <= SectionKind::impl;
}
constexpr bool is_callable(SectionKind kind) {
  return kind == SectionKind::function || kind == SectionKind::method;
}

constexpr uint32_t k_no_section = UINT32_MAX;
constexpr size_t k_max_title_length = 200;

/// A section is a heading with its body, a page, a slide or a symbol. It spans whole lines and includes its
/// subsections.
struct Section {
  std::string title;  ///< A symbol's title is qualified by its enclosing types: `Pen.feed`.
  SectionKind kind = SectionKind::heading;
  uint32_t level = 1;
  uint32_t line = 1;  ///< A symbol begins at its doc comment or decorators.
  uint32_t end_line = 1;
  uint32_t parent = k_no_section;
  Range signature;  ///< A symbol's declaration up to its body.
  Range doc;        ///< A symbol's doc comment or docstring.

  /// Returns the title without its qualifiers.
  std::string_view name() const;
};

/// An `alias` is another name that a note gives itself. A `property` has a front matter key as its target, and one of
/// the key's values as its member.
enum class EdgeKind : uint8_t { import, call, base, link, alias, tag, property };

/// An edge is a reference as the document writes it. It is resolved at query time, because other files change.
template <class Text>
struct BasicEdge {
  EdgeKind kind = EdgeKind::link;
  uint32_t line = 0;
  Text target;  ///< The module, the called name, the base type, or the link's destination.
  Text member;  ///< The name imported from the module; what stands before a called name; or a link's form.
  Text alias;   ///< The local name of an import, if it is renamed.
};
using Edge = BasicEdge<std::string>;
using EdgeView = BasicEdge<std::string_view>;

/// The property with a line for each page: its printed number, or nothing where that is the physical one.
constexpr std::string_view k_page_labels = "page_labels";

/// Every file format is converted to a Document, which is all that search and read know of a file.
struct Document {
  std::string text;  ///< The text is UTF-8, exactly as it is served.
  bool is_code = false;
  std::string language;           ///< The programming language whose grammar gave the sections.
  std::string package;            ///< The namespace that the file declares, with dots.
  std::vector<Section> sections;  ///< Sections are sorted by first line, parents before children.
  std::vector<Range> comments;    ///< Comment ranges are sorted and do not overlap.
  std::vector<Edge> edges;
  std::vector<Section> bookmarks;                 ///< Bookmarks hold a PDF's outline, as its sections are pages.
  std::map<std::string, std::string> properties;  ///< Such as `title`, `authors`, `date` and `reader`.
  std::string note;  ///< The note says why extraction was incomplete, such as a parse that timed out.
};

/// Sets each section's parent and last line. A section ends before the next one of its level or above.
void close_sections(std::vector<Section>& sections, std::string_view text);

/// Returns a title such as `p. 8`.
std::string page_title(size_t number);
/// Parses `p. 8`, `p.8`, `p8` or `page 8`, ignoring case.
std::optional<uint32_t> page_number(std::string_view title);

/// Returns the number that is printed on a page, if it is known and differs from the physical one.
std::optional<std::string> page_label(const Document& document, uint32_t page);

/// Returns the 48-bit hash that a reply shows as `version`.
uint64_t version_of(std::string_view text);
constexpr uint64_t version_of_hash(uint64_t text_hash) {
  return text_hash >> 16;
}
std::string version_text(uint64_t version);

}  // namespace silica::inline document
