#pragma once

#include <string_view>

#include "extract/document_writer.hpp"

namespace silica::extract {

Document extract_html(std::string_view bytes, const workspace::Limits& limits);

/// Writes a page's body. If it does not open with a heading, `title`, unless empty, is put before it as one.
void write_html_body(std::string_view bytes, std::string_view title, DocumentWriter& writer);

}  // namespace silica::extract
