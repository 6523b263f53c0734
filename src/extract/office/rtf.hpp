#pragma once

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica {

Document extract_rtf(std::string_view bytes, const Limits& limits);

}  // namespace silica
