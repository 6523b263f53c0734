#pragma once

#include <string>
#include <vector>

#include "codegraph/codebase.hpp"
#include "codegraph/pack_target.hpp"

namespace silica::codegraph {

/// Adds the text, the sections and the dropped labels to `reply`, whose `head_ref` must be set. `wanted` names the
/// sections to build; an empty list means all.
void build_pack(Codebase& code, const PackTarget& target, size_t budget, const std::vector<std::string>& wanted,
                CodePackReply& reply);

}  // namespace silica::codegraph
