#pragma once

#include <string_view>

#include "index/records.hpp"

namespace silica::indexer {

/// Guesses the role from the conventions of the path and from the first lines.
index::FileRole role_of(std::string_view path, const Document& document);

}  // namespace silica::indexer
