#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "extract/document_writer.hpp"

// Helpers shared by the spreadsheet formats.
namespace silica::extract {

/// The parts of a workbook's cell styles that decide whether a number is a date, a time or a percentage.
class NumberFormats {
 public:
  void set_1904_dates(bool on) { from_1904_ = on; }
  void define_format(size_t id, std::string_view code);
  void add_style(size_t format_id) { styles_.push_back(format_id); }

  /// Formats a cell's number. Dates become YYYY-MM-DD, and other numbers keep up to 15 digits, without grouping.
  std::string show(double value, size_t style) const;

 private:
  enum class Kind { plain, percent, date, time, duration };
  size_t format_of(size_t style) const { return style < styles_.size() ? styles_[style] : 0; }
  Kind kind_of(size_t style) const;
  std::string show_bare(double value, size_t style) const;

  bool from_1904_ = false;
  std::map<size_t, Kind> formats_;
  std::map<size_t, size_t> padded_widths_;  ///< The widths of all-zero formats, as used for postal codes.
  std::map<size_t, std::pair<std::string, std::string>> words_;  ///< They stand before and after the number.
  std::vector<size_t> styles_;
};

/// Returns the number that is the whole of `text`, such as `1.5E-3`.
std::optional<double> parse_decimal(std::string_view text);
/// Decodes the 30-bit numbers (RK) of the binary formats.
double unpack_number(uint32_t packed);
/// Returns what a cell shows for an error's code in the binary formats, such as `#DIV/0!`.
std::string error_value(uint8_t code);

/// Formats an ISO 8601 date as `NumberFormats` would: a space precedes the time, and midnight is omitted.
std::string readable_timestamp(std::string_view iso);

/// The cells of one sheet, set in any order. Rows and columns that are entirely empty are left out.
class Sheet {
 public:
  void set(uint32_t row, uint32_t column, std::string text);
  /// Writes nothing if the sheet has no cells.
  void write_rows(DocumentWriter& writer);

 private:
  struct Cell {
    uint32_t row;
    uint32_t column;
    std::string text;
  };

  std::vector<Cell> cells_;
};

}  // namespace silica::extract
