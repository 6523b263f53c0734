#pragma once

#include "convert/conversion.hpp"

namespace silica::convert {

/// Runs `mineru`, `docling` or `opendataloader` on the file at `path`, and gathers its Markdown and figures.
Conversion run_layout_model(const std::string& provider, const Source& source, const std::string& path);

}  // namespace silica::convert
