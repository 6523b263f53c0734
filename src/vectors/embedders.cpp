#include "vectors/embedders.hpp"

#include "util/hash.hpp"

namespace silica::vectors {

std::unique_ptr<Embedder> load_embedder(const workspace::Settings& settings, const ModelChoice& choice,
                                        const Download* download, Lifetime lifetime) {
  const std::string& model = choice.model;
  const workspace::Settings placed =
      settings.with("HF_HUB_CACHE", choice.hub_cache).with("SILICA_ONNXRUNTIME", choice.onnx_runtime);
  if (model.starts_with(k_static_scheme))
    return load_static_model(placed, model.substr(k_static_scheme.size()), download, lifetime);
  if (model.starts_with(k_onnx_scheme)) return load_onnx_model(placed, model.substr(k_onnx_scheme.size()), download);
  return open_endpoint(settings, choice, lifetime);
}

uint64_t model_identity(const InputFile& weights, std::string_view tokenizer) {
  constexpr uint64_t k_samples = 64;
  constexpr uint64_t k_sample_size = 4096;
  const uint64_t size = weights.file_stat().size;
  uint64_t identity = hash_bytes(tokenizer, size);
  for (uint64_t offset = 0; offset < size; offset += std::max(k_sample_size, size / k_samples))
    identity = hash_bytes(weights.read(offset, k_sample_size), identity);
  return identity;
}

}  // namespace silica::vectors
