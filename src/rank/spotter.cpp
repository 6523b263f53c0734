#include "rank/spotter.hpp"

#include <algorithm>

namespace silica {

TermSpotter::TermSpotter(const std::vector<TermMatches>& terms) {
  for (uint32_t term = 0; term < terms.size(); ++term) {
    for (const std::string& form : terms[term].forms()) {
      terms_by_form_.emplace(form, term);
      outlines_.set(outline_of(form));
    }
  }
}

size_t TermSpotter::outline_of(std::string_view word) {
  if (word.empty()) return 0;
  return (static_cast<uint8_t>(word.front()) * size_t{131} + static_cast<uint8_t>(word.back()) + word.size() * 769) %
         4096;
}

std::vector<Occurrence> TermSpotter::find(std::string_view text, Range range) const {
  std::vector<Occurrence> found;
  Tokenizer tokenizer(text, range);
  uint32_t position = 0;
  for (Token token; tokenizer.next(token); position += token.has_position() ? 1 : 0) {
    if (!outlines_[outline_of(token.folded)]) continue;
    const auto [first, last] = terms_by_form_.equal_range(token.folded);
    for (auto match = first; match != last; ++match) found.push_back({token.range, match->second, position});
  }
  return found;
}

bool TermSpotter::is_form(std::string_view folded, uint32_t term) const {
  if (!outlines_[outline_of(folded)]) return false;
  const auto [first, last] = terms_by_form_.equal_range(folded);
  return std::any_of(first, last, [&](const auto& match) { return match.second == term; });
}

}  // namespace silica
