#pragma once

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica {

/// A Jupyter notebook, format 3 or 4: its cells and their text outputs.
Document extract_notebook(std::string_view bytes, const Limits& limits);

}  // namespace silica
