#include "rank/leads.hpp"

#include <algorithm>
#include <set>

#include "index/lookup.hpp"

namespace silica {
namespace {

/// Its score before any loss for its role.
float unweighed(const Candidate& candidate) {
  return candidate.units.front().shares.total() - candidate.units.front().shares[k_role];
}

/// The first few folded names that the candidate's best unit refers to.
std::set<std::string> names_in(const SearchContext& search, Texts& texts, const Candidate& candidate) {
  constexpr size_t k_most_names = 12;
  const Segment& segment = *search.snapshot.segments[candidate.file.segment];
  const FileRecord file = segment.file(candidate.file.file);
  const Unit unit = segment.units(file)[candidate.units.front().number];
  std::set<std::string> names;
  Token token;
  if (file.is_code == 0) {
    const OpenFile* prose = texts.open(candidate.file);
    if (prose == nullptr) return names;
    for (Tokenizer tokenizer(prose->document.text, unit.range); names.size() < k_most_names && tokenizer.next(token);) {
      if (token.kind == TokenKind::compound) names.emplace(token.folded);
    }
    return names;
  }
  ByteReader stored = segment.structure_view(file).edges;
  for (const EdgeView& edge : take_edges(stored)) {
    if (edge.kind == EdgeKind::import || edge.line < unit.line || edge.line > unit.end_line) continue;
    Tokenizer tokenizer(edge.target);
    if (names.size() < k_most_names && tokenizer.next(token)) names.emplace(token.folded);
  }
  return names;
}

}  // namespace

std::map<FileRef, float> follow_leads(const SearchContext& search, Texts& texts,
                                      const std::vector<Candidate>& candidates) {
  constexpr size_t k_sources = 5;
  constexpr size_t k_most_definitions = 3;
  if (search.totals.lanes[1].files == 0) return {};
  std::vector<const Candidate*> sources;
  sources.reserve(candidates.size());
  for (const Candidate& candidate : candidates) sources.push_back(&candidate);
  std::ranges::stable_sort(sources, std::greater(), [](const Candidate* each) { return unweighed(*each); });
  sources.resize(std::min(sources.size(), k_sources));

  std::map<FileRef, float> strengths;
  for (const Candidate* source : sources) {
    std::map<FileRef, float> reached;
    for (const std::string& name : names_in(search, texts, *source)) {
      const std::vector<FileRef> files = files_with_word(search.snapshot, name, k_name, k_most_definitions + 1);
      if (files.size() > k_most_definitions) continue;
      for (const FileRef each : files) reached[each] = std::max(reached[each], 1 / static_cast<float>(files.size()));
    }
    reached.erase(source->file);
    for (const auto& [each, share] : reached)
      strengths[each] += share * unweighed(*source) / unweighed(*sources.front()) / 2;
  }
  return strengths;
}

}  // namespace silica
