// Just enough of a PDF writer for fixtures: US Letter pages of 10-point Helvetica.
#pragma once

#include <string>
#include <vector>

#include "support/text.hpp"

namespace silica::test {

/// In a line's text, this stands for the single glyph "fi".
inline constexpr const char* pdf_fi_ligature = "\x01";

struct PdfLine {
  int x;  ///< In points from the left edge.
  int y;  ///< In points from the bottom edge.
  std::string text;
  bool is_drawn = false;  ///< A black bar for each letter, which is no text.
};

using PdfPage = std::vector<PdfLine>;

/// Lines set one under the other from the top of the page.
PdfPage pdf_column(const Strings& lines, int x = 72);

/// Each bookmark points at the first page.
std::string make_pdf(const std::vector<PdfPage>& pages, const Strings& bookmarks = {});

/// One page for each text, with a line for each of its lines. An empty text makes a blank page.
std::string simple_pdf(const Strings& pages);

}  // namespace silica::test
