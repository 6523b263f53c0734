#pragma once

#include "document/document.hpp"
#include "extract/container/zip.hpp"

namespace silica::extract {

Document extract_epub(ZipArchive& zip, const workspace::Limits& limits);
Document extract_fb2(XmlNode book, const workspace::Limits& limits);

}  // namespace silica::extract
