#pragma once

#include <poppler-document.h>
#include <poppler-page.h>

#include <memory>
#include <string_view>

#include "extract/pdf/page_layout.hpp"

// What reading and rendering share of poppler. Call these only in a child process.
namespace silica::extract {

/// Throws Unreadable. A file with an empty user password opens.
std::unique_ptr<poppler::document> open_pdf(std::string_view bytes);

std::string utf8_of(const poppler::ustring& text);

/// In reading order, placed as the page is shown, that is, after its rotation.
std::vector<PlacedWord> words_of(const poppler::page& page);

}  // namespace silica::extract
