#pragma once

#include <memory>

#include "platform/file.hpp"
#include "vectors/choice.hpp"
#include "vectors/embedder.hpp"
#include "vectors/hub.hpp"

// Each embedder has its own source file. Loading one may throw Error, which gives the cause and the remedy.
namespace silica::vectors {

/// Throws NotDownloaded if the model is not cached and `download` is null. Loading never contacts an embedding
/// endpoint.
std::unique_ptr<Embedder> load_embedder(const workspace::Settings& settings, const ModelChoice& choice,
                                        const Download* download);

std::unique_ptr<Embedder> load_static_model(const workspace::Settings& settings, const std::string& source,
                                            const Download* download);
std::unique_ptr<Embedder> load_onnx_model(const workspace::Settings& settings, const std::string& source,
                                          const Download* download);
std::unique_ptr<Embedder> open_endpoint(const workspace::Settings& settings, const ModelChoice& choice);

/// Hashes a model's tokenizer and samples of its weights, which are too large to read in full at each start.
uint64_t model_identity(const InputFile& weights, std::string_view tokenizer);

}  // namespace silica::vectors
