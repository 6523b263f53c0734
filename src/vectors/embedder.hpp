#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace silica::vectors {

/// Of any length. Empty if the model gives none for a text.
using Vector = std::vector<float>;

/// Turns texts into vectors. It can be used from several threads.
class Embedder {
 public:
  struct Traits {
    uint64_t identity = 0;   ///< Equal only if the vectors are.
    bool is_static = false;  ///< A table of word vectors: quick, and weaker than a transformer.
    size_t batch = 1;        ///< Texts in one call.
    size_t threads = 1;      ///< Calls at once.
  };

  virtual ~Embedder() = default;
  virtual Traits traits() const = 0;
  /// A vector for each text. Throws Error or Stopped.
  virtual std::vector<Vector> embed(std::span<const std::string> texts, const std::stop_token& stop) const = 0;
  /// The same for a caller that cannot wait.
  virtual std::vector<Vector> embed_queries(std::span<const std::string> texts) const { return embed(texts, {}); }
};

}  // namespace silica::vectors
