#include "util/version.hpp"

namespace silica {

std::string_view program_version() {
  return SILICA_VERSION;
}

}  // namespace silica
