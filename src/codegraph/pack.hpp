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
  std::string selector;  ///< A symbol's name or `L<line>`; empty for the whole file.
};

/// Adds the text, the sections and what was dropped to `reply`, which has its `head_ref`. `wanted` names the sections
/// to make; empty means all.
void build_pack(Codebase& code, const PackTarget& target, size_t budget, const std::vector<std::string>& wanted,
                CodePackReply& reply);

/// The symbols whose qualified name is `name` or ends in it: exact ones before others, shallow ones before deep ones,
/// and definitions before prototypes. Only the best class is returned.
std::vector<const Section*> symbols_named(const std::vector<Section>& symbols, std::string_view name);

}  // namespace silica::codegraph
