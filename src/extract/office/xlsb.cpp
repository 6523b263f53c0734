#include <bit>

#include "extract/embedded.hpp"
#include "extract/office/cell_text.hpp"
#include "extract/office/ooxml.hpp"
#include "extract/office/sheet.hpp"
#include "extract/unreadable.hpp"
#include "util/bytes.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

/// The records of [MS-XLSB] that are read.
enum class XlsbRecord : uint16_t {
  row = 0,
  blank = 1,
  compact_number = 2,
  error = 3,
  boolean = 4,
  number = 5,
  text = 6,
  shared_text = 7,
  formula_text = 8,
  formula_number = 9,
  formula_boolean = 10,
  formula_error = 11,
  first_short_cell = 12,  ///< The seven from here are like those from `blank`, but follow the cell before them.
  shared_string = 19,
  font = 43,
  number_format = 44,
  cell_style = 47,
  rich_text = 62,
  workbook_properties = 153,
  sheet_entry = 156,
  begin_cell_styles = 617,
  comment = 635,
  comment_text = 637,
};

void for_each_record(std::string_view part, const std::function<void(XlsbRecord, ByteReader&)>& visit) try {
  for (ByteReader reader(part); !reader.done();) {
    const auto type = static_cast<XlsbRecord>(reader.below(1 << 14));
    ByteReader record(reader.string());
    visit(type, record);
  }
} catch (const Corrupt&) {
  throw damaged("a record is shorter than its content");
}

std::u16string take_units(ByteReader& record) {
  std::u16string units;
  const auto length = record.record<uint32_t>();
  while (length != UINT32_MAX && units.size() < length) units += record.record<char16_t>();
  return units;
}

std::string take_wide_text(ByteReader& record) {
  return utf16_to_utf8(take_units(record));
}

class XlsbReader {
 public:
  XlsbReader(const PackagePart& workbook, DocumentWriter& writer) : workbook_(workbook), writer_(writer) {}

  void read() {
    for_each_record(workbook_.related("styles").binary(), [&](auto type, auto& record) { read_style(type, record); });
    for_each_record(workbook_.related("sharedStrings").binary(), [&](XlsbRecord type, ByteReader& record) {
      if (type == XlsbRecord::shared_string) strings_.push_back(take_rich_text(record));
    });
    for_each_record(workbook_.binary(), [&](XlsbRecord type, ByteReader& record) {
      if (type == XlsbRecord::workbook_properties) formats_.set_1904_dates((record.byte() & 1) != 0);
      if (type != XlsbRecord::sheet_entry) return;
      record.take(8);
      const std::string id = take_wide_text(record);
      const std::string name = take_wide_text(record);
      writer_.begin_section(SectionKind::sheet, 1, name);
      read_part("sheet " + name, writer_, [&] { write_sheet(workbook_.with_id(id)); });
    });
  }

 private:
  RichText take_rich_text(ByteReader& record) const {
    const bool has_runs = (record.byte() & 1) != 0;
    const std::u16string units = take_units(record);
    std::vector<FontChange> changes;
    for (auto left = has_runs ? record.record<uint32_t>() : 0; left > 0; --left)
      changes.push_back(record.record<FontChange>());
    return fonts_.rich_text(units, changes);
  }

  void read_style(XlsbRecord type, ByteReader& record) {
    if (type == XlsbRecord::begin_cell_styles) is_in_cell_styles_ = true;
    if (type == XlsbRecord::number_format) {
      const auto id = record.record<uint16_t>();
      formats_.define_format(id, take_wide_text(record));
    } else if (type == XlsbRecord::font) {
      const RunStyle style = record.record<BinaryFont>().style();
      record.take(13);
      fonts_.add_font({take_wide_text(record), style});
    } else if (type == XlsbRecord::cell_style && is_in_cell_styles_) {
      record.take(2);
      formats_.add_style(record.record<uint16_t>());
      fonts_.add_style(record.record<uint16_t>());
    }
  }

  RichText take_value(XlsbRecord type, ByteReader& record, size_t style) const {
    using enum XlsbRecord;
    switch (type) {
      case compact_number: return RichText(formats_.show(unpack_number(record.record<uint32_t>()), style));
      case number:
      case formula_number: return RichText(formats_.show(std::bit_cast<double>(record.record<uint64_t>()), style));
      case error:
      case formula_error: return RichText(error_value(record.byte()));
      case boolean:
      case formula_boolean: return RichText(record.byte() != 0 ? "TRUE" : "FALSE");
      case text:
      case formula_text: return RichText(take_wide_text(record));
      case rich_text: return take_rich_text(record);
      case shared_text: {
        const auto index = record.record<uint32_t>();
        return index < strings_.size() ? strings_[index] : RichText();
      }
      default: return {};
    }
  }

  void write_sheet(const PackagePart& part) {
    if (part.binary().empty()) throw damaged("the archive lacks it");
    Sheet sheet;
    uint32_t row = 0;
    uint32_t column = 0;
    for_each_record(part.binary(), [&](XlsbRecord type, ByteReader& record) {
      if (type == XlsbRecord::row) return void(row = record.record<uint32_t>());
      if (type >= XlsbRecord::shared_string && type != XlsbRecord::rich_text) return;
      const bool is_short = type >= XlsbRecord::first_short_cell && type < XlsbRecord::shared_string;
      if (is_short)
        type = static_cast<XlsbRecord>(static_cast<int>(type) - static_cast<int>(XlsbRecord::formula_error));
      column = is_short ? column + 1 : record.record<uint32_t>();
      const size_t style = record.record<uint32_t>() & 0xFFFFFF;
      sheet.set(row, column, take_value(type, record, style).shown_in(fonts_.of_style(style)));
    });
    sheet.write_rows(writer_);
    for (const PackagePart& drawing : part.all_related("drawing")) write_drawing(drawing.root(), drawing, writer_);
    write_comments(part.related("comments"));
    writer_.end_paragraph();
  }

  void write_comments(const PackagePart& comments) {
    std::string cell;
    for_each_record(comments.binary(), [&](XlsbRecord type, ByteReader& record) {
      if (type == XlsbRecord::comment_text) writer_.aside(str_cat(cell, ": ", take_rich_text(record).shown_in({})));
      if (type != XlsbRecord::comment) return;
      const auto fields = record.record<std::array<uint32_t, 4>>();  // The author, two rows, and the first column.
      cell = str_cat(fields[1] + uint64_t{1});
      for (uint64_t left = fields[3] + uint64_t{1}; left > 0; left = (left - 1) / 26)
        cell.insert(cell.begin(), static_cast<char>('A' + (left - 1) % 26));
    });
  }

  const PackagePart& workbook_;
  DocumentWriter& writer_;
  std::vector<RichText> strings_;
  NumberFormats formats_;
  CellFonts fonts_;
  bool is_in_cell_styles_ = false;  ///< The same record holds the named styles, which come first.
};

}  // namespace

void write_xlsb(const PackagePart& workbook, DocumentWriter& writer) {
  XlsbReader(workbook, writer).read();
}

}  // namespace silica::extract
