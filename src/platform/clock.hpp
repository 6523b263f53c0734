#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace silica::inline platform {

/// Times are counted in nanoseconds.
constexpr int64_t k_second = 1'000'000'000;
constexpr int64_t k_day = 86'400 * k_second;
int64_t wall_clock_ns();

/// Formats the current local time with a `strftime` format.
std::string format_local_time(const char* format);
/// Returns the seconds since the epoch of a local time, which is given from its year to its second.
int64_t seconds_of_local_time(const std::array<int, 6>& parts);

}  // namespace silica::inline platform
