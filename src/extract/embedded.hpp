#pragma once

#include <string_view>

#include "extract/document_writer.hpp"

namespace silica::extract {

/// Writes the text of a file that lies inside another, such as a mail's attachment. Its headings go `depth` levels
/// deeper. A file that cannot be read is named in the outer document's note.
void write_embedded_file(std::string_view bytes, std::string_view name, uint32_t depth, DocumentWriter& writer);

/// Writes an extracted document as a part of another.
void write_inner_document(Document inner, uint32_t depth, DocumentWriter& writer);

/// Calls `read`. If that finds damage, the part is named in the note and the rest of the document is still read.
void read_part(std::string_view name, DocumentWriter& writer, const std::function<void()>& read);

}  // namespace silica::extract
