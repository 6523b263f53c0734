#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace silica::notes {

/// Whether `after` has every line of `before`, byte for byte and in order.
bool only_adds_lines(std::string_view before, std::string_view after);

/// Returns the first and last line of each run of lines in `before` that `after` lacks. Moved lines do not count.
std::vector<std::array<uint32_t, 2>> removed_lines(std::string_view before, std::string_view after);

}  // namespace silica::notes
