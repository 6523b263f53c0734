#pragma once

#include <memory>

#include "platform/file.hpp"
#include "vectors/choice.hpp"
#include "vectors/embedder.hpp"
#include "vectors/hub.hpp"

// Each embedder has its own source file. Loading one may throw Error, which gives the cause and the remedy.
namespace silica::vectors {

/// A server must outlive changes to a model's files, and cannot wait for a model to load as a shell command does.
enum class Lifetime : uint8_t { one_call, resident };

/// An endpoint throws this while it waits in the background for its model to be loaded.
class ModelLoading : public Error {
 public:
  explicit ModelLoading(const std::string& hint) : Error(ErrorCode::io_error, hint) {}
};

/// Throws NotDownloaded if the model is not cached and `download` is null. Loading never contacts an embedding
/// endpoint.
std::unique_ptr<Embedder> load_embedder(const workspace::Settings& settings, const ModelChoice& choice,
                                        const Download* download, Lifetime lifetime);

std::unique_ptr<Embedder> load_static_model(const workspace::Settings& settings, const std::string& source,
                                            const Download* download, Lifetime lifetime);
std::unique_ptr<Embedder> load_onnx_model(const workspace::Settings& settings, const std::string& source,
                                          const Download* download);
std::unique_ptr<Embedder> open_endpoint(const workspace::Settings& settings, const ModelChoice& choice,
                                        Lifetime lifetime);

/// Hashes a model's tokenizer and samples of its weights, which are too large to read in full at each start.
uint64_t model_identity(const InputFile& weights, std::string_view tokenizer);

}  // namespace silica::vectors
