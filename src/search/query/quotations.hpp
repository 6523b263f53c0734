#pragma once

#include <string_view>
#include <vector>

#include "util/lines.hpp"

namespace silica::search {

/// Returns the text between those quotation marks of a query that a person meant as a phrase. The marks in pasted code,
/// JSON, a log or a trace are only punctuation, and so is a mark without a partner.
std::vector<Range> find_quotations(std::string_view query);

}  // namespace silica::search
