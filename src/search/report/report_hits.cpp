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

std::string_view title_of(const PoolEntry& entry) {
  return entry.chunk->symbol != nullptr ? entry.chunk->symbol->title : std::string_view();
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

/// Returns the best entry of each kind that the weights may pass over, since they were fitted on fixes to functions:
/// a symbol or a file that the writer names beyond doubt, and a passage of a document that matches better than source
/// does.
std::vector<PoolEntry> reserved_entries(const ReportSearch& context, const std::vector<PoolEntry>& entries) {
  constexpr size_t k_least_hits = 4;
  constexpr float k_sure_name = 0.7F;
  if (context.options.hits < k_least_hits) return {};
  const float lead = context.report.is_one_line() ? 0.8F : 1.25F;
  const auto is_named = [](const PoolEntry& entry) {
    return entry.chunk->use == Use::source && entry.chunk->signals.definition >= k_sure_name;
  };
  const auto is_in_title = [](const PoolEntry& entry) { return entry.file->named.is_in_title; };
  const auto is_leading_passage = [&](const PoolEntry& entry) {
    return entry.chunk->use == Use::document && entry.chunk->signals.text >= lead;
  };
  std::vector<PoolEntry> reserved;
  for (const auto found : {std::ranges::find_if(entries, is_named), std::ranges::find_if(entries, is_in_title),
                           std::ranges::find_if(entries, is_leading_passage)}) {
    if (found != entries.end()) reserved.push_back(*found);
  }
  return reserved;
}

}  // namespace

std::vector<RankedHit> select_report_hits(const ReportSearch& context, std::vector<PoolEntry> entries) {
  const HitMaker maker(context);
  HitSelector selector({context.options.hits, context.options.report_hits_per_file});
  std::map<const PoolFile*, float> losses;
  std::map<std::pair<const PoolFile*, std::string_view>, float> overload_losses;
  // A file's losses stop at half of a score, which so stays above 0.
  const auto loss_of = [&](const PoolEntry& entry) {
    return std::min(losses[entry.file] + overload_losses[{entry.file, title_of(entry)}], entry.score / 2);
  };
  const auto net_score = [&](const PoolEntry& entry) { return entry.score - loss_of(entry); };
  std::vector<PoolEntry> reserved = reserved_entries(context, entries);
  std::vector<RankedHit> hits;
  while (!selector.is_full() && !entries.empty()) {
    auto best = entries.begin();
    for (auto each = best; each != entries.end() && each->score > net_score(*best); ++each) {
      if (net_score(*each) > net_score(*best)) best = each;
    }
    const PoolEntry entry = hits.size() + reserved.size() < context.options.hits ? *best : reserved.front();
    const auto is_same = [&](const PoolEntry& other) {
      return other.chunk == entry.chunk ||
             (entry.chunk->symbol != nullptr && other.chunk->symbol == entry.chunk->symbol);
    };
    std::erase_if(entries, is_same);
    std::erase_if(reserved, is_same);
    auto hit = selector.has_room_for(entry.file->ref) ? maker.make(entry, loss_of(entry)) : std::nullopt;
    if (!hit || !selector.take(hit->ref, hit->window)) continue;
    hits.push_back(*std::move(hit));
    losses[entry.file] += context.options.report_weights.repeat;
    if (entry.chunk->symbol != nullptr)
      overload_losses[{entry.file, title_of(entry)}] += 3 * context.options.report_weights.repeat;
  }
  std::ranges::stable_sort(hits, std::greater(), &RankedHit::score);
  return hits;
}

}  // namespace silica::search
