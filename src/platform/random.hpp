#pragma once

#include <cstdint>

namespace silica::inline platform {

/// The number comes from the system's secure source.
uint64_t random_number();

}  // namespace silica::inline platform
