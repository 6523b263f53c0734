#include "extract/office/sheet.hpp"

#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <set>

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

constexpr int64_t k_seconds_per_day = 86400;

std::string decimal(double value) {
  constexpr int k_digits = 15;
  std::array<char, 40> buffer{};
  std::string text(buffer.data(),
                   std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::general, k_digits).ptr);
  const size_t mark = text.find('e');
  if (mark == std::string::npos) return text;
  const bool is_small = text[mark + 1] == '-';
  const size_t exponent = parse_number<size_t>(std::string_view(text).substr(mark + 2)).value_or(0);
  if (exponent > (is_small ? 9U : 20U)) return text;
  const std::string_view sign = value < 0 ? "-" : "";
  std::string digits = replace_all(text.substr(sign.size(), mark - sign.size()), ".", "");
  if (is_small) return str_cat(sign, "0.", std::string(exponent - 1, '0'), digits);
  digits.resize(exponent + 1, '0');
  return str_cat(sign, digits);
}

std::string iso_date(std::chrono::year_month_day date) {
  return str_cat(static_cast<int>(date.year()), '-', two_digits(static_cast<unsigned>(date.month())), '-',
                 two_digits(static_cast<unsigned>(date.day())));
}

std::string calendar_date(int64_t day, bool from_1904) {
  using namespace std::chrono;
  // Excel wrongly counts 29 February 1900 as a day.
  const sys_days origin = from_1904 ? sys_days(1904y / 1 / 1) : sys_days(1899y / 12 / (day < 60 ? 31 : 30));
  return iso_date(origin + days(day));
}

/// Returns the first section of a format code in lower case, without literals, colours or locales. `[h]` becomes `H`.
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

/// Returns the words that a format puts before and after its number, as `"INV-"0000` and `0" mg"` do. A format
/// that divides by thousands gives none, since its unit is not that of the value.
std::pair<std::string, std::string> format_words(std::string_view code) {
  const std::string symbols = format_symbols(code);
  if (contains(code, ';') || trim_right(symbols).ends_with(',')) return {};
  std::array<std::string, 2> words;
  size_t side = 0;
  for (size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '"' || code[at] == '[') {
      const size_t end = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
      if (code[at] == '"') words[side] += code.substr(at + 1, end - at - 1);
      at = end;
    } else if (code[at] == '\\' || code[at] == ' ') {
      words[side] += code[at] == ' ' ? " " : code.substr(++at, 1);
    } else if (code[at] == '_' || code[at] == '*') {
      ++at;
    } else if (contains(std::string_view("0#?Gg"), code[at])) {
      side = 1;
      words[1].clear();
    }
  }
  if (side == 0 || std::ranges::none_of(words[0] + words[1], is_letter)) return {};
  return {repair_utf8(words[0]), repair_utf8(words[1])};
}

}  // namespace

void NumberFormats::define_format(size_t id, std::string_view code) {
  const std::string symbols = format_symbols(code);
  if (const std::string_view digits = trim(symbols);
      digits.size() > 1 && digits.find_first_not_of('0') == std::string_view::npos)
    padded_widths_[id] = std::min<size_t>(digits.size(), 30);
  words_[id] = format_words(code);
  const auto has_any = [&](const char* letters) { return symbols.find_first_of(letters) != std::string::npos; };
  formats_[id] = has_any("H")    ? Kind::duration
                 : has_any("yd") ? Kind::date
                 : has_any("hs") ? Kind::time
                 : has_any("m")  ? Kind::date
                 : has_any("%")  ? Kind::percent
                                 : Kind::plain;
}

NumberFormats::Kind NumberFormats::kind_of(size_t style) const {
  const size_t id = format_of(style);
  if (const auto found = formats_.find(id); found != formats_.end()) return found->second;
  // These ids are Excel's built-in formats, including those of the East Asian locales.
  if (id == 9 || id == 10) return Kind::percent;
  if (id == 46) return Kind::duration;
  if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47) return Kind::time;
  if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return Kind::date;
  return Kind::plain;
}

std::string NumberFormats::show(double value, size_t style) const {
  const auto words = words_.find(format_of(style));
  if (words == words_.end() || kind_of(style) != Kind::plain) return show_bare(value, style);
  return str_cat(words->second.first, show_bare(value, style), words->second.second);
}

std::string NumberFormats::show_bare(double value, size_t style) const {
  constexpr double k_last_day = 2958466;   // The start of the year 10000.
  constexpr double k_first_day = -328716;  // The year 1000. LibreOffice and Google Sheets write such early dates.
  const Kind kind = kind_of(style);
  if (const auto width = padded_widths_.find(format_of(style));
      width != padded_widths_.end() && value >= 0 && value == std::floor(value)) {
    const std::string digits = decimal(value);
    return std::string(width->second - std::min(width->second, digits.size()), '0') + digits;
  }
  if (kind == Kind::percent) return decimal(100 * value) + '%';
  if (kind == Kind::plain || !(value >= (kind == Kind::date ? k_first_day : 0) && value < k_last_day))
    return decimal(value);
  const int64_t seconds = std::llround(value * k_seconds_per_day);
  if (kind == Kind::duration || (kind == Kind::time && value < 1)) return clock_time(seconds);
  const int64_t in_day = (seconds % k_seconds_per_day + k_seconds_per_day) % k_seconds_per_day;
  const int64_t day = (seconds - in_day) / k_seconds_per_day;
  const std::string date = calendar_date(day < 0 && !from_1904_ ? day - 1 : day, from_1904_);
  return in_day == 0 ? date : str_cat(date, ' ', clock_time(in_day));
}

std::optional<double> parse_decimal(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() && std::isfinite(number) ? std::optional(number)
                                                                                           : std::nullopt;
}

double unpack_number(uint32_t packed) {
  const double value =
      (packed & 2) != 0 ? static_cast<int32_t>(packed) >> 2 : std::bit_cast<double>(uint64_t{packed & ~3U} << 32);
  return (packed & 1) != 0 ? value / 100 : value;
}

std::string error_value(uint8_t code) {
  switch (code) {
    case 0x00: return "#NULL!";
    case 0x07: return "#DIV/0!";
    case 0x0F: return "#VALUE!";
    case 0x17: return "#REF!";
    case 0x1D: return "#NAME?";
    case 0x24: return "#NUM!";
    default: return "#N/A";
  }
}

std::string readable_timestamp(std::string_view iso) {
  const size_t separator = iso.find('T');
  if (separator == std::string_view::npos) return std::string(iso);
  std::string date(iso.substr(0, separator));
  std::string time(iso.substr(separator + 1, 8));
  // Round to the nearest second, because some programs store 10 seconds as 09.996.
  constexpr size_t k_point = 19;
  if (separator == 10 && iso.size() > k_point + 1 && iso[k_point] == '.' && iso[k_point + 1] >= '5') {
    using namespace std::chrono;
    const auto field = [&](size_t at, size_t size) { return parse_number<uint16_t>(iso.substr(at, size)).value_or(0); };
    const int64_t rounded = field(11, 2) * 3600 + field(14, 2) * 60 + field(17, 2) + 1;
    time = clock_time(rounded % k_seconds_per_day);
    if (rounded >= k_seconds_per_day)
      date = iso_date(sys_days(year(field(0, 4)) / field(5, 2) / field(8, 2)) + days(1));
  }
  return str_cat(date, time == "00:00:00" ? "" : str_cat(' ', time));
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

}  // namespace silica::extract
