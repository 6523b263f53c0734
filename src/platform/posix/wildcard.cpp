#include "platform/wildcard.hpp"

#include <fnmatch.h>

namespace silica::inline platform {

bool matches_wildcard(const std::string& pattern, const std::string& name, bool ignore_case) {
  return fnmatch(pattern.c_str(), name.c_str(), ignore_case ? FNM_CASEFOLD : 0) == 0;
}

}  // namespace silica::inline platform
