#include "util/error.hpp"
#include "util/threads.hpp"
#include "util/utf8.hpp"
#include "vectors/embedders.hpp"
#include "vectors/safetensors.hpp"
#include "vectors/wordpiece.hpp"

namespace silica::vectors {
namespace {

/// A model2vec model: a text's vector is the weighted sum of its tokens' rows.
class StaticModel final : public Embedder {
 public:
  StaticModel(std::string_view tokenizer, const InputFile& weights, Lifetime lifetime)
      : tokenizer_(tokenizer), identity_(model_identity(weights, tokenizer)) {
    // Touching a mapping kills the process once its file is overwritten, so a server keeps a copy.
    std::map<std::string, Tensor> tensors = read_safetensors(
        lifetime == Lifetime::resident ? std::string_view(copy_ = weights.read_all())
                                       : mapping_.emplace(weights.native(), weights.file_stat().size).bytes());
    rows_ = tensors[tensors.contains("embeddings") ? "embeddings" : "embedding.weight"];
    if (rows_.bytes.empty()) throw bad_argument("the model has no `embeddings`, so it is not a model2vec model");
    const Tensor& mapping = tensors["mapping"];
    const Tensor& token_weights = tensors["weights"];
    const auto covers = [&](const Tensor& list) {
      return list.rows == 0 || list.rows * list.columns >= tokenizer_.size();
    };
    if (!covers(mapping) || !covers(token_weights)) throw mismatch();
    tokens_.resize(tokenizer_.size());
    for (size_t id = 0; id < tokens_.size(); ++id) {
      const double row = mapping.rows > 0 ? mapping.at(id) : static_cast<double>(id);
      if (!(row >= 0) || row >= static_cast<double>(rows_.rows)) throw mismatch();
      tokens_[id] = {static_cast<uint32_t>(row), token_weights.rows > 0 ? static_cast<float>(token_weights.at(id)) : 1};
    }
  }

  Traits traits() const override { return {identity_, true, 256, core_count()}; }

  std::vector<Vector> embed(std::span<const std::string> texts, const std::stop_token& /*stop*/) const override {
    constexpr size_t k_max_tokens = 512;
    std::vector<Vector> vectors;
    WordPiece::Encoder encoder(tokenizer_);
    std::vector<uint16_t> counts(tokens_.size());
    std::vector<WeightedRow> added;
    for (const std::string& text : texts) {
      const auto ids = encoder.encode(first_characters(text, k_max_tokens * tokenizer_.median_length()), k_max_tokens);
      // Reading the rows is most of the work, so a token that recurs is added once.
      for (const uint32_t id : ids) ++counts[id];
      counts[tokenizer_.unknown()] = 0;
      added.resize(ids.size());
      size_t distinct = 0;
      for (const uint32_t id : ids) {
        added[distinct] = {tokens_[id].row, tokens_[id].weight * static_cast<float>(counts[id])};
        distinct += std::exchange(counts[id], 0) != 0 ? 1 : 0;
      }
      rows_.add_rows(std::span(added).first(distinct), vectors.emplace_back(rows_.columns).data());
    }
    return vectors;
  }

 private:
  static Error mismatch() { return bad_argument("the model's tokenizer has tokens that its safetensors file lacks"); }

  WordPiece tokenizer_;
  std::optional<MappedFile> mapping_;
  std::string copy_;
  uint64_t identity_;
  Tensor rows_;
  std::vector<WeightedRow> tokens_;
};

}  // namespace

std::unique_ptr<Embedder> load_static_model(const workspace::Settings& settings, const std::string& source,
                                            const Download* download, Lifetime lifetime) {
  const ModelFiles files = find_model_files(settings, source,
                                            {{"tokenizer.json", "0_StaticEmbedding/tokenizer.json"},
                                             {"model.safetensors", "0_StaticEmbedding/model.safetensors"}},
                                            download);
  return std::make_unique<StaticModel>(InputFile(files.paths[0]).read_all(), InputFile(files.paths[1]), lifetime);
}

}  // namespace silica::vectors
