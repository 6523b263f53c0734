#pragma once

#include <string_view>

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica {

/// The text layer in reading order, with a section for each page. Runs poppler, so call it only in a child process.
Document extract_pdf(std::string_view bytes, const Limits& limits);

}  // namespace silica
