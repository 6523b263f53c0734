#pragma once

#include <poppler-document.h>
#include <poppler-page.h>

#include <memory>
#include <string_view>

#include "extract/pdf/page_layout.hpp"

// Poppler helpers shared by text extraction and rendering. Call them only in a child process.
namespace silica::extract {

/// Throws Unreadable. An encrypted file opens if its user password is empty.
std::unique_ptr<poppler::document> open_pdf(std::string_view bytes);

std::string utf8_of(const poppler::ustring& text);

/// Returns the page's words in reading order, positioned as displayed, that is, after the page's rotation.
std::vector<PlacedWord> words_of(const poppler::page& page);

}  // namespace silica::extract
