#include "rank/window.hpp"

#include <algorithm>
#include <cmath>

#include "rank/weights.hpp"
#include "text/utf8.hpp"

namespace silica {

TermSpotter::TermSpotter(const std::vector<TermMatches>& terms) {
  for (uint32_t term = 0; term < terms.size(); ++term) {
    for (const std::string& form : terms[term].forms()) terms_by_form_.emplace(form, term);
  }
}

std::vector<Occurrence> TermSpotter::find(std::string_view text, Range range) const {
  std::vector<Occurrence> found;
  Tokenizer tokenizer(text, range);
  for (Token token; tokenizer.next(token);) {
    const auto [first, last] = terms_by_form_.equal_range(token.folded);
    for (auto match = first; match != last; ++match) found.push_back({token.range, match->second});
  }
  return found;
}

Range best_window(std::string_view text, std::span<const Range> pieces, std::span<const Occurrence> occurrences,
                  const std::vector<TermMatches>& terms, size_t width) {
  constexpr Bm25 k_repeats{0.5F, 0};
  Range best = pieces.front();
  std::pair<float, float> best_merit{-1, 0};
  std::vector<float> counts(terms.size());
  for (size_t first = 0, last = 0; first < pieces.size() && (first == 0 || last + 1 < pieces.size()); ++first) {
    const auto fits = [&](size_t end) {
      return character_count(Range{pieces[first].begin, pieces[end].end}.of(text)) <= width;
    };
    for (last = std::max(last, first); last + 1 < pieces.size() && fits(last + 1);) ++last;
    const Range window{pieces[first].begin, pieces[last].end};

    std::ranges::fill(counts, 0.0F);
    float offset = 0;
    float mass = 0;
    auto at =
        std::ranges::lower_bound(occurrences, window.begin, {}, [](const Occurrence& o) { return o.range.begin; });
    for (; at != occurrences.end() && at->range.end <= window.end; ++at) {
      ++counts[at->term];
      mass += terms[at->term].unit_idf();
      offset += terms[at->term].unit_idf() * static_cast<float>(at->range.begin - window.begin);
    }
    float score = 0;
    for (size_t term = 0; term < terms.size(); ++term)
      score += terms[term].unit_idf() * k_repeats.saturate(counts[term], 1);
    const std::pair merit(score, mass > 0 ? -std::abs(offset / mass / static_cast<float>(window.size()) - 0.4F) : 0);
    if (merit > best_merit) {
      best_merit = merit;
      best = window;
    }
  }
  return best;
}

}  // namespace silica
