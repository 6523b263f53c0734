#include "engine/bounds.hpp"
#include "engine/engine.hpp"
#include "engine/fresh_view.hpp"
#include "engine/scope.hpp"
#include "extract/markup/front_matter.hpp"
#include "extract/sidecar.hpp"
#include "search/fusion.hpp"
#include "util/log.hpp"
#include "util/utf8.hpp"
#include "vectors/dense_retriever.hpp"
#include "workspace/confine.hpp"

namespace silica::engine {
namespace {

/// Scores lie near 1, and replies have two decimals.
constexpr double k_shown_scale = 10;

std::vector<std::string> checked_queries(const SearchRequest& request) {
  if (request.queries.size() > k_max_queries)
    throw bad_argument(str_cat("give at most ", k_max_queries, " extra queries"));
  if (trim(request.query).empty()) throw bad_argument("the query is empty; give a question or some words");
  std::vector<std::string> queries{repair_utf8(request.query)};
  for (const std::string& extra : request.queries) {
    if (!trim(extra).empty()) queries.push_back(repair_utf8(extra));
  }
  for (const std::string& query : queries) {
    if (character_count(query) > k_max_query_length) {
      throw bad_argument(str_cat("a query is over the limit of ", k_max_query_length, " characters; shorten it"));
    }
  }
  return queries;
}

Hit hit_of(const search::RankedHit& ranked, bool explain) {
  const Document& document = ranked.file->document;
  const index::Chunk& chunk = ranked.file->chunks[ranked.chunk];
  // The window may begin in a chunk before the hit's.
  const index::Chunk& first = *std::prev(std::ranges::upper_bound(
      ranked.file->chunks, ranked.window.begin, {}, [](const index::Chunk& each) { return each.range.begin; }));
  Hit hit{.path = ranked.file->path,
          .line = first.line + count_newlines(Range{first.range.begin, ranked.window.begin}.of(document.text)),
          .version = version_text(ranked.file->record.version),
          .score = k_shown_scale * ranked.breakdown.total(),
          .matched_terms = ranked.term_coverage.terms,
          .coverage = ranked.term_coverage.coverage,
          .window = std::string(ranked.window.of(document.text)),
          .dense = ranked.cosine};
  for (size_t signal = 0; explain && signal < search::k_signal_count; ++signal) {
    if (ranked.breakdown.parts[signal] != 0)
      hit.explanation.emplace_back(search::k_signal_names[signal], k_shown_scale * ranked.breakdown.parts[signal]);
  }
  if (chunk.section != k_no_section) {
    const Section& section = document.sections[chunk.section];
    hit.section = section.title;
    if (is_symbol(section.kind)) hit.kind = name_of(section.kind);
  }
  if (document.is_code) hit.span = {chunk.line, chunk.end_line};
  for (const Range mark : ranked.marks)
    hit.marks.push_back({mark.begin - ranked.window.begin, mark.end - ranked.window.begin});
  return hit;
}

void mark_if_stale(const extract::Loader& loader, const Document& document, Hit& hit) {
  if (!contains(extract::front_matter_block(document.text), "source_sha256")) return;
  auto source = extract::named_source(loader.workspace().root, hit.path);
  if (!source || extract::recorded_state(loader, *source, hit.path) != SourceState::stale) return;
  hit.source = std::move(source);
  hit.source_state = SourceState::stale;
}

void fill_reply(const search::Ranking& ranking, const SearchRequest& request, SearchReply& reply) {
  for (const search::RankedHit& ranked : ranking.hits) reply.hits.push_back(hit_of(ranked, request.explain));
  for (size_t place = 0; place < ranking.files.size(); ++place) {
    const search::RankedFile& file = ranking.files[place];
    DocumentHit document{
        file.path, k_shown_scale * file.score, file.term_coverage.terms, file.term_coverage.coverage, {}, file.cosine};
    const auto hit = std::ranges::find(reply.hits, document.path, &Hit::path);
    if (hit != reply.hits.end()) document.line = hit->line;
    if (std::cmp_less(place, request.k) || document.line) reply.documents.push_back(std::move(document));
  }
  reply.candidates = ranking.matched_files.size();
  reply.terms_absent = ranking.absent;
  reply.phrases_absent = ranking.absent_phrases;
  reply.suggestions = ranking.suggestions;
  reply.phrases_truncated = ranking.phrases_truncated;
}

}  // namespace

SearchReply run_search(indexer::Indexer& index, vectors::DenseRetriever& dense, const SearchRequest& request) {
  const std::string& root = index.loader().workspace().root;
  const std::vector<std::string> queries = checked_queries(request);
  search::RankOptions options{k_hit_bounds.check("k", request.k), k_per_doc_bounds.check("per_doc", request.per_doc),
                              k_width_bounds.check("width", request.width)};
  options.hits_per_file = std::min(options.hits_per_file, options.hits);
  options.weights = search::ranking_weights(index.loader().workspace().settings.get("SILICA_WEIGHTS"));
  const Scope scope(workspace::confine_folder(root, request.folder), request);

  options.stop = request.stop;

  const auto answer = [&](const std::shared_ptr<const indexer::IndexReader>& reader, search::DocumentCache& documents) {
    if (!scope.is_everything())
      options.filter = [&](index::FileRef ref) {
        return scope.contains(reader->snapshot.path(ref), reader->snapshot.file(ref));
      };
    const vectors::DenseAnswer dense_answer = dense.compare(reader, queries);
    options.model_is_static = dense_answer.is_static;
    const search::Ranking ranking =
        search::rank_queries(reader->snapshot, documents, queries, dense_answer.similarities, options);
    log_debug(str_cat("ranked ", ranking.matched_files.size(), " of ", reader->status.docs, " files"));
    SearchReply reply{.root = root,
                      .query = queries.front(),
                      .queries = {queries.begin() + 1, queries.end()},
                      .scope = scope.count(*reader),
                      .dense = dense_answer.status,
                      .index = reader->status};
    fill_reply(ranking, request, reply);
    for (size_t i = 0; i < reply.hits.size(); ++i)
      mark_if_stale(index.loader(), ranking.hits[i].file->document, reply.hits[i]);
    if (!scope.is_everything()) reply.terms_absent_in_scope = ranking.absent_in_scope;
    return reply;
  };
  auto made = with_fresh_view<SearchReply, search::DocumentCache>(index, request.stop, answer);
  made.reply.index.pending += made.changed.size();
  if (!made.changed.empty()) made.reply.index.state = IndexStatus::State::stale;
  return std::move(made.reply);
}

}  // namespace silica::engine
