#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "workspace/settings.hpp"

struct OrtApi;
struct OrtSession;

namespace silica::vectors {

/// Loads the library that `SILICA_ONNXRUNTIME` names, or the system's. Throws `bad_argument`, saying how to get it.
std::string onnx_runtime_version(const workspace::Settings& settings);

/// A text encoder in ONNX Runtime. Each run uses only its caller's thread, and several may go on at once.
class OnnxSession {
 public:
  struct Output {
    std::vector<float> values;
    size_t width = 0;  ///< Of one row: there is one for each token, or one in all if the model pools them itself.
  };

  OnnxSession(const workspace::Settings& settings, const std::string& model_path);

  Output run(std::vector<int64_t> token_ids) const;

 private:
  const OrtApi& api_;
  std::shared_ptr<OrtSession> session_;
  std::vector<std::string> inputs_;
  std::string output_;
};

}  // namespace silica::vectors
