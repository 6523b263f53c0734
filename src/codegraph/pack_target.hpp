#pragma once

#include <string>
#include <vector>

#include "codegraph/references/references.hpp"
#include "silica/code_pack.hpp"

namespace silica::codegraph {

struct PackTarget {
  std::string path;
  Document document;
  std::string name;  ///< A symbol's name. Without it or a line, the target is the whole file.
  uint32_t first_line = 0;
  uint32_t last_line = 0;  ///< It is 0 unless a range was named.
  std::stop_token stop;
};

/// Returns the symbol that the target names, and sets the reply's `selector`. If there is none, a note says why.
const Section* select_symbol(const SourceFile& file, const PackTarget& target, CodePackReply& reply);

/// A line picks one overload, and a name means all.
inline UseRequest uses_wanted(const SourceFile& file, const Section* symbol, const PackTarget& target) {
  return {{&file, symbol}, target.name.empty(), {}, target.stop};
}

}  // namespace silica::codegraph
