#include "search/find/prefilter.hpp"

#include <re2/filtered_re2.h>

#include <map>

#include "index/lookup.hpp"
#include "index/term_cursor.hpp"
#include "index/term_key.hpp"
#include "util/memoize.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"

namespace silica::search {

namespace {

constexpr size_t k_shortest_part = 3;

/// A file that holds a literal has each of `words` in the dictionary, and a word that contains `part`.
struct RequiredWords {
  std::vector<std::string> words;
  std::string part;

  bool empty() const { return words.empty() && part.empty(); }
};

/// Returns the longest run of ASCII letters, digits and inner underscores, in lower case. Folding keeps such a run.
std::string longest_plain_run(std::string_view literal) {
  std::string_view longest;
  for (size_t begin = 0, end = 0; begin < literal.size(); begin = end + 1) {
    for (end = begin; end < literal.size() && is_word_char(literal[end]);) ++end;
    std::string_view run = literal.substr(begin, end - begin);
    run.remove_prefix(std::min(run.find_first_not_of('_'), run.size()));
    run = run.substr(0, run.find_last_not_of('_') + 1);
    if (run.size() > longest.size()) longest = run;
  }
  return longest.size() >= k_shortest_part ? ascii_lower(longest) : "";
}

/// `is_whole` says that no word character stands next to either end of the literal.
RequiredWords required_words(std::string_view literal, bool is_whole) {
  constexpr size_t k_most_words = 4;
  RequiredWords required;
  analysis::Tokenizer tokenizer(literal);
  for (analysis::Token token; required.words.size() < k_most_words && tokenizer.next(token);) {
    const size_t before = literal.substr(0, token.range.begin).find_last_not_of('_');
    const size_t after = literal.find_first_not_of('_', token.range.end);
    const auto is_edge = [&](size_t at) {
      return at == std::string_view::npos ? is_whole : is_ascii(literal[at]) && !is_word_char(literal[at]);
    };
    // A single letter may be indexed together with the signs after it, as in `C++`.
    const bool is_plain = token.folded.size() > 1 && token.folded.find_first_of("+#") == std::string_view::npos;
    const bool is_word = token.kind == analysis::TokenKind::word || token.kind == analysis::TokenKind::compound;
    // A letter of a script without spaces is a token wherever it stands, unless a mark follows it.
    const bool is_letter = token.kind == analysis::TokenKind::unigram && token.range.end < literal.size();
    if (is_letter || (is_word && is_plain && is_edge(before) && is_edge(after)))
      required.words.emplace_back(token.folded);
  }
  if (tokenizer.has_omitted() || tokenizer.has_cut()) required.words.clear();
  if (required.words.empty()) required.part = longest_plain_run(literal);
  return required;
}

/// Each file of a segment has a bit for each literal that it may hold.
using LiteralBits = std::vector<uint64_t>;

void mark_files(const index::Segment& segment, const index::TermCursor& term, uint64_t bits, LiteralBits& files) {
  index::PostingsReader postings = term.postings();
  for (index::Posting posting; postings.next(posting);) {
    const uint32_t file = segment.chunk(posting.chunk).file;
    if (file >= files.size()) throw Corrupt("a chunk names no file");
    files[file] |= bits;
  }
}

/// A word's key depends on the language of the file that has it.
void mark_word(const index::Segment& segment, const std::string& word, uint64_t bits, LiteralBits& files) {
  for (size_t language = 0; language < analysis::k_language_count; ++language) {
    if (segment.stats().by_language[language] == 0) continue;
    const std::string key = index::term_key(word, analysis::Analyzer(static_cast<analysis::NaturalLanguage>(language)));
    if (const index::TermCursor term(segment, key); term.valid() && term.key() == key)
      mark_files(segment, term, bits, files);
  }
}

void mark_parts(const index::Segment& segment, const std::vector<RequiredWords>& literals, LiteralBits& files) {
  std::string word;
  // The keys before the digits are those of look-ups.
  for (index::TermCursor term(segment, "0"); term.valid(); term.next()) {
    index::surface_form_of(term.key(), word);
    uint64_t bits = 0;
    for (size_t i = 0; i < literals.size(); ++i) {
      if (!literals[i].part.empty() && contains(word, literals[i].part)) bits |= uint64_t{1} << i;
    }
    if (bits != 0) mark_files(segment, term, bits, files);
  }
}

bool needs_dictionary_pass(const std::vector<RequiredWords>& literals) {
  return std::ranges::any_of(literals, [](const RequiredWords& literal) { return !literal.part.empty(); });
}

LiteralBits literals_in(const index::Segment& segment, const std::vector<RequiredWords>& literals) {
  LiteralBits files(segment.file_count());
  if (needs_dictionary_pass(literals)) mark_parts(segment, literals, files);
  for (size_t i = 0; i < literals.size(); ++i) {
    const std::vector<std::string>& words = literals[i].words;
    if (words.empty()) continue;
    LiteralBits held(files.size());
    for (size_t word = 0; word < words.size(); ++word) mark_word(segment, words[word], uint64_t{1} << word, held);
    for (size_t file = 0; file < files.size(); ++file)
      files[file] |= held[file] + 1 == uint64_t{1} << words.size() ? uint64_t{1} << i : 0;
  }
  return files;
}

/// The literals of a pattern, and which sets of them are enough for a match.
class LiteralFilter {
 public:
  explicit LiteralFilter(const Pattern& pattern) : is_regex_(pattern.form() == Pattern::Form::regex) {
    std::vector<std::string> texts{pattern.text()};
    if (int id = 0; is_regex_) {
      filter_.Add(pattern.compiled().pattern(), pattern.compiled().options(), &id);
      filter_.Compile(&texts);
    }
    count_ = texts.size();
    texts.resize(std::min<size_t>(count_, 64));
    for (const std::string& text : texts)
      literals.push_back(required_words(text, pattern.form() == Pattern::Form::word));
  }

