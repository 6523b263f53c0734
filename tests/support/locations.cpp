#include "support/locations.hpp"

namespace silica::test {

std::filesystem::path checkout() {
  return CHECKOUT;
}

std::filesystem::path silica_program() {
  return SILICA_PROGRAM;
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
