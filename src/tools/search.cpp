#include "base/path.hpp"
#include "rank/fusion.hpp"
#include "text/utf8.hpp"
#include "tools/bounds.hpp"
#include "tools/tools.hpp"
#include "workspace/confine.hpp"

namespace silica {
namespace {

std::vector<std::string> checked_queries(const SearchRequest& request) {
  if (request.queries.size() > k_most_queries)
    throw bad_argument(cat("give at most ", k_most_queries, " extra queries"));
  if (trim(request.query).empty()) throw bad_argument("the query is empty; give a question or some words");
  std::vector<std::string> queries{repair_utf8(request.query)};
  for (const std::string& extra : request.queries) {
    if (!trim(extra).empty()) queries.push_back(repair_utf8(extra));
  }
  for (const std::string& query : queries) {
    if (character_count(query) > k_longest_query) {
      throw bad_argument(cat("a query is over the limit of ", k_longest_query, " characters; shorten it"));
    }
  }
  return queries;
}

SearchScope scope_of(const View& view, const std::string& folder) {
  Totals totals;
  if (folder.empty()) {
    totals = view.snapshot.totals();
  } else {
    view.snapshot.for_each_file([&](FileRef ref) {
      if (is_within(view.snapshot.path(ref), folder)) totals.add(view.snapshot.file(ref));
    });
  }
  const auto faults =
      std::ranges::count_if(view.faults, [&](const Entry& fault) { return is_within(fault.path, folder); });
  return {folder, totals.count(FileStatus::indexed), totals.count(FileStatus::unconverted),
          totals.count(FileStatus::failed) + faults};
}

Hit hit_of(const RankedHit& ranked) {
  const Document& document = ranked.file->document;
  const Unit& unit = ranked.file->units[ranked.unit];
  Hit hit{.path = ranked.file->path,
          .line = unit.line + count_newlines(Range{unit.range.begin, ranked.window.begin}.of(document.text)),
          .version = version_text(ranked.file->record.version),
          .score = ranked.score,
          .matched_terms = ranked.evidence.terms,
          .coverage = ranked.evidence.coverage,
          .window = std::string(ranked.window.of(document.text))};
  if (unit.section != k_no_section) {
    const Section& section = document.sections[unit.section];
    hit.section = section.title;
    if (is_symbol(section.kind)) hit.kind = name_of(section.kind);
  }
  if (document.is_code) hit.span = {unit.line, unit.end_line};
  for (const Range mark : ranked.marks)
    hit.marks.push_back({mark.begin - ranked.window.begin, mark.end - ranked.window.begin});
  return hit;
}

void fill_reply(const Ranking& ranking, size_t k, SearchReply& reply) {
  for (const RankedHit& ranked : ranking.hits) reply.hits.push_back(hit_of(ranked));
  for (size_t place = 0; place < ranking.files.size(); ++place) {
    const RankedFile& file = ranking.files[place];
    DocumentHit document{file.file->path, file.score, file.evidence.terms, file.evidence.coverage};
    const auto hit = std::ranges::find(reply.hits, document.path, &Hit::path);
    if (hit != reply.hits.end()) document.line = hit->line;
    if (place < k || document.line) reply.documents.push_back(std::move(document));
  }
  reply.candidates = ranking.matched_files.size();
  reply.terms_absent = ranking.absent;
  if (!reply.scope.folder.empty()) reply.terms_absent_in_scope = ranking.absent_in_scope;
}

}  // namespace

SearchReply run_search(LiveIndex& index, const SearchRequest& request) {
  const std::string& root = index.loader().workspace().root;
  const std::vector<std::string> queries = checked_queries(request);
  RankOptions options{k_hit_bounds.check("k", request.k), k_per_doc_bounds.check("per_doc", request.per_doc),
                      k_width_bounds.check("width", request.width)};
  options.hits_per_file = std::min(options.hits_per_file, options.hits);
  const std::string folder = confine_folder(root, request.folder);

  // A file can change between the catching up and the reading of its text. It is then left out, after one more try.
  for (bool last_try = false;; last_try = true) {
    const auto view = index.view();
    if (!folder.empty()) options.admits = [&](FileRef ref) { return is_within(view->snapshot.path(ref), folder); };
    Texts texts(view->snapshot, index.loader());
    const Ranking ranking = rank_queries(view->snapshot, texts, queries, options);
    if (texts.changed_count() > 0 && !last_try) {
      index.distrust_tree();
      continue;
    }
    SearchReply reply{.root = root,
                      .query = queries.front(),
                      .queries = {queries.begin() + 1, queries.end()},
                      .scope = scope_of(*view, folder),
                      .index = view->status};
    fill_reply(ranking, options.hits, reply);
    reply.index.pending += texts.changed_count();
    if (texts.changed_count() > 0) reply.index.state = IndexStatus::State::stale;
    return reply;
  }
}

}  // namespace silica
