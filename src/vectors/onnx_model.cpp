#include "util/error.hpp"
#include "util/threads.hpp"
#include "vectors/embedders.hpp"
#include "vectors/onnx_runtime.hpp"
#include "vectors/wordpiece.hpp"

namespace silica::vectors {
namespace {

/// A BERT-like encoder with mean pooling. Texts are run one at a time, because a quantised model scales each batch as a
/// whole, which would make a text's vector depend on the rest of its batch.
class OnnxModel final : public Embedder {
 public:
  OnnxModel(const workspace::Settings& settings, std::string_view tokenizer, const std::string& model_path)
      : tokenizer_(tokenizer),
        session_(settings, model_path),
        identity_(model_identity(InputFile(model_path), tokenizer)) {
    if (first_ == WordPiece::k_none || last_ == WordPiece::k_none)
      throw bad_argument("the model's tokenizer lacks [CLS] or [SEP]");
  }

  Traits traits() const override { return {identity_, false, 1, core_count()}; }

  std::vector<Vector> embed(std::span<const std::string> texts, const std::stop_token& /*stop*/) const override {
    constexpr size_t k_max_tokens = 256;
    std::vector<Vector> vectors;
    WordPiece::Encoder encoder(tokenizer_);
    for (const std::string& text : texts) {
      std::vector<int64_t> ids{first_};
      std::ranges::copy(encoder.encode(text, k_max_tokens - 2), std::back_inserter(ids));
      ids.push_back(last_);
      const OnnxSession::Output output = session_.run(std::move(ids));
      Vector& sum = vectors.emplace_back(output.width);
      for (size_t row = 0; row < output.values.size(); row += output.width) {
        for (size_t column = 0; column < output.width; ++column) sum[column] += output.values[row + column];
      }
    }
    return vectors;
  }

 private:
  WordPiece tokenizer_;
  uint32_t first_ = tokenizer_.find("[CLS]");
  uint32_t last_ = tokenizer_.find("[SEP]");
  OnnxSession session_;
  uint64_t identity_;
};

}  // namespace

std::unique_ptr<Embedder> load_onnx_model(const workspace::Settings& settings, const std::string& source,
                                          const Download* download) {
  onnx_runtime_version(settings);  // Fail before downloading if the library is missing.
  const auto paths = find_model_files(
      settings, source,
      {{"tokenizer.json"}, {"onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"}},
      download);
  return std::make_unique<OnnxModel>(settings, InputFile(paths[0]).read_all(), paths[1]);
}

}  // namespace silica::vectors
