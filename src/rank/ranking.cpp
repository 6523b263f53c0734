#include "rank/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "base/strings.hpp"
#include "base/threads.hpp"
#include "rank/leads.hpp"
#include "rank/phrase_presence.hpp"
#include "rank/signals.hpp"
#include "rank/suggestions.hpp"
#include "rank/window.hpp"

namespace silica {
namespace {

/// How many more files than hits get the signals that need a path, and how many more units those that need text.
constexpr size_t k_spare_files = 40;
constexpr size_t k_spare_units = 15;
/// How many units are read in search of a quoted phrase.
constexpr size_t k_phrase_units = 2000;
constexpr size_t k_most_corrected_terms = 5;

/// A text that has a phrase's words in another order may say the opposite, so they count for only this much.
constexpr double k_scattered_phrase = 1.0 / 3;

using PhraseSet = std::bitset<k_most_phrases>;

/// `phrases` are those that the text holds.
Evidence evidence_of(const std::vector<TermMatches>& terms, const auto& holds, PhraseSet phrases = {}) {
  Evidence evidence;
  double all = 0;
  for (uint32_t term = 0; term < terms.size(); ++term) {
    const std::vector<std::string>& spellings = terms[term].term().spellings;
    if (spellings.empty()) continue;
    all += terms[term].unit_idf();
    if (!holds(term)) continue;
    const PhraseSet quoted_in = terms[term].term().phrases;
    evidence.coverage +=
        terms[term].unit_idf() * (quoted_in.any() && (quoted_in & phrases).none() ? k_scattered_phrase : 1);
    evidence.terms.insert(evidence.terms.end(), spellings.begin(), spellings.end());
  }
  if (all > 0) evidence.coverage /= all;
  std::ranges::sort(evidence.terms);
  return evidence;
}

class Ranker {
 public:
  Ranker(const Snapshot& snapshot, Texts& texts, std::string_view query, const Similarities* similarities,
         const RankOptions& options)
      : search_(snapshot, query, options.weights),
        spotter_(search_.terms),
        texts_(texts),
        similarities_(similarities),
        options_(options) {}

  Ranking run() {
    const bool has_phrase = !search_.query.phrases.empty();
    const Nearness nearness = similarities_ != nullptr
                                  ? Nearness(search_, *similarities_, options_.model_is_static, options_.admits)
                                  : Nearness();
    Candidates found = find_candidates(search_, nearness,
                                       {options_.admits, options_.hits + (has_phrase ? k_phrase_units : k_spare_files),
                                        has_phrase ? k_phrase_units : units_per_file()});
    const auto leads = follow_leads(search_, texts_, found.best);
    for (const Candidate& candidate : found.best)
      add_units(candidate, leads.contains(candidate.file) ? leads.at(candidate.file) : 0);
    bool gave_up = has_phrase && !check_phrases();
    std::vector<std::string> absent_phrases;
    size_t bytes_left = 16 * k_mebibyte;
    for (size_t phrase = 0; phrase < search_.query.phrases.size(); ++phrase) {
      const auto is_found = [&] {
        return std::ranges::any_of(units_, [&](const Scored& each) { return each.phrases[phrase]; });
      };
      if (is_found()) continue;
      const PhrasePresence presence = find_phrase_in_files(search_, texts_, options_.admits, phrase, bytes_left);
      if (presence.state == PhrasePresence::State::present) credit_overlapping(phrase, presence);
      if (presence.state == PhrasePresence::State::absent)
        absent_phrases.push_back(search_.query.phrases[phrase].text());
      gave_up |= presence.state == PhrasePresence::State::unknown;
    }
    sort_units();
    add_windows();

    Ranking ranking{.hits = take_hits(), .files = best_files(), .matched_files = std::move(found.matched_files)};
    ranking.absent_phrases = std::move(absent_phrases);
    ranking.phrases_truncated = gave_up;
    add_absent(ranking);
    return ranking;
  }

 private:
  struct Scored {
    FileRef ref;
    std::string_view path;
    FileBrief record;
    uint32_t unit;
    Shares shares;
    std::optional<Range> wanted;
    std::optional<Window> window;
    PhraseSet phrases;  ///< Those that were found in it.
  };

