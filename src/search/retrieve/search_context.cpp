#include "search/retrieve/search_context.hpp"

#include <cmath>
#include "util/threads.hpp"

namespace silica::search {

size_t threads_for(size_t work) {
  constexpr size_t k_work_per_thread = 10'000;
  constexpr size_t k_max_threads = 4;
  return work < 2 * k_work_per_thread ? 1 : std::min({work / k_work_per_thread, k_max_threads, size_t{core_count()}});
}

SearchContext::SearchContext(const index::Snapshot& searched, std::string_view text, const WeightTable& weight_table,
                             Quotes quotes)
    : snapshot(searched), weights(weight_table), stats(searched.stats()), query(parse_query(text, stats, quotes)) {
  std::vector<std::optional<TermPostings>> found(query.terms.size());
  for_each_index(found.size(), threads_for(stats.chunks()),
                 [&](size_t i) { found[i].emplace(snapshot, stats, query.terms[i]); });
  terms.reserve(found.size());
  for (auto& matches : found) terms.push_back(*std::move(matches));
  for (const index::ContentKind kind : index::k_content_kinds) {
    const Weights& own = weights[kind];
    TermWeight sum{1e-6F, 1e-6F};
    for (const TermPostings& matches : terms) {
      const QueryTerm& term = matches.term();
      const float factor = matches.is_absent()          ? 0
                           : term.is_joined             ? own.joined
                           : term.surface_forms.empty() ? own.letter
                                                        : 1;
      const TermWeight& added =
          term_weights[kind].emplace_back(TermWeight{factor * std::pow(matches.chunk_idf(), own.idf_exponent),
                                                     factor * std::pow(matches.file_idf(), own.idf_exponent)});
      sum = {sum.in_chunk + added.in_chunk, sum.in_file + added.in_file};
    }
    for (TermWeight& weight : term_weights[kind])
      weight = {weight.in_chunk / sum.in_chunk, weight.in_file / sum.in_file};
  }
}

Weights SearchContext::weights_for(const index::FileNorms& file) const {
  Weights own = weights[file.kind];
  const float relative = static_cast<float>(file.length) / own.short_words;
  const float shifted = own.short_file / (1 + relative * relative);
  own.file += shifted * (own.text + own.window);
  for (float* local : {&own.text, &own.window, &own.proximity}) *local *= 1 - shifted;
  for (float* signal : {&own.text, &own.file, &own.siblings, &own.title, &own.file_name, &own.folder,
                        &own.reference_boost, &own.window, &own.proximity, &own.position_prior})
    *signal *= own.scale;
  return own;
}

float SearchContext::role_multiplier(const index::FileNorms& file) const {
  const Weights& own = weights[file.kind];
  const auto role = static_cast<size_t>(file.role);
  return query.requested_roles[role] ? 1 : std::array{1.0F, own.test, own.example, own.generated, own.data}[role];
}

}  // namespace silica::search
