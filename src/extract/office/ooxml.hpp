#pragma once

#include <map>
#include <string>
#include <vector>

#include "extract/container/zip.hpp"
#include "extract/document_writer.hpp"

// Office Open XML: DOCX, PPTX, XLSX and XLSB.
namespace silica::extract {

/// A part of the package, with its relationships to other parts.
class PackagePart {
 public:
  /// An empty name means the package itself. A missing part has a null root.
  PackagePart(ZipArchive& zip, const std::string& name);

  XmlNode root() const { return xml_.document_element(); }
  /// Returns the bytes of a `.bin` part, which has no root.
  std::string_view binary() const { return binary_; }
  PackagePart with_id(std::string_view id) const;
  /// Writes the file that the node's `r:id` refers to, in whatever format it is.
  void write_related_file(XmlNode node, DocumentWriter& writer) const;
  /// Returns the part that the node's relationship attribute, such as `r:id`, refers to.
  PackagePart target_of(XmlNode node, std::string_view attribute_name = "id") const;
  /// Returns the first related part whose type URI ends in `type`, such as "styles".
  PackagePart related(std::string_view type) const;
  std::vector<PackagePart> all_related(std::string_view type) const;

 private:
  struct Relation {
    std::string type;
    std::string part;
  };

  /// Returns the name of a relationship's part. If there is none, no part has the name that it returns.
  std::string name_with_id(std::string_view id) const;

  ZipArchive* zip_;
  std::string binary_;
  pugi::xml_document xml_;
  std::map<std::string, Relation, std::less<>> relations_;
};

/// Extracts a DOCX, PPTX or XLSX file, telling them apart by the package's main part.
Document extract_ooxml(ZipArchive& zip, const workspace::Limits& limits);

void write_docx(const PackagePart& document, DocumentWriter& writer);
void write_pptx(const PackagePart& presentation, DocumentWriter& writer);
void write_xlsx(const PackagePart& workbook, DocumentWriter& writer);
void write_xlsb(const PackagePart& workbook, DocumentWriter& writer);

/// Writes a chart's titles, then one row for its categories and one per series, from its cached values.
void write_chart(const PackagePart& chart, DocumentWriter& writer);

/// Writes a shape's paragraphs. `list_styles` are those that it inherits, the nearest first.
void write_text_body(XmlNode body, const std::vector<XmlNode>& list_styles, const PackagePart& part,
                     DocumentWriter& writer);

/// Writes the text of shapes, tables, charts and SmartArt (DrawingML), which all three formats share.
void write_drawing(XmlNode node, const PackagePart& part, DocumentWriter& writer);

/// Returns the branch of an `AlternateContent` element that should be read.
XmlNode chosen_alternative(XmlNode alternatives);

/// Describes an OLE object for the note on what was not read.
std::string embedded_object_name(XmlNode object);

using NodesById = std::map<std::string_view, XmlNode>;
NodesById by_id(XmlNode parent, std::string_view name, std::string_view key);
XmlNode look_up(const NodesById& nodes, std::string_view id);

/// Returns the `val` of the node at a path.
std::string_view value_at(XmlNode node, std::string_view path);
/// Whether a switch such as `<w:strike/>` is there and not turned off.
bool is_on(XmlNode node);

}  // namespace silica::extract
