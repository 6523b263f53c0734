#pragma once

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

/// Extracts the cards of a JSON Canvas, as Obsidian saves them, with their links.
Document extract_canvas(std::string_view bytes, const workspace::Limits& limits);

}  // namespace silica::extract