  Weights weights_of(const Scored& scored) const { return search_.weights_for(scored.record); }

  /// A wide window takes in its unit's neighbours, which then give no hit of their own.
  size_t units_per_file() const {
    constexpr size_t k_width_per_neighbour = 700;
    return options_.hits_per_file * (1 + options_.width / k_width_per_neighbour) + 3;
  }

  void add_units(const Candidate& candidate, float lead) {
    const FileRecord record = search_.snapshot.file(candidate.file);
    const std::string_view path = search_.snapshot.path(candidate.file);
    const Weights weights = search_.weights_for(record);
    const float file_name = weights.file_name * file_name_signal(search_, spotter_, path, record.is_code != 0);
    const float folder = weights.folder * folder_signal(search_, spotter_, path, record.is_code != 0);

    const Segment& segment = *search_.snapshot.segments[candidate.file.segment];
    std::vector<Unit> units;
    Document structure;
    for (const ScoredUnit& unit : candidate.units) {
      Scored& scored = units_.emplace_back(Scored{candidate.file, path, record, unit.number, unit.shares});
      scored.shares[k_file_name] = file_name;
      scored.shares[k_folder] = folder;
      scored.shares[k_lead] = weights.lead * lead;
      if (scored.shares[k_definition] == 0) continue;
      if (units.empty())
        std::tie(units, structure) = std::pair(segment.units(record), segment.structure(record, false));
      if (units[unit.number].section >= structure.sections.size()) throw Corrupt("a unit names no section");
      const Section& symbol = structure.sections[units[unit.number].section];
      scored.shares[k_definition] = definition_signal(search_, symbol, weights);
      if (scored.shares[k_definition] > 0) scored.wanted = symbol.signature;
    }
  }

  static void credit_phrase(Scored& scored, size_t phrase, const Phrase::Match& match) {
    constexpr float k_loose_match = 0.75F;
    scored.phrases.set(phrase);
    scored.wanted = match.range;
    scored.shares[k_phrase] += k_phrase_weight * (match.is_literal ? 1 : k_loose_match);
  }

  void credit_overlapping(size_t phrase, const PhrasePresence& found) {
    for (Scored& scored : units_) {
      if (scored.ref == found.file && texts_.open(found.file)->units[scored.unit].range.overlaps(found.match.range))
        credit_phrase(scored, phrase, found.match);
    }
  }

  /// Keeps `k_phrase` only where the phrases are, reading the best units until enough files have them literally.
  /// False if it had to give up before that.
  bool check_phrases() {
    std::ranges::stable_sort(units_, std::greater(), [](const Scored& scored) { return scored.shares.total(); });
    std::set<FileRef> literal;
    size_t tried = 0;
    for (Scored& scored : units_) {
      const float hoped = std::exchange(scored.shares[k_phrase], 0);
      if (hoped == 0 || literal.size() >= options_.hits + k_spare_units || ++tried > k_phrase_units) continue;
      const OpenFile* file = texts_.open(scored.ref);
      for (size_t phrase = 0; file != nullptr && phrase < search_.query.phrases.size(); ++phrase) {
        if (const auto found = search_.query.phrases[phrase].find(file->document.text, file->units[scored.unit].range))
          credit_phrase(scored, phrase, *found);
      }
      if (scored.shares[k_phrase] == hoped) literal.insert(scored.ref);
    }
    return tried <= k_phrase_units;
  }

  /// Applies the losses by role and by repetition, and sorts by score, path and place.
  void sort_units() {
    const auto sort = [&] {
      std::vector<std::pair<float, const Scored*>> order;
      order.reserve(units_.size());
      for (const Scored& scored : units_) order.emplace_back(-scored.shares.total(), &scored);
      std::ranges::sort(order, {},
                        [](const auto& each) { return std::tie(each.first, each.second->path, each.second->unit); });
      std::vector<Scored> sorted;
      sorted.reserve(order.size());
      for (const auto& [score, scored] : order) sorted.push_back(*scored);
      units_ = std::move(sorted);
    };
    for (Scored& scored : units_) {
      scored.shares[k_repeat] = 0;
      scored.shares.discount(k_role, search_.kept_by_role(scored.record));
    }
    sort();
    std::map<FileRef, float> better;
    for (Scored& scored : units_)
      scored.shares.discount(k_repeat, std::pow(weights_of(scored).repeat, std::min(better[scored.ref]++, 2.0F)));
    sort();
  }

