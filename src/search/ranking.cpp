#include "search/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "search/rerank/phrase_presence.hpp"
#include "search/rerank/reference_boost.hpp"
#include "search/rerank/signals.hpp"
#include "search/snippet/snippet.hpp"
#include "search/suggestions.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"

namespace silica::search {
namespace {

/// How many more files than hits get the signals that need a path, and how many more chunks those that need text.
constexpr size_t k_spare_files = 40;
constexpr size_t k_spare_chunks = 15;
/// How many chunks are read in search of a quoted phrase.
constexpr size_t k_phrase_chunks = 2000;
constexpr size_t k_max_corrected_terms = 5;

/// A text that has a phrase's words in another order may say the opposite, so they count for only this much.
constexpr double k_scattered_phrase = 1.0 / 3;

using PhraseSet = std::bitset<k_max_phrases>;

/// `phrases` are those that the text holds.
TermCoverage coverage_of(const std::vector<TermPostings>& terms, const auto& holds, PhraseSet phrases = {}) {
  TermCoverage term_coverage;
  double all = 0;
  for (uint32_t term = 0; term < terms.size(); ++term) {
    const std::vector<std::string>& surface_forms = terms[term].term().surface_forms;
    if (surface_forms.empty()) continue;
    all += terms[term].chunk_idf();
    if (!holds(term)) continue;
    const PhraseSet quoted_in = terms[term].term().phrases;
    term_coverage.coverage +=
        terms[term].chunk_idf() * (quoted_in.any() && (quoted_in & phrases).none() ? k_scattered_phrase : 1);
    term_coverage.terms.insert(term_coverage.terms.end(), surface_forms.begin(), surface_forms.end());
  }
  if (all > 0) term_coverage.coverage /= all;
  std::ranges::sort(term_coverage.terms);
  return term_coverage;
}

class Ranker {
 public:
  Ranker(const index::Snapshot& snapshot, DocumentCache& documents, std::string_view query,
         const vectors::Similarities* similarities, const RankOptions& options)
      : search_(snapshot, query, options.weights),
        matcher_(search_.terms),
        documents_(documents),
        similarities_(similarities),
        options_(options) {}

  Ranking run() {
    const bool has_phrase = !search_.query.phrases.empty();
    const DenseCandidates dense =
        similarities_ != nullptr ? DenseCandidates(search_, *similarities_, options_.model_is_static, options_.filter)
                                 : DenseCandidates();
    Candidates found = find_candidates(search_, dense,
                                       {options_.filter, options_.hits + (has_phrase ? k_phrase_chunks : k_spare_files),
                                        has_phrase ? k_phrase_chunks : chunks_per_file()});
    const auto boosts = propagate_references(search_, documents_, found.best);
    for (const Candidate& candidate : found.best)
      add_chunks(candidate, boosts.contains(candidate.file) ? boosts.at(candidate.file) : 0);
    bool gave_up = has_phrase && !check_phrases();
    std::vector<std::string> absent_phrases;
    size_t bytes_left = 16 * k_mebibyte;
    for (size_t phrase = 0; phrase < search_.query.phrases.size(); ++phrase) {
      const auto is_found = [&] {
        return std::ranges::any_of(chunks_, [&](const Scored& each) { return each.phrases[phrase]; });
      };
      if (is_found()) continue;
      const PhrasePresence presence = find_phrase_in_files(search_, documents_, options_.filter, phrase, bytes_left);
      if (presence.state == PhrasePresence::State::present) credit_overlapping(phrase, presence);
      if (presence.state == PhrasePresence::State::absent)
        absent_phrases.push_back(search_.query.phrases[phrase].text());
      gave_up |= presence.state == PhrasePresence::State::unknown;
    }
    sort_chunks();
    add_windows();

    Ranking ranking{.hits = take_hits(), .files = best_files(), .matched_files = std::move(found.matched_files)};
    ranking.absent_phrases = std::move(absent_phrases);
    ranking.phrases_truncated = gave_up;
    add_absent(ranking);
    return ranking;
  }

 private:
  struct Scored {
    index::FileRef ref;
    std::string_view path;
    index::FileNorms record;
    uint32_t chunk;
    ScoreBreakdown breakdown;
    std::optional<Range> anchor;
    std::optional<Window> window;
    PhraseSet phrases;  ///< Those that were found in it.
  };

  Weights weights_of(const Scored& scored) const { return search_.weights_for(scored.record); }

