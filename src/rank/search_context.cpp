#include "rank/search_context.hpp"

#include <cmath>
#include "base/threads.hpp"

namespace silica {

size_t threads_for(size_t work) {
  constexpr size_t k_work_per_thread = 10'000;
  constexpr size_t k_most_threads = 4;
  return work < 2 * k_work_per_thread ? 1 : std::min({work / k_work_per_thread, k_most_threads, size_t{core_count()}});
}

SearchContext::SearchContext(const Snapshot& searched, std::string_view text, const LaneWeights& lane_weights)
    : snapshot(searched), weights(lane_weights), totals(searched.totals()), query(parse_query(text, totals)) {
  std::vector<std::optional<TermMatches>> found(query.terms.size());
  for_each_index(found.size(), threads_for(totals.units()),
                 [&](size_t i) { found[i].emplace(snapshot, totals, query.terms[i]); });
  terms.reserve(found.size());
  for (auto& matches : found) terms.push_back(*std::move(matches));
  for (size_t lane = 0; lane < weights.size(); ++lane) {
    const Weights& own = weights[lane];
    TermWeight sum{1e-6F, 1e-6F};
    for (const TermMatches& matches : terms) {
      const QueryTerm& term = matches.term();
      const float factor = matches.is_absent()      ? 0
                           : term.is_joined         ? own.joined
                           : term.spellings.empty() ? own.letter
                                                    : 1;
      const TermWeight& added = term_weights[lane].emplace_back(TermWeight{
          factor * std::pow(matches.unit_idf(), own.rarity), factor * std::pow(matches.file_idf(), own.rarity)});
      sum = {sum.in_unit + added.in_unit, sum.in_file + added.in_file};
    }
    for (TermWeight& weight : term_weights[lane]) weight = {weight.in_unit / sum.in_unit, weight.in_file / sum.in_file};
  }
}

Weights SearchContext::weights_for(const FileBrief& file) const {
  constexpr float k_short_words = 600;
  Weights own = weights[file.is_code];
  const float relative = static_cast<float>(file.length) / k_short_words;
  const float shifted = own.short_file / (1 + relative * relative);
  own.file += shifted * (own.text + own.window);
  for (float* local : {&own.text, &own.window, &own.proximity}) *local *= 1 - shifted;
  for (float* signal : {&own.text, &own.file, &own.support, &own.title, &own.file_name, &own.folder, &own.lead,
                        &own.window, &own.proximity, &own.early})
    *signal *= own.scale;
  return own;
}

float SearchContext::kept_by_role(const FileBrief& file) const {
  const Weights& own = weights[file.is_code];
  const auto role = static_cast<size_t>(file.role);
  return query.wants[role] ? 1 : std::array{1.0F, own.test, own.example, own.generated, own.data}[role];
}

}  // namespace silica