  std::optional<Window> window_for(const Scored& scored, std::vector<Range> taken) {
    const OpenFile* file = texts_.open(scored.ref);
    if (file == nullptr) return std::nullopt;
    return best_window(search_, spotter_, {*file, scored.unit, options_.width, scored.wanted, std::move(taken)});
  }

  void weigh_window(Scored& scored) const {
    scored.shares[k_window] = weights_of(scored).window * scored.window->score;
    scored.shares[k_proximity] = weights_of(scored).proximity * scored.window->proximity;
  }

  /// The windows of the units that will be read if all goes well, made on several threads, each with files of its own.
  void add_likely_windows() {
    std::map<FileRef, std::vector<Scored*>> by_file;
    size_t usable = 0;
    for (Scored& scored : units_) {
      if (has_enough(usable, by_file.size())) break;
      by_file[scored.ref].push_back(&scored);
      usable += by_file[scored.ref].size() <= options_.hits_per_file ? 1 : 0;
    }
    std::vector<std::span<Scored* const>> files;
    files.reserve(by_file.size());
    for (const auto& [ref, units] : by_file) files.emplace_back(units);
    std::ranges::sort(files, std::greater(), [](const auto& units) { return units.front()->record.length; });
    for_each_index(files.size(), threads_for(search_.totals.units()), [&](size_t i) {
      for (Scored* scored : files[i]) scored->window = window_for(*scored, {});
    });
  }

  bool has_enough(size_t units, size_t files) const {
    return units >= options_.hits + k_spare_units && files >= options_.hits;
  }

  /// Reads the best units until there are enough to choose the hits from, and sets the rest aside.
  void add_windows() {
    add_likely_windows();
    std::map<FileRef, size_t> read;
    size_t usable = 0;
    for (Scored& scored : units_) {
      if (has_enough(usable, read.size())) break;
      if (!scored.window) scored.window = window_for(scored, {});
      if (!scored.window) continue;
      weigh_window(scored);
      usable += ++read[scored.ref] <= options_.hits_per_file ? 1 : 0;
    }
    const auto unread =
        std::ranges::stable_partition(units_, [](const Scored& scored) { return scored.window.has_value(); });
    reserve_.assign(unread.begin(), unread.end());
    units_.erase(unread.begin(), unread.end());
    sort_units();
  }

  /// A passage's second window does not show the phrase that its first did, and a window may show its neighbour's.
  PhraseSet phrases_shown(const Scored& scored) const {
    PhraseSet shown = scored.shares[k_phrase] > 0 ? scored.phrases : PhraseSet();
    for (size_t phrase = 0; phrase < search_.query.phrases.size(); ++phrase) {
      const OpenFile& file = *texts_.open(scored.ref);
      const Range range = file.document.is_code ? file.units[scored.unit].range : scored.window->range;
      if (!shown[phrase]) shown[phrase] = search_.query.phrases[phrase].find(file.document.text, range).has_value();
    }
    return shown;
  }

  /// A hit holds the words of its window, its titles and its path; in code, of its whole unit.
  Evidence evidence_for(const Scored& scored) const {
    return evidence_of(
        search_.terms,
        [&](uint32_t term) {
          const auto postings = search_.terms[term].postings(scored.ref);
          const auto own = std::ranges::lower_bound(postings, scored.unit, {}, &Posting::unit);
          const bool in_unit = own != postings.end() && own->unit == scored.unit;
          return (!postings.empty() && postings.front().counts[k_path] > 0) ||
                 (in_unit && (scored.record.is_code != 0 || own->counts[k_name] + own->counts[k_scope] > 0)) ||
                 std::ranges::find(scored.window->occurrences, term, &Occurrence::term) !=
                     scored.window->occurrences.end();
        },
        phrases_shown(scored));
  }

  std::span<const float> cosines_of(FileRef ref) const {
    return similarities_ != nullptr ? similarities_->of(ref) : std::span<const float>();
  }