  /// A literal that the index cannot judge counts as present.
  bool may_match(uint64_t present) {
    if (!is_regex_) return present != 0 || literals.front().empty();
    return memoize(answers_, present, [&] {
      std::vector<int> atoms;
      for (size_t i = 0; i < count_; ++i) {
        if (i >= literals.size() || literals[i].empty() || (present >> i & 1) != 0)
          atoms.push_back(static_cast<int>(i));
      }
      std::vector<int> passed;
      filter_.AllPotentials(atoms, &passed);
      return !passed.empty();
    });
  }

  std::vector<RequiredWords> literals;

 private:
  bool is_regex_;
  re2::FilteredRE2 filter_{k_shortest_part};
  size_t count_ = 0;
  std::map<uint64_t, bool> answers_;
};

bool is_dictionary_quicker(const index::Snapshot& snapshot, uint64_t bytes_to_search) {
  constexpr uint64_t k_cost_of_dictionary_byte = 4;
  uint64_t bytes = 0;
  for (const index::LiveSegment& segment : snapshot.segments) bytes += segment->part_size(index::k_terms);
  // A small dictionary costs next to nothing.
  return bytes < k_mebibyte / 16 || k_cost_of_dictionary_byte * bytes < bytes_to_search;
}

}  // namespace

std::optional<std::vector<index::FileRef>> possible_files(const index::Snapshot& snapshot, const Pattern& pattern,
                                                          const std::function<uint64_t()>& bytes_to_search) {
  LiteralFilter filter(pattern);
  if (needs_dictionary_pass(filter.literals) && !is_dictionary_quicker(snapshot, bytes_to_search())) {
    for (RequiredWords& literal : filter.literals) literal.part.clear();
  }
  if (filter.may_match(0)) return std::nullopt;

  std::vector<LiteralBits> by_segment(snapshot.segments.size());
  for_each_index(by_segment.size(), needs_dictionary_pass(filter.literals) ? core_count() : 1,
                 [&](size_t i) { by_segment[i] = literals_in(*snapshot.segments[i], filter.literals); });
  for (const index::FileRef ref : index::files_with_word(snapshot, index::lookup_word(index::Lookup::omitted, "")))
    by_segment[ref.segment][ref.file] = UINT64_MAX;
  if (needs_dictionary_pass(filter.literals)) {
    for (const index::FileRef ref : index::files_with_word(snapshot, index::lookup_word(index::Lookup::cut, "")))
      by_segment[ref.segment][ref.file] = UINT64_MAX;
  }
  std::vector<index::FileRef> refs;
  snapshot.for_each_file([&](index::FileRef ref) {
    const uint64_t present = by_segment[ref.segment][ref.file];
    if (present != 0 && filter.may_match(present)) refs.push_back(ref);
  });
  return refs;
}

}  // namespace silica::search
