#include "extract/office/xls.hpp"

#include <array>
#include <bit>

#include "analysis/decode.hpp"
#include "extract/office/cell_text.hpp"
#include "extract/office/sheet.hpp"
#include "extract/unreadable.hpp"
#include "util/bytes.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

enum RecordType : uint16_t {
  k_formula = 0x0006,
  k_end_of_substream = 0x000A,
  k_date_mode = 0x0022,
  k_file_password = 0x002F,
  k_font = 0x0031,
  k_continue = 0x003C,
  k_code_page = 0x0042,
  k_sheet_entry = 0x0085,
  k_many_compact_numbers = 0x00BD,
  k_rich_label = 0x00D6,
  k_cell_style = 0x00E0,
  k_shared_strings = 0x00FC,
  k_shared_label = 0x00FD,
  k_text_object = 0x01B6,
  k_number = 0x0203,
  k_label = 0x0204,
  k_boolean = 0x0205,
  k_formula_text = 0x0207,
  k_compact_number = 0x027E,
  k_number_format = 0x041E,
  k_begin_substream = 0x0809,
};

/// A record with its CONTINUE records. A string that runs into the next of them repeats its flags there.
class Record {
 public:
  explicit Record(ByteReader& stream)
      : type_(stream.record<uint16_t>()), part_(stream.take(stream.record<uint16_t>())) {
    while (stream.remaining() >= 4 && ByteReader(stream).record<uint16_t>() == k_continue) {
      stream.take(2);
      continuations_.push_back(stream.take(stream.record<uint16_t>()));
    }
  }

  uint16_t type() const { return type_; }
  size_t left_in_part() const { return part_.remaining(); }
  bool done() const { return part_.done() && next_ == continuations_.size(); }

  template <Packed T>
  T take() {
    if (part_.done()) next_part();
    return part_.record<T>();
  }

  std::string take_bytes(size_t count) {
    std::string bytes;
    while (bytes.size() < count) {
      if (part_.done()) next_part();
      bytes += part_.take(std::min(count - bytes.size(), part_.remaining()));
    }
    return bytes;
  }

  /// Reads a BIFF8 string after its length: flags, sizes of extras, the characters in Latin-1 or UTF-16, then the
  /// extras.
  std::u16string take_unicode(size_t length, std::vector<FontChange>& changes) {
    if (length == 0 && done()) return {};
    auto flags = take<uint8_t>();
    const size_t runs = (flags & 8) != 0 ? take<uint16_t>() : 0;
    const size_t phonetic_bytes = (flags & 4) != 0 ? take<uint32_t>() : 0;
    std::u16string units;
    while (units.size() < length) {
      if (part_.done()) flags = take<uint8_t>();
      units += static_cast<char16_t>((flags & 1) != 0 ? part_.record<uint16_t>() : part_.byte());
    }
    const std::string extras = take_bytes(sizeof(FontChange) * runs + phonetic_bytes);
    for (ByteReader reader(extras); changes.size() < runs;) changes.push_back(reader.record<FontChange>());
    return units;
  }

  std::string take_unicode(size_t length) {
    std::vector<FontChange> changes;
    return utf16_to_utf8(take_unicode(length, changes));
  }

 private:
  void next_part() {
    if (next_ == continuations_.size()) throw damaged("a record is shorter than its content");
    part_ = ByteReader(continuations_[next_++]);
  }

  uint16_t type_;
  ByteReader part_;
  std::vector<std::string_view> continuations_;
  size_t next_ = 0;
};

class XlsReader {
 public:
  XlsReader(std::string_view stream, const workspace::Limits& limits) : stream_(stream), writer_(limits) {}

  Document read() {
    read_substream(0, [&](Record& record) { read_global(record); });
    for (const auto& [offset, name] : sheets_) {
      writer_.begin_section(SectionKind::sheet, 1, name);
      read_substream(offset, [&](Record& record) { read_in_sheet(record); });
      sheet_.write_rows(writer_);
      for (const std::string& text : std::exchange(text_objects_, {})) writer_.aside(text);
      writer_.end_paragraph();
    }
    return writer_.finish();
  }

 private:
  struct Place {
    uint16_t row;
    uint16_t column;
  };

  /// Visits the records of the substream at `offset`, skipping the nested substreams of embedded charts.
  void read_substream(size_t offset, const auto& visit) {
    ByteReader reader(stream_);
    reader.take(offset);
    size_t depth = 0;
    do {
      Record record(reader);
      if (record.type() == k_begin_substream) ++depth;
      if (depth == 0) throw damaged("it is no workbook of Excel 5 or later");
      if (depth == 1) visit(record);
      if (record.type() == k_end_of_substream) --depth;
    } while (depth > 0 && reader.remaining() >= 4);
  }

  std::string take_text(Record& record, size_t length) const {
    return is_unicode_ ? record.take_unicode(length)
                       : analysis::decode_code_page(record.take_bytes(length), code_page_);
  }

