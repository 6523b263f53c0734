#include "util/version.hpp"

namespace silica::inline util {

std::string_view program_version() {
  return SILICA_VERSION;
}

}  // namespace silica::inline util
