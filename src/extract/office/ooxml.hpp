#pragma once

#include <map>
#include <string>
#include <vector>

#include "extract/container/zip.hpp"
#include "extract/document_writer.hpp"

// Office Open XML: DOCX, PPTX and XLSX.
namespace silica::extract {

/// An XML part of the package, with its relationships to other parts.
class PackagePart {
 public:
  /// An empty name means the package itself. A missing part has a null root.
  PackagePart(ZipArchive& zip, const std::string& name);

  XmlNode root() const { return xml_.document_element(); }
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

  ZipArchive* zip_;
  pugi::xml_document xml_;
  std::map<std::string, Relation, std::less<>> relations_;
};

/// Extracts a DOCX, PPTX or XLSX file, telling them apart by the package's main part.
Document extract_ooxml(ZipArchive& zip, const workspace::Limits& limits);

void write_docx(const PackagePart& document, DocumentWriter& writer);
void write_pptx(const PackagePart& presentation, DocumentWriter& writer);
void write_xlsx(const PackagePart& workbook, DocumentWriter& writer);

/// Writes the text of shapes, tables, charts and SmartArt (DrawingML), which all three formats share.
void write_drawing(XmlNode node, const PackagePart& part, DocumentWriter& writer);

/// Returns the branch of an `AlternateContent` element that should be read.
XmlNode chosen_alternative(XmlNode alternatives);

}  // namespace silica::extract
