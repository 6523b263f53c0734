#pragma once

#include <map>
#include <string>
#include <vector>

#include "extract/container/zip.hpp"
#include "extract/document_writer.hpp"

// Office Open XML: DOCX, PPTX and XLSX.
namespace silica::extract {

/// An XML member of the package, with the other parts that it refers to.
class PackagePart {
 public:
  /// The empty name is the package itself. A part that is missing has a null root.
  PackagePart(ZipArchive& zip, const std::string& name);

  XmlNode root() const { return xml_.document_element(); }
  /// The part named by the node's relationship attribute, such as `r:id`.
  PackagePart target_of(XmlNode node, std::string_view attribute_name = "id") const;
  /// The first related part whose type ends so, such as "styles".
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

/// Tells the three apart by their main part.
Document extract_ooxml(ZipArchive& zip, const workspace::Limits& limits);

void write_docx(const PackagePart& document, DocumentWriter& writer);
void write_pptx(const PackagePart& presentation, DocumentWriter& writer);
void write_xlsx(const PackagePart& workbook, DocumentWriter& writer);

/// The text of shapes, tables, charts and SmartArt (DrawingML), which all three share.
void write_drawing(XmlNode node, const PackagePart& part, DocumentWriter& writer);

/// Of the versions that an `AlternateContent` stores, the one to read.
XmlNode chosen_alternative(XmlNode alternatives);

}  // namespace silica::extract
