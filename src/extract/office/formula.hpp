#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "extract/container/xml.hpp"

// Formulas as one line: `1/2`, `x^2`, `a_i`, `√(3)`.
namespace silica::extract {

/// A MathML element, from its name and the text of each of its children.
std::string mathml_element(std::string_view name, const std::vector<std::string>& parts);
std::string mathml_text(XmlNode node);
/// Office's own markup for formulas.
std::string omml_text(XmlNode node);

}  // namespace silica::extract
