#include "silica/status.hpp"

#include <array>

namespace silica {

std::string_view name_of(FileStatus status) {
  return std::array{"indexed", "changed", "excluded", "failed", "unconverted"}.at(static_cast<size_t>(status));
}

std::string_view name_of(SourceState state) {
  return std::array{"current", "stale", "unverifiable"}.at(static_cast<size_t>(state));
}

std::string_view name_of(IndexStatus::State state) {
  return std::array{"cold", "stale", "ready"}.at(static_cast<size_t>(state));
}

}  // namespace silica
