#include "search/weights.hpp"

#include <charconv>

#include "util/strings.hpp"

namespace silica::search {
namespace {

struct Row {
  std::string_view name;  ///< This is its key in `SILICA_WEIGHTS`, and is released.
  float Weights::* member;
  index::ByKind<float> values;  ///< The first is for prose, and the second for code.
};

// bench/fit.py gives the weights of code's signals. docs/benchmarks.md says how the rest were chosen.
constexpr std::array k_table{
    Row{"text", &Weights::text, {0.22F, 0.53F}},
    Row{"file", &Weights::file, {0.1F, 0.47F}},
    Row{"support", &Weights::siblings, {0, 0.31F}},
    Row{"title", &Weights::title, {0.15F, 0.28F}},
    Row{"definition", &Weights::definition, {0, 0.27F}},
    Row{"bare_definition", &Weights::bare_definition, {0, 3}},
    Row{"file_name", &Weights::file_name, {0.1F, 0.88F}},
    Row{"folder", &Weights::folder, {0, 0.41F}},
    Row{"lead", &Weights::reference_boost, {0, 0.25F}},
    Row{"window", &Weights::window, {0.6F, 0}},
    Row{"proximity", &Weights::proximity, {0.55F, 0.35F}},
    Row{"scale", &Weights::scale, {1.5F, 1}},
    Row{"test", &Weights::test, {1, 0.7F}},
    Row{"example", &Weights::example, {1, 0.6F}},
    Row{"generated", &Weights::generated, {1, 0.6F}},
    Row{"data", &Weights::data, {1, 0.7F}},
    Row{"repeat", &Weights::diversity, {0.92F, 0.5F}},
    Row{"in_comment", &Weights::in_comment, {1, 1}},
    Row{"in_name", &Weights::in_name, {2, 3}},
    Row{"in_scope", &Weights::in_scope, {0.5F, 1}},
    Row{"in_path", &Weights::in_path, {1, 5}},
    Row{"joined", &Weights::joined, {0.3F, 0.3F}},
    Row{"letter", &Weights::letter, {0.5F, 0.5F}},
    Row{"unit_k1", &Weights::chunk_k1, {0.8F, 1.2F}},
    Row{"unit_b", &Weights::chunk_b, {0.5F, 0.4F}},
    Row{"file_k1", &Weights::file_k1, {1.5F, 2}},
    Row{"file_b", &Weights::file_b, {0.75F, 0.45F}},
    Row{"window_k1", &Weights::window_k1, {0.4F, 0.7F}},
    Row{"rarity", &Weights::idf_exponent, {0.8F, 0.5F}},
    Row{"short_file", &Weights::short_file, {0.7F, 0}},
    Row{"best_sentence", &Weights::best_sentence, {0.4F, 0.3F}},
    Row{"early", &Weights::position_prior, {0.12F, 0}},
    Row{"centring", &Weights::centring, {0.3F, 0.1F}},
    Row{"centre", &Weights::centre, {0.4F, 0.3F}},
    Row{"dense", &Weights::dense, {0.4F, 0.5F}},
    Row{"dense_static", &Weights::dense_static, {0.06F, 0.1F}},
    Row{"dense_bare", &Weights::dense_bare, {0.5F, 0.2F}},
    Row{"dense_absent", &Weights::dense_absent, {2, 2}},
    Row{"short_words", &Weights::short_words, {600, 600}},
    Row{"position_decay", &Weights::position_decay, {4, 4}},
    Row{"name_only", &Weights::name_only, {0.7F, 0.7F}},
    Row{"other_spelling", &Weights::other_spelling, {0.5F, 0.5F}},
    Row{"declaration", &Weights::declaration, {0.6F, 0.6F}},
    Row{"plain_name", &Weights::plain_name, {0.5F, 0.5F}},
    Row{"joined_name", &Weights::joined_name, {1.0F / 3, 1.0F / 3}},
    Row{"prefix", &Weights::prefix, {0.5F, 0.5F}},
    Row{"reversed_pair", &Weights::reversed_pair, {0.5F, 0.5F}},
    Row{"loose_phrase", &Weights::loose_phrase, {0.75F, 0.75F}},
    Row{"dense_missing", &Weights::dense_missing, {0.5F, 0.5F}},
};
static_assert(sizeof(Weights) == k_table.size() * sizeof(float), "each weight needs a row");

}  // namespace

float overridden(std::string_view overrides, std::string_view name, float value) {
  for (const std::string_view item : split(overrides, ',')) {
    if (item.starts_with(name) && item.substr(name.size()).starts_with('='))
      std::from_chars(item.data() + name.size() + 1, item.data() + item.size(), value);
  }
  return value;
}

WeightTable ranking_weights(std::string_view overrides) {
  constexpr index::ByKind<std::string_view> k_kind_prefixes{{"prose.", "code."}};
  WeightTable weights{};
  for (const index::ContentKind kind : index::k_content_kinds) {
    for (const Row& row : k_table)
      weights[kind].*row.member = overridden(overrides, str_cat(k_kind_prefixes[kind], row.name), row.values[kind]);
  }
  return weights;
}

}  // namespace silica::search
