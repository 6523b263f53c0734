#pragma once

#include "engine/target.hpp"
#include "silica/code_pack.hpp"

namespace silica::engine {

/// Fills in what an applied diff changed, the uses of that outside the diff, and the tests that reach it.
void pack_diff(codegraph::Codebase& code, const extract::Loader& loader, TargetFinder& targets,
               const CodePackRequest& request, CodePackReply& reply);

}  // namespace silica::engine
