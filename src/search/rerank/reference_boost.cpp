#include "search/rerank/reference_boost.hpp"

#include <algorithm>
#include <set>

#include "index/lookup.hpp"

namespace silica::search {
namespace {

/// Returns the candidate's score before any loss for its role.
float raw_score(const Candidate& candidate) {
  return candidate.chunks.front().breakdown.total() - candidate.chunks.front().breakdown[k_role];
}

/// Returns the first few folded names that the candidate's best chunk refers to.
std::set<std::string> names_in(const SearchContext& search, DocumentCache& documents, const Candidate& candidate) {
  constexpr size_t k_max_names = 12;
  const index::Segment& segment = *search.snapshot.segments[candidate.file.segment];
  const index::FileRecord file = segment.file(candidate.file.file);
  const index::Chunk chunk = segment.chunks(file)[candidate.chunks.front().number];
  std::set<std::string> names;
  analysis::Token token;
  if (file.kind == index::ContentKind::prose) {
    const LoadedDocument* prose = documents.open(candidate.file);
    if (prose == nullptr) return names;
    for (analysis::Tokenizer tokenizer(prose->document.text, chunk.range);
         names.size() < k_max_names && tokenizer.next(token);) {
      if (token.kind == analysis::TokenKind::compound) names.emplace(token.folded);
    }
    return names;
  }
  ByteReader stored = segment.structure_view(file).edges;
  for (const EdgeView& edge : take_edges(stored)) {
    if (edge.kind == EdgeKind::import || edge.line < chunk.line || edge.line > chunk.end_line) continue;
    analysis::Tokenizer tokenizer(edge.target);
    if (names.size() < k_max_names && tokenizer.next(token)) names.emplace(token.folded);
  }
  return names;
}

}  // namespace

std::map<index::FileRef, float> propagate_references(const SearchContext& search, DocumentCache& documents,
                                                     const std::vector<Candidate>& candidates) {
  constexpr size_t k_sources = 5;
  constexpr size_t k_max_definitions = 3;
  if (search.stats.by_kind[index::ContentKind::code].files == 0) return {};
  std::vector<const Candidate*> sources;
  sources.reserve(candidates.size());
  for (const Candidate& candidate : candidates) sources.push_back(&candidate);
  std::ranges::stable_sort(sources, std::greater(), [](const Candidate* each) { return raw_score(*each); });
  sources.resize(std::min(sources.size(), k_sources));

  std::map<index::FileRef, float> strengths;
  for (const Candidate* source : sources) {
    std::map<index::FileRef, float> reached;
    for (const std::string& name : names_in(search, documents, *source)) {
      const std::vector<index::FileRef> files =
          files_with_word(search.snapshot, name, index::k_name, k_max_definitions + 1);
      if (files.size() > k_max_definitions) continue;
      for (const index::FileRef each : files)
        reached[each] = std::max(reached[each], 1 / static_cast<float>(files.size()));
    }
    reached.erase(source->file);
    for (const auto& [each, share] : reached)
      strengths[each] += share * raw_score(*source) / raw_score(*sources.front()) / 2;
  }
  return strengths;
}

}  // namespace silica::search
