#include "search/query/line_kinds.hpp"

#include <array>

#include "util/strings.hpp"

namespace silica::search {

using namespace std::string_view_literals;

bool is_diagnostic(std::string_view line) {
  constexpr std::array k_signs{
      "Error:"sv,   "Exception:"sv, "Warning:"sv, "error:"sv, "warning:"sv,    "fatal:"sv,      "panic:"sv,
      "error["sv,   "ERROR"sv,      "ERR!"sv,     "WARN"sv,   "FATAL"sv,       "\"\", line "sv, "in thread \"\""sv,
      "error TS"sv, "error CS"sv,   "[error]"sv,  "[warn]"sv, "panicked at"sv, "INFO "sv,       "DEBUG "sv};
  // A person may label a quotation, as in `error: "disk full"`.
  if (ascii_lower(line) == "error: \"\"") return false;
  if (std::ranges::any_of(k_signs, [&](std::string_view sign) { return contains(line, sign); })) return true;
  const std::string_view first = line.substr(0, line.find(' '));
  const bool has_place = first.size() > 3 && first.ends_with(':') && is_digit(first[first.size() - 2]) &&
                         std::ranges::count(first, ':') > 1;
  const bool has_date =
      first.size() >= 10 && std::ranges::count_if(first, is_digit) >= 8 && contains(line.substr(0, 16), ':');
  return has_place || has_date;
}

bool is_code(std::string_view line) {
  constexpr std::array k_starts{"#include "sv, "import \""sv, "require \""sv, "return \""sv, "echo \""sv,
                                "print \""sv,  "puts \""sv,   "$ "sv,         ">>> "sv,      "export "sv};
  constexpr std::array k_signs{" = "sv, "=="sv, "!="sv, ":="sv, "=>"sv, "{"sv, "}"sv, "\"\".\"\""sv, "\"\"\"\""sv};
  const auto starts = [&](std::string_view start) { return line.starts_with(start); };
  return std::ranges::any_of(k_starts, starts) || (starts("import ") && contains(line, " from \"")) ||
         (line.ends_with(';') && !starts("\"")) || (starts("case \"") && line.ends_with(':')) ||
         std::ranges::any_of(k_signs, [&](std::string_view sign) { return contains(line, sign); });
}

}  // namespace silica::search
