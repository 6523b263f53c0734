#pragma once

namespace silica::extract {

/// Gives poppler the tables and fonts that are built into the program, so that a PDF reads the same on every machine.
/// Calls after the first do nothing.
void use_bundled_pdf_data();

}  // namespace silica::extract
