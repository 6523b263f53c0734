#pragma once

#include "codegraph/codebase.hpp"
#include "codegraph/pack_target.hpp"

namespace silica::codegraph {

/// This is like `build_pack`, but makes the text for a reader who pays by the character and acts on line numbers. The
/// notes in `reply.dropped` go into the text too, which as a whole fits the budget.
void build_focused_pack(Codebase& code, const PackTarget& target, size_t budget, const std::vector<std::string>& wanted,
                        CodePackReply& reply);

}  // namespace silica::codegraph
