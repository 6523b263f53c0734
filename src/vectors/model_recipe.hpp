#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vectors/hub.hpp"

namespace silica::vectors {

/// How a transformer's own files say that a text is framed, and its tokens' vectors are pooled.
struct ModelRecipe {
  enum class Pooling : uint8_t { mean, first, last, max };

  std::vector<int64_t> before;  ///< These special tokens surround the text.
  std::vector<int64_t> after;
  Pooling pooling = Pooling::mean;
  size_t max_tokens = 256;
  bool lowers = false;
  /// Why we cannot pool as the model's makers do. That is no matter if the ONNX file pools by itself.
  std::string obstacle;
};

/// Throws `bad_argument` if the tokenizer frames a text in a way that we do not know.
ModelRecipe read_recipe(const ModelFiles& files, std::string_view tokenizer);

}  // namespace silica::vectors
