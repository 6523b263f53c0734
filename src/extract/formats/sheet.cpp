#include "extract/formats/sheet.hpp"

#include <array>
#include <chrono>
#include <cmath>
#include <set>

#include "base/strings.hpp"

namespace silica {
namespace {

constexpr int64_t k_seconds_per_day = 86400;

std::string decimal(double value) {
  constexpr int k_digits = 15;
  std::array<char, 40> buffer{};
  return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::general, k_digits).ptr};
}

std::string calendar_date(int64_t day, bool from_1904) {
  using namespace std::chrono;
  // Excel counts a 29 February 1900 that never was.
  const sys_days origin = from_1904 ? sys_days(1904y / 1 / 1) : sys_days(1899y / 12 / (day < 60 ? 31 : 30));
  const year_month_day date(origin + days(day));
  return cat(static_cast<int>(date.year()), '-', two_digits(static_cast<unsigned>(date.month())), '-',
             two_digits(static_cast<unsigned>(date.day())));
}

/// The first section of a format code in lower case, without literals, colours and locales. `[h]` becomes `H`.
std::string format_symbols(std::string_view code) {
  std::string symbols;
  for (size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    if (code[at] == '"' || code[at] == '[') {
      const size_t end = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
      if (code[at] == '[' && has_word("h hh m mm s ss", ascii_lower(code.substr(at + 1, end - at - 1)))) symbols += 'H';
      at = end;
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else {
      symbols += to_lower(code[at]);
    }
  }
  return replace_all(replace_all(symbols, "general", ""), "standard", "");
}

}  // namespace

void NumberFormats::define_format(size_t id, std::string_view code) {
  const std::string symbols = format_symbols(code);
  const auto has_any = [&](const char* letters) { return symbols.find_first_of(letters) != std::string::npos; };
  formats_[id] = has_any("H")    ? Kind::duration
                 : has_any("yd") ? Kind::date
                 : has_any("hs") ? Kind::time
                 : has_any("m")  ? Kind::date
                 : has_any("%")  ? Kind::percent
                                 : Kind::plain;
}

NumberFormats::Kind NumberFormats::kind_of(size_t style) const {
  const size_t id = style < styles_.size() ? styles_[style] : 0;
  if (const auto found = formats_.find(id); found != formats_.end()) return found->second;
  // The built-in formats, with those of the East Asian locales.
  if (id == 9 || id == 10) return Kind::percent;
  if (id == 46) return Kind::duration;
  if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47) return Kind::time;
  if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return Kind::date;
  return Kind::plain;
}

std::string NumberFormats::show(double value, size_t style) const {
  constexpr double k_last_day = 2958466;   // the year 10000
  constexpr double k_first_day = -328716;  // the year 1000; LibreOffice and Google Sheets write such days
  const Kind kind = kind_of(style);
  if (kind == Kind::percent) return decimal(100 * value) + '%';
  if (kind == Kind::plain || !(value >= (kind == Kind::date ? k_first_day : 0) && value < k_last_day))
    return decimal(value);
  const int64_t seconds = std::llround(value * k_seconds_per_day);
  if (kind == Kind::duration || (kind == Kind::time && value < 1)) return clock_time(seconds);
  const int64_t in_day = (seconds % k_seconds_per_day + k_seconds_per_day) % k_seconds_per_day;
  const int64_t day = (seconds - in_day) / k_seconds_per_day;
  const std::string date = calendar_date(day < 0 && !from_1904_ ? day - 1 : day, from_1904_);
  return in_day == 0 ? date : cat(date, ' ', clock_time(in_day));
}

std::string readable_timestamp(std::string_view iso) {
  const size_t separator = iso.find('T');
  if (separator == std::string_view::npos) return std::string(iso);
  const std::string_view time = iso.substr(separator + 1, 8);
  return cat(iso.substr(0, separator), time == "00:00:00" ? "" : cat(' ', time));
}

void Sheet::set(uint32_t row, uint32_t column, std::string text) {
  if (!trim(text).empty()) cells_.push_back({row, column, std::move(text)});
}

void Sheet::write_rows(DocumentWriter& writer) {
  std::ranges::stable_sort(cells_, {}, &Cell::row);
  std::set<uint32_t> distinct;
  for (const Cell& cell : cells_) distinct.insert(cell.column);
  const std::vector<uint32_t> columns(distinct.begin(), distinct.end());
  for (auto cell = cells_.begin(); cell != cells_.end();) {
    std::vector<std::string> texts;
    for (const uint32_t row = cell->row; cell != cells_.end() && cell->row == row; ++cell) {
      const auto place = static_cast<size_t>(std::ranges::lower_bound(columns, cell->column) - columns.begin());
      texts.resize(std::max(texts.size(), place + 1));
      texts[place] = std::move(cell->text);
    }
    writer.row(std::move(texts));
  }
  cells_.clear();
  writer.end_group();
}

}  // namespace silica