  void read_global(Record& record) {
    switch (record.type()) {
      case k_begin_substream: is_unicode_ = record.take<uint16_t>() >= 0x0600; break;
      case k_file_password: throw needs_password();
      case k_code_page: code_page_ = record.take<uint16_t>(); break;
      case k_date_mode: formats_.set_1904_dates(record.take<uint16_t>() == 1); break;
      case k_font: read_font(record); break;
      case k_cell_style:
        fonts_.add_style(record.take<uint16_t>());
        formats_.add_style(record.take<uint16_t>());
        break;
      case k_number_format: {
        const auto id = record.take<uint16_t>();
        formats_.define_format(id, take_text(record, is_unicode_ ? record.take<uint16_t>() : record.take<uint8_t>()));
        break;
      }
      case k_sheet_entry: {
        constexpr uint8_t k_macro_module = 6;
        const auto offset = record.take<uint32_t>();
        const bool has_cells = record.take<uint16_t>() >> 8 != k_macro_module;
        if (has_cells) sheets_.emplace_back(offset, take_text(record, record.take<uint8_t>()));
        break;
      }
      case k_shared_strings:
        record.take<uint32_t>();
        for (auto left = record.take<uint32_t>(); left > 0 && !record.done(); --left) {
          std::vector<FontChange> changes;
          const std::u16string units = record.take_unicode(record.take<uint16_t>(), changes);
          strings_.push_back(fonts_.rich_text(units, changes));
        }
        break;
      default: break;
    }
  }

  void read_font(Record& record) {
    // Excel numbers its fonts without a 4.
    if (fonts_.count() == 4) fonts_.add_font({});
    const auto fields = record.take<std::array<uint16_t, 7>>();
    const BinaryFont font{.height = fields[0], .flags = fields[1], .weight = fields[3], .script = fields[4]};
    fonts_.add_font({take_text(record, record.take<uint8_t>()), font.style()});
  }

  void read_in_sheet(Record& record) {
    switch (record.type()) {
      case k_formula:
      case k_many_compact_numbers:
      case k_rich_label:
      case k_shared_label:
      case k_number:
      case k_label:
      case k_boolean:
      case k_compact_number: place_ = record.take<Place>(); return read_cell(record);
      case k_formula_text: return set(take_text(record, record.take<uint16_t>()));
      case k_text_object:  // This record holds a comment or a text box.
        if (is_unicode_ && record.left_in_part() >= 12) {
          record.take_bytes(10);
          const auto length = record.take<uint16_t>();
          record.take_bytes(record.left_in_part());
          if (length > 0 && !record.done()) text_objects_.push_back(record.take_unicode(length));
        }
        break;
      default: break;
    }
  }

  void read_cell(Record& record) {
    style_ = record.take<uint16_t>();
    switch (record.type()) {
      case k_number: return set(formats_.show(std::bit_cast<double>(record.take<uint64_t>()), style_));
      case k_compact_number: return set(formats_.show(unpack_number(record.take<uint32_t>()), style_));
      case k_many_compact_numbers:
        for (; record.left_in_part() >= 6; ++place_.column) {
          set(formats_.show(unpack_number(record.take<uint32_t>()), style_));
          style_ = record.take<uint16_t>();
        }
        return;
      case k_shared_label:
        if (const auto index = record.take<uint32_t>(); index < strings_.size()) set(strings_[index]);
        return;
      case k_boolean: {
        const auto value = record.take<uint8_t>();
        const bool is_error = record.take<uint8_t>() != 0;
        return set(is_error ? error_value(value) : value == 1 ? "TRUE" : "FALSE");
      }
      case k_formula: {
        // The cached result is a number unless its top 16 bits are all ones. A text result follows in its own record.
        const auto result = record.take<uint64_t>();
        if (result >> 48 != 0xFFFF) return set(formats_.show(std::bit_cast<double>(result), style_));
        if ((result & 0xFF) == 1) set((result >> 16 & 1) != 0 ? "TRUE" : "FALSE");
        if ((result & 0xFF) == 2) set(error_value(static_cast<uint8_t>(result >> 16)));
        return;
      }
      default: return set(take_text(record, record.take<uint16_t>()));
    }
  }

  void set(const RichText& text) { sheet_.set(place_.row, place_.column, text.shown_in(fonts_.of_style(style_))); }
  void set(std::string text) { set(RichText(std::move(text))); }

  std::string_view stream_;
  DocumentWriter writer_;
  bool is_unicode_ = true;
  unsigned code_page_ = 1252;
  NumberFormats formats_;
  CellFonts fonts_;
  std::vector<RichText> strings_;
  std::vector<std::pair<uint32_t, std::string>> sheets_;
  Sheet sheet_;
  Place place_{};
  uint16_t style_ = 0;
  std::vector<std::string> text_objects_;
};

}  // namespace

Document extract_xls(std::string_view stream, const workspace::Limits& limits) {
  return XlsReader(stream, limits).read();
}

}  // namespace silica::extract
