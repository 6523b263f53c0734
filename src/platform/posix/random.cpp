#include "platform/random.hpp"

#include <sys/random.h>

#include "platform/posix/descriptors.hpp"

namespace silica::inline platform {

uint64_t random_number() {
  uint64_t value = 0;
  if (getentropy(&value, sizeof value) != 0) throw last_failure("get", "random bytes");
  return value;
}

}  // namespace silica::inline platform
