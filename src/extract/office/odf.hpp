#pragma once

#include "document/document.hpp"
#include "extract/container/zip.hpp"

// Extracts an OpenDocument text, presentation or spreadsheet.
namespace silica::extract {

Document extract_odf(ZipArchive& zip, const workspace::Limits& limits);
/// Extracts a flat OpenDocument file, which is a single XML file rather than a ZIP archive.
Document extract_flat_odf(XmlNode root, const workspace::Limits& limits);

}  // namespace silica::extract
