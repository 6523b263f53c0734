#pragma once

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

/// Extracts the workbook stream of Excel 5 to 2003 (BIFF5 and BIFF8, [MS-XLS]).
Document extract_xls(std::string_view stream, const workspace::Limits& limits);

}  // namespace silica::extract
