#pragma once

#include <string>
#include <vector>

#include "codegraph/codebase.hpp"
#include "document/document.hpp"
#include "silica/code_pack.hpp"

namespace silica::codegraph {

struct PackTarget {
  std::string path;
  Document document;
  std::string selector;  ///< The selector is a symbol's name or `L<line>`, or empty for the whole file.
};

/// Adds the text, the sections and the dropped labels to `reply`, whose `head_ref` must be set. `wanted` names the
/// sections to build; an empty list means all.
void build_pack(Codebase& code, const PackTarget& target, size_t budget, const std::vector<std::string>& wanted,
                CodePackReply& reply);

}  // namespace silica::codegraph
