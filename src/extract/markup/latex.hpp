#pragma once

#include "document/document.hpp"

namespace silica::extract {

/// Finds `\section` and its kin, outside comments, verbatim text and the definitions of macros.
void analyse_latex(Document& document);

}  // namespace silica::extract
