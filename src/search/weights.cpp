#include "search/weights.hpp"

#include <charconv>

#include "util/strings.hpp"

namespace silica::search {
namespace {

struct Row {
  std::string_view name;
  float Weights::* member;
  std::array<float, 2> values;  ///< prose, code
};

// docs/benchmarks.md says how these were chosen and what each signal is worth.
constexpr std::array k_table{
    Row{"text", &Weights::text, {0.22F, 0.5F}},
    Row{"file", &Weights::file, {0.1F, 0.5F}},
    Row{"support", &Weights::siblings, {0, 0.3F}},
    Row{"title", &Weights::title, {0.15F, 0.3F}},
    Row{"definition", &Weights::definition, {0, 0.5F}},
    Row{"bare_definition", &Weights::bare_definition, {0, 3}},
    Row{"file_name", &Weights::file_name, {0.1F, 0.7F}},
    Row{"folder", &Weights::folder, {0, 0.1F}},
    Row{"lead", &Weights::reference_boost, {0, 0.2F}},
    Row{"window", &Weights::window, {0.6F, 0}},
    Row{"proximity", &Weights::proximity, {0.55F, 0.1F}},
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
};
static_assert(sizeof(Weights) == k_table.size() * sizeof(float), "each weight needs a row");

}  // namespace

WeightTable ranking_weights(std::string_view overrides) {
  constexpr std::array<std::string_view, 2> k_kind_prefixes{"prose.", "code."};
  WeightTable weights{};
  for (size_t kind = 0; kind < weights.size(); ++kind) {
    for (const Row& row : k_table) {
      float& value = weights[kind].*row.member = row.values[kind];
      for (const std::string_view item : split(overrides, ',')) {
        const std::string key = str_cat(k_kind_prefixes[kind], row.name, '=');
        if (item.starts_with(key)) std::from_chars(item.data() + key.size(), item.data() + item.size(), value);
      }
    }
  }
  return weights;
}

}  // namespace silica::search
