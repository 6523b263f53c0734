#pragma once

#include <string_view>

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

/// The number of leading bytes to pass to `starts_like_document`.
constexpr size_t k_document_head = 1024;

/// Whether a file's first bytes show that it needs text extraction, whatever its name.
bool starts_like_document(std::string_view head);

bool starts_like_pdf(std::string_view head);

/// Extracts a document with the reader that matches its content; the extension matters only if the content is
/// ambiguous. Call it only in a child process. Throws Unreadable.
Document extract_document(std::string_view bytes, std::string_view extension, const workspace::Limits& limits);

}  // namespace silica::extract
