#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace silica::vectors {

/// An embedding, which need not be normalized. It is empty if the model gives none for a text.
using Vector = std::vector<float>;

/// Turns texts into vectors. It can be used from several threads.
class Embedder {
 public:
  struct Traits {
    uint64_t identity = 0;   ///< Two embedders share this only if they give the same vectors.
    bool is_static = false;  ///< True for a table of token vectors, which is fast but weaker than a transformer.
    size_t batch = 1;        ///< The number of texts to pass in one call.
    size_t threads = 1;      ///< The number of calls to run concurrently.
  };

  virtual ~Embedder() = default;
  virtual Traits traits() const = 0;
  /// Returns a vector for each text. Throws Error or Stopped.
  virtual std::vector<Vector> embed(std::span<const std::string> texts, const std::stop_token& stop) const = 0;
  /// Like `embed`, for queries, where the caller cannot wait long.
  virtual std::vector<Vector> embed_queries(std::span<const std::string> texts) const { return embed(texts, {}); }
};

}  // namespace silica::vectors
