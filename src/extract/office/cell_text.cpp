#include "extract/office/cell_text.hpp"

#include "extract/symbol_font.hpp"
#include "util/utf8.hpp"

namespace silica::extract {

std::string RichText::shown_in(const CellFont& cell_font) const {
  StyledText shown;
  for (const Run& run : runs_) {
    const CellFont& font = run.font ? *run.font : cell_font;
    shown.add(shown_in_font(font.name, run.text), font.style);
  }
  return shown.take();
}

RichText CellFonts::rich_text(std::u16string_view units, const std::vector<FontChange>& changes) const {
  RichText text;
  std::optional<CellFont> font;
  size_t begin = 0;
  for (const FontChange change : changes) {
    const size_t end = std::clamp<size_t>(change.position, begin, units.size());
    text.add(utf16_to_utf8(units.substr(begin, end - begin)), font);
    font = at(change.font);
    begin = end;
  }
  text.add(utf16_to_utf8(units.substr(begin)), font);
  return text;
}

}  // namespace silica::extract
