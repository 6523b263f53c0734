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

/// Loads the library that `SILICA_ONNXRUNTIME` names, or the system's, and returns its version. Throws `bad_argument`
/// with installation advice if it cannot.
std::string onnx_runtime_version(const workspace::Settings& settings);

/// A text encoder in ONNX Runtime. Each run uses only its caller's thread, and several may go on at once.
class OnnxSession {
 public:
  struct Output {
    std::vector<float> values;
    /// The length of a row. There is a row per token, or a single row if the model does its own pooling.
    size_t width = 0;
  };

  OnnxSession(const workspace::Settings& settings, const std::string& model_path);

  bool pools() const { return output_ == "sentence_embedding"; }
  Output run(std::vector<int64_t> token_ids) const;

 private:
  const OrtApi& api_;
  std::shared_ptr<OrtSession> session_;
  std::vector<std::string> inputs_;
  std::string output_;
};

}  // namespace silica::vectors
