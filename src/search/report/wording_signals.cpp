#include <unordered_map>

#include "search/report/signals.hpp"
#include "util/threads.hpp"

namespace silica::search {
namespace {

/// Shared runs with this much idf give half of a signal.
constexpr float k_half_strength = 20;
/// One run with this much idf decides where the window lies.
constexpr float k_shown_run = 8;

struct HashedWord {
  uint64_t hash;
  Range range;
};

/// An identifier is one word here, or each one of three parts would be a run by itself.
std::vector<HashedWord> hashed_words(std::string_view text, Range range) {
  std::vector<HashedWord> words;
  analysis::Tokenizer tokenizer(text, range);
  for (analysis::Token token; tokenizer.next(token);) {
    if (token.kind != analysis::TokenKind::subword && token.kind != analysis::TokenKind::bigram)
      words.push_back({std::hash<std::string_view>()(token.folded), token.range});
  }
  return words;
}

uint64_t hash_of_run(std::span<const HashedWord> words, size_t first, size_t count) {
  uint64_t hash = count;
  for (const HashedWord& word : words.subspan(first, count)) hash = hash * 0x9E3779B97F4A7C15 + word.hash;
  return hash;
}

bool is_in_string(std::string_view text, uint32_t offset) {
  constexpr uint32_t k_reach = 300;
  std::string_view before = Range{offset - std::min(offset, k_reach), offset}.of(text);
  before.remove_prefix(before.rfind('\n') + 1);
  return std::ranges::any_of(std::string_view("\"'`"),
                             [&](char mark) { return std::ranges::count(before, mark) % 2 == 1; });
}

/// The report's runs of two words and of three, each with the mean idf of its words. A message that was filled in from
/// a format string still shares the runs between its values.
class Runs {
 public:
  Runs(const SearchContext& search, const Report& report) {
    const std::vector<HashedWord> words = hashed_words(report.text, Range::between(0, report.text.size()));
    std::unordered_map<uint32_t, float> idf_at;
    for (const TermOccurrence& word : search.query.words) {
      if (!search.query.terms[word.term].is_joined)
        idf_at.emplace(word.range.begin, search.terms[word.term].chunk_idf());
    }
    const auto idf = [&](size_t i) { return idf_at[words[i].range.begin]; };  // A stop word has 0.
    for (size_t i = 0; i + 1 < words.size(); ++i) {
      const ReportPart part = report.parts.at(words[i].range.begin);
      if (part == k_template_part || part == k_trace_part) continue;
      if (idf(i) > 0 && idf(i + 1) > 0) idfs_.emplace(hash_of_run(words, i, 2), (idf(i) + idf(i + 1)) / 2);
      if (i + 2 < words.size()) idfs_.emplace(hash_of_run(words, i, 3), (idf(i) + idf(i + 1) + idf(i + 2)) / 3);
    }
  }

  void score(std::string_view text, PoolChunk& chunk) const {
    const std::vector<HashedWord> words = hashed_words(text, chunk.chunk.range);
    std::set<uint64_t> seen;
    const auto new_idf = [&](size_t first, size_t count) -> std::optional<float> {
      const auto found = first + count <= words.size() ? idfs_.find(hash_of_run(words, first, count)) : idfs_.end();
      return found != idfs_.end() && seen.insert(found->first).second ? std::optional(found->second) : std::nullopt;
    };
    float longest = k_shown_run;
    float run = 0;
    for (size_t i = 0, run_start = 0; i < words.size(); ++i) {
      chunk.signals.pairs += new_idf(i, 2).value_or(0);
      const std::optional<float> triple = new_idf(i, 3);
      if (!triple) {
        run = 0;
        run_start = i + 1;
        continue;
      }
      if (is_in_string(text, words[i].range.begin)) chunk.signals.message += *triple;
      run += *triple;
      if (run <= longest) continue;
      longest = run;
      chunk.shared_run = {words[run_start].range.begin, words[i + 2].range.end};
    }
    for (float* signal : {&chunk.signals.message, &chunk.signals.pairs}) *signal /= *signal + k_half_strength;
  }

 private:
  std::unordered_map<uint64_t, float> idfs_;
};

}  // namespace

void score_wording(const SearchContext& search, const Report& report, DocumentCache& documents,
                   std::span<const PoolEntry> entries) {
  const Runs runs(search, report);
  std::map<index::FileRef, std::vector<PoolChunk*>> by_file;
  for (const PoolEntry& entry : entries) by_file[entry.file->ref].push_back(entry.chunk);
  const std::vector<std::pair<index::FileRef, std::vector<PoolChunk*>>> files(by_file.begin(), by_file.end());
  for_each_index(files.size(), threads_for(search.stats.chunks()), [&](size_t i) {
    const LoadedDocument* file = documents.open(files[i].first);
    if (file == nullptr) return;
    for (PoolChunk* chunk : files[i].second) runs.score(file->document.text, *chunk);
  });
}

}  // namespace silica::search
