#pragma once

#include <poppler-document.h>
#include <poppler-page.h>

#include <memory>
#include <string_view>

// Poppler helpers shared by text extraction and rendering. Call them only in a child process.
namespace silica::extract {

/// Throws Unreadable. An encrypted file opens if its user password is empty.
std::unique_ptr<poppler::document> open_pdf(std::string_view bytes);

std::string utf8_of(const poppler::ustring& text);

}  // namespace silica::extract