  std::vector<RankedHit> take_hits() {
    std::vector<RankedHit> hits;
    std::map<FileRef, std::vector<Range>> taken;
    for (size_t next = 0; hits.size() < options_.hits; ++next) {
      if (next == units_.size()) std::ranges::move(std::exchange(reserve_, {}), std::back_inserter(units_));
      if (next == units_.size()) break;
      Scored& scored = units_[next];
      std::vector<Range>& windows = taken[scored.ref];
      if (windows.size() == options_.hits_per_file) continue;
      if (!scored.window ||
          std::ranges::any_of(windows, [&](Range window) { return window.overlaps(scored.window->range); })) {
        // It gets the best window that is left, and waits its turn with that.
        scored.window = window_for(scored, windows);
        if (!scored.window || (scored.window->occurrences.empty() && scored.shares[k_dense] == 0)) continue;
        weigh_window(scored);
        const auto place = units_.begin() + static_cast<ptrdiff_t>(next--);
        std::rotate(place, place + 1,
                    std::find_if(place + 1, units_.end(), [total = scored.shares.total()](const Scored& other) {
                      return other.shares.total() <= total;
                    }));
        continue;
      }
      windows.push_back(scored.window->range);
      RankedHit& hit = hits.emplace_back(
          RankedHit{texts_.open(scored.ref), scored.unit, scored.shares, evidence_for(scored), windows.back()});
      for (const Occurrence& occurrence : scored.window->occurrences) hit.marks.push_back(occurrence.range);
      if (const auto cosines = cosines_of(scored.ref); !cosines.empty() && cosines[scored.unit] != 0)
        hit.cosine = cosines[scored.unit];
      if (scored.record.is_code != 0) continue;
      // A passage may hold matches for several narrow windows. The phrase is in this one, and its meaning was shown.
      Shares& rest = reserve_.emplace_back(scored).shares;
      rest[k_phrase] = rest[k_dense] = 0;
    }
    std::ranges::stable_sort(hits, std::greater(), [](const RankedHit& hit) { return hit.shares.total(); });
    return hits;
  }

  std::vector<RankedFile> best_files() const {
    std::vector<RankedFile> files;
    std::vector<FileRef> seen;
    for (const Scored& scored : units_) {
      if (contains(seen, scored.ref)) continue;
      seen.push_back(scored.ref);
      const auto holds = [&](uint32_t term) { return !search_.terms[term].postings(scored.ref).empty(); };
      PhraseSet phrases;
      for (const Scored& other : units_)
        phrases |= other.ref == scored.ref && other.window ? other.phrases | phrases_shown(other) : PhraseSet();
      files.push_back({std::string(scored.path), scored.shares.total(), evidence_of(search_.terms, holds, phrases)});
      for (const float cosine : cosines_of(scored.ref)) {
        if (cosine != 0) files.back().cosine = std::max(files.back().cosine.value_or(-1), cosine);
      }
    }
    return files;
  }

  void add_absent(Ranking& ranking) const {
    const std::vector<TermMatches>& terms = search_.terms;
    ranking.absent = evidence_of(terms, [&](uint32_t term) { return terms[term].is_absent(); }).terms;
    const auto is_only_elsewhere = [&](uint32_t term) {
      return !terms[term].is_absent() &&
             std::ranges::none_of(terms[term].files(), options_.admits, &TermMatches::InFile::file);
    };
    if (options_.admits) ranking.absent_in_scope = evidence_of(terms, is_only_elsewhere).terms;
    size_t corrected = 0;
    for (const TermMatches& matches : terms) {
      if (!matches.is_absent() || matches.term().spellings.empty() || ++corrected > k_most_corrected_terms) continue;
      std::vector<std::string> words = nearest_words(search_.snapshot, matches.term().folded);
      if (!words.empty()) ranking.suggestions[matches.term().spellings.front()] = std::move(words);
    }
  }

  SearchContext search_;
  TermSpotter spotter_;
  Texts& texts_;
  const Similarities* similarities_;
  const RankOptions& options_;
  std::vector<Scored> units_;
  std::vector<Scored> reserve_;  ///< For when windows overlap so much that `units_` give too few hits.
};

}  // namespace

Ranking rank(const Snapshot& snapshot, Texts& texts, std::string_view query, const Similarities* similarities,
             const RankOptions& options) {
  return Ranker(snapshot, texts, query, similarities, options).run();
}

}  // namespace silica
