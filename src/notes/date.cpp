#include "notes/date.hpp"

#include <chrono>

#include "platform/clock.hpp"
#include "util/strings.hpp"

namespace silica::notes {
namespace {

std::optional<int> take_digits(std::string_view& text, size_t fewest, size_t most) {
  int number = 0;
  size_t count = 0;
  for (; count < std::min(most, text.size()) && is_digit(text[count]); ++count)
    number = 10 * number + text[count] - '0';
  if (count < fewest) return std::nullopt;
  text.remove_prefix(count);
  return number;
}

bool take_mark(std::string_view& text, std::string_view choices) {
  if (text.empty() || !contains(choices, text.front())) return false;
  text.remove_prefix(1);
  return true;
}

std::optional<int> zone_minutes(std::string_view text) {
  if (text == "Z" || text == "z") return 0;
  const int sign = text.starts_with('-') ? -1 : 1;
  const auto hours = take_mark(text, "+-") ? take_digits(text, 2, 2) : std::nullopt;
  take_mark(text, ":");
  const int minutes = take_digits(text, 2, 2).value_or(0);
  return hours && text.empty() ? std::optional(sign * (60 * *hours + minutes)) : std::nullopt;
}

std::chrono::year_month_day day_of(const Date& date) {
  return std::chrono::year(date.parts[0]) / date.parts[1] / date.parts[2];
}

}  // namespace

std::optional<Date> Date::parse(std::string_view text) {
  constexpr std::array<std::string_view, 6> k_marks{"", "-/", "-/", "Tt ", ":", ":"};
  Date date;
  for (; date.given < k_marks.size() && (date.given == 0 || take_mark(text, k_marks[date.given])); ++date.given) {
    const auto number = date.given == 0 ? take_digits(text, 4, 4) : take_digits(text, 1, 2);
    if (!number) return std::nullopt;
    date.parts[date.given] = *number;
  }
  if (date.given == k_marks.size() && take_mark(text, ".")) take_digits(text, 1, 9);
  if (date.given > 3 && !text.empty()) date.minutes_east = zone_minutes(trim(text));
  const bool is_valid = day_of(date).ok() && date.parts[3] < 24 && date.parts[4] < 60 && date.parts[5] <= 60;
  return is_valid && date.given > 1 && (text.empty() || date.minutes_east) ? std::optional(date) : std::nullopt;
}

std::strong_ordering Date::compare(const Date& other) const {
  if (minutes_east && other.minutes_east) return seconds() <=> other.seconds();
  for (size_t i = 0; i < std::min(given, other.given); ++i) {
    if (parts[i] != other.parts[i]) return parts[i] <=> other.parts[i];
  }
  return std::strong_ordering::equal;
}

int64_t Date::seconds() const {
  if (!minutes_east) return seconds_of_local_time(parts);
  const int64_t days = std::chrono::sys_days(day_of(*this)).time_since_epoch().count();
  return ((days * 24 + parts[3]) * 60 + parts[4] - *minutes_east) * 60 + parts[5];
}

}  // namespace silica::notes
