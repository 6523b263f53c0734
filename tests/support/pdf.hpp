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

struct RawPdf {
  Strings pages;  ///< The content of each. The font /R is Helvetica, /B is its bold, and /X is `font`.
  std::string font = "/Subtype /Type1 /BaseFont /Courier";
  std::string page_entries = {};
  std::string catalogue_entries = {};
  Strings objects = {};  ///< They are numbered from 3.
};

std::string make_raw_pdf(const RawPdf& pdf);
std::string pdf_stream(const std::string& content);
/// `font` is a font's name and a size.
std::string pdf_text(int x, int y, const std::string& text, const std::string& font = "/R 10");
std::string pdf_rule(int x, int y, int to_x, int to_y);

/// One page for each text, with a line for each of its lines. An empty text makes a blank page.
std::string simple_pdf(const Strings& pages);

}  // namespace silica::test
