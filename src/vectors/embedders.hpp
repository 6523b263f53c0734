#pragma once

#include <memory>

#include "platform/file.hpp"
#include "vectors/choice.hpp"
#include "vectors/embedder.hpp"
#include "vectors/hub.hpp"

// The embedders, a source file each. Loading one throws Error, with the cause and the remedy.
namespace silica::vectors {

/// Without `download`, a model that is not in the cache gives NotDownloaded. It contacts no endpoint.
std::unique_ptr<Embedder> load_embedder(const workspace::Settings& settings, const ModelChoice& choice,
                                        const Download* download);

std::unique_ptr<Embedder> load_static_model(const workspace::Settings& settings, const std::string& source,
                                            const Download* download);
std::unique_ptr<Embedder> load_onnx_model(const workspace::Settings& settings, const std::string& source,
                                          const Download* download);
std::unique_ptr<Embedder> open_endpoint(const workspace::Settings& settings, const ModelChoice& choice);

/// Tells models apart by their tokenizer and by samples of their weights, which are too large to read at each start.
uint64_t model_identity(const InputFile& weights, std::string_view tokenizer);

}  // namespace silica::vectors
