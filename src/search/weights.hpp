#pragma once

#include <string_view>

#include "index/records.hpp"

// Every number that shapes the ranking of a typed query is in this file or in the table of weights.cpp.
// docs/architecture.md has the formula.
namespace silica::search {

/// Prose and code each have their own weights. `SILICA_WEIGHTS` can change any of them.
struct Weights {
  // These multiply the signals of the same names.
  float text, file, siblings, title, definition, file_name, folder, reference_boost, window, proximity, position_prior;
  float bare_definition;  ///< It replaces `definition` when the query is one identifier.
  float scale;  ///< It multiplies all signals at once, and so sets prose against code, which has more signals.

  // A file in one of these roles keeps this part of its score, and so does each further hit from one file.
  float test, example, generated, data, diversity;

  // A word in one of these fields counts as this many words of the body.
  float in_comment, in_name, in_scope, in_path;
  float joined;  ///< This weighs a term that is two words of the query run together.
  float letter;  ///< This weighs one letter of a script without spaces.

  // These are BM25's parameters. A term's weight is its idf to the power of `idf_exponent`.
  float chunk_k1, chunk_b, file_k1, file_b, window_k1, idf_exponent;

  float short_file;      ///< A very short file is about one thing, so this part of its chunks' weight goes to the file.
  float short_words;     ///< A file of this many words gets half of that effect.
  float position_decay;  ///< The position prior halves over this many chunks.

  float best_sentence;  ///< This part of a window's score is that of its best sentence.
  float centre;         ///< That sentence should lie this far into the window.
  float centring;       ///< This is what it costs a window if the sentence lies elsewhere.

  float dense;         ///< This weighs the nearest vector from a transformer.
  float dense_static;  ///< This weighs the nearest vector from a static model.
  float dense_bare;    ///< This multiplies either for a query that is one known name.
  float dense_absent;  ///< Either grows by this factor for a query whose words are all absent.

  // A signal keeps this part of its strength in each of these cases.
  float name_only;       ///< A symbol has the name of an identifier in the query, but not its qualifier, which may be a
                         ///< module.
  float other_spelling;  ///< A symbol has that name in another case or with other underscores.
  float declaration;     ///< A symbol only declares the name, or is its constructor.
  float plain_name;      ///< The identifier is one word, and so may be no name at all.
  float joined_name;     ///< The query spells the name in plain words. This is a factor on `bare_definition`.
  float prefix;          ///< A word of the file's name is cut short, as in `auth.py`.
  float reversed_pair;   ///< Two neighbouring words of the query stand in the other order.
  float loose_phrase;    ///< A phrase is there with other punctuation.
  float dense_missing;   ///< A file's vectors are not made yet.
};

using WeightTable = index::ByKind<Weights>;

/// Returns the table, with `overrides` such as "code.title=0,prose.window=0.5" applied. Unknown names are ignored.
WeightTable ranking_weights(std::string_view overrides = {});

/// Returns the value that `overrides` gives this name, else `value`.
float overridden(std::string_view overrides, std::string_view name, float value);

/// How far each stage looks. These are the same for prose and code.
struct SearchLimits {
  size_t spare_files = 40;  ///< This many more files than hits are kept as candidates.
  size_t spare_chunks_per_file = 3;
  size_t spare_chunks = 15;                ///< This many more chunks than hits are read.
  size_t width_per_neighbour = 700;        ///< A window takes in one more neighbouring chunk for each such width.
  size_t nearest_chunks = 200;             ///< This many chunks get a dense score.
  size_t phrase_chunks = 2000;             ///< This many chunks are read in search of a quoted phrase.
  size_t phrase_bytes = size_t{16} << 20;  ///< This much text is read for a phrase that no chunk holds.
  size_t corrected_terms = 5;              ///< This many absent words get suggestions.
  size_t shortest_prefix = 3;              ///< A word of a file's name may be cut down to this many bytes.
  uint32_t furthest_pair = 4;              ///< Words stand together if they are at most this far apart.
  float penalised_repeats = 2;             ///< The diversity penalty stops growing after this many hits from one file.
};
constexpr SearchLimits k_limits;

/// This is more than all other signals can give, so that exact phrases come first.
constexpr float k_phrase_weight = 100;
/// A text that has a phrase's words in another order may say the opposite, so they give only this part of their
/// coverage.
constexpr double k_scattered_phrase = 1.0 / 3;
/// This is more than a window's words can give, so that a window shows the phrase or the signature that it should.
constexpr float k_anchor_weight = 10;
/// In the reciprocal rank fusion of several queries, a hit at rank r earns 1 / (this + r).
constexpr float k_fusion_offset = 60;

/// BM25's curve, scaled so that one occurrence in a text of mean length gives 1.
inline float bm25_tf(float count, float k1, float b = 0, float relative_length = 1) {
  return count * (k1 + 1) / (count + k1 * (1 - b + b * relative_length));
}

}  // namespace silica::search
