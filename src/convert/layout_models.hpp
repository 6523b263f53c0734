#pragma once

#include "convert/conversion.hpp"

namespace silica::convert {

bool has_mineru();
/// Throws `bad_argument` if the installed MinerU does not start, or has a command line that we do not know.
void check_mineru();

/// Runs `mineru`, `docling` or `opendataloader` on the file at `path`, and gathers its Markdown and figures.
Conversion run_layout_model(const std::string& provider, const Source& source, const std::string& path);

}  // namespace silica::convert
