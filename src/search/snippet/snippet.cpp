#include "search/snippet/snippet.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "analysis/encoded_data.hpp"
#include "analysis/sentences.hpp"
#include "util/utf8.hpp"

namespace silica::search {
namespace {

using Occurrences = std::span<const Occurrence>;

constexpr size_t k_max_pairs = 64;

/// Two occurrences that stand together, as a pair of the query's words does.
struct NearPair {
  const Occurrence* first;
  const Occurrence* second;
  size_t pair;
  float closeness;
};

class WindowChooser {
 public:
  WindowChooser(const WindowQuery& query, const WindowRequest& request)
      : query_(query),
        request_(request),
        text_(request.file.document.text),
        core_(request.file.chunks[request.chunk].range),
        weights_(query.weights),
        term_weights_(query.term_weights),
        counts_(query.term_weights.size()) {
    const Range context = context_range(request.file, request.chunk, request.width);
    add_spans(context);
    occurrences_ = query.matcher.find(text_, context);
    find_near_pairs();
    size_t characters = 0;
    uint32_t counted = context.begin;
    const auto characters_at = [&](uint32_t offset) {
      return characters += character_count(Range{std::exchange(counted, offset), offset}.of(text_));
    };
    for (const Range span : spans_) {
      const size_t begin = characters_at(span.begin);
      extents_.push_back(Range::between(begin, characters_at(span.end)));
      span_scores_.push_back(score_of(within(span)));
    }
  }

  std::optional<Window> choose() {
    std::optional<Window> best;
    float best_objective = 0;
    for (size_t first = 0, previous_last = SIZE_MAX; first < spans_.size(); ++first) {
      if (is_taken(first)) continue;
      size_t last = first;
      while (last + 1 < stretch_ends_[first] && !is_taken(last + 1) &&
             extents_[last + 1].end - extents_[first].begin <= request_.width)
        ++last;
      // A window inside the one before it only wastes room.
      if (std::exchange(previous_last, last) == last) continue;
      Window window{{spans_[first].begin, spans_[last].end}};
      if (!window.range.overlaps(core_)) continue;
      const auto peak =
          static_cast<size_t>(std::max_element(&span_scores_[first], &span_scores_[last] + 1) - span_scores_.data());
      const Occurrences found = within(window.range);
      window.score = std::lerp(score_of(found), span_scores_[peak], weights_.best_sentence);
      window.proximity = proximity_of(found);
      const float objective = objective_of(window, peak);
      if (best && objective <= best_objective) continue;
      best = window;
      best_objective = objective;
    }
    if (best) best->occurrences.assign(within(best->range).begin(), within(best->range).end());
    return best;
  }

 private:
  /// Encoded data is in no span, and no window reaches across it.
  void add_spans(Range context) {
    const auto split = request_.file.document.is_code ? analysis::split_lines : analysis::split_sentences;
    std::vector<Range> blocks = analysis::find_encoded_blocks(text_, context);
    blocks.push_back({context.end, context.end});
    for (const Range block : blocks) {
      const std::vector<Range> spans = split(text_, {context.begin, block.begin}, request_.width);
      spans_.insert(spans_.end(), spans.begin(), spans.end());
      stretch_ends_.resize(spans_.size(), spans_.size());
      context.begin = block.end;
    }
  }

  bool is_taken(size_t span) const {
    return std::ranges::any_of(request_.taken, [&](Range taken) { return taken.overlaps(spans_[span]); });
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
        score += term_weights_[each.term].in_chunk * bm25_tf(std::exchange(counts_[each.term], 0), weights_.window_k1);
    }
    return score;
  }

  std::span<const QueryBigram> asked_pairs() const {
    return query_.bigrams.first(std::min(query_.bigrams.size(), k_max_pairs));
  }

