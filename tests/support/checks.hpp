// Promises that tests of many topics check.
#pragma once

#include "support/sandbox.hpp"

namespace silica::test {

/// The hit's window is verbatim and begins on its line, and its path, section and version read back.
void check_citation(const Sandbox& box, const Json& hit);

/// `files` shows the path with that status and a reason. Returns the reason.
std::string check_listed(const Sandbox& box, const std::string& path, const std::string& status = "excluded",
                         const RunOptions& options = {});

}  // namespace silica::test
