#include "rank/leads.hpp"

#include <algorithm>
#include <set>

#include "index/lookup.hpp"

namespace silica {
namespace {

float unweighed(const Candidate& candidate) {
  return candidate.units.front().shares.total() - candidate.units.front().shares[k_role];
}

}  // namespace

std::map<FileRef, float> follow_leads(const SearchContext& search, const std::vector<Candidate>& candidates) {
  constexpr size_t k_sources = 5;
  constexpr size_t k_names_per_source = 12;
  constexpr size_t k_most_definitions = 3;
  std::vector<const Candidate*> sources;
  for (const Candidate& candidate : candidates) sources.push_back(&candidate);
  std::ranges::stable_sort(sources, std::greater(), [](const Candidate* each) { return unweighed(*each); });
  sources.resize(std::min(sources.size(), k_sources));

  std::map<FileRef, float> strengths;
  for (const Candidate* source : sources) {
    const Segment& segment = *search.snapshot.segments[source->file.segment];
    const FileRecord file = segment.file(source->file.file);
    const Unit unit = segment.units(file)[source->units.front().number];
    ByteReader stored = segment.structure_view(file).edges;
    std::set<std::string> names;
    for (const EdgeView& edge : take_edges(stored)) {
      Tokenizer tokenizer(edge.target);
      Token token;
      const bool is_inside = edge.line >= unit.line && edge.line <= unit.end_line &&
                             (edge.kind == EdgeKind::call || edge.kind == EdgeKind::base);
      if (is_inside && names.size() < k_names_per_source && tokenizer.next(token)) names.emplace(token.folded);
    }
    std::map<FileRef, float> reached;
    for (const std::string& name : names) {
      const std::vector<FileRef> files = files_with_word(search.snapshot, name, k_name);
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
