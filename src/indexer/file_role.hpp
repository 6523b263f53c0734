#pragma once

#include <string_view>

#include "index/records.hpp"

namespace silica {

/// Guesses the role from the conventions of the path and from the first lines.
FileRole role_of(std::string_view path, const Document& document);

}  // namespace silica
