// With SILICA_TESTED naming a Windows program, the tests run it under Wine. They stay Linux programs themselves, and so
// the paths of their sandboxes are translated on the way in and out.
#pragma once

#include "support/process.hpp"

namespace silica::test {

bool is_under_wine();

/// Returns the same command for Wine to run.
Launch through_wine(Launch launch);

/// These return the text as it is unless the tests run under Wine.
std::string with_windows_paths(std::string_view text);
std::string with_linux_paths(std::string_view text);

}  // namespace silica::test
