#pragma once

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

/// A Jupyter notebook, format 3 or 4: its cells and their text outputs.
Document extract_notebook(std::string_view bytes, const workspace::Limits& limits);

}  // namespace silica::extract
