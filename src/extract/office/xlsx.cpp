#include "extract/embedded.hpp"
#include "extract/office/cell_text.hpp"
#include "extract/office/ooxml.hpp"
#include "extract/office/sheet.hpp"
#include "extract/unreadable.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

/// Decodes escapes such as `_x000D_`, which stand for characters that XML cannot hold.
std::string unescaped(std::string_view text) {
  constexpr size_t k_length = 7;
  std::string out;
  for (size_t at = 0; at < text.size();) {
    const std::string_view next = text.substr(at, k_length);
    const bool is_escape = next.size() == k_length && next.starts_with("_x") && next.ends_with('_');
    if (const auto code = is_escape ? parse_number<uint16_t>(next.substr(2, 4), 16) : std::nullopt) {
      append_utf8(out, *code);
      at += k_length;
    } else {
      out += text[at++];
    }
  }
  return out;
}

CellFont cell_font_of(XmlNode font) {
  return {std::string(value_at(font, child(font, "rFont") ? "rFont" : "name")),
          {.is_raised = value_at(font, "vertAlign") == "superscript",
           .is_lowered = value_at(font, "vertAlign") == "subscript",
           .is_struck = is_on(child(font, "strike"))}};
}

/// Returns the element's text and that of its runs, without the phonetic readings.
RichText rich_text(XmlNode holder) {
  RichText text(unescaped(text_of(child(holder, "t"))));
  for (const XmlNode run : children(holder, "r")) {
    const XmlNode font = child(run, "rPr");
    text.add(unescaped(text_of(child(run, "t"))), font ? std::optional(cell_font_of(font)) : std::nullopt);
  }
  return text;
}

uint32_t column_of(std::string_view reference, uint32_t fallback) {
  uint32_t column = 0;
  for (size_t at = 0; at < reference.size() && is_upper(reference[at]); ++at)
    column = 26 * column + (reference[at] - 'A' + 1);
  return column > 0 ? column : fallback;
}

class XlsxReader {
 public:
  XlsxReader(const PackagePart& workbook, DocumentWriter& writer) : workbook_(workbook), writer_(writer) {
    const PackagePart strings = workbook.related("sharedStrings");
    for (const XmlNode item : children(strings.root(), "si")) strings_.push_back(rich_text(item));
    const PackagePart styles = workbook.related("styles");
    for (const XmlNode format : children(child(styles.root(), "numFmts"), "numFmt")) {
      formats_.define_format(number_attribute(format, "numFmtId"), attribute(format, "formatCode"));
    }
    for (const XmlNode style : children(child(styles.root(), "cellXfs"), "xf")) {
      formats_.add_style(number_attribute(style, "numFmtId"));
      fonts_.add_style(number_attribute(style, "fontId"));
    }
    for (const XmlNode font : children(child(styles.root(), "fonts"), "font")) fonts_.add_font(cell_font_of(font));
    formats_.set_1904_dates(has_word("1 true", attribute(child(workbook.root(), "workbookPr"), "date1904")));
  }

  void read() {
    for (const XmlNode entry : children(child(workbook_.root(), "sheets"), "sheet")) {
      const std::string name = unescaped(attribute(entry, "name"));
      writer_.begin_section(SectionKind::sheet, 1, name);
      read_part("sheet " + name, writer_, [&] { write_sheet(workbook_.target_of(entry)); });
    }
  }

 private:
  void write_sheet(const PackagePart& sheet) {
    if (!sheet.root()) throw damaged("the archive lacks it");
    write_cells(child(sheet.root(), "sheetData"));
    for (const PackagePart& drawing : sheet.all_related("drawing")) write_drawing(drawing.root(), drawing, writer_);
    const PackagePart comments = sheet.related("comments");
    for (const XmlNode comment : descendants(comments.root(), "comment"))
      writer_.aside(str_cat(attribute(comment, "ref"), ": ", rich_text(child(comment, "text")).shown_in({})));
    for (const XmlNode object : descendants(child(sheet.root(), "oleObjects"), "oleObject"))
      writer_.leave_out(embedded_object_name(object));
    writer_.end_paragraph();
  }

  void write_cells(XmlNode data) {
    Sheet sheet;
    uint32_t row_number = 0;
    for (const XmlNode row : children(data, "row")) {
      row_number = static_cast<uint32_t>(number_attribute(row, "r", row_number + 1));
      uint32_t column = 0;
      for (const XmlNode cell : children(row, "c")) {
        column = column_of(attribute(cell, "r"), column + 1);
        sheet.set(row_number, column, text_of_cell(cell).shown_in(fonts_.of_style(number_attribute(cell, "s"))));
        if (child(cell, "f") && attribute(cell, "t") != "str" && text_of(child(cell, "v")).empty())
          writer_.leave_out("formulas that were saved without their results");
      }
    }
    sheet.write_rows(writer_);
  }

  RichText text_of_cell(XmlNode cell) const {
    const std::string_view type = attribute(cell, "t");
    if (const XmlNode own = child(cell, "is")) return rich_text(own);
    const std::string value(trim(text_of(child(cell, "v"))));
    if (value.empty()) return {};
    if (type == "s") {
      const size_t index = parse_number<size_t>(value).value_or(SIZE_MAX);
      return index < strings_.size() ? strings_[index] : RichText();
    }
    if (type == "b") return RichText(value == "0" ? "FALSE" : "TRUE");
    if (type == "d") return RichText(readable_timestamp(value));
    const auto number = type.empty() || type == "n" ? parse_decimal(value) : std::nullopt;
    return RichText(number ? formats_.show(*number, number_attribute(cell, "s")) : unescaped(value));
  }

  const PackagePart& workbook_;
  DocumentWriter& writer_;
  std::vector<RichText> strings_;
  CellFonts fonts_;
  NumberFormats formats_;
};

}  // namespace

void write_xlsx(const PackagePart& workbook, DocumentWriter& writer) {
  XlsxReader(workbook, writer).read();
}

}  // namespace silica::extract
