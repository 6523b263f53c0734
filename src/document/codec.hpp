#pragma once

#include <string>
#include <vector>

#include "document/document.hpp"
#include "util/bytes.hpp"

// These functions serialize a document for the index, the cache of extracted text and the extractor process. Decoding
// throws Corrupt.
namespace silica::inline document {

void put_sections(std::string& out, const std::vector<Section>& sections);
std::vector<Section> take_sections(ByteReader& reader);

void put_edges(std::string& out, const std::vector<Edge>& edges);
std::vector<EdgeView> take_edges(ByteReader& reader);

/// This view lets a caller decode only the parts of a stored document that it needs.
struct StructureView {
  bool is_code;
  std::string_view language;
  std::string_view note;
  std::string_view package;
  ByteReader sections;
  ByteReader edges;
};

StructureView view_structure(ByteReader& reader);

/// Writes everything but the document's text and comments.
void put_structure(std::string& out, const Document& document);
/// Decoding stops after the sections unless `whole` is set or they are pages.
void take_structure(ByteReader& reader, Document& document, bool whole = true);

}  // namespace silica::inline document