  /// Windows overlap, so this is done once for them all.
  void find_near_pairs() {
    const auto pairs = asked_pairs();
    const Occurrences found = occurrences_;
    for (size_t i = 0; i < found.size(); ++i) {
      for (size_t j = i + 1; j < found.size() && found[j].position - found[i].position <= k_limits.furthest_pair; ++j) {
        const uint32_t distance = std::max(found[j].position - found[i].position, 1U);
        for (size_t pair = 0; pair < pairs.size(); ++pair) {
          const QueryBigram& asked = pairs[pair];
          if (asked.first == found[i].term && asked.second == found[j].term) {
            // Words that are as far apart as in the query count as adjacent.
            near_pairs_.push_back(
                {&found[i], &found[j], pair,
                 1 / std::sqrt(static_cast<float>(distance == asked.distance ? 1 : std::max(distance, 2U)))});
          } else if (asked.first == found[j].term && asked.second == found[i].term) {
            near_pairs_.push_back(
                {&found[i], &found[j], pair, weights_.reversed_pair / std::sqrt(static_cast<float>(distance))});
          }
        }
      }
    }
  }

  float proximity_of(Occurrences found) const {
    const auto pairs = asked_pairs();
    std::array<float, k_max_pairs> closeness{};
    const Occurrence* const end = found.data() + found.size();
    for (auto each = std::ranges::lower_bound(near_pairs_, found.data(), {}, &NearPair::first);
         each != near_pairs_.end() && each->first < end; ++each) {
      if (each->second < end) closeness[each->pair] = std::max(closeness[each->pair], each->closeness);
    }
    float share = 0;
    for (size_t pair = 0; pair < pairs.size(); ++pair) {
      share += closeness[pair] *
               (term_weights_[pairs[pair].first].in_chunk + term_weights_[pairs[pair].second].in_chunk) / 2;
    }
    return share;
  }

  /// An answer tends to lie in the sentence that matches best, or just after it.
  float objective_of(const Window& window, size_t peak) const {
    const auto place_of = [&](Range range) {
      return (static_cast<float>(range.begin - window.range.begin) + static_cast<float>(range.size()) / 2) /
             static_cast<float>(window.range.size());
    };

    float objective = window.score + weights_.proximity * window.proximity;
    // The hit's numbers are its chunk's, so a window that shows mostly a neighbour's matches belongs to that neighbour.
    if (!spans_[peak].overlaps(core_)) objective -= k_anchor_weight / 2;
    if (const auto& anchor = request_.anchor; anchor && window.range.contains(anchor->begin)) {
      objective += k_anchor_weight * (anchor->end <= window.range.end ? 2.0F : 1.0F);
    }
    return objective - weights_.centring * span_scores_[peak] * std::abs(place_of(spans_[peak]) - weights_.centre);
  }

  const WindowQuery& query_;
  const WindowRequest& request_;
  std::string_view text_;
  Range core_;
  const Weights& weights_;
  std::span<const SearchContext::TermWeight> term_weights_;
  std::vector<Range> spans_;
  std::vector<size_t> stretch_ends_;  ///< For each span, the first one that encoded data parts from it.
  std::vector<Range> extents_;        ///< These are the spans, measured in characters.
  std::vector<float> span_scores_;
  std::vector<Occurrence> occurrences_;
  std::vector<NearPair> near_pairs_;
  std::vector<float> counts_;
};

}  // namespace

std::optional<Window> best_window(const WindowQuery& query, const WindowRequest& request) {
  return WindowChooser(query, request).choose();
}

Range context_range(const LoadedDocument& file, uint32_t chunk, size_t width) {
  const std::vector<index::Chunk>& chunks = file.chunks;
  const Range core = chunks[chunk].range;
  Range context = core;
  if (file.document.is_code) return context;
  const auto is_near = [&](uint32_t other, uint32_t distance) {
    return chunks[other].section == chunks[chunk].section && distance < width;
  };
  for (uint32_t first = chunk; first > 0 && is_near(first - 1, core.begin - context.begin); --first) {
    context.begin = chunks[first - 1].range.begin;
  }
  for (uint32_t after = chunk + 1; after < chunks.size() && is_near(after, context.end - core.end); ++after)
    context.end = chunks[after].range.end;
  return context;
}

}  // namespace silica::search
