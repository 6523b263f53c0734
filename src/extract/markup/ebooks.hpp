#pragma once

#include "document/document.hpp"
#include "extract/container/zip.hpp"

namespace silica {

Document extract_epub(ZipArchive& zip, const Limits& limits);
Document extract_fb2(XmlNode book, const Limits& limits);

}  // namespace silica