  /// A wide window takes in its chunk's neighbours, which then give no hit of their own.
  size_t chunks_per_file() const {
    constexpr size_t k_width_per_neighbour = 700;
    return options_.hits_per_file * (1 + options_.width / k_width_per_neighbour) + 3;
  }

  void add_chunks(const Candidate& candidate, float reference_boost) {
    const index::FileRecord record = search_.snapshot.file(candidate.file);
    const std::string_view path = search_.snapshot.path(candidate.file);
    const Weights weights = search_.weights_for(record);
    const float file_name = weights.file_name * file_name_signal(search_, matcher_, path, record.is_code != 0);
    const float folder = weights.folder * folder_signal(search_, matcher_, path, record.is_code != 0);

    const index::Segment& segment = *search_.snapshot.segments[candidate.file.segment];
    std::vector<index::Chunk> chunks;
    Document structure;
    for (const ScoredChunk& chunk : candidate.chunks) {
      Scored& scored = chunks_.emplace_back(Scored{candidate.file, path, record, chunk.number, chunk.breakdown});
      scored.breakdown[k_file_name] = file_name;
      scored.breakdown[k_folder] = folder;
      scored.breakdown[k_reference_boost] = weights.reference_boost * reference_boost;
      if (scored.breakdown[k_definition] == 0) continue;
      if (chunks.empty())
        std::tie(chunks, structure) = std::pair(segment.chunks(record), segment.structure(record, false));
      if (chunks[chunk.number].section >= structure.sections.size()) throw Corrupt("a unit names no section");
      const Section& symbol = structure.sections[chunks[chunk.number].section];
      scored.breakdown[k_definition] = definition_signal(search_, symbol, weights);
      if (scored.breakdown[k_definition] > 0) scored.anchor = symbol.signature;
    }
  }

  static void credit_phrase(Scored& scored, size_t phrase, const Phrase::Match& match) {
    constexpr float k_loose_match = 0.75F;
    scored.phrases.set(phrase);
    scored.anchor = match.range;
    scored.breakdown[k_phrase] += k_phrase_weight * (match.is_literal ? 1 : k_loose_match);
  }

  void credit_overlapping(size_t phrase, const PhrasePresence& found) {
    for (Scored& scored : chunks_) {
      if (scored.ref == found.file &&
          documents_.open(found.file)->chunks[scored.chunk].range.overlaps(found.match.range))
        credit_phrase(scored, phrase, found.match);
    }
  }

  /// Keeps `k_phrase` only where the phrases are, reading the best chunks until enough files have them literally.
  /// False if it had to give up before that.
  bool check_phrases() {
    std::ranges::stable_sort(chunks_, std::greater(), [](const Scored& scored) { return scored.breakdown.total(); });
    std::set<index::FileRef> literal;
    size_t tried = 0;
    for (Scored& scored : chunks_) {
      const float estimate = std::exchange(scored.breakdown[k_phrase], 0);
      if (estimate == 0 || literal.size() >= options_.hits + k_spare_chunks || ++tried > k_phrase_chunks) continue;
      const LoadedDocument* file = documents_.open(scored.ref);
      for (size_t phrase = 0; file != nullptr && phrase < search_.query.phrases.size(); ++phrase) {
        if (const auto found =
                search_.query.phrases[phrase].find(file->document.text, file->chunks[scored.chunk].range))
          credit_phrase(scored, phrase, *found);
      }
      if (scored.breakdown[k_phrase] == estimate) literal.insert(scored.ref);
    }
    return tried <= k_phrase_chunks;
  }

  /// Applies the losses by role and by repetition, and sorts by score, path and place.
  void sort_chunks() {
    const auto sort = [&] {
      std::vector<std::pair<float, const Scored*>> order;
      order.reserve(chunks_.size());
      for (const Scored& scored : chunks_) order.emplace_back(-scored.breakdown.total(), &scored);
      std::ranges::sort(order, {},
                        [](const auto& each) { return std::tie(each.first, each.second->path, each.second->chunk); });
      std::vector<Scored> sorted;
      sorted.reserve(order.size());
      for (const auto& [score, scored] : order) sorted.push_back(*scored);
      chunks_ = std::move(sorted);
    };
    for (Scored& scored : chunks_) {
      scored.breakdown[k_diversity] = 0;
      scored.breakdown.discount(k_role, search_.role_multiplier(scored.record));
    }
    sort();
    std::map<index::FileRef, float> better;
    for (Scored& scored : chunks_)
      scored.breakdown.discount(k_diversity,
                                std::pow(weights_of(scored).diversity, std::min(better[scored.ref]++, 2.0F)));
    sort();
  }

