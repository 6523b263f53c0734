#pragma once

#include <optional>
#include <string>
#include <vector>

#include "extract/document_writer.hpp"

// The fonts of Excel's cells, as far as they change what a cell says.
namespace silica::extract {

struct CellFont {
  std::string name;
  RunStyle style;
};

/// A string whose runs may have fonts of their own. Excel gives none to a run in the cell's font.
class RichText {
 public:
  RichText() = default;
  explicit RichText(std::string text) { add(std::move(text)); }

  void add(std::string text, std::optional<CellFont> font = {}) { runs_.push_back({std::move(text), std::move(font)}); }
  std::string shown_in(const CellFont& cell_font) const;

 private:
  struct Run {
    std::string text;
    std::optional<CellFont> font;
  };

  std::vector<Run> runs_;
};

/// Where a font begins in a string of the binary formats.
struct FontChange {
  uint16_t position;
  uint16_t font;
};

/// The fields of a font that XLS and XLSB share, in the order of XLSB.
struct BinaryFont {
  uint16_t height;
  uint16_t flags;
  uint16_t weight;
  uint16_t script;

  RunStyle style() const {
    return {.is_raised = script == 1, .is_lowered = script == 2, .is_struck = (flags & 8) != 0};
  }
};

/// A workbook's fonts, and the font of each cell style.
class CellFonts {
 public:
  void add_font(CellFont font) { fonts_.push_back(std::move(font)); }
  void add_style(size_t font) { styles_.push_back(font); }
  size_t count() const { return fonts_.size(); }

  CellFont of_style(size_t style) const { return at(style < styles_.size() ? styles_[style] : SIZE_MAX); }
  RichText rich_text(std::u16string_view units, const std::vector<FontChange>& changes) const;

 private:
  CellFont at(size_t font) const { return font < fonts_.size() ? fonts_[font] : CellFont{}; }

  std::vector<CellFont> fonts_;
  std::vector<size_t> styles_;
};

}  // namespace silica::extract
