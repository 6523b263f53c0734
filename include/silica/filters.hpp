#pragma once

#include <string>
#include <vector>

namespace silica {

/// A file must pass all of these.
struct Filters {
  std::vector<std::string> tags;   ///< A note has each tag, or one that is nested under it.
  std::vector<std::string> where;  ///< Each is `KEY OP VALUE` or a bare key, and tests a front matter property.
  /// Each is a date such as `2024-03-01`, which may have a time, or an age such as `7d`.
  std::string modified_after;
  std::string modified_before;
  std::vector<std::string> without;  ///< A file's text has none of these words, in any of their forms.
};

}  // namespace silica
