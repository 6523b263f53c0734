#pragma once

#include <string>
#include <vector>

namespace silica::extract {

/// Returns the number that each page shows in its header or footer, or "" where none runs on from page to page.
std::vector<std::string> printed_page_numbers(const std::vector<std::string>& pages);

}  // namespace silica::extract
