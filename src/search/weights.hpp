#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace silica::search {

/// The parts of a score, which is their sum. Each is near 1 at full strength, before its weight.
enum Signal : uint8_t {
  k_text,             ///< BM25F of the chunk, with its titles
  k_whole_file,       ///< BM25F of its file
  k_siblings,         ///< the file's next best chunks
  k_title,            ///< the query spells the chunk's name or heading
  k_definition,       ///< the chunk defines an identifier in the query
  k_file_name,        ///< the query spells the file's name
  k_folder,           ///< or those of its folders
  k_reference_boost,  ///< the best other hits call or name something that its file defines
  k_window,           ///< BM25 of the window alone
  k_proximity,        ///< the query's neighbouring words stand together in the window
  k_position_prior,   ///< it lies near the start of its file, where a summary is
  k_dense,            ///< its vector is near the query's
  k_phrase,           ///< it holds the quoted phrases
  k_role,             ///< what a test, an example or the like loses
  k_diversity,        ///< what it loses to a better hit from the same file
};
constexpr size_t k_signal_count = 15;
constexpr std::array<std::string_view, k_signal_count> k_signal_names{
    "text",   "file",      "support", "title", "definition", "file_name", "folder", "lead",
    "window", "proximity", "early",   "dense", "phrase",     "role",      "repeat"};

/// Every number that shapes the ranking. Prose and code each have their own; weights.cpp has the table.
struct Weights {
  // Of the signals.
  float text, file, siblings, title, definition, bare_definition, file_name, folder, reference_boost, window, proximity,
      position_prior;
  // Of all the signals at once. It decides how prose stands to code, which has more signals.
  float scale;
  // What is kept of the score of a file in such a role, and of each further hit from one file.
  float test, example, generated, data, diversity;
  // Of a word's count in each field, against one in the body.
  float in_comment, in_name, in_scope, in_path;
  // Of a query's terms: two words run together, and one letter of a script without spaces.
  float joined, letter;
  // BM25's, and how far a term's weight follows its rarity.
  float chunk_k1, chunk_b, file_k1, file_b, window_k1, idf_exponent;
  // How much of a chunk's and a window's weight goes to the file instead when that is short, and so about one thing.
  float short_file;
  // The part of a window's score that is its best sentence's, and where in the window that sentence should be.
  float best_sentence, centring, centre;
  // Of the nearest vector, from a transformer or a static model; its factor for a query that is one known name; and
  // what that factor gains for a query whose words are all absent.
  float dense, dense_static, dense_bare, dense_absent;
};

using WeightTable = std::array<Weights, 2>;  ///< By `is_code`.

/// The table, with `overrides` such as "code.title=0,prose.window=0.5" applied. Unknown names are ignored.
WeightTable ranking_weights(std::string_view overrides = {});

/// BM25's curve, scaled so that one occurrence in a text of mean length gives 1.
inline float bm25_tf(float count, float k1, float b = 0, float relative_length = 1) {
  return count * (k1 + 1) / (count + k1 * (1 - b + b * relative_length));
}

/// More than all other signals can give, so that exact phrases come first.
constexpr float k_phrase_weight = 100;
/// Reciprocal rank fusion of several queries: a hit at rank r earns 1 / (this + r).
constexpr float k_fusion_offset = 60;

}  // namespace silica::search
