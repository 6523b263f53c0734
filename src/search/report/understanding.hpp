#pragma once

#include "search/report/pool.hpp"
#include "silica/search.hpp"

namespace silica::search {

/// Says how a report was read, for `--explain`. The pool's mentions must have been scored.
UnderstoodReport describe_report(const SearchContext& search, const Report& report, const Pool& pool);

}  // namespace silica::search
