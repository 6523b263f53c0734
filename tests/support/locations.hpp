// What the build knows about where things are. Only one source depends on these paths.
#pragma once

#include <filesystem>

namespace silica::test {

std::filesystem::path checkout();
std::filesystem::path silica_program();
std::filesystem::path git_program();
/// The folder that scripts/test installs it in.
std::filesystem::path onnx_runtime();

/// Real documents kept beside the checkout. They are optional: a test that needs them skips when they are absent.
std::filesystem::path sample_data();

}  // namespace silica::test
