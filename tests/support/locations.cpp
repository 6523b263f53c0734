#include "support/locations.hpp"

namespace silica::test {

std::filesystem::path silica_program() {
  return SILICA_PROGRAM;
}

std::filesystem::path git_program() {
  return GIT_PROGRAM;
}

std::filesystem::path onnx_runtime() {
  return ONNX_RUNTIME;
}

std::filesystem::path sample_data() {
  return SAMPLE_DATA;
}

}  // namespace silica::test
