#include "extract/office/ooxml.hpp"
#include "extract/office/sheet.hpp"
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

/// Returns the element's text and that of its runs, without the phonetic readings.
std::string rich_text(XmlNode holder) {
  std::string text = text_of(child(holder, "t"));
  for (const XmlNode run : children(holder, "r")) text += text_of(child(run, "t"));
  return unescaped(text);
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
    for (const XmlNode style : children(child(styles.root(), "cellXfs"), "xf"))
      formats_.add_style(number_attribute(style, "numFmtId"));
    formats_.set_1904_dates(has_word("1 true", attribute(child(workbook.root(), "workbookPr"), "date1904")));
  }

  void read() {
    for (const XmlNode entry : children(child(workbook_.root(), "sheets"), "sheet")) {
      writer_.begin_section(SectionKind::sheet, 1, unescaped(attribute(entry, "name")));
      const PackagePart sheet = workbook_.target_of(entry);
      write_cells(child(sheet.root(), "sheetData"));
      for (const PackagePart& drawing : sheet.all_related("drawing")) write_drawing(drawing.root(), drawing, writer_);
      const PackagePart comments = sheet.related("comments");
      for (const XmlNode comment : descendants(comments.root(), "comment")) {
        writer_.aside(str_cat(attribute(comment, "ref"), ": ", rich_text(child(comment, "text"))));
      }
      writer_.end_paragraph();
    }
  }

 private:
  void write_cells(XmlNode data) {
    Sheet sheet;
    uint32_t row_number = 0;
    for (const XmlNode row : children(data, "row")) {
      ++row_number;
      uint32_t column = 0;
      for (const XmlNode cell : children(row, "c")) {
        column = column_of(attribute(cell, "r"), column + 1);
        sheet.set(row_number, column, text_of_cell(cell));
      }
    }
    sheet.write_rows(writer_);
  }

  std::string text_of_cell(XmlNode cell) const {
    const std::string_view type = attribute(cell, "t");
    if (const XmlNode own = child(cell, "is")) return rich_text(own);
    const std::string value(trim(text_of(child(cell, "v"))));
    if (value.empty()) return {};
    if (type == "s") {
      const size_t index = parse_number<size_t>(value).value_or(SIZE_MAX);
      return index < strings_.size() ? strings_[index] : "";
    }
    if (type == "b") return value == "0" ? "FALSE" : "TRUE";
    if (type == "d") return readable_timestamp(value);
    double number = 0;
    const bool is_number = (type.empty() || type == "n") &&
                           std::from_chars(value.data(), value.data() + value.size(), number).ec == std::errc{};
    return is_number ? formats_.show(number, number_attribute(cell, "s")) : unescaped(value);
  }

  const PackagePart& workbook_;
  DocumentWriter& writer_;
  std::vector<std::string> strings_;
  NumberFormats formats_;
};

}  // namespace

void write_xlsx(const PackagePart& workbook, DocumentWriter& writer) {
  XlsxReader(workbook, writer).read();
}

}  // namespace silica::extract
