#pragma once

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

Document extract_rtf(std::string_view bytes, const workspace::Limits& limits);

}  // namespace silica::extract
