#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace silica::notes {

/// A date as ISO 8601 writes it, from `2024-03` to `2024-03-01T09:30:15+02:00`.
struct Date {
  std::array<int, 6> parts{0, 1, 1, 0, 0, 0};  ///< From the year to the second.
  size_t given = 0;                            ///< How many parts were written.
  std::optional<int> minutes_east;             ///< The time zone, if one was written.

  static std::optional<Date> parse(std::string_view text);

  /// Compares only the parts that both have, so a time equals its day.
  std::strong_ordering compare(const Date& other) const;
  /// Returns its first moment, in seconds since the epoch. Without a time zone it is local time.
  int64_t seconds() const;
};

}  // namespace silica::notes
