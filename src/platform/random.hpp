#pragma once

#include <cstdint>

namespace silica::inline platform {

/// Returns a number from the system's secure random source.
uint64_t random_number();

}  // namespace silica::inline platform
