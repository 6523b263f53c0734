#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace silica::notes {

/// Whether `after` has every line of `before`, byte for byte and in order.
bool only_adds_lines(std::string_view before, std::string_view after);

/// The runs of lines in `before` that `after` lacks, each as its first and last line. A moved line is not removed.
std::vector<std::array<uint32_t, 2>> removed_lines(std::string_view before, std::string_view after);

}  // namespace silica::notes
