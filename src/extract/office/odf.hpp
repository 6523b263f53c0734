#pragma once

#include "document/document.hpp"
#include "extract/container/zip.hpp"

// OpenDocument text, presentations and spreadsheets.
namespace silica::extract {

Document extract_odf(ZipArchive& zip, const workspace::Limits& limits);
/// The same as a single XML file.
Document extract_flat_odf(XmlNode root, const workspace::Limits& limits);

}  // namespace silica::extract
