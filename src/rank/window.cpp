#include "rank/window.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "text/sentences.hpp"
#include "text/utf8.hpp"

namespace silica {
namespace {

using Occurrences = std::span<const Occurrence>;

class WindowChooser {
 public:
  WindowChooser(const SearchContext& search, const TermSpotter& spotter, const WindowRequest& request)
      : search_(search),
        request_(request),
        text_(request.file.document.text),
        core_(request.file.units[request.unit].range),
        weights_(search.weights[request.file.record.is_code]),
        term_weights_(search.term_weights[request.file.record.is_code]),
        counts_(search.terms.size()) {
    const Range reach = reach_of(request.file, request.unit, request.width);
    pieces_ = (request.file.document.is_code ? split_lines : split_sentences)(text_, reach, request.width);
    occurrences_ = spotter.find(text_, reach);
    size_t characters = 0;
    uint32_t counted = reach.begin;
    const auto characters_at = [&](uint32_t offset) {
      return characters += character_count(Range{std::exchange(counted, offset), offset}.of(text_));
    };
    for (const Range piece : pieces_) {
      const size_t begin = characters_at(piece.begin);
      extents_.push_back(Range::between(begin, characters_at(piece.end)));
      piece_scores_.push_back(score_of(within(piece)));
    }
  }

  std::optional<Window> choose() {
    std::optional<Window> best;
    float best_merit = 0;
    for (size_t first = 0, previous_last = SIZE_MAX; first < pieces_.size(); ++first) {
      if (is_taken(first)) continue;
      size_t last = first;
      while (last + 1 < pieces_.size() && !is_taken(last + 1) &&
             extents_[last + 1].end - extents_[first].begin <= request_.width)
        ++last;
      // A window inside the one before it only wastes room.
      if (std::exchange(previous_last, last) == last) continue;
      Window window{{pieces_[first].begin, pieces_[last].end}};
      if (!window.range.overlaps(core_)) continue;
      const auto peak =
          static_cast<size_t>(std::max_element(&piece_scores_[first], &piece_scores_[last] + 1) - piece_scores_.data());
      window.score = std::lerp(score_of(within(window.range)), piece_scores_[peak], weights_.best_sentence);
      window.proximity = proximity_of(within(window.range));
      const float merit = merit_of(window, peak);
      if (best && merit <= best_merit) continue;
      best = window;
      best_merit = merit;
    }
    if (best) best->occurrences.assign(within(best->range).begin(), within(best->range).end());
    return best;
  }

 private:
  bool is_taken(size_t piece) const {
    return std::ranges::any_of(request_.taken, [&](Range taken) { return taken.overlaps(pieces_[piece]); });
  }

  Occurrences within(Range range) const {
    auto first = std::ranges::lower_bound(occurrences_, range.begin, {},
                                          [](const Occurrence& each) { return each.range.begin; });
    auto last = first;
    while (last != occurrences_.end() && last->range.end <= range.end) ++last;
    return {first, last};
  }

  float score_of(Occurrences found) {
    for (const Occurrence& each : found) ++counts_[each.term];
    float score = 0;
    for (const Occurrence& each : found) {
      if (counts_[each.term] > 0)
        score += term_weights_[each.term].in_unit * saturate(std::exchange(counts_[each.term], 0), weights_.window_k1);
    }
    return score;
  }

  float proximity_of(Occurrences found) const {
    constexpr uint32_t k_furthest = 4;
    constexpr size_t k_most_pairs = 64;
    const auto pairs =
        std::span(search_.query.neighbours).first(std::min(search_.query.neighbours.size(), k_most_pairs));
    std::array<float, k_most_pairs> closeness{};
    for (size_t i = 0; i < found.size(); ++i) {
      for (size_t j = i + 1; j < found.size() && found[j].position - found[i].position <= k_furthest; ++j) {
        const uint32_t distance = std::max(found[j].position - found[i].position, 1U);
        for (size_t pair = 0; pair < pairs.size(); ++pair) {
          const Neighbours& asked = pairs[pair];
          if (asked.first == found[i].term && asked.second == found[j].term) {
            // As far apart as in the query is as good as adjacent.
            closeness[pair] =
                std::max(closeness[pair],
                         1 / std::sqrt(static_cast<float>(distance == asked.distance ? 1 : std::max(distance, 2U))));
          } else if (asked.first == found[j].term && asked.second == found[i].term) {
            closeness[pair] = std::max(closeness[pair], 0.5F / std::sqrt(static_cast<float>(distance)));
          }
        }
      }
    }
    float share = 0;
    for (size_t pair = 0; pair < pairs.size(); ++pair) {
      share +=
          closeness[pair] * (term_weights_[pairs[pair].first].in_unit + term_weights_[pairs[pair].second].in_unit) / 2;
    }
    return share;
  }

  /// An answer tends to lie in the sentence that matches best, or just after it.
  float merit_of(const Window& window, size_t peak) const {
    constexpr float k_decisive = 10;
    const auto place_of = [&](Range range) {
      return (static_cast<float>(range.begin - window.range.begin) + static_cast<float>(range.size()) / 2) /
             static_cast<float>(window.range.size());
    };

    float merit = window.score + weights_.proximity * window.proximity;
    // The hit's numbers are its unit's, so a window that shows mostly a neighbour's matches belongs to that neighbour.
    if (!pieces_[peak].overlaps(core_)) merit -= k_decisive / 2;
    if (const auto& wanted = request_.wanted; wanted && window.range.holds(wanted->begin)) {
      merit += k_decisive * (wanted->end <= window.range.end ? 2.0F : 1.0F);
    }
    return merit - weights_.centring * piece_scores_[peak] * std::abs(place_of(pieces_[peak]) - weights_.centre);
  }

  const SearchContext& search_;
  const WindowRequest& request_;
  std::string_view text_;
  Range core_;
  const Weights& weights_;
  const std::vector<SearchContext::TermWeight>& term_weights_;
  std::vector<Range> pieces_;
  std::vector<Range> extents_;  ///< The pieces, in characters.
  std::vector<float> piece_scores_;
  std::vector<Occurrence> occurrences_;
  std::vector<float> counts_;
};

}  // namespace

std::optional<Window> best_window(const SearchContext& search, const TermSpotter& spotter,
                                  const WindowRequest& request) {
  return WindowChooser(search, spotter, request).choose();
}

Range reach_of(const OpenFile& file, uint32_t unit, size_t width) {
  const std::vector<Unit>& units = file.units;
  const Range core = units[unit].range;
  Range reach = core;
  if (file.document.is_code) return reach;
  const auto is_near = [&](uint32_t other, uint32_t distance) {
    return units[other].section == units[unit].section && distance < width;
  };
  for (uint32_t first = unit; first > 0 && is_near(first - 1, core.begin - reach.begin); --first) {
    reach.begin = units[first - 1].range.begin;
  }
  for (uint32_t after = unit + 1; after < units.size() && is_near(after, reach.end - core.end); ++after)
    reach.end = units[after].range.end;
  return reach;
}

}  // namespace silica
