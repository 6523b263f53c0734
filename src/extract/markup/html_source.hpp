#pragma once

#include <string_view>

namespace silica::extract {

/// Tells a template or an application's shell from a page of prose. What matters in the first two is their markup,
/// which extraction would drop.
bool is_html_source(std::string_view html);

}  // namespace silica::extract
