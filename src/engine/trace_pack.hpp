#pragma once

#include "engine/target.hpp"
#include "silica/code_pack.hpp"

namespace silica::engine {

/// Fills in the frames of a trace that lie in the root, and the text that shows them.
void pack_trace(codegraph::Codebase& code, TargetFinder& targets, const CodePackRequest& request, CodePackReply& reply);

}  // namespace silica::engine
