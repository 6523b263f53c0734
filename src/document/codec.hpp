#pragma once

#include <string>
#include <vector>

#include "document/document.hpp"
#include "util/bytes.hpp"

// A document as bytes: for the index, for the cache of extracted text, and for the way back from a child process.
// Decoding throws Corrupt.
namespace silica::inline document {

void put_sections(std::string& out, const std::vector<Section>& sections);
std::vector<Section> take_sections(ByteReader& reader);

void put_edges(std::string& out, const std::vector<Edge>& edges);
std::vector<EdgeView> take_edges(ByteReader& reader);

/// A stored structure, for taking only the parts that are needed.
struct StructureView {
  bool is_code;
  std::string_view language;
  std::string_view note;
  std::string_view package;
  ByteReader sections;
  ByteReader edges;
};

StructureView view_structure(ByteReader& reader);

/// All of a document but its text and comments.
void put_structure(std::string& out, const Document& document);
/// Unless `whole`, it stops after the sections.
void take_structure(ByteReader& reader, Document& document, bool whole = true);

}  // namespace silica::inline document
