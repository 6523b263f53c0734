#include "search/report/report_hits.hpp"

#include "document/source_lines.hpp"
#include "search/selection.hpp"

namespace silica::search {
namespace {

/// A frame's line may have moved since the reporter's version. Python quotes it, and so it can be found again.
std::optional<Range> anchor_of(const PoolChunk& chunk, std::string_view text) {
  const Range range = chunk.chunk.range;
  if (chunk.frame != nullptr && !chunk.frame->source.empty()) {
    const size_t found = range.of(text).find(chunk.frame->source);
    if (found != std::string_view::npos) return line_around(text, range.begin + static_cast<uint32_t>(found));
  }
  const uint32_t line = chunk.frame != nullptr ? chunk.frame->line : chunk.named_line;
  if (line < chunk.chunk.line || line > chunk.chunk.end_line) return chunk.shared_run;
  const Lines lines(range.of(text));
  const uint32_t within = std::min(line - chunk.chunk.line + 1, lines.count());
  return line_around(text, range.begin + lines.range(within, within).begin);
}

class HitMaker {
 public:
  explicit HitMaker(const ReportSearch& context) : context_(context), matcher_(matcher_for(context.search)) {
    float sum = 1e-6F;
    for (const ReportTerm& term : context.report.terms) sum += term.in_chunk;
    for (const ReportTerm& term : context.report.terms) term_weights_.push_back({term.in_chunk / sum});
  }

  std::optional<RankedHit> make(const PoolEntry& entry, float loss) const {
    const LoadedDocument* file = context_.documents.open(entry.file->ref);
    if (file == nullptr) return std::nullopt;
    const auto number = static_cast<uint32_t>(entry.chunk - entry.file->chunks.data());
    const std::optional<Range> anchor = anchor_of(*entry.chunk, file->document.text);
    auto window = best_window({matcher_, context_.search.weights[file->record.kind], term_weights_, {}},
                              {*file, number, context_.options.width, anchor, {}});
    if (!window) return std::nullopt;
    const ReadChunk read({.file = entry.file->ref, .number = number}, *std::move(window));
    return RankedHit{.file = file,
                     .ref = read.file,
                     .chunk = number,
                     .score = k_report_scale * (entry.score - loss),
                     .parts = parts_of(entry, loss),
                     .term_coverage = coverage_of_hit(context_.search, *file, read),
                     .window = read.window.range,
                     .marks = marks_of(read.window),
                     .cosine = cosine_of(context_.similarities, read.file, number),
                     .anchor = anchor};
  }

 private:
  std::vector<ScorePart> parts_of(const PoolEntry& entry, float loss) const {
    const ReportWeights& weights = context_.options.report_weights;
    const ReportSignals& signals = entry.chunk->signals;
    std::vector<ScorePart> parts;
    for (const ReportSignal& signal : report_signals())
      parts.emplace_back(signal.name, k_report_scale * weights.signals.*signal.member * signals.*signal.member);
    if (entry.chunk->use != Use::source)
      parts.emplace_back(k_signal_names[k_role], k_report_scale * (entry.score - weights.sum_of(signals)));
    parts.emplace_back(k_signal_names[k_diversity], -k_report_scale * loss);
    return parts;
  }

  /// Nearly every line has some word of a report, so only the weightier ones are marked.
  std::vector<Range> marks_of(const Window& window) const {
    const auto weight_of = [&](const Occurrence& each) { return term_weights_[each.term].in_chunk; };
    float most = 0;
    for (const Occurrence& each : window.occurrences) most = std::max(most, weight_of(each));
    std::vector<Range> marks;
    for (const Occurrence& each : window.occurrences) {
      if (weight_of(each) > most / 4) marks.push_back(each.range);
    }
    return marks;
  }

  const ReportSearch& context_;
  TermMatcher matcher_;
  std::vector<SearchContext::TermWeight> term_weights_;
};

/// The weights know nothing of documents, yet a passage that matches clearly better than any source is worth a look.
void give_last_place_to_document(const HitMaker& maker, const std::vector<PoolEntry>& entries,
                                 std::vector<RankedHit>& hits) {
  constexpr size_t k_least_hits = 4;
  constexpr float k_clear_lead = 1.25F;
  const auto is_prose = [](const RankedHit& hit) { return !hit.file->document.is_code; };
  if (hits.size() < k_least_hits || std::ranges::any_of(hits, is_prose)) return;
  const auto passage = std::ranges::find_if(entries, [](const PoolEntry& entry) {
    return entry.chunk->use == Use::document && entry.chunk->signals.text >= k_clear_lead;
  });
  if (auto hit = passage != entries.end() ? maker.make(*passage, 0) : std::nullopt) hits.back() = *std::move(hit);
}

}  // namespace

std::vector<RankedHit> select_report_hits(const ReportSearch& context, std::vector<PoolEntry> entries) {
  const HitMaker maker(context);
  HitSelector selector({context.options.hits, context.options.report_hits_per_file});
  std::map<const PoolFile*, float> losses;
  // A file's losses stop at half of a score, which so stays above 0.
  const auto loss_of = [&](const PoolEntry& entry) { return std::min(losses[entry.file], entry.score / 2); };
  const auto net_score = [&](const PoolEntry& entry) { return entry.score - loss_of(entry); };
  std::vector<RankedHit> hits;
  while (!selector.is_full() && !entries.empty()) {
    auto best = entries.begin();
    for (auto each = best; each != entries.end() && each->score > net_score(*best); ++each) {
      if (net_score(*each) > net_score(*best)) best = each;
    }
    const PoolEntry entry = *best;
    entries.erase(best);
    auto hit = selector.has_room_for(entry.file->ref) ? maker.make(entry, loss_of(entry)) : std::nullopt;
    if (!hit || !selector.take(hit->ref, hit->window)) continue;
    hits.push_back(*std::move(hit));
    losses[entry.file] += context.options.report_weights.repeat;
    if (entry.chunk->symbol != nullptr)
      std::erase_if(entries, [&](const PoolEntry& other) { return other.chunk->symbol == entry.chunk->symbol; });
  }
  give_last_place_to_document(maker, entries, hits);
  return hits;
}

}  // namespace silica::search
