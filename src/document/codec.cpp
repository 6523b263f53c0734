#include "document/codec.hpp"

#include <unordered_map>
#include <utility>

#include "util/strings.hpp"

namespace silica::inline document {
namespace {

// Lines and offsets are stored as differences, which may wrap around.
void put_range(std::string& out, Range range, uint32_t& previous) {
  put_varint(out, range.size());
  if (range.size() > 0) put_varint(out, range.begin - std::exchange(previous, range.begin));
}

Range take_range(ByteReader& reader, uint32_t& previous) {
  const uint32_t size = reader.varint32();
  if (size == 0) return {};
  previous += reader.varint32();
  return {previous, previous + size};
}

/// Writes each distinct string once, and a number for it from then on.
class StringWriter {
 public:
  void put(std::string& out, std::string_view text) {
    const auto [found, is_new] = numbers_.emplace(text, numbers_.size());
    put_varint(out, found->second);
    if (is_new) put_string(out, text);
  }

 private:
  std::unordered_map<std::string_view, size_t> numbers_;
};

class StringReader {
 public:
  std::string_view take(ByteReader& reader) {
    const uint32_t number = reader.below(strings_.size() + 1);
    if (number == strings_.size()) strings_.push_back(reader.string());
    return strings_[number];
  }

 private:
  std::vector<std::string_view> strings_;
};

constexpr uint8_t k_edge_kind_mask = 7;
constexpr uint8_t k_has_member = 8;
constexpr uint8_t k_has_alias = 16;

}  // namespace

void put_sections(std::string& out, const std::vector<Section>& sections) {
  put_varint(out, sections.size());
  std::string_view title;
  uint32_t line = 0;
  uint32_t signature = 0;
  uint32_t doc = 0;
  for (uint32_t index = 0; index < sections.size(); ++index) {
    const Section& section = sections[index];
    const size_t shared = common_prefix_length(title, section.title);
    title = section.title;
    put_varint(out, shared);
    put_string(out, title.substr(shared));
    put_varint(out, static_cast<uint8_t>(section.kind));
    put_varint(out, section.level);
    put_varint(out, section.line - std::exchange(line, section.line));
    put_varint(out, section.end_line - section.line);
    put_varint(out, section.parent == k_no_section ? 0 : index - section.parent);
    put_range(out, section.signature, signature);
    put_range(out, section.doc, doc);
  }
}

std::vector<Section> take_sections(ByteReader& reader) {
  std::vector<Section> sections(reader.count());
  std::string_view title;
  uint32_t line = 0;
  uint32_t signature = 0;
  uint32_t doc = 0;
  for (uint32_t index = 0; index < sections.size(); ++index) {
    Section& section = sections[index];
    section.title = title.substr(0, reader.below(title.size() + 1));
    title = section.title += reader.string();
    section.kind = static_cast<SectionKind>(reader.below(static_cast<uint8_t>(SectionKind::prototype) + 1));
    section.level = reader.varint32();
    section.line = line += reader.varint32();
    section.end_line = line + reader.varint32();
    const uint32_t distance = reader.below(index + 1);
    section.parent = distance == 0 ? k_no_section : index - distance;
    section.signature = take_range(reader, signature);
    section.doc = take_range(reader, doc);
  }
  return sections;
}

void put_edges(std::string& out, const std::vector<Edge>& edges) {
  put_varint(out, edges.size());
  StringWriter strings;
  uint32_t line = 0;
  for (const Edge& edge : edges) {
    out += static_cast<char>(static_cast<uint8_t>(edge.kind) | (edge.member.empty() ? 0 : k_has_member) |
                             (edge.alias.empty() ? 0 : k_has_alias));
    put_varint(out, edge.line - std::exchange(line, edge.line));
    strings.put(out, edge.target);
    if (!edge.member.empty()) strings.put(out, edge.member);
    if (!edge.alias.empty()) strings.put(out, edge.alias);
  }
}

std::vector<EdgeView> take_edges(ByteReader& reader) {
  std::vector<EdgeView> edges(reader.count());
  StringReader strings;
  uint32_t line = 0;
  for (EdgeView& edge : edges) {
    const uint8_t flags = reader.byte();
    edge.kind = static_cast<EdgeKind>(flags & k_edge_kind_mask);
    edge.line = line += reader.varint32();
    edge.target = strings.take(reader);
    if ((flags & k_has_member) != 0) edge.member = strings.take(reader);
    if ((flags & k_has_alias) != 0) edge.alias = strings.take(reader);
  }
  return edges;
}

void put_structure(std::string& out, const Document& document) {
  put_varint(out, document.is_code ? 1 : 0);
  put_string(out, document.language);
  put_string(out, document.note);
  put_string(out, document.package);
  std::string sections;
  put_sections(sections, document.sections);
  put_string(out, sections);
  put_edges(out, document.edges);
  put_sections(out, document.bookmarks);
  put_varint(out, document.properties.size());
  for (const auto& [name, value] : document.properties) {
    put_string(out, name);
    put_string(out, value);
  }
}

StructureView view_structure(ByteReader& reader) {
  // A braced list is evaluated in order.
  return {reader.varint() != 0, reader.string(), reader.string(), reader.string(), ByteReader(reader.string()), reader};
}

void take_structure(ByteReader& reader, Document& document, bool whole) {
  StructureView view = view_structure(reader);
  document.is_code = view.is_code;
  document.language = view.language;
  document.note = view.note;
  document.package = view.package;
  document.sections = take_sections(view.sections);
  // A hit on a page needs that page's label.
  if (!whole && (document.sections.empty() || document.sections.front().kind != SectionKind::page)) return;
  for (const EdgeView& edge : take_edges(reader)) {
    document.edges.push_back(
        {edge.kind, edge.line, std::string(edge.target), std::string(edge.member), std::string(edge.alias)});
  }
  document.bookmarks = take_sections(reader);
  for (uint32_t left = reader.count(); left > 0; --left) {
    const std::string name(reader.string());
    document.properties[name] = reader.string();
  }
}

}  // namespace silica::inline document
