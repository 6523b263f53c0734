#include "support/locations.hpp"

#include <cstdlib>

namespace silica::test {

std::filesystem::path checkout() {
  return CHECKOUT;
}

std::filesystem::path silica_program() {
  const char* const other = std::getenv("SILICA_TESTED");
  return other != nullptr ? other : SILICA_PROGRAM;
}

bool is_sanitized() {
  return std::getenv("ASAN_OPTIONS") != nullptr;
}

std::filesystem::path git_program() {
  return GIT_PROGRAM;
}

std::filesystem::path onnx_runtime() {
  return checkout() / "build/onnxruntime";
}

std::filesystem::path sample_data() {
  return checkout().parent_path() / "shared/data";
}

}  // namespace silica::test
