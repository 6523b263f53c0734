#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "extract/container/xml.hpp"

// Renders formulas as one line of text, such as `1/2`, `x^2`, `a_i` or `√(3)`.
namespace silica::extract {

/// Renders a MathML element, given its name and the text of each child.
std::string mathml_element(std::string_view name, const std::vector<std::string>& parts);
std::string mathml_text(XmlNode node);
/// Renders Office Math Markup (OMML).
std::string omml_text(XmlNode node);

}  // namespace silica::extract
