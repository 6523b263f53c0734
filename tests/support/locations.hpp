// What the build knows about where things are. Only one source depends on these paths.
#pragma once

#include <filesystem>

namespace silica::test {

std::filesystem::path checkout();
/// This build's, unless SILICA_TESTED names another.
std::filesystem::path silica_program();
/// As under scripts/sanitize, where its use of memory says nothing.
bool is_sanitized();
std::filesystem::path git_program();
/// The folder that scripts/test installs it in.
std::filesystem::path onnx_runtime();

/// Real documents kept beside the checkout. They are optional: a test that needs them skips when they are absent.
std::filesystem::path sample_data();

}  // namespace silica::test