  std::optional<Window> window_for(const Scored& scored, std::vector<Range> taken) {
    const LoadedDocument* file = documents_.open(scored.ref);
    if (file == nullptr) return std::nullopt;
    return best_window(search_, matcher_, {*file, scored.chunk, options_.width, scored.anchor, std::move(taken)});
  }

  void weigh_window(Scored& scored) const {
    scored.breakdown[k_window] = weights_of(scored).window * scored.window->score;
    scored.breakdown[k_proximity] = weights_of(scored).proximity * scored.window->proximity;
  }

  /// The windows of the chunks that will be read if all goes well, made on several threads, each with files of its own.
  void add_likely_windows() {
    std::map<index::FileRef, std::vector<Scored*>> by_file;
    size_t usable = 0;
    for (Scored& scored : chunks_) {
      if (has_enough(usable, by_file.size())) break;
      by_file[scored.ref].push_back(&scored);
      usable += by_file[scored.ref].size() <= options_.hits_per_file ? 1 : 0;
    }
    std::vector<std::span<Scored* const>> files;
    files.reserve(by_file.size());
    for (const auto& [ref, chunks] : by_file) files.emplace_back(chunks);
    std::ranges::sort(files, std::greater(), [](const auto& chunks) { return chunks.front()->record.length; });
    for_each_index(files.size(), threads_for(search_.stats.chunks()), [&](size_t i) {
      for (Scored* scored : files[i]) scored->window = window_for(*scored, {});
    });
  }

  bool has_enough(size_t chunks, size_t files) const {
    return chunks >= options_.hits + k_spare_chunks && files >= options_.hits;
  }

  /// Reads the best chunks until there are enough to choose the hits from, and sets the rest aside.
  void add_windows() {
    add_likely_windows();
    std::map<index::FileRef, size_t> read;
    size_t usable = 0;
    for (Scored& scored : chunks_) {
      if (has_enough(usable, read.size())) break;
      if (!scored.window) scored.window = window_for(scored, {});
      if (!scored.window) continue;
      weigh_window(scored);
      usable += ++read[scored.ref] <= options_.hits_per_file ? 1 : 0;
    }
    const auto unread =
        std::ranges::stable_partition(chunks_, [](const Scored& scored) { return scored.window.has_value(); });
    reserve_.assign(unread.begin(), unread.end());
    chunks_.erase(unread.begin(), unread.end());
    sort_chunks();
  }

  /// A passage's second window does not show the phrase that its first did, and a window may show its neighbour's.
  PhraseSet phrases_shown(const Scored& scored) const {
    PhraseSet shown = scored.breakdown[k_phrase] > 0 ? scored.phrases : PhraseSet();
    for (size_t phrase = 0; phrase < search_.query.phrases.size(); ++phrase) {
      const LoadedDocument& file = *documents_.open(scored.ref);
      const Range range = file.document.is_code ? file.chunks[scored.chunk].range : scored.window->range;
      if (!shown[phrase]) shown[phrase] = search_.query.phrases[phrase].find(file.document.text, range).has_value();
    }
    return shown;
  }

  /// A hit holds the words of its window, its titles and its path; in code, of its whole chunk.
  TermCoverage coverage_for(const Scored& scored) const {
    return coverage_of(
        search_.terms,
        [&](uint32_t term) {
          const auto postings = search_.terms[term].postings(scored.ref);
          const auto own = std::ranges::lower_bound(postings, scored.chunk, {}, &index::Posting::chunk);
          const bool in_chunk = own != postings.end() && own->chunk == scored.chunk;
          return (!postings.empty() && postings.front().counts[index::k_path] > 0) ||
                 (in_chunk &&
                  (scored.record.is_code != 0 || own->counts[index::k_name] + own->counts[index::k_scope] > 0)) ||
                 std::ranges::find(scored.window->occurrences, term, &Occurrence::term) !=
                     scored.window->occurrences.end();
        },
        phrases_shown(scored));
  }

  std::span<const float> cosines_of(index::FileRef ref) const {
    return similarities_ != nullptr ? similarities_->of(ref) : std::span<const float>();
  }

