#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <string_view>

namespace silica::search {

/// The parts of a score, which is their sum. Each is near 1 at full strength, before its weight.
enum Signal : uint8_t {
  k_text,             ///< BM25F of the chunk, with its titles
  k_whole_file,       ///< BM25F of its file
  k_siblings,         ///< BM25F of the file's next best chunks
  k_title,            ///< the query spells the chunk's name or heading
  k_definition,       ///< the chunk defines an identifier in the query
  k_file_name,        ///< the query spells the file's name
  k_folder,           ///< the query spells its folders' names
  k_reference_boost,  ///< the best other hits call or name something that its file defines
  k_window,           ///< BM25 of the window alone
  k_proximity,        ///< the query's neighbouring words stand together in the window
  k_position_prior,   ///< it lies near the start of its file, where a summary is
  k_dense,            ///< its vector is near the query's
  k_phrase,           ///< it holds the quoted phrases
  k_role,             ///< what a test, an example or the like loses
  k_diversity,        ///< what it loses to a better hit from the same file
  k_partial,          ///< what it loses for having only parts of the identifier that was asked for
};
/// `--explain` shows the signals under these names, which are released.
constexpr auto k_signal_names =
    std::to_array<std::string_view>({"text", "file", "support", "title", "definition", "file_name", "folder", "lead",
                                     "window", "proximity", "early", "dense", "phrase", "role", "repeat", "partial"});
constexpr size_t k_signal_count = k_signal_names.size();

/// A score, by signal.
struct ScoreBreakdown {
  std::array<float, k_signal_count> parts{};

  float& operator[](Signal signal) { return parts[signal]; }
  float operator[](Signal signal) const { return parts[signal]; }
  float total() const { return std::accumulate(parts.begin(), parts.end(), 0.0F); }
  /// Sets `signal` to the loss that leaves `kept` of the score. A phrase loses nothing, so it stays first.
  void discount(Signal signal, float kept) {
    parts[signal] = 0;
    parts[signal] = (kept - 1) * (total() - parts[k_phrase]);
  }
};

}  // namespace silica::search
