#include "platform/random.hpp"

#include <random>

namespace silica::inline platform {

uint64_t random_number() {
  thread_local std::random_device source;
  return uint64_t{source()} << 32 | source();
}

}  // namespace silica::inline platform
