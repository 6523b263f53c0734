#pragma once

#include <string_view>

#include "extract/document_writer.hpp"
#include "extract/markup/style_sheet.hpp"

namespace silica::extract {

Document extract_html(std::string_view bytes, const workspace::Limits& limits);

/// Writes a page's body. If the body does not open with a heading, a non-empty `title` is written as one.
void write_html_body(std::string_view bytes, std::string_view title, const StyleSheet& styles, DocumentWriter& writer);

}  // namespace silica::extract
