#include "notes/condition.hpp"

#include "analysis/unicode.hpp"
#include "extract/markup/properties.hpp"
#include "util/error.hpp"
#include "util/json.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::notes {
namespace {

std::optional<double> number_in(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (const auto whole = parse_number<int64_t>(text)) return static_cast<double>(*whole);
  if (text.empty() || text.find_first_not_of("0123456789.e+-") != std::string_view::npos) return std::nullopt;
  // JSON's numbers have one digit before the point, or else no leading zero.
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  while (text.size() > 1 && text[0] == '0' && is_digit(text[1])) text.remove_prefix(1);
  const Json number = parse_json(str_cat(is_negative ? "-" : "", text.starts_with('.') ? "0" : "", text));
  return number.is_number() ? std::optional(number.get<double>()) : std::nullopt;
}

std::string_view without_quotes(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

Condition::Condition(std::string_view text) {
  const size_t begin = std::min({text.find_first_of("=<>"), text.find("!="), text.size()});
  const size_t end = std::min(text.find_first_not_of("=<>", begin + 1), text.size());
  key_ = analysis::lower_case(repair_utf8(without_quotes(trim(text.substr(0, begin)))));
  operator_ = replace_all(text.substr(begin, end - begin), "==", "=");
  const std::string_view written = trim(text.substr(end));
  const std::string_view value = without_quotes(written);
  const bool is_quoted = value != written;
  value_ = has_word("tags tag", key_) ? extract::tag_key(value) : extract::value_key(value);
  // `status: done` would otherwise be a bare key that no note has.
  const bool has_second_test = !is_quoted && value.find_first_of("=<>") != std::string_view::npos &&
                               (contains(value_, " and ") || contains(value_, " or "));
  const bool is_sound = operator_.empty()
                            ? !contains(key_, ": ") && !contains(key_, " contains ")
                            : has_word("= != < <= > >=", operator_) && !value_.empty() && !has_second_test;
  if (key_.empty() || !is_sound) {
    throw bad_argument(
        str_cat("each where is one test: a bare key, or a key, one of = != < <= > >= and a value, as in "
                "'year >= 2000'; not '",
                shorten(repair_utf8(text), 100), '\''));
  }
  number_ = number_in(value_);
  date_ = Date::parse(value_);
  // `due < today` would be true of every date, since digits sort before letters.
  if (operator_.find_first_of("<>") != std::string::npos && !number_ && !date_ && !is_quoted) {
    throw bad_argument(str_cat(operator_, " takes a number or a date such as 2024-03-01, not '",
                               shorten(repair_utf8(value), 100), "'; to compare it as text, put it in quotes"));
  }
}

std::string_view Condition::value_prefix() const {
  return has_word("= !=", operator_) && !number_ && !date_ ? std::string_view(value_) : std::string_view();
}

std::partial_ordering Condition::order_of(std::string_view value) const {
  if (!number_ && !date_) return value <=> std::string_view(value_);
  if (const auto date = Date::parse(value)) {
    if (date_) return date->compare(*date_);
    // A number of four digits is a year.
    return value_.size() == 4 ? date->parts[0] <=> *number_ : std::partial_ordering::unordered;
  }
  if (const auto year = date_ && value.size() == 4 ? parse_number<int>(value) : std::nullopt)
    return *year <=> date_->parts[0];
  const auto number = number_ ? number_in(value) : std::nullopt;
  if (!number) return std::partial_ordering::unordered;
  // Long identifiers differ beyond a double's precision.
  const auto whole = *number == *number_ ? parse_number<int64_t>(value) : std::nullopt;
  const auto own_whole = whole ? parse_number<int64_t>(value_) : std::nullopt;
  return whole && own_whole ? std::partial_ordering(*whole <=> *own_whole) : *number <=> *number_;
}

bool Condition::accepts(std::string_view value) const {
  if (operator_.empty() || value.empty()) return operator_.empty() && value.empty();
  const std::partial_ordering order = order_of(value);
  return (std::is_eq(order) && operator_.back() == '=') || (std::is_lt(order) && operator_.front() == '<') ||
         (std::is_gt(order) && operator_.front() == '>');
}

}  // namespace silica::notes