  std::vector<RankedHit> take_hits() {
    std::vector<RankedHit> hits;
    std::map<index::FileRef, std::vector<Range>> taken;
    for (size_t next = 0; hits.size() < options_.hits; ++next) {
      if (next == chunks_.size()) std::ranges::move(std::exchange(reserve_, {}), std::back_inserter(chunks_));
      if (next == chunks_.size()) break;
      Scored& scored = chunks_[next];
      std::vector<Range>& windows = taken[scored.ref];
      if (windows.size() == options_.hits_per_file) continue;
      if (!scored.window ||
          std::ranges::any_of(windows, [&](Range window) { return window.overlaps(scored.window->range); })) {
        // It gets the best window that is left, and waits its turn with that.
        scored.window = window_for(scored, windows);
        if (!scored.window || (scored.window->occurrences.empty() && scored.breakdown[k_dense] == 0)) continue;
        weigh_window(scored);
        const auto place = chunks_.begin() + static_cast<ptrdiff_t>(next--);
        std::rotate(place, place + 1,
                    std::find_if(place + 1, chunks_.end(), [total = scored.breakdown.total()](const Scored& other) {
                      return other.breakdown.total() <= total;
                    }));
        continue;
      }
      windows.push_back(scored.window->range);
      RankedHit& hit = hits.emplace_back(
          RankedHit{documents_.open(scored.ref), scored.chunk, scored.breakdown, coverage_for(scored), windows.back()});
      for (const Occurrence& occurrence : scored.window->occurrences) hit.marks.push_back(occurrence.range);
      if (const auto cosines = cosines_of(scored.ref); !cosines.empty() && cosines[scored.chunk] != 0)
        hit.cosine = cosines[scored.chunk];
      if (scored.record.is_code != 0) continue;
      // A passage may hold matches for several narrow windows. The phrase is in this one, and its meaning was shown.
      ScoreBreakdown& rest = reserve_.emplace_back(scored).breakdown;
      rest[k_phrase] = rest[k_dense] = 0;
    }
    std::ranges::stable_sort(hits, std::greater(), [](const RankedHit& hit) { return hit.breakdown.total(); });
    return hits;
  }

  std::vector<RankedFile> best_files() const {
    std::vector<RankedFile> files;
    std::vector<index::FileRef> seen;
    for (const Scored& scored : chunks_) {
      if (contains(seen, scored.ref)) continue;
      seen.push_back(scored.ref);
      const auto holds = [&](uint32_t term) { return !search_.terms[term].postings(scored.ref).empty(); };
      PhraseSet phrases;
      for (const Scored& other : chunks_)
        phrases |= other.ref == scored.ref && other.window ? other.phrases | phrases_shown(other) : PhraseSet();
      files.push_back({std::string(scored.path), scored.breakdown.total(), coverage_of(search_.terms, holds, phrases)});
      for (const float cosine : cosines_of(scored.ref)) {
        if (cosine != 0) files.back().cosine = std::max(files.back().cosine.value_or(-1), cosine);
      }
    }
    return files;
  }

  void add_absent(Ranking& ranking) const {
    const std::vector<TermPostings>& terms = search_.terms;
    ranking.absent = coverage_of(terms, [&](uint32_t term) { return terms[term].is_absent(); }).terms;
    const auto is_only_elsewhere = [&](uint32_t term) {
      return !terms[term].is_absent() &&
             std::ranges::none_of(terms[term].files(), options_.filter, &TermPostings::InFile::file);
    };
    if (options_.filter) ranking.absent_in_scope = coverage_of(terms, is_only_elsewhere).terms;
    size_t corrected = 0;
    for (const TermPostings& matches : terms) {
      if (!matches.is_absent() || matches.term().surface_forms.empty() || ++corrected > k_max_corrected_terms) continue;
      std::vector<std::string> words = nearest_words(search_.snapshot, matches.term().folded);
      if (!words.empty()) ranking.suggestions[matches.term().surface_forms.front()] = std::move(words);
    }
  }

  SearchContext search_;
  TermMatcher matcher_;
  DocumentCache& documents_;
  const vectors::Similarities* similarities_;
  const RankOptions& options_;
  std::vector<Scored> chunks_;
  std::vector<Scored> reserve_;  ///< For when windows overlap so much that `chunks_` give too few hits.
};

}  // namespace

Ranking rank(const index::Snapshot& snapshot, DocumentCache& documents, std::string_view query,
             const vectors::Similarities* similarities, const RankOptions& options) {
  return Ranker(snapshot, documents, query, similarities, options).run();
}

}  // namespace silica::search
