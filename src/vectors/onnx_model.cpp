#include "analysis/unicode.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"
#include "vectors/embedders.hpp"
#include "vectors/model_recipe.hpp"
#include "vectors/onnx_runtime.hpp"
#include "vectors/wordpiece.hpp"

namespace silica::vectors {
namespace {

/// A BERT-like encoder. Texts are run one at a time, because a quantised model scales each batch as a whole, which
/// would make a text's vector depend on the rest of its batch.
class OnnxModel final : public Embedder {
 public:
  OnnxModel(const workspace::Settings& settings, const ModelFiles& files, std::string_view tokenizer)
      : tokenizer_(tokenizer),
        recipe_(read_recipe(files, tokenizer)),
        session_(settings, files.paths[1]),
        identity_(model_identity(InputFile(files.paths[1]), tokenizer)) {
    if (!recipe_.obstacle.empty() && !session_.pools()) throw bad_argument(recipe_.obstacle);
    // Stored vectors stay valid for the models that BERT's usual recipe fits.
    const bool is_usual = recipe_.pooling == ModelRecipe::Pooling::mean &&
                          recipe_.max_tokens == ModelRecipe().max_tokens && !recipe_.lowers &&
                          recipe_.before == std::vector<int64_t>{tokenizer_.find("[CLS]")};
    if (!is_usual)
      identity_ = hash_bytes(
          str_cat(static_cast<int>(recipe_.pooling), ' ', recipe_.max_tokens, recipe_.lowers ? "l" : ""), identity_);
  }

  Traits traits() const override { return {identity_, false, 1, core_count()}; }

  std::vector<Vector> embed(std::span<const std::string> texts, const std::stop_token& /*stop*/) const override {
    const size_t room = recipe_.max_tokens - recipe_.before.size() - recipe_.after.size();
    std::vector<Vector> vectors;
    WordPiece::Encoder encoder(tokenizer_);
    for (const std::string& text : texts) {
      std::vector<int64_t> ids = recipe_.before;
      std::ranges::copy(encoder.encode(recipe_.lowers ? analysis::lower_case(text) : text, room),
                        std::back_inserter(ids));
      std::ranges::copy(recipe_.after, std::back_inserter(ids));
      vectors.push_back(ids.empty() ? Vector() : pool(session_.run(std::move(ids))));
    }
    return vectors;
  }

 private:
  /// A sum has the direction of the mean.
  Vector pool(const OnnxSession::Output& output) const {
    using enum ModelRecipe::Pooling;
    const std::span<const float> values = output.values;
    const auto start = recipe_.pooling == last ? values.last(output.width) : values.first(output.width);
    Vector pooled(start.begin(), start.end());
    if (recipe_.pooling == first || recipe_.pooling == last) return pooled;
    for (size_t at = output.width; at < values.size(); ++at) {
      float& own = pooled[at % output.width];
      own = recipe_.pooling == max ? std::max(own, values[at]) : own + values[at];
    }
    return pooled;
  }

  WordPiece tokenizer_;
  ModelRecipe recipe_;
  OnnxSession session_;
  uint64_t identity_;
};

}  // namespace

std::unique_ptr<Embedder> load_onnx_model(const workspace::Settings& settings, const std::string& source,
                                          const Download* download) {
  onnx_runtime_version(settings);  // Fail before downloading if the library is missing.
  const ModelFiles files = find_model_files(
      settings, source,
      {{"tokenizer.json"}, {"onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"}},
      download);
  try {
    return std::make_unique<OnnxModel>(settings, files, InputFile(files.paths[0]).read_all());
  } catch (const Error& error) {
    throw Error(error.code(), str_cat(source, " cannot be used: ", error.what()));
  }
}

}  // namespace silica::vectors
