#pragma once

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

/// Extracts the cells and text outputs of a Jupyter notebook in format 3 or 4.
Document extract_notebook(std::string_view bytes, const workspace::Limits& limits);

}  // namespace silica::extract
