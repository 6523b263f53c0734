#pragma once

#include <string_view>

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

/// How much of a file `starts_like_document` is shown.
constexpr size_t k_document_head = 1024;

/// Whether a file's first bytes are those of a document that is not served as it is, whatever its name.
bool starts_like_document(std::string_view head);

bool starts_like_pdf(std::string_view head);

/// Picks the reader by content; the extension only settles what the content leaves open. Throws Unreadable.
/// Call it only in a child process.
Document extract_document(std::string_view bytes, std::string_view extension, const workspace::Limits& limits);

}  // namespace silica::extract
