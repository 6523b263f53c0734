#include "document/table_header.hpp"
#include "engine/bounds.hpp"
#include "engine/engine.hpp"
#include "engine/fresh_view.hpp"
#include "engine/named_index.hpp"
#include "engine/scope.hpp"
#include "engine/target.hpp"
#include "extract/markup/front_matter.hpp"
#include "extract/sidecar.hpp"
#include "search/fusion.hpp"
#include "search/snippet/excerpt.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/utf8.hpp"
#include "vectors/dense_retriever.hpp"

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
  return queries;
}

/// A pasted issue or log has its subject at the start and its error at the end, so the middle goes.
bool shorten_query(std::string& query) {
  constexpr size_t k_tail = k_max_query_length / 4;
  const size_t length = character_count(query);
  if (length <= k_max_query_length) return false;
  std::string_view head = first_characters(query, k_max_query_length - k_tail - 1);
  std::string_view tail = std::string_view(query).substr(first_characters(query, length - k_tail).size());
  // Half a word would be reported as absent.
  head = head.substr(0, head.find_last_of(" \n"));
  tail.remove_prefix(tail.find_first_of(" \n") + 1);
  query = str_cat(head, '\n', tail);
  return true;
}

std::optional<SourceLine> header_of(const search::RankedHit& ranked) {
  constexpr size_t k_longest = 500;
  const Document& document = ranked.file->document;
  const std::string_view text = document.text;
  std::optional<Range> row;
  if (has_word("csv tsv", extension_of(ranked.file->path))) {
    row = {0, static_cast<uint32_t>(std::min(text.find('\n'), text.size()))};
  } else if (!document.is_code) {
    for (size_t i = 0; !row && i < ranked.marks.size(); ++i) row = table_header_at(text, ranked.marks[i].begin);
    if (ranked.marks.empty()) row = table_header_at(text, ranked.window.begin);
  }
  if (!row) return std::nullopt;
  return SourceLine{1 + count_newlines(text.substr(0, row->begin)), shorten(row->of(text), k_longest)};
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
          .score = k_shown_scale * ranked.score,
          .matched_terms = ranked.term_coverage.terms,
          .coverage = ranked.term_coverage.coverage,
          .window = std::string(ranked.window.of(document.text)),
          .dense = ranked.cosine};
  for (const auto& [signal, part] : ranked.parts) {
    if (explain && part != 0) hit.explanation.emplace_back(signal, k_shown_scale * part);
  }
  if (chunk.section != k_no_section) {
    const Section& section = document.sections[chunk.section];
    hit.section = section.title;
    if (is_symbol(section.kind)) hit.kind = name_of(section.kind);
    if (section.kind == SectionKind::page) hit.page_label = page_label(document, chunk.section + 1);
  }
  hit.header = header_of(ranked);
  if (document.is_code) hit.span = {chunk.line, chunk.end_line};
  for (const Range mark : ranked.marks)
    hit.marks.push_back({mark.begin - ranked.window.begin, mark.end - ranked.window.begin});
  return hit;
}

void add_excerpt(const search::RankedHit& ranked, search::Prominence prominence, size_t width, Hit& hit) {
  const Document& document = ranked.file->document;
  const uint32_t number = ranked.file->chunks[ranked.chunk].section;
  const Section* section = number == k_no_section ? nullptr : &document.sections[number];
  hit.excerpt =
      search::excerpt_of({document, section, ranked.window, hit.line, ranked.marks, width, prominence, ranked.anchor});
  hit.is_minor = prominence == search::Prominence::minor;
  if (section != nullptr) hit.section_span = {section->line, section->end_line};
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
  reply.is_report = ranking.understood.has_value();
  if (request.explain) reply.understood = ranking.understood;
  for (size_t rank = 0; request.excerpts && rank < reply.hits.size(); ++rank) {
    const search::RankedHit& hit = ranking.hits[rank];
    const search::Prominence prominence =
        reply.is_report
            ? search::prominence_in_report(rank)
            : search::prominence_of(hit.file->document.is_code, rank, hit.score, ranking.hits.front().score);
    add_excerpt(hit, prominence, request.width, reply.hits[rank]);
  }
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

/// `dense` is null for the index of a named folder, which has no vectors.
SearchReply search_index(indexer::Indexer& index, vectors::DenseRetriever* dense, const SearchRequest& request) {
  const std::string& root = index.loader().workspace().root;
  std::vector<std::string> queries = checked_queries(request);
  bool is_shortened = false;
  for (std::string& query : queries) is_shortened |= shorten_query(query);
  const std::string overrides = index.loader().workspace().settings.get("SILICA_WEIGHTS");
  search::RankOptions options{.hits = k_hit_bounds.check("k", request.k),
                              .hits_per_file = k_per_doc_bounds.check("per_doc", request.per_doc),
                              .width = k_width_bounds.check("width", request.width),
                              .weights = search::ranking_weights(overrides),
                              .report_weights = search::report_weights(overrides)};
  options.hits_per_file = std::min(options.hits_per_file, options.hits);
  options.report_hits_per_file = request.lift_per_doc ? options.hits : options.hits_per_file;
  const Scope asked(find_place(root, request.folder, request.working_folder), request.globs, request.kind,
                    request.filters);
  options.stop = request.stop;

  const auto answer = [&](const std::shared_ptr<const indexer::IndexReader>& reader, search::DocumentCache& documents) {
    if (is_left_out(index.loader().workspace(), *reader, asked.folder())) {
      SearchReply reply = with_named_index(index, asked.folder(), [&](indexer::Indexer& named) -> SearchReply {
        return search_index(named, nullptr, request);
      });
      reply.index.docs = reader->status.docs;
      return reply;
    }
    const Scope scope = asked.in(reader->snapshot, root);
    if (!scope.is_everything())
      options.filter = [&](index::FileRef ref) { return scope.contains(reader->snapshot, ref); };
    const vectors::DenseAnswer dense_answer =
        dense != nullptr ? dense->compare(reader, queries) : vectors::DenseAnswer();
    options.model_is_static = dense_answer.is_static;
    const search::Ranking ranking =
        search::rank_queries(reader->snapshot, documents, queries, dense_answer.similarities, options);
    log_debug(str_cat("ranked ", ranking.matched_files.size(), " of ", reader->status.docs, " files"));
    SearchReply reply{.root = root,
                      .query = queries.front(),
                      .queries = {queries.begin() + 1, queries.end()},
                      .scope = scope.count(*reader),
                      .dense = dense_answer.status,
                      .index = reader->status,
                      .query_truncated = is_shortened,
                      .hint = hint_for_operators(queries.front())};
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

}  // namespace

SearchReply run_search(indexer::Indexer& index, vectors::DenseRetriever& dense, const SearchRequest& request) {
  return search_index(index, &dense, request);
}

}  // namespace silica::engine
